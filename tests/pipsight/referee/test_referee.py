"""What happens at a real table, played to the referee as the tracker would report it."""

from dataclasses import replace

import pytest

from pipsight.table.questions import aiming_words
from pipsight.text.translator import Translator
from pipsight_texts.errors import PipsightError
from pipsight_vision.tracking.events import RestingDie, Settled
from tests.evening import Evening, digits, evidence


@pytest.fixture
def table():
    return Evening()


@pytest.fixture
def rolled():
    return Evening().throw("12256")


def refusal(command, *arguments, **options):
    with pytest.raises(PipsightError) as caught:
        command(*arguments, **options)
    return caught.value.code


def test_a_turn_is_recorded_with_its_keeps_and_its_box(table):
    table.three_throws()
    assert [(digits(roll.faces), digits(roll.kept), roll.source) for roll in table.game.rolls] == [
        ("12256", "", "camera"),
        ("22234", "22", "camera"),
        ("22255", "222", "camera"),
    ]
    assert table.choose("full_house").game.players[0].boxes == {"full_house": 16}


def test_the_last_roll_holds_while_a_hand_covers_the_dice(rolled):
    hidden = rolled.take("256")
    assert [die.value for die in rolled.settle().view.dice] == [1, 2, 2, 5, 6]
    rolled.dice += hidden
    assert (rolled.settle().rolls, rolled.asks) == (["12256"], None)


def test_sliding_kept_dice_aside_is_not_a_roll(rolled):
    assert (rolled.move("22", "slid").rolls, rolled.asks) == (["12256"], None)
    assert rolled.rethrow("156", "134").kept == "22"


def test_the_advised_dice_kept_out_of_view_are_filled_in_with_no_question(table):
    table.throw("12666").pick_up().throw("46")
    assert (table.rolls[-1], table.kept, table.asks) == ("46666", "666", None)
    assert [die.value for die in table.view.dice if die.ghost] == [6, 6, 6]
    assert (table.rethrow("4", "3").rolls, table.asks) == (["12666", "46666", "36666"], None)


def test_the_dice_that_left_first_are_those_kept_out_of_view(table):
    assert table.throw("12456").pick_up("14").pick_up().throw("336").rolls[-1] == "13346"


def test_an_unclear_keep_out_of_view_is_marked_and_asked_about_once_the_hand_is_to_be_scored(table):
    table.throw("12666").pick_up().throw("3345")
    assert (len(table.guessed), table.asks, "in view" in table.view.notes[0]) == (1, None, True)
    assert table.rethrow("33", "22").asks == "faces"


@pytest.mark.parametrize(("first", "kept", "second"), [("12226", "12", "344"), ("11256", "56", "226")])
def test_advice_is_no_proof_that_a_die_was_fetched_back_into_view(table, first, kept, second):
    table.throw(first).pick_up(kept).pick_up().throw(second).pick_up().throw("146")
    assert (len(table.guessed), table.asks) == (2, "faces")


def test_advice_that_a_player_does_not_see_is_no_proof_of_what_was_kept_out_of_view():
    table = Evening(advice="off").throw("12666").pick_up().throw("46")
    assert (table.rolls[-1], table.guessed) == ("46666", "666")


def test_a_tap_changes_a_ghost(table):
    table.throw("12666").pick_up().throw("45").fix(2, 1)
    assert (table.rolls[-1], table.kept) == ("14566", "166")


def test_ghosts_give_way_to_the_dice_themselves(table):
    table.throw("12666")
    hidden = table.take("126")
    table.pick_up().throw("45").dice += hidden
    assert (table.settle().rolls, table.kept, table.asks) == (["12666", "12456"], "126", None)


def test_a_rethrow_that_gives_the_same_faces_is_a_roll(rolled):
    assert rolled.rethrow("1", "1").rolls == ["12256", "12256"]


def test_the_referee_follows_a_player_who_ignores_the_advice_or_rethrows_a_kept_die(table):
    table.throw("12666").rethrow("666", "345").rethrow("1", "6")
    assert [digits(roll.kept) for roll in table.game.rolls] == ["", "12", "2345"]


def test_dice_thrown_one_by_one_are_one_roll_and_one_undo(table):
    for face in "12256":
        table.throw(face)
    assert (table.rolls, table.guessed, table.asks) == (["12256"], "", None)
    assert table.undo().game.state.throws == ()


def test_a_throw_counts_though_a_die_hides_in_the_huddle(table):
    table.throw("2256")
    assert (len(table.rolls), len(table.guessed), table.asks) == (1, 1, None)
    table.pick_up("56").lay("3", "uncovered").settle()
    assert (table.throw("44").rolls, table.guessed, table.asks) == (["22356", "22344"], "", None)


def test_the_die_that_fell_off_completes_its_throw(rolled):
    assert (len(rolled.rethrow("156", "34").rolls), len(rolled.guessed)) == (2, 1)
    assert (rolled.throw("2", after=20).rolls, rolled.kept, rolled.guessed) == (["12256", "22234"], "22", "")


def test_a_hidden_kept_die_comes_back_into_its_roll(rolled):
    hidden = rolled.take("5")
    rolled.rethrow("16", "34").dice += hidden
    assert (rolled.settle().rolls, rolled.guessed) == (["12256", "22345"], "")


def test_a_die_thrown_alone_in_place_of_a_ghost_is_the_one_that_fell(rolled):
    rolled.pick_up().throw("3344").throw("1", after=10)
    assert (rolled.rolls, rolled.kept, rolled.asks) == (["12256", "13344"], "", "whose")


def test_other_dice_thrown_within_two_seconds_amend_the_roll(rolled):
    rolled.rethrow("1", "3").pick_up("56", thought=0.2).throw("44", after=1.2)
    assert (rolled.rolls, rolled.kept) == (["12256", "22344"], "22")


def test_other_dice_thrown_later_or_the_same_die_thrown_at_once_are_a_new_roll():
    assert len(Evening().throw("12256").rethrow("1", "3").pick_up("5", 0.2).throw("4", after=1.6).rolls) == 3
    assert len(Evening().throw("12256").rethrow("1", "3").pick_up("3", 1.5).throw("4", after=1).rolls) == 3


@pytest.mark.parametrize("flaw", ["cocked", "stacked", "cut_off"])
def test_a_die_that_lies_badly_is_marked_and_thrown_again_for_free(rolled, flaw):
    rolled.pick_up("156").lay("34").throw("1", flaws=(flaw,))
    assert [(die.value, die.problem) for die in rolled.view.dice if die.problem] == [(1, flaw)]
    assert rolled.view.notes
    assert (rolled.rethrow("1", "6").rolls, rolled.asks, rolled.view.notes) == (["12256", "22346"], None, ())


@pytest.mark.parametrize(("chance", "asks"), [(0.01, None), (0.2, "missed")])
def test_a_die_that_may_have_leant_and_is_thrown_again_alone_is_asked_about(rolled, chance, asks):
    leaning = rolled.pick_up("156").lay("134").dice[2]
    rolled.dice[2] = replace(leaning, evidence=replace(leaning.evidence, cocked=chance))
    assert (rolled.settle().rethrow("1", "5").rolls, rolled.asks) == (["12256", "12234", "22345"], asks)
    assert not asks or (rolled.answer("no").rolls, rolled.guessed) == (["12256", "22345"], "")


def test_a_doubtful_face_is_a_mark_until_it_is_corrected_or_seen_better():
    def doubtful():
        return Evening().lay("1225").throw("6", sure=False)

    assert (doubtful().rolls, doubtful().guessed, doubtful().asks) == (["12256"], "6", None)
    for mended in (doubtful().fix(4, 4), doubtful().move("6", "stayed", "4")):
        assert (mended.rolls, mended.guessed) == (["12245"], "")
    assert doubtful().move("6", "stayed", "4").undo().rolls == []


def test_the_last_hand_is_asked_about_once_more_frames_will_not_help(rolled):
    rolled.rethrow("1", "3").pick_up("3").lay("4", sure=False).settle(improving=True)
    assert (rolled.asks, rolled.settle().asks) == (None, "faces")
    assert (rolled.answer("yes").settle().guessed, rolled.asks) == ("", None)


def test_a_doubtful_throw_that_is_played_past_has_counted(rolled):
    rolled.rethrow("156", "345", sure=False).rethrow("345", "226")
    assert (rolled.rolls, rolled.asks) == (["12256", "22345", "22226"], None)


@pytest.mark.parametrize(("answer", "rolls"), [("no", ["12256"]), ("yes", ["12236"]), ("throw", ["12256", "12236"])])
def test_a_nudge_keeps_the_roll_and_offers_the_change(rolled, answer, rolls):
    assert (rolled.move("5", "turned", "3").rolls, rolled.asks) == (["12256"], "nudge")
    assert (rolled.answer(answer).settle().rolls, rolled.asks) == (rolls, None)


def test_a_nudged_die_that_is_turned_back_needs_no_answer(rolled):
    assert rolled.move("5", "turned", "3").move("3", "turned", "5").asks is None


def test_a_die_that_is_back_with_its_face_unseen_is_asked_about(rolled):
    assert (rolled.move("5", "unclear").rolls, rolled.asks) == (["12256"] * 2, "offer")
    assert rolled.answer("no").rolls == ["12256"]


def test_a_spare_die_that_was_not_thrown_is_left_out(table):
    table.lay("4", "found").settle().throw("12256").rethrow("156", "333")
    assert (table.rolls, table.asks) == (["12256", "22333"], None)
    assert [(die.value, die.look) for die in table.view.other_dice] == [(4, "spare")]


@pytest.mark.parametrize(("spare", "roll"), [(4, "12256"), (6, "12245")])
def test_of_six_thrown_dice_the_players_point_out_the_spare(table, spare, roll):
    assert (len(table.throw("122456").rolls), table.asks) == (1, "spare")
    assert (table.ignore(table.index_of(spare)).rolls, table.guessed, table.asks) == ([roll], "", None)


def test_a_throw_survives_limiting_the_view_to_leave_a_spare_die_out(table):
    assert table.throw("122456").find("12256").rolls == ["12256"]


def test_a_bumped_camera_is_no_roll(rolled):
    assert (rolled.move("12256", "slid").rolls, rolled.asks) == (["12256"], None)


def test_the_last_players_dice_are_not_the_next_players_first_roll(rolled):
    assert rolled.choose("twos").move("12256", "slid").rolls == []
    assert (rolled.rethrow("12", "33").rolls, rolled.asks) == ([], "few")
    assert (rolled.rethrow("256", "344").rolls, rolled.guessed, rolled.asks) == (["33344"], "", None)


def test_a_first_throw_counts_though_one_die_was_left_lying(rolled):
    assert (rolled.choose("twos").rethrow("1225", "3344").rolls, rolled.guessed) == (["33446"], "6")


def test_dice_that_lie_there_when_the_camera_starts_count_only_on_request(table):
    assert (table.lay("12256", "found").settle().rolls, table.asks) == ([], "offer")
    assert table.answer("yes").rolls == ["12256"]


def test_a_resumed_turn_goes_on_from_the_dice_that_still_lie_there(table):
    table.enter("12256").lay("12256", "found").settle()
    assert (table.asks, table.rethrow("156", "333").kept) == (None, "22")


def test_the_next_players_throws_queue_while_a_box_waits(table):
    table.straight().pick_up().throw("13466").rethrow("134", "156")
    assert (table.view.faces, table.view.best_box) == ((2, 3, 4, 5, 6), "large_straight")
    table.choose(table.view.best_box).rethrow("15", "66")
    assert (table.game.current.name, table.rolls) == ("Eero", ["13466", "15666", "66666"])


def test_all_the_dice_before_the_third_throw_are_the_same_players_until_a_key_moves_them(rolled):
    rolled.pick_up().throw("33445")
    assert (rolled.rolls, rolled.view.question.words) == (
        ["12256", "33445"],
        "Who threw 3 3 4 4 5: Aino again, or Eero?",
    )
    rolled.rethrow("5", "4").answer("next").choose("twos")
    assert (rolled.game.players[0].boxes, rolled.rolls) == ({"twos": 4}, ["33445", "33444"])


def test_a_fourth_throw_warns_and_can_be_overruled(table):
    table.three_throws().rethrow("55", "22")
    assert (len(table.rolls), table.asks, digits(table.view.faces)) == (3, "extra", "22255")
    assert (table.answer("yes").rolls[-1], table.game.rolls[-1].overruled) == ("22222", True)


def test_a_fourth_throw_that_is_not_overruled_changes_nothing(table):
    table.three_throws().rethrow("55", "22").choose("full_house")
    assert (table.game.players[0].boxes, table.rolls, table.asks) == ({"full_house": 16}, [], None)


def test_saved_throws_are_no_fourth_throw():
    table = Evening(["Aino"], game="maxi", rules=["saved-rolls"]).throw("123456").choose("full_straight")
    table.pick_up().throw("111234").rethrow("2", "3").rethrow("3", "4").rethrow("4", "5")
    assert len(table.rolls) == 4
    assert table.choose("ones").game.players[0].saved_rolls == 1


def test_nothing_counts_in_a_pause(table):
    table.pause(True).throw("12256").pause(False).settle()
    assert (table.rolls, table.pick_up().throw("33445").rolls) == ([], ["33445"])


def test_one_key_says_not_a_throw(rolled):
    assert rolled.rethrow("1", "3").not_a_throw().settle().rolls == ["12256"]
    assert rolled.rethrow("3", "4", sure=False).not_a_throw().asks is None
    assert rolled.rolls == ["12256"]


def test_the_next_players_throw_is_saved_while_a_smart_card_is_open():
    table = Evening(game="smart").throw("12256").choose("one_pair")
    prompt = table.view.card.detail
    assert table.pick_up().throw("66666").answer("another").view.card.detail not in ("", prompt)
    assert (table.answer("yes").game.players[0].total, table.rolls) == (4 + 5, ["66666"])


def test_the_story_card_opens_after_the_sixth_upper_box():
    table = Evening(game="smart")
    for box in ("ones", "twos", "threes", "fours", "fives"):
        table.choose(box, points=0).choose(box, points=0)
    assert table.choose("sixes", points=0).throw("12256").rethrow("1", "3").view.card.kind == "story"
    assert (table.answer("yes").game.players[0].total, table.rolls) == (50, ["12256", "22356"])


def test_typed_faces_replace_the_reading_of_the_throw_in_view(rolled):
    assert rolled.enter("12356").enter("12456").settle().rolls == ["12456"]
    assert rolled.rethrow("1", "3", sure=False).enter("22456").settle().rolls == ["12456", "22456"]


def doubtful_photo():
    dice = tuple(RestingDie(n, evidence(face, sure=face != 6), None, 0) for n, face in enumerate((1, 2, 3, 5, 6)))
    return Settled(0, dice).reading(5)


def test_a_photo_replaces_the_reading_too_and_a_doubtful_one_is_asked_about(rolled):
    assert (rolled.photograph(doubtful_photo()).rolls, rolled.asks) == (["12356"], "photo")
    assert (rolled.fix(4, 4).rolls, rolled.game.rolls[0].source, rolled.asks) == (["12345"], "photo", None)


def test_a_doubtful_photo_survives_a_restart_but_not_its_turn(table):
    assert table.photograph(doubtful_photo()).restart().asks == "photo"
    assert (table.choose("chance").rolls, table.asks) == ([], None)


def test_typed_faces_work_with_no_camera(table):
    assert table.enter("12256").enter("22334").enter("22333").rolls == ["12256", "22334", "22333"]
    assert refusal(table.enter, "33333") == "no_throws_left"


def test_a_corrected_die_survives_later_frames_and_throws(rolled):
    rolled.fix(rolled.index_of(5), 4).move("5", "slid")
    assert (rolled.rolls, rolled.rethrow("1", "3").rolls[-1]) == (["12246"], "22346")


def test_one_key_fixes_the_roll_count(rolled):
    assert rolled.recount(more=True).rethrow("1", "3").game.rolls_left == 0
    assert rolled.recount(more=False).settle().rolls == ["12256", "22356"]


def test_a_wrong_box_three_turns_back_can_be_undone_or_edited(rolled):
    rolled.choose("ones")
    for box in ("ones", "chance", "chance"):
        rolled.pick_up().throw("33445").choose(box)
    edited = rolled.table.referee.follow(rolled.game.move_box("Aino", "ones", "twos"))
    assert edited.game.players[0].boxes == {"twos": 4, "chance": 19}
    for _ in range(7):
        rolled.undo()
    assert rolled.settle().choose("twos").game.players[0].boxes == {"twos": 4}


def test_a_lost_camera_is_shown_and_loses_nothing(rolled):
    assert "Camera lost" in rolled.with_camera("lost").view.notes[0]
    assert (rolled.rethrow("156", "333").rolls, rolled.view.notes) == (["12256", "22333"], ())


@pytest.mark.parametrize(("flaw", "remedy"), [("low_angle", "Raise"), ("dark", "Add light"), ("small", "closer")])
def test_a_poor_view_says_what_to_change(table, flaw, remedy):
    assert table.lay("12256").settle(flaws=(flaw,)).guessed == "12256"
    assert remedy in table.view.notes[0]
    assert remedy in aiming_words(Translator(), Settled(0, tuple(table.dice), (flaw,)).reading(5), 5)
