"""A computer's seat, as the screens play it."""

from pipsight import Game, Store
from pipsight.table.table import COMPUTER_PACE, Table
from pipsight.text.translator import Translator


def after_ainos_turn():
    return Game.new(["Aino"], computers={"Robo": "best"}).mark("chance", points=20)


def test_each_of_its_throws_stays_long_enough_to_be_followed_and_offers_no_box():
    table = Table(after_ainos_turn(), None)
    table.tick(1)
    table.tick(1 + COMPUTER_PACE / 2)
    assert table.view(Translator()).dice == ()
    for now in (1 + COMPUTER_PACE, 1.1 + COMPUTER_PACE, 1.2 + COMPUTER_PACE):
        table.tick(now)
    view = table.view(Translator())
    assert (view.roll, len(view.dice), view.pays, view.best_box, view.reason) == ((1, 3), 5, (), None, "")


def test_its_turn_is_played_once_through_two_screens_and_restarts():
    game, store = after_ainos_turn(), Store()
    saved = store.save(game)
    steady = Table(store.load(saved), store)
    for now in range(1, 60, 10):
        restarted = Table(store.load(saved), store)
        for table in (steady, restarted):
            table.tick(now)
        for table in (restarted, steady):
            table.tick(now + COMPUTER_PACE)
    assert store.load(saved).moves == game.computer_turns().moves


def test_looking_at_the_table_or_a_pause_plays_nothing():
    table = Table(after_ainos_turn().pause(True), None)
    for now in (1, 100, 200):
        table.tick(now)
        table.view(Translator())
    assert (table.game.computer_due, table.game.faces) == (True, None)
