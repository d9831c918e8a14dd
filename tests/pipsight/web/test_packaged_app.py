"""The app to double-click, with an empty environment and no Python. `PIPSIGHT_APP` names one that is built already."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pipsight.cli.commands.serve import PORT
from tests.pipsight.web.browsing import button, cell
from tests.sample_game import ROLLS
from tests.webcam import eventually

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the browser here is a shell script"),
]

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def archive():
    if "PIPSIGHT_APP" not in os.environ:
        subprocess.run([sys.executable, ROOT / "app" / "build.py"], check=True)
    return Path(os.environ.get("PIPSIGHT_APP") or next((ROOT / "dist").glob("Pipsight-linux-*.tar.xz")))


@pytest.fixture(scope="module")
def app(archive, tmp_path_factory):
    """Unpacked where a user might, far from the checkout."""
    folder = tmp_path_factory.mktemp("Åse's downloads")
    shutil.unpack_archive(archive, folder)
    yield folder / "Pipsight" / "pipsight"
    shutil.rmtree(folder)


@pytest.fixture
def bare(tmp_path):
    """No path at all. The browser only notes what it is asked to open, and which libraries it would be given."""
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1|$LD_LIBRARY_PATH" >> "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    return {"env": {"HOME": str(tmp_path), "PATH": "/nowhere", "BROWSER": str(browser)}, "cwd": tmp_path}


def output(app, bare, *arguments):
    done = subprocess.run([app, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=300, **bare)
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def started(app, bare, *arguments):
    with subprocess.Popen([app, *map(str, arguments)], stdout=subprocess.DEVNULL, **bare) as process:
        try:
            yield process
        finally:
            process.terminate()


def opened(folder):
    return (folder / "opened").read_text().splitlines() if (folder / "opened").exists() else []


def test_it_is_small_and_carries_its_licences_and_nothing_under_the_gpl(archive, app):
    assert archive.stat().st_size < 150e6
    assert [file.name for file in app.parent.rglob("*") if "x265" in file.name or "readline" in file.name] == []
    licensed = {
        folder.name.split()[0].lower() for folder in (app.parent / "licences").glob("*/") if any(folder.iterdir())
    }
    assert {"pipsight", "python", "numpy", "opencv-python", "onnxruntime", "pi_heif", "pyinstaller"} <= licensed


@pytest.mark.parametrize("game", ["yatzy", "smart"])
def test_it_scores_a_photo_without_solving_anything(app, bare, samples, tmp_path, game):
    advice = json.loads(output(app, bare, "score", samples / "roll.jpg", "--game", game, "--odds", "--json"))
    assert (advice["faces"], bool(advice["options"]), list(tmp_path.rglob("*.table"))) == ([1, 2, 2, 5, 6], True, [])


def test_it_reads_an_iphones_photo_and_speaks_finnish(app, bare, samples, tmp_path):
    import pillow_heif
    from PIL import Image

    pillow_heif.from_pillow(Image.open(samples / "roll.jpg")).save(tmp_path / "roll.heic", quality=90)
    assert "roll.heic: 1 2 2 5 6\nParas:" in output(app, bare, "score", "roll.heic", "--lang", "fi")


def test_it_can_start_the_helpers_of_a_long_solve(app, bare):
    worker = subprocess.run([app, "-P", "-m", "pipsight_scoring.solver.workers"], input=b"", timeout=300, **bare)
    assert worker.returncode == 0


def test_a_browser_plays_a_filmed_turn_through_it(app, bare, samples, visit, tmp_path):
    with started(app, bare, "live", samples / "game.mp4", "--player", "Aino", "--port", "0"):
        page = visit(eventually(lambda: opened(tmp_path))[0].partition("|")[0])
        expect(page.locator("#state")).to_have_attribute("data-roll", "3")
        cell(page, "chance").locator("button").click()
        expect(cell(page, "chance").locator(".written")).to_have_text(str(sum(ROLLS[2])))
    assert json.loads(output(app, bare, "sheet", "--format", "json"))["players"][0]["boxes"] == {
        "chance": sum(ROLLS[2])
    }


def test_a_double_click_opens_the_first_screen_a_second_opens_the_same_and_the_page_quits(app, bare, visit, tmp_path):
    try:
        usual_port = socket.create_server(("127.0.0.1", PORT))  # so that the app meets no server but this test's
    except OSError:
        pytest.skip(f"another program has port {PORT}")
    with usual_port, started(app, bare) as process:
        link, _, libraries = eventually(lambda: opened(tmp_path))[0].partition("|")
        assert str(app.parent / "_internal") not in libraries.split(":")
        output(app, bare)
        assert [line.partition("|")[0] for line in opened(tmp_path)] == [link, link]
        page = visit(link)
        expect(button(page, "Start a game")).to_be_visible()
        button(page, "Quit Pipsight").click()
        assert process.wait(60) == 0
