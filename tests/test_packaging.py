import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import pipsight

ROOT = Path(__file__).parent.parent
PACKAGES = [
    "pipsight",
    "vision/pipsight_vision",
    "scoring/pipsight_scoring",
    "models/pipsight_models",
    "texts/pipsight_texts",
]
IN_CHECKOUT = {"PYTHONPATH": os.pathsep.join(str(ROOT / folder) for folder in (".", "vision", "scoring", "models"))}


def output(*command, cwd=None, env=None):
    done = subprocess.run([*map(str, command)], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def new_user(folder, **more):
    """An environment with an empty home, and without the telemetry switch that the product must set itself."""
    folder.mkdir()
    dropped = ("PIPSIGHT_", "XDG_", "ORT_", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR"), str(folder))
    return kept | homes | more


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so that this is checked too."""
    folder = tmp_path_factory.mktemp("dist")
    output(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_packages_and_nothing_else(wheel):
    expected = {
        file.relative_to((ROOT / package).parent).as_posix()
        for package in PACKAGES
        for file in (ROOT / package).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        shipped = {
            entry.filename: entry.file_size for entry in archive.infolist() if ".dist-info" not in entry.filename
        }
    assert set(shipped) == expected
    assert {f"{Path(package).name}/py.typed" for package in PACKAGES} <= expected
    assert 0 < sum(size for name, size in shipped.items() if name.endswith(".onnx")) <= 5_000_000


def test_reading_loads_no_commands_server_or_solver_and_leaves_no_trace(tmp_path):
    Image.new("RGB", (320, 240), "green").save(tmp_path / "table.jpg")
    program = "import sys, pipsight; pipsight.read(sys.argv[1]); print(*sys.modules)"
    home = tmp_path / "user"
    printed = output(sys.executable, "-c", program, tmp_path / "table.jpg", cwd=home, env=new_user(home, **IN_CHECKOUT))
    assert len(printed.splitlines()) == 1
    assert "onnxruntime" in printed.split()
    assert not {"typer", "rich", "fastapi", "sqlite3", "pipsight_scoring.solver"} & set(printed.split())
    assert list(home.iterdir()) == []


def test_importing_alone_loads_not_even_numpy():
    program = "import sys, pipsight; print(*sys.modules)"
    assert "numpy" not in output(sys.executable, "-c", program, env=os.environ | IN_CHECKOUT).split()


@pytest.mark.parametrize("name", pipsight.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert getattr(pipsight, name).__doc__
    assert name in (ROOT / "docs/python.md").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works_outside_the_checkout(source, request, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    package = request.getfixturevalue("wheel") if source == "wheel" else f"git+{ROOT.as_uri()}"
    output(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", package, cwd=tmp_path)
    photo = shutil.copy(ROOT / "sample_images/roll.jpg", tmp_path)
    user = {"cwd": tmp_path, "env": new_user(tmp_path / "user")}

    faces = json.loads(output(scripts / "pipsight", "read", "--json", photo, **user))["faces"]
    assert len(faces) == 5
    assert "248.440" in output(scripts / "pipsight", "solve", **user)
    assert "Paras:" in output(scripts / "pipsight", "score", photo, "--annotate", "seen.jpg", "--lang", "fi", **user)
    program = "import pipsight; print(list(pipsight.read('roll.jpg').faces), pipsight.advise('66666')[0].box)"
    assert output(scripts / "python", "-c", program, **user).strip() == f"{faces} yatzy"
    shutil.rmtree(tmp_path / "venv")
