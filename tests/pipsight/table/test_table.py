import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsight.hosting import HostedTable
from pipsight.table.commands import Mark, See, ShowChances
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_scoring.solver import tables
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Candidate
from pipsight_vision.tracking.events import RestingDie, Settled
from tests.webcam import eventually

t = Translator()
SIXES = Settled(
    1, tuple(RestingDie(n, Candidate((0, 0), 30, 1, (0, 0, 0, 0, 0, 1)), None, 1, 0, 0.9) for n in range(5))
)


@pytest.fixture
def table():
    return Table(Game.new(["Aino", "Eero"]), Store(), odds=False)


def test_a_throw_is_saved_as_it_is_seen(table):
    table.see(SIXES)
    assert Store().load(table.id).faces == (6,) * 5


def test_a_move_that_cannot_be_saved_is_never_shown(table, monkeypatch):
    def full(*_):
        raise PipsightError("store_unusable", file="games.sqlite", cause="the disk is full")

    monkeypatch.setattr(Store, "save", full)
    with pytest.raises(PipsightError):
        table.see(SIXES)
    assert table.view(t).dice == ()


def test_another_writers_move_is_noticed(table):
    revision = table.revision
    Store().save(Store().load().roll("12256"))
    assert (table.refresh(), table.refresh(), table.revision > revision) == (True, False, True)
    assert table.view(t).status == "Roll 1 of 3"


def test_a_throw_is_judged_anew_if_another_writer_comes_first(table, monkeypatch):
    save = Store.save

    def overtaken(store, game):
        monkeypatch.setattr(Store, "save", save)
        save(store, store.load().mark("ones", points=0))
        return save(store, game)

    monkeypatch.setattr(Store, "save", overtaken)
    table.see(SIXES)
    assert Store().load().sheet()["turn"] == {"player": "Eero", "rolls": [[6] * 5]}


def test_many_taps_at_once_make_one_move(table):
    hosted = HostedTable(table)

    def tap(_):
        try:
            hosted.apply(Mark("ones", 2), follows=0)
        except PipsightError as refusal:
            return refusal.code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(map(str, pool.map(tap, range(4)))) == ["None", "view_stale", "view_stale", "view_stale"]
    assert len(Store().load().moves) == 1


def test_a_table_stays_with_its_own_game_when_another_becomes_current(table):
    other = Store().save(Game.new(["Ola"]))
    table.see(SIXES)
    assert (Store().load(other).moves, Store().load(table.id).faces) == ((), (6,) * 5)


def test_advice_comes_in_the_background_and_chances_of_winning_once_they_are_asked_for():
    game = Game.new(["Aino", "Eero"])
    for box in [box.id for box in game.rules.boxes if box.id != "yatzy"]:
        points = game.rules.possible_points(game.rules.box(box))[0]
        game = game.mark(box, points=points).mark(box, points=points)
    table = HostedTable(Table(game.mark("yatzy", points=0).roll("66666"), None))
    assert eventually(lambda: table.view(t).advice) and not (table.view(t).odds or table.view(t).expects_odds)
    table.apply(ShowChances(True))
    assert eventually(lambda: table.view(t).odds) == ("Chance of winning: Aino 0%, Eero 100%",)
    assert table.view(t).advice[0].words == "Score 50 in Yatzy"


def test_screens_are_drawn_while_a_games_first_solve_runs(table, monkeypatch):
    hosted, solving, drawn = HostedTable(table), threading.Event(), threading.Event()
    table_for = tables.table_for

    def slow(*arguments, **options):
        solving.set()
        assert drawn.wait(60)
        return table_for(*arguments, **options)

    monkeypatch.setattr(tables, "table_for", slow)
    with ThreadPoolExecutor(1) as camera:
        seen = camera.submit(hosted.apply, See(SIXES))
        assert solving.wait(60) and hosted.view(t).status == "Throw the dice"
        drawn.set()
    assert seen.result().faces == (6,) * 5


def test_a_table_loads_no_solver_or_camera_until_it_needs_one():
    code = "import sys, pipsight.table.table; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
