"""PyInstaller's recipe. `build.py` prepares the environment that it runs in."""

import shutil
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE, WORK = Path(SPECPATH), Path(workpath).parent
sys.path.append(str(HERE))
import licences

PACKAGES = [package for package, homes in metadata.packages_distributions().items() if "pipsight" in homes]
# Linux's own X11, GLib and C++ libraries must match its graphics driver. Python's needs differ between systems.
PYTHONS_LIBRARIES = ["libssl*", "libcrypto*", "libsqlite3*", "libffi*", "libbz2*", "liblzma*", "libexpat*", "libmpdec*"]
MAC_TEXTS = {
    "en": ("Pipsight reads your dice through the camera. No picture leaves your network.", "Phones at the table can join the game."),
    "fi": ("Pipsight lukee nopat kameralla. Kuvat eivät lähde verkostasi.", "Pöydän puhelimet voivat liittyä peliin."),
    "nb": ("Pipsight leser terningene med kameraet. Ingen bilder forlater nettverket ditt.", "Telefoner ved bordet kan bli med i spillet."),
}
MAC_KEYS = "NSCameraUsageDescription", "NSLocalNetworkUsageDescription"

datas = [file for package in PACKAGES for file in collect_data_files(package)]
datas += [(table, "pipsight_scoring/data/tables") for table in (WORK / "tables").glob("*.table")]
needed = {line.split(">")[0].split("<")[0] for line in metadata.requires("pipsight") if "extra ==" not in line}
datas += [folder for package in ("pipsight", *needed) for folder in copy_metadata(package)]
if sys.platform == "darwin":
    for language, texts in MAC_TEXTS.items():
        strings = WORK / f"{language}.lproj" / "InfoPlist.strings"
        strings.parent.mkdir(exist_ok=True)
        strings.write_text("".join(f'{key} = "{text}";\n' for key, text in zip(MAC_KEYS, texts)), "utf-8")
        datas.append((strings, strings.parent.name))

found = Analysis(
    [str(HERE / "start.py")],
    datas=datas,
    hiddenimports=["pillow_heif", *(module for package in PACKAGES for module in collect_submodules(package))],
    # Readline and gdbm are under the GPL. The rest is large, and never used.
    excludes=["readline", "dbm", "curses", "tkinter", "setuptools", "onnxruntime.tools", "onnxruntime.transformers"],
)
found.exclude_system_libraries(list_of_exceptions=PYTHONS_LIBRARIES)
# ONNX Runtime's Python module holds all that its library for C programs does.
found.binaries = [entry for entry in found.binaries if "libonnxruntime." not in entry[0]]
found.datas = [entry for entry in found.datas if "libonnxruntime." not in entry[0] and "direct_url" not in entry[0]]

sources = (Path(source) for _, source, _ in found.pure + found.binaries + found.datas if source and Path(source).is_absolute())
licences.collect(sources, WORK / "licences")
if sys.platform == "darwin":
    found.datas += Tree(WORK / "licences", prefix="licences")


def program(name, *, console):
    return EXE(modules, found.scripts, name=name, console=console, exclude_binaries=True, upx=False)


modules = PYZ(found.pure)
# A Windows program either always has a console or never. The shell prefers pipsight.com, which `build.py` makes of
# the second, and a double-click gets pipsight.exe.
programs = [program("pipsight", console=sys.platform == "linux")]
programs += [program("console", console=True)] if sys.platform == "win32" else []
folder = COLLECT(*programs, found.binaries, found.datas, name="Pipsight", upx=False)
shutil.copytree(WORK / "licences", Path(folder.name, "licences"))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Pipsight.app",
        bundle_identifier="pipsight.app",
        version=metadata.version("pipsight"),
        # It has no window of its own, and so no place in the Dock.
        info_plist={"LSUIElement": True, "LSMinimumSystemVersion": "15.0", **dict(zip(MAC_KEYS, MAC_TEXTS["en"]))},
    )
