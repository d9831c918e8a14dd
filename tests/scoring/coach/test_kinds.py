from random import Random

import pytest

from pipsight import Game
from pipsight_scoring.coach.kinds import kind_of
from pipsight_scoring.coach.review import review
from pipsight_scoring.coach.stats import player_stats
from pipsight_scoring.faces import parse_faces
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from tests.playing import play_game


@pytest.mark.parametrize(
    ("game", "faces", "chosen", "best", "kind"),
    [
        ("yatzy", "22346", "yatzy", "ones", "wrong_zero"),
        ("yatzy", "22346", "one_pair", "ones", "feared_zero"),
        ("yatzy", "12246", "chance", "twos", "chance_early"),
        ("yacht", "12246", "choice", "twos", "chance_early"),
        ("yatzy", "12246", "sixes", "ones", "bonus_neglected"),
        ("yatzy", "16666", "four_of_a_kind", "sixes", "bonus_neglected"),
        ("yacht", "12246", "sixes", "ones", "wrong_box"),
        ("yatzy", "16666", "sixes", (6, 6, 6, 6), "stopped_early"),
        ("yatzy", "23456", (5, 6), "large_straight", "threw_on"),
        ("yatzy", "23466", (2, 3, 4, 6), (6, 6), "chased_straight"),
        ("yahtzee", "11234", (1, 1), (1, 2, 3, 4), "missed_straight"),
        ("yatzy", "11466", (1, 1, 6, 6), (6, 6), "chased_groups"),
        ("yatzy", "11466", (1, 1), (6, 6), "wrong_face"),
        ("yatzy", "12566", (5, 6, 6), (6, 6), "kept_too_many"),
        ("yatzy", "12566", (), (6, 6), "kept_too_few"),
        ("yatzy", "12566", (1, 5), (6, 6), "wrong_keep"),
    ],
)
def test_a_mistake_is_named_as_a_player_would(game, faces, chosen, best, kind):
    assert kind_of(Position.of(load_rules(game)), parse_faces(faces), chosen, best) == kind


@pytest.mark.parametrize(("name", "rules"), [("yahtzee", []), ("generala", []), ("yacht", ["columns=1,3"])])
def test_the_kinds_hold_every_point_that_the_review_calls_a_mistake(name, rules):
    dice = Random(name)
    game = play_game(Game.new(["A"], game=name, rules=rules), dice, lambda game: dice.choice(game.advise()[:4]))
    (record,), (part,) = player_stats([game]), review(game)
    costs = [habit.cost for habit in record.habits]
    assert (sum(costs), costs) == (pytest.approx(part.lost), sorted(costs, reverse=True))
    slips = {(slip.turn, slip.throw): habit.kind for habit in record.habits for _, slip in habit.slips}
    assert slips == {
        (each.turn, each.throw): kind_of(
            game.turns[each.turn - 1].before.position, each.roll, each.chosen.play, each.best.play
        )
        for each in part.mistakes
    }
