"""What a turn's number of throws and a further Yatzy add."""

import pytest

from pipsight import Game
from pipsight_scoring.advice import advise

GENERALA = Game.new(["Ana"], game="generala")
MAXI = Game.new(["Aino"], game="maxi", rules=["saved-rolls"])


def total(game):
    return game.players[0].total


@pytest.mark.parametrize(
    ("faces", "box", "first", "later"),
    [
        ("34561", "straight", 25, 20),
        ("22333", "full_house", 35, 30),
        ("33333", "full_house", 0, 0),
        ("33333", "four_of_a_kind", 45, 40),
        ("33333", "generala", 100, 50),
        ("33333", "threes", 15, 15),
    ],
)
def test_generala_pays_more_for_a_turns_first_throw(faces, box, first, later):
    assert total(GENERALA.roll(faces).mark(box)) == first
    assert total(GENERALA.roll("11246").roll(faces).mark(box)) == later


def test_on_paper_the_player_says_which_throw_it_was():
    assert total(GENERALA.mark("straight", points=25)) == 25
    assert total(GENERALA.roll("12345").mark("straight", throws=3)) == 20
    assert total(GENERALA.roll("12345").mark("straight", points=20)) == 20


def test_advice_knows_a_first_throw():
    points = [advise("12345", game="generala", rolls_left=left)[0].points for left in (2, 1)]
    assert points == [25, 20]
    assert GENERALA.roll("12345").queue("11111").advise()[0].points == 25


def test_a_further_yatzy_adds_its_points_in_any_box_but_is_no_joker():
    game = Game.new(["Uwe"], game="kniffel", rules=["extra-yatzy=50"])
    assert total(game.roll("44444").mark("fours")) == 20
    assert total(game.mark("kniffel", points=0).roll("44444").mark("fours")) == 20
    again = game.roll("11111").mark("kniffel").roll("44444")
    assert [total(again.mark(box)) for box in ("fours", "large_straight", "ones")] == [120, 100, 100]
    assert total(again.undo().mark("fours", points=20, joker=True)) == 120


def test_saved_throws_are_kept_on_paper(refused):
    game = MAXI.mark("ones", points=3, throws=1)
    assert game.current.saved_rolls == 2
    assert game.mark("twos", points=4).current.saved_rolls == 2
    assert game.mark("twos", points=4, throws=5).current.saved_rolls == 0
    assert game.correct("Aino", "ones", 3, throws=2).current.saved_rolls == 1
    with refused("throws_impossible", "1 to 5"):
        game.mark("twos", points=4, throws=6)


def test_saved_throws_go_with_a_reopened_box_and_stay_with_a_mended_one():
    game = MAXI.roll("111234").mark("ones")
    assert game.correct("Aino", "ones", None).current.saved_rolls == 0
    assert game.correct("Aino", "ones", 2).current.saved_rolls == 2
    assert game.move_box("Aino", "ones", "twos").current.saved_rolls == 2


def test_a_triple_yahtzee_joker_adds_its_hundred_only_where_it_scores():
    game = Game.new(["Ann"], game="triple")
    for column in (1, 2, 3):
        game = game.mark("yahtzee", column=column, points=50)
    joker = game.roll("66666")
    assert total(joker.mark("ones", column=3)) == 300
    assert total(joker.mark("sixes", column=3)) == 300 + 3 * (30 + 100)


@pytest.mark.parametrize(("more", "bonus"), [([], 50), (["extra-yatzy=100"], 100)])
def test_a_second_kniffel_adds_fifty_and_is_a_joker_for_any_box(more, bonus):
    game = Game.new(["Anke"], game="kniffel", rules=[*more, "second-kniffel"]).mark("kniffel", points=50)
    assert total(game.roll("22222").mark("chance")) == 50 + 10 + bonus
    assert total(game.mark("twos", points=6).roll("22222").mark("large_straight")) == 56 + 40 + bonus


def test_a_double_generala_pays_only_after_the_first():
    game = Game.new(["Ana"], game="generala", rules=["double-generala"])
    paid = [
        each.roll("44444").pays()["double_generala"]
        for each in (game, *(game.mark("generala", points=n) for n in (0, 50)))
    ]
    assert (paid, game.rules.boxes[-1].id) == ([0, 0, 100], "double_generala")
