"""Collects the licence of everything that the app bundles, and refuses what may only be shipped under the GPL."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_LIBRARY = re.compile(r"\.(so|dylib|dll)(\.|$)", re.IGNORECASE)
_GPL_LIBRARY = re.compile(r"(lib)?(x26[45]|postproc|rubberband|vidstab|readline|gdbm)\b")
_GPL_FFMPEG = re.compile(rb"libavutil license: (GPL|nonfree)")


def collect(bundled: Iterable[Path], folder: Path) -> None:
    """Fills the folder with one of its own for each package that the files came from, and a list of them all."""
    installed = {
        Path(str(file.locate())).resolve(): each for each in metadata.distributions() for file in each.files or ()
    }
    shutil.rmtree(folder, ignore_errors=True)
    texts: dict[str, list[Path]] = {}
    libraries: dict[str, set[str]] = defaultdict(set)
    # The program that starts Python is PyInstaller's.
    for file in {*(path.resolve() for path in bundled), *_licences_of(metadata.distribution("pyinstaller"))}:
        _refuse_gpl(file)
        if package := installed.get(file):
            name = f"{package.name} {package.version}"
            texts[name] = texts.get(name) or list(_licences_of(package))
        elif file.is_relative_to(HERE.parent) or file.is_relative_to(Path(sys.prefix).resolve()):
            continue  # made by this build
        elif sys.platform == "linux" and _LIBRARY.search(file.name) and "python" not in str(file):
            name = _debian_package(file)
            texts[name] = [Path("/usr/share/doc", name, "copyright")]
        else:
            name = f"Python {sys.version.split()[0]}"
            places = (Path(place, "LICENSE.txt") for place in (sys.base_prefix, sysconfig.get_path("stdlib")))
            texts[name] = [place for place in places if place.exists()]
        libraries[name] |= {file.name} if _LIBRARY.search(file.name) and "cpython" not in file.name else set()
    for name, files in texts.items():
        if not files:
            sys.exit(f"The app would bundle {name}, but its licence cannot be found.")
        (folder / name).mkdir(parents=True)
        for file in files:
            shutil.copyfile(file, folder / name / f"{file.parent.name}-{file.name}")
    if sys.platform == "linux":  # OpenCV's wheel holds this library, but not its licence
        shutil.copyfile(HERE / "libxkbcommon.txt", folder / "libxkbcommon.txt")
    shutil.copyfile(HERE.parent / "models" / "README.md", folder / "The networks and their photos.md")
    listed = (
        f"{name}{''.join(f'{chr(10)}    {each}' for each in sorted(libraries[name]))}"
        for name in sorted(texts, key=str.lower)
    )
    (folder / "README.txt").write_text("\n".join([(HERE / "notice.txt").read_text("utf-8"), *listed, ""]), "utf-8")


def _licences_of(package: metadata.Distribution) -> Iterator[Path]:
    for file in package.files or ():
        if _LICENCE.search(file.name) and file.suffix not in (".py", ".pyc", ".pyi"):
            yield Path(str(file.locate())).resolve()


def _refuse_gpl(file: Path) -> None:
    is_ffmpeg = "avutil" in file.name or "ffmpeg" in file.name
    if _LIBRARY.search(file.name) and (
        _GPL_LIBRARY.match(file.name) or (is_ffmpeg and _GPL_FFMPEG.search(file.read_bytes()))
    ):
        sys.exit(f"The app would bundle {file}, which is under the GPL.")


def _debian_package(library: Path) -> str:
    owners = subprocess.run(["dpkg", "--search", f"*/{library.name}"], capture_output=True, text=True, check=True)
    return owners.stdout.partition(":")[0]
