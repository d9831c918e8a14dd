import sqlite3
from contextlib import closing
from random import Random

import pytest

import pipsight
from pipsight import Game
from pipsight_scoring.coach import summary
from pipsight_scoring.coach.fairness import fairness
from pipsight_scoring.coach.history import history
from pipsight_scoring.coach.stats import player_stats
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.storage.bin import erase
from pipsight_scoring.storage.database import SUMMARIES_FILE
from pipsight_scoring.storage.store import Store
from tests.playing import play_game


@pytest.fixture(scope="module")
def games():
    dice = Random(0)
    return [play_game(Game.new(["Åse", "Ola"], game="yacht"), dice, lambda g: g.advise()[:2][-1]) for _ in range(3)]


@pytest.fixture
def store(games):
    store = Store()
    for game in games:
        store.save(game)
    return store


def worked_through(store):
    """Checks the figures against those of the games themselves, and returns how many games had to be opened."""
    opened = []
    found = history(store, progress=lambda done, total: opened.append(done))
    assert (found.records, found.dice) == (player_stats(store.games()), fairness(store.games()))
    return len(opened)


def test_a_game_is_worked_through_once_and_again_only_when_it_changes(store):
    assert [worked_through(store), worked_through(store)] == [3, 0]
    store.save(store.load(2).undo())
    store.delete(1)
    assert [worked_through(store), worked_through(store)] == [1, 0]
    assert history(store).records[0].games == 1


def test_a_game_is_summed_up_as_it_ends(games, home):
    store = pipsight.Store()
    store.save(games[0])
    with (home / SUMMARIES_FILE).open("ab") as file:
        file.write(b"\ncut sho")
    store.save(games[1])
    assert worked_through(store) == 0
    assert history(store).records[0].games == 2


def test_erasing_a_game_takes_its_summary_and_leaves_the_others(store, home):
    history(store)
    erase(store.path, [2])
    assert ((home / SUMMARIES_FILE).read_bytes().count(b"outcomes"), worked_through(store)) == (2, 0)


def test_it_can_be_done_in_steps(store):
    assert [history(store, seconds=1e-9).done for _ in range(4)] == [1, 2, 3, 3]
    assert worked_through(store) == 0


@pytest.mark.parametrize(
    ("spoil", "again"),
    [(lambda kept: kept[:-9], 1), (lambda kept: kept.replace(b"Ola", b"Ole"), 3), (lambda kept: b"", 3)],
)
def test_spoiled_summaries_are_made_again(store, home, spoil, again):
    history(store)
    (home / SUMMARIES_FILE).write_bytes(spoil((home / SUMMARIES_FILE).read_bytes()))
    assert worked_through(store) == again


def test_where_no_summaries_can_be_kept_it_does_not_stop_halfway(store, home):
    (home / SUMMARIES_FILE).mkdir()
    assert history(store, seconds=1e-9).done == 3


def test_a_game_that_is_damaged_later_is_named_and_left_out(store):
    history(store)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        connection.execute("UPDATE moves SET move = replace(move, 'typed', 'photo') WHERE game = 2")
    found = history(store)
    assert (found.damaged, found.records[0].games) == ([2], 2)


def test_mistakes_are_counted_once_the_game_is_solved(store, monkeypatch):
    def unsolved(game, progress):
        raise NotSolved("not_solved")

    with monkeypatch.context() as patch:
        patch.setattr(summary, "ledgers", unsolved)
        assert history(store).records[0].mean_lost is None
    assert history(store).records[0].mean_lost > 0


def test_forced_and_free_games_have_a_mean_each(written):
    free, forced = (written(Game.new(["A"], rules=rules)) for rules in ([], ["forced"]))
    records = player_stats([forced, free, free.correct("A", "yatzy", 50)])
    assert [(record.rules, record.games, record.mean) for record in records] == [((), 2, 30), (("forced",), 1, 5)]


def test_looking_at_no_games_writes_nothing(home):
    assert (history(Store()).records, home.exists()) == ([], False)
