"""From frames to the saved throws, on the committed films, with nobody helping."""

import json
from pathlib import Path

import pytest

from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_vision.readers import open_reader
from pipsight_vision.sources import shots_of
from pipsight_vision.tracking.tracker import Tracker

pytestmark = pytest.mark.replay

TURNS = Path(__file__).parents[2] / "films" / "turns"
LABELS = {label["video"]: label for label in map(json.loads, (TURNS / "labels.jsonl").read_text().splitlines())}


def played(video):
    """The rolls that were recorded, and the kinds of question that came up once there was one."""
    tracker, asked = Tracker(open_reader(threads=1), 5), set()
    table = Table(Game.new(["Aino", "Eero"]), None, odds=False)
    for frame, time in shots_of(TURNS / video):
        tracker.see(frame, time)
        if tracker.report:
            table.see(tracker.report)
            if table.game.rolls and (question := table.view(Translator()).question):
                asked.add(question.kind)
    return [list(roll.faces) for roll in table.game.rolls], asked


@pytest.mark.parametrize(
    "name",
    [
        "cup-same-faces",
        "row-and-bump",
        "handheld-one-by-one",
        "dim-checked-cloth",
        "palm-and-tray",
        "falls-off",
        "out-of-view-and-lamp",
    ],
)
def test_a_hard_turn_is_recorded_as_it_was_thrown_with_no_question(name):
    video = f"{name}.mp4"
    assert played(video) == ([roll["faces"] for roll in LABELS[video]["rolls"]], set())
