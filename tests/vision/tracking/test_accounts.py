"""The judge's choice between accounts that are close."""

import math
from dataclasses import replace

from pipsight_vision.tracking.judge import Judge
from tests.evening import Dice, Evening, digits


class Judged(Dice):
    def __init__(self, prior=0.0):
        super().__init__()
        self.judge, self.prior = Judge.start(5), prior

    def settle(self, after=3.0, *, stirring=False, improving=False):
        report = replace(self.report(after, improving=improving), stirring=stirring)
        self.judge = self.judge.see(report, lambda hand, kept: self.prior)
        self.time += after
        return self

    @property
    def told(self):
        return [(digits(throw.faces), throw.doubt) for throw in self.judge.throws]


def test_a_game_decides_whether_an_unclear_die_was_thrown():
    usual, forbidden = (Judged(prior).lay("12256").settle().move("5", "unclear").told for prior in (0, -24))
    assert (usual, forbidden) == ([("12256", None), ("12256", "likely")], [("12256", None)])


def test_a_doubtful_die_that_is_slid_and_then_read_otherwise_stays_a_guess():
    table = Evening().lay("1225").throw("6", sure=False).move("6", "slid", "4")
    assert (table.rolls, table.guessed) == (["12245"], "4")


def test_a_die_that_may_have_been_kept_was_thrown_if_the_game_allows_no_keep():
    dice = Judged(-24).lay("11266").settle().pick_up()
    dice.time -= 0.5
    dice.lay("2", "unclear").lay("2345").settle(1.8, stirring=True, improving=True)
    dice.dice[0] = replace(dice.dice[0], came=dice.dice[0].came - 0.4, hand=0.9)
    assert dice.settle().judge.throws[-1].kept == ()


def test_a_die_is_a_guess_if_something_else_may_as_well_be_the_fifth():
    dice = Judged().lay("1225").lay("34", held=True).settle(1.0, stirring=True)
    dice.dice = dice.dice[:4]
    dice.pick_up("", thought=0.2)
    (throw,) = dice.settle().judge.throws
    assert len(throw.guessed) == 1


def test_a_die_with_another_face_that_may_have_been_thrown_is_offered_as_turned():
    table = Evening().throw("12256").pick_up("5").lay("3", "turned").settle()
    assert (table.rolls, table.asks) == (["12256"], "nudge")


def test_a_doubt_about_a_throw_waits_for_the_dice_that_may_follow():
    dice = Judged(-3).lay("12256").settle().pick_up("15").lay("5", "unclear")
    assert len(dice.settle(stirring=True).told) == 1
    assert dice.settle().told[1][1]


def test_a_face_that_is_only_shown_between_fingers_opens_no_throw():
    dice = Judged().lay("12256").settle().pick_up("6").lay("3", "cup", held=True).settle(improving=True)
    told = dice.pick_up("3").lay("6", "slid").settle().told
    assert [faces for faces, doubt in told if doubt != "possible"] == ["12256"]


def test_a_kept_die_that_is_back_while_the_others_are_in_the_hand_is_no_throw():
    dice = Judged().lay("12256").settle().pick_up("156").lay("6", "unclear").settle(2.2, stirring=True)
    assert dice.lay("34").settle().told == [("12256", None), ("22346", None)]


def test_a_die_that_lands_soon_after_a_knocked_one_is_no_sure_second_throw():
    dice = Judged().lay("12256").settle().pick_up("156").lay("34").lay("1", sure=False).settle()
    dice.take("1", thought=0.1)
    assert dice.lay("6").settle(1.1).told[1] == ("12234", "possible")


def test_a_false_die_that_might_be_a_kept_one_gives_way_to_five_that_are_thrown():
    dice = Judged(-16).lay("23345", "found").settle().pick_up().lay("2", "slid").settle(1.0)
    assert dice.lay("13466").settle().told[-1] == ("13466", None)


def test_a_die_that_fingers_shift_may_seem_to_lie_in_both_places_for_a_moment():
    dice = Judged().lay("12256").settle().move("6", "uncovered")
    dice.dice[-1] = replace(dice.dice[-1], came=4.8)
    dice.things[dice.dice[-1].id] = dice.dice[-1]
    assert dice.settle().judge.throws[-1].ids == {die.id for die in dice.dice}


def test_a_die_that_turns_out_to_be_another_ones_double_was_no_throw():
    dice = Judged().lay("12256").settle().pick_up("6").lay("3").settle()
    double = dice.dice.pop()
    dice.things[double.id] = replace(double, seen=-math.inf)
    assert [(digits(throw.faces), throw.kept) for throw in dice.settle().judge.throws] == [("12256", ())]


def test_a_doubt_is_dropped_when_later_frames_settle_it():
    dice = Judged().lay("12256").settle().move("6", "unclear").pick_up("1").lay("4").settle().settle()
    assert dice.told[-2] == ("12256", "likely")
    dice.dice[-2] = replace(dice.dice[-2], hand=0.0)
    assert dice.settle().told[-2] == ("12256", None)


def test_a_throw_that_is_only_possible_is_not_raised_while_frames_may_settle_it():
    dice = Judged(-6).lay("12256").settle()
    dice.pick_up("6").time -= 0.5
    dice.lay("6", "unclear").settle(2.2, improving=True).take("1", 0.1)
    assert [doubt for _, doubt in dice.lay("4").settle(improving=True).told] == [None, None]
    assert dice.settle().told[1][1] == "possible"
