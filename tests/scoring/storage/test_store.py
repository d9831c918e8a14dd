import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pipsight import Game
from pipsight_scoring.storage import database
from pipsight_scoring.storage.backup import Restored, restore
from pipsight_scoring.storage.exports import LARGEST_BACKUP, read_json
from pipsight_scoring.storage.store import Store, listing
from pipsight_texts.errors import PipsightError

FORMATS = Path(__file__).parents[1] / "formats"
# Saves throws for ever, or `count` of them, and prints each one's time once the store has confirmed it.
WRITER = """
import sys
from pipsight_scoring.storage.store import PipsightError, Store
store, count = Store(), int(sys.argv[1])
{prepare}
while count:
    game = store.load().roll("12256", overrule=True)
    try:
        store.save(game)
    except PipsightError as error:
        if error.code != "game_changed":
            sys.exit(error.code)
    else:
        print(game.moves[-1].time, flush=True)
        count -= 1
"""


@pytest.fixture
def store():
    store = Store()
    store.save(Game.new(["Åse", "Bjørn"]).roll("33355", source="photo").mark("full_house"))
    return store


def writer(count, prepare=""):
    command = [sys.executable, "-c", WRITER.format(prepare=prepare), str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def saved_times(store):
    return [str(roll.time) for roll in store.load().rolls]


def execute(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_looking_at_an_empty_store_creates_nothing(home, refused):
    assert (Store().games(), Store().current_id()) == ([], None)
    with refused("no_current_game"):
        Store().load()
    assert not home.exists()


def test_a_game_goes_on_under_one_id_whether_or_not_it_was_loaded(store):
    game = Game.new(["A"])
    assert [store.save(game), store.save(game.roll("12345")), store.save(store.load(2).mark("chance"))] == [2, 2, 2]
    assert (store.move_count(2), store.load(2).id) == (2, 2)


def test_the_newest_or_resumed_game_is_current(store):
    store.save(Game.new(["A"]))
    store.save(store.load(1).roll("12345"))
    assert (store.current_id(), store.ids(), [game.id for game in store.games(limit=1)]) == (2, [2, 1], [2])
    store.resume(1)
    assert store.load().id == 1


@pytest.mark.parametrize("game_id", [2, -1, 10**30, "one", 1.5])
def test_an_unknown_id_is_refused(store, game_id, refused):
    with refused("game_missing"):
        store.load(game_id)


def test_a_deleted_game_stays_deleted_and_its_id_is_not_reused(store, refused):
    open_on_a_screen = store.load()
    store.delete(1)
    with refused("game_deleted"):
        store.save(open_on_a_screen.roll("12345"))
    assert (store.current_id(), store.save(Game.new(["A"]))) == (None, 2)


def test_of_two_moves_after_the_same_one_only_the_first_is_saved(store, refused):
    seen = store.load()
    store.save(seen.roll("12345"))
    for late in (seen, seen.roll("66666"), seen.roll("66666").mark("yatzy")):
        with refused("game_changed"):
            store.save(late)
    assert store.load().faces == (1, 2, 3, 4, 5)


def test_a_game_keeps_its_rules_when_their_file_goes(store, rule_file):
    path = rule_file("based_on = 'yatzy'\nboxes.yatzy.pays = 99")
    store.save(Game.new(["A"], game=path))
    path.unlink()
    assert store.load().roll("11111").mark("yatzy").players[0].total == 99


def test_two_programs_at_once_lose_no_confirmed_move(store):
    programs = [writer(15), writer(15)]
    confirmed = [time for program in programs for time in program.communicate()[0].split()]
    assert len(confirmed) == 30
    assert sorted(saved_times(store)) == sorted(confirmed)


def test_a_killed_program_loses_no_confirmed_move(store):
    for moves in (1, 4, 9):
        program = writer(-1)
        confirmed = [program.stdout.readline().strip() for _ in range(moves)]
        program.kill()
        confirmed += program.communicate()[0].split()
        assert set(confirmed) <= set(saved_times(store))


def test_a_program_that_dies_halfway_through_writing_leaves_the_games_as_they_were(store):
    before = store.load()
    dying = """
import os
from pipsight_scoring.storage.database import transaction
with transaction(store.path, write=True) as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE moves SET move = zeroblob(500000)")
    os._exit(1)
"""
    writer(0, dying).communicate()
    assert store.path.stat().st_size > 500_000
    assert store.load() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_is_reported_and_loses_no_confirmed_move(store):
    size = store.path.stat().st_size
    confirmed, error = writer(-1, f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({size}, {size}))").communicate()
    assert error.strip() == "store_unusable"
    assert saved_times(store) == confirmed.split() != []
    assert store.save(store.load().mark("chance")) == 1


def test_a_store_that_stays_locked_says_so(store, monkeypatch, refused):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with database.transaction(store.path, write=True), refused("store_busy"):
        store.save(Game.new(["A"]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: b"x",
        lambda raw: b"not a database" * 100,
        lambda raw: raw[: len(raw) // 2],
        lambda raw: raw[:4096] + bytes(len(raw) - 4096),
    ],
    ids=["empty", "one byte", "text", "half", "zeroed"],
)
def test_a_damaged_file_is_reported_and_never_overwritten(store, damage, refused):
    game = store.load()
    store.path.write_bytes(damaged := damage(store.path.read_bytes()))
    for use in (store.load, lambda: store.save(game.roll("12345"))):
        with refused("store_damaged", str(store.path)):
            use()
    assert store.path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("statement", "code"),
    [("PRAGMA user_version = 4", "format_newer"), ("PRAGMA application_id = 7", "store_damaged")],
)
def test_a_newer_or_foreign_file_is_refused_untouched(store, statement, code, refused):
    execute(store, statement)
    before = store.path.read_bytes()
    with refused(code):
        store.save(Game.new(["A"]))
    assert store.path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM moves WHERE follows = 1",
        "UPDATE moves SET move = replace(move, ':19', ':18')",
        "UPDATE moves SET move = CAST(x'ff' AS TEXT)",
        "UPDATE games SET start = 'x' WHERE id = 1",
    ],
)
def test_a_damaged_game_is_named_hides_no_other_and_can_be_deleted(store, damage, refused):
    open_on_a_screen = store.load()
    store.save(Game.new(["A"]))
    execute(store, damage)
    for use in (lambda: store.load(1), lambda: store.save(open_on_a_screen.roll("12345"))):
        with refused("store_damaged", "Game 1 is damaged"):
            use()
    with pytest.warns(UserWarning, match="Game 1 is damaged"):
        assert [game.id for game in store.games()] == [2]
    store.delete(1)
    assert listing(store, [2, 1]).damaged == []


def test_many_first_games_at_once_are_all_saved(home):
    with ThreadPoolExecutor(6) as threads:
        ids = list(threads.map(lambda name: Store().save(Game.new([name])), "ABCDEF"))
    assert sorted(ids) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_exported_game_is_imported_whole(store, tmp_path, encoding):
    path, elsewhere = tmp_path / "game.json", Store(tmp_path / "elsewhere")
    store.export_game(None, path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    imported = elsewhere.load(elsewhere.import_game(path))
    assert (imported, imported.sheet()) == (store.load(), store.load().sheet())
    assert imported.undo().rolls[0].time == store.load().moves[0].time


def test_an_export_survives_having_its_keys_sorted(store, tmp_path):
    store.export_game(1, path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")), sort_keys=True))
    assert Store(tmp_path).load(Store(tmp_path).import_game(path)) == store.load()


def test_importing_never_doubles_a_game_nor_replaces_its_moves(store, tmp_path):
    store.export_game(1, path := tmp_path / "game.json")
    assert store.import_game(path) == 1
    store.save(store.load().roll("12345"))
    assert (store.import_game(path), store.move_count(1), store.move_count(2)) == (2, 3, 2)
    assert store.import_game(path) == 2
    store.delete(1)
    assert store.import_game(path) == 2
    store.delete(2)
    assert store.import_game(path) == 3


def test_an_export_cannot_land_on_the_store_or_in_no_folder(store, tmp_path, refused):
    with refused("output_is_input"):
        store.export_game(1, store.path, force=True)
    with refused("file_unwritable"):
        store.export_game(1, tmp_path / "nowhere" / "game.json")


@pytest.mark.parametrize(
    ("text", "code"), [("", "file_not_json"), ("[" * 100_000, "file_not_json"), ("[]", "not_an_export")], ids=len
)
def test_a_file_that_is_no_export_is_refused(tmp_path, text, code, refused):
    (tmp_path / "game.json").write_text(text)
    with refused(code, "game.json"):
        Store().import_game(tmp_path / "game.json")


def paths_in(data, path=()):
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [found for key in keys for found in [(*path, key), *paths_in(data[key], (*path, key))]]


@pytest.mark.parametrize("wrong", [None, 7, "x", [], {}, float("nan")], ids=repr)
def test_an_export_with_any_value_wrong_is_refused_or_still_a_game(store, tmp_path, wrong):
    store.export_game(1, path := tmp_path / "game.json")
    text, refusals = path.read_text("utf-8"), 0
    places = [place for place in paths_in(json.loads(text)) if place[0] != "rules" or len(place) < 4]
    for *parents, key in places:
        data = holder = json.loads(text)
        for parent in parents:
            holder = holder[parent]
        holder[key] = wrong
        path.write_text(json.dumps(data))
        try:
            assert store.load(store.import_game(path)).sheet()["players"]
        except PipsightError:
            refusals += 1
    assert refusals > len(places) / 2


def test_saved_exported_and_backed_up_games_of_format_2_open(home):
    home.mkdir()
    shutil.copy(FORMATS / "games-2.sqlite", Store().path)
    saved = Store().load()
    assert Store().import_game(FORMATS / "export-2.json") == saved.id
    assert restore(Store(), read_json(FORMATS / "backup-2.json", LARGEST_BACKUP), "backup") == Restored(known=1)
    ase, robo = saved.players
    assert (ase.total, ase.cells["fours@2"].points, robo.computer, len(robo.cells)) == (2 * 12 + 25, 12, "easy", 2)
    assert [(roll.faces, roll.guessed, roll.doubt) for roll in saved.state.throws] == [
        ((1, 2, 3, 4, 6), (6,), None),
        ((1, 2, 3, 4, 5), (), "nudge"),
    ]
    assert saved.paused


def test_a_store_of_format_1_is_unchanged_by_looking_and_keeps_its_rows_when_it_is_written_to(home):
    def contents():
        with closing(sqlite3.connect(Store().path)) as connection:
            rows = {*connection.execute("SELECT move FROM moves UNION SELECT start FROM games")}
            return connection.execute("PRAGMA user_version").fetchone()[0], rows

    home.mkdir()
    shutil.copy(FORMATS / "games-1.sqlite", Store().path)
    (saved,) = Store().games()
    assert Store().path.read_bytes() == (FORMATS / "games-1.sqlite").read_bytes()
    _, old_rows = contents()
    Store().save(saved.mark("ones"))
    version, rows = contents()
    assert (version, old_rows < rows, Store().load().undo().sheet()) == (3, True, saved.sheet())


def test_saved_and_exported_games_of_format_1_open(home):
    home.mkdir()
    shutil.copy(FORMATS / "games-1.sqlite", Store().path)
    saved = Store().load()
    assert Store().import_game(FORMATS / "export-1.json") == saved.id
    assert [(player.name, player.total, player.left) for player in saved.players] == [
        ("Åse", 19 + 5 + 21 + 50, False),
        ("Eero", 12, False),
        ("Kari", 0, True),
    ]
    assert (saved.talk.traits["ones"]["no"], saved.faces, len(saved.state.pending)) == (
        "Tålmodighet",
        (1, 2, 3, 4, 5),
        1,
    )
    assert Store().load(Store().save(saved.mark("ones"))).faces == (6, 6, 6, 6, 6)
