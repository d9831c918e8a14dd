"""A deleted game waits for a month, and an erased one leaves nothing."""

import shutil
import time
from pathlib import Path

import pytest

from pipsight import Game, Store
from pipsight.cli.app import run
from pipsight_scoring.storage import bin

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture
def store(written):
    (store := Store()).save(Game.new(["Aino"]))
    store.save(written(Game.new(["Zebulon", "Quirina"], game="smart").rename_player("Quirina", "Xanthippe")))
    return store


def names_in(folder):
    files = b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return [name for name in ("Aino", "Zebulon", "Quirina", "Xanthippe") if name.encode() in files]


def days_later(monkeypatch, days):
    then = time.time() + days * bin.DAY
    monkeypatch.setattr(time, "time", lambda: then)


def test_a_deleted_game_comes_back_whole_under_its_id_and_plays_on(store, monkeypatch):
    game = store.load(2)
    store.delete(2)
    days_later(monkeypatch, 29.5)
    assert (store.ids(), [(each.id, each.days_left) for each in bin.deleted_games(store.path)]) == ([1], [(2, 1)])
    store.undelete(2)
    assert (store.load(2), store.save(game.undo()), bin.deleted_games(store.path)) == (game, 2, [])


def test_after_thirty_days_it_is_gone(store, monkeypatch, home, refused):
    store.delete(2)
    days_later(monkeypatch, 30.1)
    store.save(Game.new(["Aino"]))
    assert names_in(home) == ["Aino"]
    with refused("not_in_bin"):
        store.undelete(2)


@pytest.mark.parametrize("deleted_first", [False, True])
def test_erasing_leaves_no_name_in_any_file_and_no_screen_brings_it_back(store, home, deleted_first, refused):
    game = store.load(2)
    assert run(["stats"]) == 0
    assert b"Zebulon" in (home / "statistics.cache").read_bytes()
    if deleted_first:
        store.delete(2)
    assert run(["delete", "2", "--erase"]) == 0
    with refused("game_deleted"):
        store.save(game.undo())
    assert (names_in(home), store.ids()) == (["Aino"], [1])


def test_a_game_that_was_imported_again_meanwhile_is_kept_beside_the_one_brought_back(store, tmp_path):
    store.export_game(2, tmp_path / "game.json")
    store.delete(2)
    store.import_game(tmp_path / "game.json")
    store.undelete(2)
    assert store.load(2).sheet() == store.load(3).sheet()


def test_a_file_of_format_2_has_an_empty_bin_and_gets_one(home, capsys):
    home.mkdir()
    shutil.copy(FORMATS / "games-2.sqlite", Store().path)
    game = Store().load()
    assert bin.deleted_games(Store().path) == []
    assert run(["delete", str(game.id)]) == run(["undelete"]) == run(["undelete", str(game.id)]) == 0
    assert "30 days left" in capsys.readouterr().out
    assert Store().load(game.id) == game
