import shutil
import sqlite3
import sys
from contextlib import closing
from importlib import metadata
from unittest.mock import Mock

import pytest

from pipsight import Game, Store
from pipsight.web.lan import network
from pipsight_texts.errors import PipsightError


@pytest.fixture(autouse=True)
def sound_computer(monkeypatch):
    monkeypatch.setattr("pipsight_vision.sources.captures.tried_cameras", lambda: [(0, (1280, 720))])
    monkeypatch.setattr("pipsight.live.window.check_display", lambda: None)
    monkeypatch.setattr(network, "lan_addresses", lambda: ["172.20.10.2", "10.8.0.14"])


def marked(done, mark):
    return "\n".join(line for line in done.out.splitlines() if line.startswith(f"{mark} "))


def test_a_sound_computer_is_described_and_left_as_it_was(run, home, table_cache):
    done = run("doctor --port 0")
    assert (done.status, done.err, done.out.splitlines()[-1]) == (0, "", "Everything works.")
    for fact in (f"numpy {metadata.version('numpy')}", "1280 × 720", home, table_cache, "172.20.10.2, 10.8.0.14"):
        assert str(fact) in done.out
    assert not home.exists()


def test_what_a_game_can_do_without_is_noted_with_its_remedy(run, monkeypatch):
    busy = PipsightError("camera_busy", name="0")
    monkeypatch.setattr("pipsight_vision.sources.captures.tried_cameras", lambda: [(0, busy), (1, (640, 480))])
    monkeypatch.setattr(network, "lan_addresses", list)
    with network.listen(0) as taken:
        done = run("doctor --lang fi --port", taken.getsockname()[1])
    assert (done.status, marked(done, "!")) == (0, "")
    assert all(remedy in marked(done, "-") for remedy in ("Sulje muut", "Wi-Fiin", "--port"))
    assert "pipsight live 1" in done.out


def test_a_library_that_will_not_load_stops_no_other_check(run, monkeypatch):
    monkeypatch.setattr("pipsight.library.reading.read", Mock(side_effect=ImportError("libGL.so.1: no such file")))
    monkeypatch.setitem(sys.modules, "pipsight.web.server", None)
    done = run("doctor --port 0")
    assert done.status == 1
    assert all(remedy in marked(done, "!") for remedy in ("apt install libgl1", "Reinstall Pipsight"))
    assert "0 games open" in done.out


def test_a_missing_package_and_a_second_opencv_are_named(run, monkeypatch):
    def version(name):
        if name == "segno" or "contrib" in name:
            raise metadata.PackageNotFoundError(name)
        return "1.0"

    monkeypatch.setattr(metadata, "version", version)
    done = run("doctor --port 0")
    assert "Not installed: segno." in marked(done, "!")
    assert "pip uninstall opencv-python opencv-python-headless," in marked(done, "-")


def test_a_folder_that_cannot_be_written_and_a_full_disk_are_told_apart(run, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "file/tables"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: Mock(free=3_000_000))
    games, tables = marked(run("doctor --port 0"), "!").splitlines()
    assert "only 3 MB free" in games and "PIPSIGHT_HOME" in games
    assert "Cannot write" in tables and "PIPSIGHT_CACHE" in tables


def test_a_damaged_game_is_named_and_left_untouched(run):
    store = Store()
    for _ in range(2):
        store.save(Game.new(["Aino"]))
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute("UPDATE games SET start = '{' WHERE id = 2")
    before = store.path.read_bytes()
    done = run("doctor --port 0")
    assert (done.status, store.path.read_bytes()) == (1, before)
    assert "1 game opens" in done.out
    assert "pipsight delete 2" in marked(done, "!")
