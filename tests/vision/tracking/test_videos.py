"""The tracker with the shipped reader, on real clips and on films."""

import json
from pathlib import Path

import pytest

from pipsight_vision.readers import open_reader
from pipsight_vision.sources import shots_of
from pipsight_vision.tracking.tracker import Tracker
from tests.sample_game import ROLLS, SAMPLE

pytestmark = pytest.mark.replay

GAMES = Path(__file__).parents[2] / "films" / "games"


def label_of(video):
    labels = map(json.loads, (video.parent / "labels.jsonl").read_text().splitlines())
    return next(label for label in labels if label["video"] == video.name)


def watched(shots, dice):
    return list(Tracker(open_reader(threads=1), dice).watch(shots))


@pytest.mark.parametrize(
    ("name", "counted"),
    [
        ("csard90-tirada-5.mp4", True),
        ("matousc89-held-die.avi", True),
        ("c4570-tirada-4.mp4", True),
        ("imciechan-test5black.mp4", True),
        ("imciechan-test5black.mp4", False),
    ],
)
def test_a_hard_real_clip_gives_exactly_its_rolls(shared, name, counted):
    label = label_of(video := shared / "clips-hard" / name)
    rolls = watched(shots_of(video), label["dice"] if counted else None)
    assert [list(roll.faces) for roll in rolls] == label["rolls"]


def test_a_video_with_no_frames_while_nothing_moves_keeps_its_rolls():
    shots = (shot for shot in shots_of(SAMPLE) if not 8.62 <= shot.time <= 11.12)
    assert [roll.faces for roll in watched(shots, 5)] == list(ROLLS)


def test_with_no_count_the_tracker_follows_ever_fewer_dice():
    video = GAMES / "farkle.mp4"
    thrown = [sorted(die.value for die in roll.dice if die.thrown) for roll in watched(shots_of(video), None)]
    assert thrown == [roll["new"] for roll in label_of(video)["rolls"]]
