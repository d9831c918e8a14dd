from random import Random

import pytest

from pipsight import Game
from pipsight_scoring.coach.race import race_of
from pipsight_scoring.coach.winning import winning_chances
from tests.playing import play_turn


@pytest.mark.replay
def test_the_chances_begin_level_follow_the_tables_own_and_end_with_the_winner():
    game, dice, shown = Game.new(["A", "B"], game="yacht"), Random(4), {}
    while not game.finished:
        game = play_turn(game, dice)
        if len(game.turns) in (9, 20):
            shown[len(game.turns)] = winning_chances(game)["A"].value
    first, second = race_of(game).chances
    assert (first[0], first[-1]) == pytest.approx((0.5, float(game.winners[0].name == "A")))
    assert [one + other for one, other in zip(first, second, strict=True)] == pytest.approx([1] * 25)
    assert {turn: first[turn] for turn in shown} == pytest.approx(shown, abs=0.04)


def test_the_turn_that_decided_the_game_is_its_turning_point(written):
    game = written(Game.new(["A", "B"], game="yacht"), but=["yacht"]).correct("A", "ones", 1)
    race = race_of(game.mark("yacht", points=0).mark("yacht", points=50))
    swing = race.turning_points[-1]
    assert (swing.turn.before.name, swing.number, swing.after) == ("B", 12, 1)
    assert swing.before == pytest.approx(0.046, abs=0.001)  # the chance of five alike in three throws
