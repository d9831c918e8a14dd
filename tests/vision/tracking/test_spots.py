"""What the tracker reports of each thing on a drawn table."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pipsight_vision.reading import Candidate, Survey
from pipsight_vision.tracking.tracker import Tracker
from tests.vision.tracking.clips import EDGE, A, B, C, Clip, D, F, HoleCounter, thrown


def things(clip, reader=None):
    last = clip.events(reader)[-1]
    return sorted((*last.dice, *last.others), key=lambda thing: thing.id)


def places(clip, reader):
    """Every place in which a die is ever shown."""
    tracker, seen = Tracker(reader, 3), set()
    for frame, time in clip.frames:
        tracker.see(frame, time)
        seen |= {(round(x), round(y)) for x, y in tracker.places.values()}
    return seen


class Erring(HoleCounter):
    """From its tenth look on, `err` has a say."""

    def __init__(self, err):
        super().__init__()
        self.err = err

    def survey(self, frame):
        found = super().survey(frame).candidates
        return Survey(tuple(self.err(found, self.looks)) if self.looks > 10 else found)


def showing(die, face):
    return replace(die, chances=tuple(float(face == each) for each in range(1, 7)))


def lying(seconds=1.5):
    """Three dice, and a fly in the corner that keeps the reader looking."""
    clip = Clip({A: 1, B: 4, C: 6}).wait(seconds)
    for number, (frame, _) in enumerate(clip.frames):
        frame[215:225, 10 + 20 * (number % 2) :][:, :10] = 0
    return clip


def test_a_die_that_the_reader_loses_stays_while_its_place_looks_the_same():
    assert [die.in_sight for die in things(lying(), Erring(lambda found, _: found[1:]))] == [True] * 3


def test_a_die_keeps_the_best_presence_that_it_was_read_with():
    fading = Erring(lambda found, _: [replace(die, presence=0.75) for die in found])
    assert [die.evidence.presence for die in things(lying(), fading)] == pytest.approx([0.99] * 3)


def test_another_face_in_a_dies_place_is_another_thing_that_came_after_it():
    def five_for_six(found, look):
        return [showing(die, 5) if die.value == 6 and look > 25 else die for die in found]

    found = sorted(things(lying(2), Erring(five_for_six)), key=lambda die: die.value)
    assert [(die.value, die.in_sight) for die in found] == [(1, True), (4, True), (5, True), (6, False)]
    five, six = found[2:]
    assert five.bare == six.seen < five.came


def test_a_few_plain_looks_leave_a_doubt_if_all_the_others_differ():
    def shadowed(found, look):
        return [showing(die, 5) if die.value == 6 and look > 30 else die for die in found]

    reader = Erring(shadowed)
    reader.certainty = lambda look: 1.0 if look > 30 else 0.7
    assert sorted(bool(die.problem) for die in things(lying(2), reader)) == [False, False, True]


def test_a_plain_reading_stops_standing_once_most_looks_find_nothing_there():
    never_again = Erring(lambda found, _: [die for die in found if die.value != 6])
    assert {die.value: die.problem for die in things(lying(2), never_again)} == {1: None, 4: None, 6: "doubtful"}


def test_a_die_that_lands_on_a_pattern_which_was_taken_for_one_is_a_new_thing():
    class Fooled(HoleCounter):
        def survey(self, frame):
            pattern = Candidate(D, EDGE, 0.3, (0, 1, 0, 0, 0, 0))
            return Survey(super().survey(frame).candidates + (pattern,) * (self.looks < 6))

    clip = lying(2)
    (two,) = (die for die in things(clip.throw({D: 2}), Fooled()) if die.value == 2 and die.in_sight)
    assert (two.problem, two.rolled) == (None, True)


def test_a_false_find_beside_a_die_does_not_draw_it_away():
    def beside(found, look):
        six = next(die for die in found if die.value == 6)
        return [*found, replace(six, presence=0.6, center=(six.center[0] + EDGE / 2, six.center[1]))]

    assert places(lying(), Erring(beside)) == places(lying(), HoleCounter())


def test_a_die_stays_in_its_place_while_its_side_is_read():
    def side(found, look):
        aside = {"presence": 0.6, "center": (C[0], C[1] + EDGE / 3)}
        return [replace(showing(die, 5), **aside) if die.value == 6 else die for die in found]

    assert places(lying(0.9), Erring(side)) == places(lying(0.9), HoleCounter())


def test_a_die_that_was_found_twice_is_one_die_once_the_two_finds_meet():
    def doubled(found, look):
        six = next(die for die in found if die.value == 6)
        aside = EDGE * np.interp(look, (17, 21), (0.8, 0.3))
        return [*found, replace(six, center=(six.center[0] + aside, six.center[1]))] if look < 26 else found

    assert [die.in_sight for die in things(lying(2), Erring(doubled))] == [True, True, True, False]


@pytest.mark.parametrize(
    ("dice", "marks", "shift"),
    [({A: 1, B: 4, C: 6}, True, (20, 10)), ({A: 1, (160, 60): 4, (140, 100): 6}, False, (15, 0))],
    ids=["told by the picture's corners", "told by the dice"],
)
def test_the_dice_stay_the_same_ones_when_the_camera_moves(dice, marks, shift):
    clip = Clip(dice, marks=marks).wait()
    clip.shift = np.array(shift)
    assert len(things(clip.wait())) == 3


def test_a_die_that_a_hand_takes_was_taken_and_one_that_flies_off_was_not():
    clip = thrown().pick_up(A)
    del clip.dice[C]
    assert {die.value: round(die.taken) for die in things(clip.wait()) if not die.in_sight} == {1: 1, 6: 0}


def test_a_place_under_a_hand_is_not_seen_to_be_empty():
    clip = thrown().handle(B, {F: 4}, to=F, hold=0.5)
    old, new = (die for die in things(clip) if die.value == 4)
    assert old.gone - old.seen > 0.15
    assert (new.came - new.bare > 0.5, new.placed) == (True, True)


def test_a_huddle_of_dice_is_no_hand():
    huddle = {(150 + 25 * (n % 4), 14 + 25 * (n // 4)): 5 for n in range(12)}
    clip = Clip().wait().throw(huddle).throw({(255, 39): 2})
    assert next(die for die in things(clip) if die.value == 2).rolled


def test_fingers_that_reach_in_from_the_border_are_a_hand():
    clip = Clip().wait()
    clip.dice[(75, 120)] = 3
    for frame, _ in clip.wait(0.3).frames[-6:]:
        cv2.rectangle(frame, (0, 80), (58, 160), (100, 140, 210), cv2.FILLED)
    assert things(clip)[0].held


def test_a_die_beside_a_resting_hand_is_not_held_for_long():
    clip = Clip().wait(3).throw({A: 1})
    clip.dice[D] = 2
    for step in range(40):
        clip.shoot(hand=(D[0] - 52, D[1] + 8 * math.sin(step)))
    assert not things(clip)[-1].held


def test_a_hand_in_the_first_frame_is_soon_forgotten():
    clip = Clip()
    clip.shoot(palm=B)
    assert all(die.rolled for die in things(clip.wait(1.5).throw({A: 1, B: 4})))


def test_nobody_saw_the_dice_come_that_lie_there_after_a_gap():
    clip = Clip().wait()
    clip.frames += [(frame, time + 5) for frame, time in Clip({A: 1}).wait().frames]
    assert things(clip)[0].hand is None


def test_more_dice_are_awaited_for_two_seconds_while_some_lack():
    clip = Clip().wait().throw({A: 1}).wait(2)
    assert next(each.time for each in clip.events() if each.dice and not each.stirring) - clip.rest > 1.9
