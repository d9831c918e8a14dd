import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pipsight import Game, Store
from pipsight_scoring.storage import exports


@pytest.fixture
def store():
    store = Store()
    for names in (["Åse", "Bjørn"], ["Aino"], ["Eero"]):
        store.save(Game.new(names).roll("33355").mark("full_house"))
    store.resume(2)
    return store


def damage(store, game_id):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        connection.execute("UPDATE moves SET move = replace(move, ':19', ':18') WHERE game = ?", (game_id,))


@pytest.mark.parametrize("command", ["games", "stats", "export all.json --all --force"])
def test_a_damaged_game_is_named_with_the_way_to_delete_it(run, store, command):
    assert run(command).status == 0
    damage(store, 2)
    err = run(command).err
    assert "Game 2 is damaged" in err
    assert "pipsight delete 2" in err
    assert "afresh" not in err
    assert (run("delete 2").status, run(command).status, store.ids()) == (0, 0, [3, 1])


def test_deleting_names_the_game(run, store):
    assert "Åse and Bjørn" in run("delete 1").out


def test_an_emptied_file_is_not_taken_for_no_games(run, store):
    store.path.write_bytes(b"")
    listed = run("games")
    assert (listed.status, "it is empty" in listed.err) == (1, True)


def test_export_says_that_it_wrote_json(run, store):
    err = run("export e.csv").err
    assert "e.csv is JSON" in err


def test_a_backup_restores_every_game_in_order_and_doubles_none(run, store, monkeypatch, tmp_path):
    assert "3 games" in run("export all.json --all --force").err
    monkeypatch.setenv("PIPSIGHT_HOME", str(tmp_path / "new laptop"))
    assert "added: 3" in run("import all.json").out
    assert (Store().games(), Store().current_id()) == (store.games(), 2)
    Store().save(Store().resume(1).roll("12345"))
    assert "added: 0. Saved already: 3" in run("import all.json").out
    assert (Store().ids(), Store().load().faces) == ([3, 2, 1], (1, 2, 3, 4, 5))


def test_a_game_that_went_on_in_two_places_is_kept_both_ways_but_only_once(run, store, monkeypatch, tmp_path, home):
    run("export all.json --all --force")
    monkeypatch.setenv("PIPSIGHT_HOME", str(tmp_path / "cabin"))
    run("import all.json")
    cabin = Store()
    store.save(store.load(1).roll("11111"))
    for faces in ("22222", "33333"):
        cabin.save(cabin.load(1).roll(faces))
        monkeypatch.setenv("PIPSIGHT_HOME", str(tmp_path / "cabin"))
        run("export all.json --all --force")
        monkeypatch.setenv("PIPSIGHT_HOME", str(home))
        run("import all.json")
    assert [(game.id, game.faces) for game in store.games() if game.faces] == [(4, (3,) * 5), (1, (1,) * 5)]


def test_a_backup_brings_back_a_damaged_and_a_deleted_game(run, store):
    before = store.games()
    run("export all.json --all --force")
    damage(store, 1)
    store.delete(3)
    assert "added: 2" in run("import all.json").out
    store.delete(1)
    assert "added: 0" in run("import all.json").out
    assert sorted(store.games(), key=lambda game: -game.started) == before


def test_one_spoiled_game_in_a_backup_is_named_and_the_others_come(run, store):
    run("export all.json --all --force")
    backup = json.loads(Path("all.json").read_text("utf-8"))
    backup["games"][1]["moves"][0]["faces"] = [7] * 5
    Path("all.json").write_text(json.dumps(backup))
    for game_id in store.ids():
        store.delete(game_id)
    restored = run("import all.json")
    assert (restored.status, "all.json (2)" in restored.err, len(store.ids())) == (1, True, 2)


def test_no_backup_is_written_that_is_empty_or_could_not_be_restored(run, monkeypatch):
    assert "No games are saved" in run("export all.json --all --force").err
    Store().save(Game.new(["A"]))
    monkeypatch.setattr(exports, "LARGEST_BACKUP", 100)
    assert "Copy games.sqlite" in run("export all.json --all --force").err
    assert not Path("all.json").exists()
