"""Moving and correcting boxes loses neither their dice nor their bonuses."""

from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight import Game, Store
from pipsight_scoring.game.marking import move_targets

YAHTZEE = Game.new(["Aino"], game="yahtzee").roll("66666").mark("yahtzee")
FORCED = Game.new(["Aino", "Ola"], rules=["forced"]).roll("11234").mark("ones")


def total(game):
    return game.players[0].total


def test_a_box_keeps_its_dice_wherever_it_moves_and_across_a_restart():
    moved = Game.new(["Aino"]).roll("33344").mark("chance").move_box("Aino", "chance", "threes")
    again = Store().load(Store().save(moved))
    assert again.move_box("Aino", "threes", "full_house").players[0].boxes == {"full_house": 17}


@given(st.data(), st.sampled_from(["yatzy", "yahtzee", "generala", "triple"]))
def test_any_way_round_gives_the_sheet_of_the_right_box_at_once(data, name):
    game = Game.new(["Aino"], game=name).roll(data.draw(st.lists(st.integers(1, 6), min_size=5, max_size=5)))
    way = data.draw(
        st.lists(st.sampled_from([box.id for box in game.rules.boxes]), min_size=2, max_size=5, unique=True)
    )
    moved = game.mark(way[0])
    for box, to in pairwise(way):
        moved = moved.move_box("Aino", box, to)
    assert moved.sheet() == game.mark(way[-1]).sheet()


def test_two_boxes_swap_their_dice_by_way_of_a_third():
    game = Game.new(["Aino"]).roll("33344").mark("fours").roll("44433").mark("threes")
    for box, to in (("fours", "chance"), ("threes", "fours"), ("chance", "threes")):
        game = game.move_box("Aino", box, to)
    assert game.players[0].boxes == {"threes": 9, "fours": 12}


def test_points_that_were_corrected_move_in_place_of_the_misread_dice():
    game = Game.new(["Aino"]).roll("33344").mark("chance").correct("Aino", "chance", 19)
    assert game.move_box("Aino", "chance", "full_house").players[0].boxes == {"full_house": 19}


@pytest.mark.parametrize("joker", [YAHTZEE.roll("66666").mark("sixes"), YAHTZEE.mark("sixes", points=30, joker=True)])
def test_a_joker_that_is_corrected_away_and_back_has_its_hundred_again(joker):
    wrong = joker.correct("Aino", "sixes", 6)
    assert (total(joker), total(wrong), total(wrong.correct("Aino", "sixes", 30))) == (180, 56, 180)
    denied = joker.correct("Aino", "sixes", 30, joker=False)
    assert total(denied.correct("Aino", "sixes", 6).correct("Aino", "sixes", 30)) == 80


def test_a_joker_moves_with_its_hundred_to_the_boxes_that_it_may_take(refused):
    game = YAHTZEE.roll("66612").mark("sixes").roll("66666").mark("chance")
    lower = {"three_of_a_kind": 30, "four_of_a_kind": 30, "full_house": 25, "small_straight": 30, "large_straight": 40}
    assert move_targets(game.state, game.players[0], game.rules.box("chance")) == lower
    for first, second in permutations(lower, 2):
        moved = game.move_box("Aino", "chance", first).move_box("Aino", first, second)
        assert total(moved) == 50 + 18 + lower[second] + 100
    with refused("joker_misplaced"):
        game.move_box("Aino", "chance", "ones")
    with refused("joker_misplaced", "sixes"):
        YAHTZEE.roll("66666").mark("sixes").move_box("Aino", "sixes", "large_straight", points=40)


def test_in_forced_order_no_correction_or_move_fills_a_box_that_is_not_due(refused):
    with refused("out_of_order", "Twos"):
        FORCED.correct("Aino", "chance", 20)
    with refused("out_of_order"):
        FORCED.move_box("Aino", "ones", "twos")
    assert FORCED.correct("Aino", "ones", 3).correct("Aino", "twos", 4).players[0].boxes == {"ones": 3, "twos": 4}


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800 \u2060", "\ufe0f", "\u00ad"])
def test_a_name_must_leave_a_mark_and_differ_visibly(name, refused):
    with refused("name_unusable"):
        Game.new([name])
    with refused("name_taken"):
        Game.new(["Aino", f"Aino{name}"])
