"""The throws that the tracker finds on drawn tables."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight_vision.tracking.tracker import Tracker
from tests.vision.tracking.clips import SIZE, A, B, C, Clip, D, E, F, HoleCounter, thrown

FIRST = ((1, 4, 6), True)


@pytest.mark.parametrize("rate", [10, 15, 24, 25, 30, 60])
def test_a_roll_is_reported_within_three_tenths_of_a_second_of_rest(rate):
    clip = thrown(rate=rate)
    (roll,) = clip.readings()
    assert roll.faces == (1, 4, 6)
    assert 0 < roll.time - clip.rest <= 0.3


def test_the_tracker_tells_thrown_dice_from_kept_ones():
    clip = thrown().pick_up(A, B).throw({D: 2, E: 6})
    assert clip.thrown_last() == [(2, True), (6, False), (6, True)]


@pytest.mark.parametrize("landing", [D, (B[0] + 7, B[1] + 5)])
def test_a_rethrow_of_the_same_face_is_a_roll_even_close_to_its_old_place(landing):
    assert thrown().pick_up(B).throw({landing: 4}).rolls() == [FIRST, FIRST]


def test_a_die_slid_under_the_hand_is_kept():
    clip = thrown().handle(B, {F: 4}, to=F).pick_up(A).throw({D: 2})
    assert (clip.rolls(), clip.thrown_last()) == ([FIRST, ((2, 4, 6), True)], [(2, True), (4, False), (6, False)])


def test_a_hand_that_rests_over_a_die_is_no_roll():
    assert thrown().handle(B, {B: 4}, hold=1.5).rolls() == [FIRST]


def test_a_die_that_is_knocked_to_another_face_gives_a_reading_that_is_not_sure():
    assert thrown().wait(1).handle(B, {(215, 135): 5}).wait(1).doubts()[1:] == [((1, 5, 6), ["unseen"])]


def test_a_cup_that_is_lifted_from_the_same_faces_is_a_roll():
    clip = thrown().pick_up(A, B).wait()
    clip.glide((-50, D[1]), D)
    clip.wait(0.5, hand=D).dice |= {D: 4, (110, 170): 1}
    clip.glide(D, (-50, D[1]))
    assert clip.wait().rolls() == [FIRST, FIRST]


def test_kept_dice_that_are_carried_out_of_view_are_filled_in():
    assert thrown().pick_up(C, A, B).throw({D: 2, E: 3}).wait(1).rolls() == [FIRST, ((2, 3, 6), True)]


def test_a_throw_that_lacks_a_die_is_given_as_that():
    assert Clip().wait().throw({A: 1, B: 4}).wait(1).doubts() == [((1, 4), ["too_few"])]


def test_a_throw_waits_for_the_die_that_fell_off():
    assert Clip().wait().throw({A: 1, B: 4}).wait(2.5).throw({C: 6}).rolls() == [FIRST]


def test_a_die_that_a_later_one_knocks_over_is_of_the_same_throw():
    clip = Clip().wait().throw({A: 2, C: 6}).wait(0.7)
    del clip.dice[A]
    assert clip.throw({D: 1, B: 4}).rolls() == [FIRST]


def test_dice_held_out_in_a_palm_are_no_roll():
    clip = Clip().wait(1)
    for _ in clip.shares(1.2):
        clip.shoot([((150, 90), 2), ((180, 120), 2), ((140, 130), 5)], palm=(150, 115))
    assert clip.throw({A: 1, B: 4, C: 6}).rolls() == [FIRST]


@pytest.mark.parametrize("count", [3, None])
def test_a_hand_in_the_first_frame_does_not_hide_a_roll_that_lands_there(count):
    clip = Clip()
    clip.shoot(palm=B)
    assert [roll.faces for roll in clip.throw({A: 1, B: 4, C: 6}).readings(dice=count)] == [(1, 4, 6)]


def test_long_shadows_do_not_delay_a_roll():
    clip = Clip(shadow=70).wait().throw({A: 1, (150, 85): 4, (125, 110): 6})
    (roll,) = clip.wait(1).readings()
    assert roll.time - clip.rest <= 0.3


def test_a_flickering_lamp_is_no_movement():
    clip = Clip({A: 1, B: 4, C: 2}).wait(3)
    for frame, time in clip.frames:
        frame[:] = frame * (0.91 + 0.09 * np.sin(np.arange(SIZE[1]) / 10 + 19 * time))[:, None, None]
    reader = HoleCounter()
    assert (clip.rolls(reader), reader.looks < 30) == ([((1, 2, 4), True)], True)


def test_frames_from_a_file_need_no_times(monkeypatch):
    monkeypatch.setattr("pipsight_vision.tracking.tracker.monotonic", lambda: 5.0)
    tracker = Tracker(HoleCounter(), 3)
    rolls = [tracker.see(frame) for frame, _ in thrown(rate=30).pick_up(A).throw({D: 3}).frames]
    assert [roll.faces for roll in rolls if roll] == [(1, 4, 6), (3, 4, 6)]


def test_each_lap_of_a_video_reads_as_the_first():
    lap = thrown(rate=8).wait(1).pick_up(A).throw({D: 3}).wait(1).pick_up(D, C, B)
    lap.frames = [(frame, n * lap.now + time) for n in range(4) for frame, time in lap.frames]
    assert lap.rolls() == [FIRST, ((3, 4, 6), True)] * 4


@settings(max_examples=6)
@given(st.integers(-45, 45), st.integers(-35, 35), st.floats(0.6, 1.0))
def test_a_bump_or_a_change_of_light_is_no_roll(x, y, gain):
    clip = thrown(rate=15)
    clip.shift, clip.gain = np.array([x, y]), gain
    assert clip.wait(1).rolls() == [FIRST]


def test_a_lamp_switched_off_and_on_is_no_roll():
    clip = thrown()
    clip.gain = 0.02
    clip.wait(2).gain = 1
    assert clip.wait().rolls() == [FIRST]


def test_a_sheet_laid_over_all_the_dice_for_a_while_is_no_roll():
    clip = thrown(rate=10)
    for _ in clip.shares(4):
        clip.shoot()
        clip.frames[-1][0][30:170, 80:340] = 40, 90, 160
    assert clip.wait(1).rolls() == [FIRST]


@pytest.mark.parametrize("lost", [(-0.2, 0.4), (0.05, 0.45)], ids=["landing", "resting"])
def test_a_throw_counts_though_frames_are_missing(lost):
    clip = thrown().pick_up(A).throw({D: 3}).wait()
    start, end = (clip.rest + seconds for seconds in lost)
    clip.frames = [(frame, time + 5 * (time >= end)) for frame, time in clip.frames if not start < time < end]
    assert clip.rolls() == [FIRST, ((3, 4, 6), True)]


def test_with_no_count_each_throw_is_a_roll_whose_dice_say_whether_they_were_thrown():
    clip = thrown().wait(2).pick_up(A, B).throw({D: 2}).wait(2).throw({E: 5, F: 5})
    assert [sorted((die.value, die.thrown) for die in roll.dice) for roll in clip.readings(dice=None)] == [
        [(1, True), (4, True), (6, True)],
        [(2, True), (6, False)],
        [(2, False), (5, True), (5, True), (6, False)],
    ]


@pytest.mark.parametrize("clip", [{"sway": 7}, {"sway": 25, "marks": False, "rate": 10}])
def test_a_handheld_camera_gives_each_roll_once(clip):
    assert thrown(**clip).wait(2).pick_up(A).throw({D: 3}).wait(2).rolls() == [FIRST, ((3, 4, 6), True)]


def test_dice_thrown_one_by_one_are_one_roll():
    assert Clip().wait().throw({C: 6}).throw({B: 4}).throw({A: 1}).rolls() == [FIRST]


def test_dice_that_lie_there_from_the_first_frame_were_found_not_thrown():
    clip = Clip({A: 1, B: 4, C: 6}).wait()
    assert [die.hand for die in clip.events()[-1].dice] == [None] * 3
    assert clip.rolls() == [FIRST]


def test_a_clip_that_ends_just_after_the_dice_stop_gives_its_roll():
    clip = thrown()
    clip.frames = [(frame, time) for frame, time in clip.frames if time <= clip.rest + 0.11]
    assert clip.rolls() == [FIRST]


@pytest.mark.parametrize("second", [thrown, lambda: Clip({D: 2, E: 2, F: 5}).wait()])
def test_clips_joined_by_a_hard_cut_give_both_rolls(second):
    clip, other = thrown().wait(), second()
    clip.frames += [(frame, clip.now + time) for frame, time in other.frames]
    assert clip.rolls() == [FIRST, *other.rolls()]


def test_a_doubt_that_later_frames_clear_gives_one_sure_reading():
    reader = HoleCounter()
    thrown().events(reader)
    assert thrown().wait(1).rolls(HoleCounter(lambda look: 0.5 if look < reader.looks else 1.0)) == [FIRST]


def test_many_doubtful_frames_do_not_add_up_to_a_sure_one():
    assert thrown().wait(3).rolls(HoleCounter(lambda look: 0.8)) == [((1, 4, 6), False)]


class NoiseShy(HoleCounter):
    """Doubts every die while the cloth is grainy."""

    def survey(self, frame):
        self.certainty = lambda look: 0.6 if frame[200:, :80, 1].std() > 2.5 else 1.0
        return super().survey(frame)


@pytest.mark.parametrize(("grain_changes", "sure"), [(True, True), (False, False)])
def test_still_frames_are_averaged_to_see_through_noise(grain_changes, sure):
    clip = thrown().wait(1.5)
    for index, (frame, _) in enumerate(clip.frames):
        frame[:] = np.clip(frame + np.random.default_rng(index * grain_changes).normal(0, 4, frame.shape), 0, 255)
    assert clip.rolls(NoiseShy()) == [((1, 4, 6), sure)]


def test_a_spare_die_is_never_dropped_in_silence():
    (roll,) = Clip().wait().throw({A: 1, B: 4, C: 6, F: 2}).readings()
    assert [problem.code for problem in roll.problems] == ["too_many"]


def test_an_area_leaves_out_a_spare_die_and_keeps_the_frames_coordinates():
    event = Clip({F: 2}).wait().throw({A: 1, B: 4, C: 6}).events(area=(0.1, 0.1, 1, 0.65))[-1]
    centers = {die.value: die.evidence.center for die in event.dice}
    assert centers == {1: pytest.approx(A, abs=2), 4: pytest.approx(B, abs=2), 6: pytest.approx(C, abs=2)}


def test_a_still_table_is_hardly_read():
    reader = HoleCounter()
    Clip({A: 1, B: 4, C: 6}).wait(6).events(reader)
    assert reader.looks <= 10


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 900, 3), (900, 3, 3)])
def test_a_frame_of_another_size_starts_the_watch_anew(shape):
    clip = thrown()
    clip.frames += [(np.zeros(shape, np.uint8), clip.now + n / 10) for n in range(5)]
    assert clip.events()[-1].dice == ()
