"""The programs in `examples/` on our own films, and the Python in the manual."""

import json
import re
import runpy
import sys
from collections import Counter

import cv2
import pytest

from tests.conftest import ROOT

FILMS = ROOT / "tests/films"


@pytest.fixture
def example(monkeypatch, capsys):
    """Gives the lines that the example prints for a film, and the film's labelled rolls."""

    def example(name, film):
        path = FILMS / film
        monkeypatch.setattr(sys, "argv", [name, str(path)])
        runpy.run_path(str(ROOT / "examples" / name))
        labels = map(json.loads, (path.parent / "labels.jsonl").read_text("utf-8").splitlines())
        label = next(label for label in labels if label["video"] == path.name)
        rolls = [roll for turn in label.get("turns", [label]) for roll in turn["rolls"]]
        return capsys.readouterr().out.splitlines(), rolls

    return example


@pytest.mark.replay
def test_the_webcam_loop_prints_each_roll_and_draws_on_the_frames(example, monkeypatch):
    shown = {}
    monkeypatch.setattr(cv2, "imshow", shown.__setitem__)
    monkeypatch.setattr(cv2, "waitKey", lambda delay: -1)
    lines, rolls = example("webcam_overlay.py", "turns/showcase.mp4")
    assert [list(map(int, line.split())) for line in lines[-len(rolls) :]] == [roll["faces"] for roll in rolls]
    assert shown["Pipsight"].ndim == 3


@pytest.mark.replay
def test_the_catan_tally_counts_each_sum(example):
    lines, rolls = example("catan_tally.py", "games/catan.mp4")
    tally = Counter({int(line[:2]): int(line.split()[1]) for line in lines[-11:]})
    assert tally == Counter(sum(roll["faces"]) for roll in rolls)


@pytest.mark.replay
def test_the_farkle_scorer_takes_only_the_thrown_dice(example):
    lines, rolls = example("farkle_scorer.py", "games/farkle.mp4")
    assert [list(map(int, line.partition("->")[0].split())) for line in lines] == [roll["new"] for roll in rolls]
    assert len({roll["thrown"] for roll in rolls}) > 1


@pytest.mark.replay
def test_the_fairness_test_counts_each_face_and_wants_more(example):
    lines, rolls = example("fair_dice.py", "games/one-die.mp4")
    faces = [face for roll in rolls for face in roll["new"]]
    assert lines[0].split()[3:] == [str(faces.count(face)) for face in range(1, 7)]
    assert lines[-1] == "Too few faces to tell."


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_of_the_manual_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
