import itertools
import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from training.film.scenarios import NAMED, PAGE, Scenario

SMALL = replace(PAGE, size=(320, 180))


@pytest.mark.parametrize("name", ["10-fps", "open-palm"])
def test_redrawing_only_what_moved_leaves_no_trace(name, monkeypatch):
    from training.film.acting import act_turn
    from training.film.renderer import Renderer

    monkeypatch.setattr("training.film.renderer.UNSEEN_MOVE", 0)
    timeline = act_turn(replace(NAMED[name], view=SMALL, throws=1), 0).timeline
    renderer, pictures = Renderer(timeline.world), []
    for number, pose in enumerate(timeline.poses[::6]):
        picture = renderer.draw(pose)
        if number % 12 == 0:
            pictures.append(picture)
            assert np.count_nonzero(cv2.absdiff(picture, Renderer(timeline.world).draw(pose)) > 8) == 0
    assert len({picture.tobytes() for picture in pictures}) > 3


def test_a_still_shows_as_many_pips_as_its_label_says():
    from training.film.stills import stills
    from training.render.tracer import TOP_FACE, TOP_PIP

    checked = set()
    for still in itertools.islice(stills(np.random.default_rng(0), side=200, edges=(45, 50)), 40):
        grey = cv2.cvtColor(still.pixels, cv2.COLOR_BGR2GRAY)
        for die in still.dice[(still.dice["seen"] == 1) & (still.dice["elevation"] > 45) & (still.dice["tilt"] < 5)]:
            pips, face = (still.labels == 4 * die["solid"] + part for part in (TOP_PIP, TOP_FACE))
            assert cv2.connectedComponents(pips.astype(np.uint8), connectivity=4)[0] - 1 == die["value"]
            assert abs(np.median(grey[pips]) - np.median(grey[face])) > 25
            checked.add(die["value"])
    assert checked == {1, 2, 3, 4, 5, 6}


def test_a_film_is_listed_once_and_a_cached_one_is_not_shot_again(tmp_path, monkeypatch, missing):
    from training.film import library
    from training.film.acting import act_turn

    if not shutil.which("ffmpeg"):
        missing("ffmpeg is not installed")
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path))
    take = act_turn(Scenario(SMALL, mishaps=("bump",), dice=2, throws=1), 0)
    video = library.cached(take)
    shot = video.stat().st_mtime_ns
    assert library.cached(take).stat().st_mtime_ns == shot

    library.add(video.parent, video.stem, take)
    assert json.loads((video.parent / "labels.jsonl").read_text()) == {"video": video.name, **take.label}
    capture = cv2.VideoCapture(str(video))
    assert capture.read()[1].shape == (180, 320, 3)
    assert capture.get(cv2.CAP_PROP_FRAME_COUNT) == pytest.approx(take.timeline.time * SMALL.fps, abs=1)
