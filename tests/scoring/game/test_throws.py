"""Whose a throw is, and what a doubt about it does to the turn."""

import pytest

from pipsight import Game, Store

TWO = Game.new(["Aino", "Eero"])
ROLLED = TWO.roll("12256")


def rolls(game):
    return ["".join(map(str, roll.faces)) for roll in game.rolls]


def test_a_hand_that_waits_for_its_box_is_finished_and_the_next_roll_is_the_next_players():
    game = TWO.roll("12666").roll("12345").hand_over()
    assert (game.rolls_left, game.advise()[0].keep) == (0, None)
    game = game.roll("23456")
    assert (game.faces, rolls(game.mark("sixes"))) == ((1, 2, 6, 6, 6), ["12345", "23456"])


def test_a_queued_throw_is_announced_as_the_player_who_gets_it():
    game = Game.new(["Aino", "Eero", "Ola"]).skip_player("Eero").roll("12256").queue("33333")
    assert game.state.thrower(1).name == game.mark("twos").current.name == "Ola"


@pytest.mark.parametrize(("box", "points"), [("large_straight", 40), ("chance", 20), ("ones", 0)])
def test_a_known_joker_cannot_be_written_into_a_box_that_is_shut_to_it(box, points, refused):
    game = Game.new(["Aino"], game="yahtzee").mark("yahtzee", points=50).roll("44444")
    with refused("joker_misplaced", "fours"):
        game.mark(box, points=points)
    assert game.mark("fours", points=20).players[0].total == 170
    assert game.mark("chance", points=17).players[0].total == 67


def test_a_possible_throw_uses_no_roll_until_it_is_confirmed():
    game = ROLLED.roll("22555", doubt="unseen")
    assert game.sheet()["turn"] == {"player": "Aino", "rolls": [[1, 2, 2, 5, 6]], "possible": [2, 2, 5, 5, 5]}
    assert (rolls(game.confirm()), rolls(game.retract())) == (["12256", "22555"], ["12256"])


def test_a_possible_throw_that_was_played_past_takes_its_place_when_confirmed():
    game = ROLLED.roll("22555", doubt="unseen").roll("55555")
    assert (game.state.count_doubts, game.rolls_left) == ([1], 1)
    assert [roll.number for roll in game.confirm(1).rolls] == [1, 2, 3]
    assert game.roll("55556").state.count_doubts == []


@pytest.mark.parametrize(("doubt", "points"), [("unseen", 25), ("nudge", 5)])
def test_a_box_takes_the_faces_that_are_shown_as_the_hand(doubt, points):
    game = ROLLED.roll("55555", doubt=doubt)
    assert game.pays()["fives"] == game.mark("fives").players[0].total == points


def test_a_doubt_ends_with_its_turn():
    game = ROLLED.roll("22256", doubt="whose", guessed=(6,)).roll("22255", doubt="nudge")
    scored = game.mark("twos")
    assert (game.state.in_doubt, scored.state.in_doubt, scored.state.throws) == (True, False, ())
    assert [(roll.guessed, roll.doubt) for roll in scored.turns[0].rolls] == [((), None)] * 2


def test_one_undo_takes_back_a_throw_with_its_joined_amendments():
    thrown = ROLLED.roll("22345", guessed=(5,))
    amended = thrown.joining(thrown.amend("22346"))
    assert (rolls(amended)[-1], rolls(amended.undo())) == ("22346", ["12256"])


def test_doubts_and_a_pause_are_saved_and_undo_leaves_the_pause():
    game = ROLLED.roll("22345", guessed=(5,), doubt="unseen").pause(True)
    loaded = Store().load(Store().save(game))
    assert (loaded.state.throws, loaded.paused) == (game.state.throws, True)
    assert (loaded.undo().state.throws, loaded.undo().paused) == (ROLLED.state.throws, True)


def test_moving_a_box_rescores_its_dice_and_uses_no_turn():
    game = TWO.roll("34446").mark("threes").mark("ones", points=1).roll("66666")
    moved = game.move_box("Aino", "threes", "fours")
    assert (moved.players[0].boxes, moved.current.name, moved.faces) == ({"fours": 12}, "Aino", (6,) * 5)
    assert moved.undo().sheet() == game.sheet()


def test_written_points_move_along_if_the_other_box_can_hold_them(refused):
    game = TWO.mark("threes", points=12)
    assert game.move_box("Aino", "threes", "fours").players[0].boxes == {"fours": 12}
    with refused("move_needs_points"):
        game.move_box("Aino", "threes", "fives")
    assert game.move_box("Aino", "threes", "fives", points=10).players[0].boxes == {"fives": 10}


def test_the_rethrown_dice_and_the_kept_ones_make_a_roll(refused):
    game = Game.new(["Aino"]).roll("12666")
    assert game.roll("46", kept="666").faces == (4, 6, 6, 6, 6)
    with refused("faces_count"):
        game.roll("4", kept="666")


def test_one_undo_takes_back_what_was_done_in_one_move_and_no_more():
    game = Game.new(["Aino"]).roll("12666")
    assert game.in_one_move(game.roll("46666").mark("sixes")).undo().sheet() == game.sheet()
