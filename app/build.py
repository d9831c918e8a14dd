"""Builds the app for this system: `dist/Pipsight`, and an archive of it. Run it as `python app/build.py`."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
PYTHON = WORK / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
SOLVED_GAMES = ("yatzy", "smart")
SYSTEMS = {"win32": "windows", "darwin": "macos", "linux": "linux"}


def python(*arguments: str | Path) -> None:
    """In the app's own environment, which holds nothing but what it may bundle."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PIPSIGHT_CACHE"] = str(WORK / "tables")
    subprocess.run([PYTHON, *arguments], cwd=WORK, env=environment, check=True)


def install() -> None:
    """The `app` group stands in for the libraries whose wheels hold code under the GPL."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    kept = [
        each for each in project["project"]["dependencies"] if not each.startswith(("pillow-heif", "opencv-python"))
    ]
    venv.create(WORK / "venv", with_pip=True, clear=True)
    python(
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-compile",
        "--only-binary",
        ":all:",
        *kept,
        *project["dependency-groups"]["app"],
    )
    python("-m", "pip", "install", "--quiet", "--no-compile", "--no-deps", ROOT)
    (metadata,) = (WORK / "venv").rglob("pipsight-*.dist-info/METADATA")
    # `doctor` checks the libraries that are named here.
    metadata.write_text(metadata.read_text("utf-8").replace("Dist: pillow-heif", "Dist: pi-heif"), "utf-8")
    (metadata.parent.parent / "pillow_heif.py").write_text("from pi_heif import *\n", "utf-8")


def solve() -> None:
    """Asking for the chance of the bonus solves both of a game's tables."""
    shutil.rmtree(WORK / "tables", ignore_errors=True)
    for game in SOLVED_GAMES:
        python("-c", f"import pipsight; pipsight.solve({game!r}); pipsight.bonus_chances('12256', game={game!r})")


def pack() -> Path:
    name = DIST / f"Pipsight-{SYSTEMS[sys.platform]}-{platform.machine().lower()}"
    if sys.platform == "darwin":  # only its own tool keeps a bundle's links and signature whole
        archive = name.with_suffix(".zip")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / "Pipsight.app", archive], check=True)
        return archive
    folder = DIST / "Pipsight"
    if sys.platform == "win32":
        (folder / "console.exe").replace(folder / "pipsight.com")
        return Path(shutil.make_archive(str(name), "zip", DIST, folder.name))
    # Python's own libraries may come with their debugging symbols. Those of wheels break if they are stripped.
    subprocess.run(
        ["strip", "--strip-debug", *folder.glob("*/libpython*"), *folder.glob("**/lib-dynload/*")], check=True
    )
    archive = name.with_suffix(".tar.xz")
    with tarfile.open(archive, "w:xz", preset=2) as packed:  # the usual preset takes four times as long
        packed.add(folder, folder.name)
    return archive


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    install()
    solve()
    options = "--noconfirm", "--clean", "--log-level", "WARN", "--distpath", DIST, "--workpath", WORK
    python("-m", "PyInstaller", *options, ROOT / "app" / "pipsight.spec")
    archive = pack()
    print(f"{archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
