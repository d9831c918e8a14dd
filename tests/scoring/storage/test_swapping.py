"""Backups that go back and forth between two folders, and a first save that is killed."""

import sqlite3
from itertools import count

import pytest

from pipsight import Game, Store
from pipsight_scoring.storage import database
from pipsight_scoring.storage.backup import back_up, restore
from pipsight_scoring.storage.exports import LARGEST_BACKUP, read_json


@pytest.fixture
def carry(tmp_path):
    files = (tmp_path / f"{number}.json" for number in count())

    def carry(source, target):
        back_up(source, file := next(files))
        return restore(target, read_json(file, LARGEST_BACKUP), "backup")

    return carry


def throws(store):
    return sorted([roll.faces[0] for roll in game.rolls] for game in store.games())


def test_a_game_that_went_two_ways_stays_two_however_often_backups_are_swapped(tmp_path, carry):
    home, cabin = Store(tmp_path / "home"), Store(tmp_path / "cabin")
    home.save(Game.new(["Aino"]))
    carry(home, cabin)
    home.save(home.load(1).roll("11111"))
    cabin.save(cabin.load(1).roll("22222"))
    for _ in range(3):
        carry(home, cabin)
        carry(cabin, home)
    assert throws(home) == throws(cabin) == [[1], [2]]
    cabin.save(cabin.load(1).roll("33333"))
    carry(cabin, home)
    assert throws(home) == [[1], [2, 3]]


def test_an_earlier_stage_that_was_kept_beside_its_game_survives_a_restore(tmp_path, carry):
    home, cabin = Store(tmp_path / "home"), Store(tmp_path / "cabin")
    home.export_game(home.save(game := Game.new(["Aino"]).roll("11111")), tmp_path / "early.json")
    home.save(game.roll("22222"))
    home.import_game(tmp_path / "early.json")
    assert (carry(home, cabin).added, carry(home, cabin).added) == (2, 0)
    assert throws(cabin) == [[1], [1, 2]]


def test_the_saved_games_appear_only_once_their_file_is_whole(monkeypatch):
    store, connect, seen = Store(), sqlite3.connect, []

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        # What a kill before each statement would leave.
        connection.set_trace_callback(lambda _: seen.append(store.path.exists() and store.path.stat().st_size))
        return connection

    store.path.parent.mkdir()
    store.path.with_suffix(".new").write_bytes(b"left by a kill")
    monkeypatch.setattr(database.sqlite3, "connect", watched)
    store.save(Game.new(["Aino"]))
    assert all(size is False or size > 4096 for size in seen) and len(seen) > 10
    assert [path.name for path in store.path.parent.iterdir()] == ["games.sqlite"]
