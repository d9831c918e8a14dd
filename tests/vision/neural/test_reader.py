import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pipsight
from pipsight_models.networks import NAMES, SHIPPED
from pipsight_vision.neural.reader import NeuralReader

SAMPLES = Path(__file__).parents[3] / "sample_images"
LABELS = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text("utf-8").splitlines()]
ROLL = (1, 2, 2, 5, 6)  # roll.jpg, whose dice are about 105 px; the leftmost, a two, has its top at (289, 278)
OVERHEAD = (3, 3, 3, 5, 5)


def sample(name="roll.jpg"):
    return cv2.imread(str(SAMPLES / name))


def scaled(frame, scale):
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def codes(reading):
    return {problem.code for problem in reading.problems}


def test_the_networks_take_five_megabytes_at_most():
    sizes = [path.stat().st_size for path in SHIPPED.glob("*.onnx")]
    assert len(sizes) == len(NAMES)
    assert sum(sizes) <= 5_000_000


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label["image"])
def test_each_sample_is_read_surely(label):
    reading = pipsight.read(SAMPLES / label["image"])
    assert (list(reading.faces), reading.sure) == (label["faces"], True)


def test_a_die_is_placed_at_its_top_face():
    leftmost = min(pipsight.read(sample()).dice, key=lambda die: die.center)
    assert leftmost.value == 2
    assert leftmost.center == pytest.approx((289, 278), abs=15)
    assert leftmost.size == pytest.approx(103, rel=0.12)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_overhead_photo_reads_the_same(quarters):
    reading = pipsight.read(np.rot90(sample("overhead.jpg"), quarters), dice=5)
    assert (reading.faces, reading.sure) == (OVERHEAD, True)


def test_dice_of_16_pixels_and_a_sixtieth_of_the_picture_are_read():
    small = scaled(sample("overhead.jpg"), 16 / 105)
    frame = cv2.copyMakeBorder(small, 300, 130, 500, 960 - 500 - small.shape[1], cv2.BORDER_REPLICATE)
    assert pipsight.read(frame).faces == OVERHEAD


def test_a_die_that_fills_the_frame_is_read():
    reading = pipsight.read(scaled(sample("overhead.jpg")[425:560, 420:555], 5))
    assert (reading.faces, reading.sure) == ((5,), True)


def test_a_hundred_dice_are_all_read():
    reading = pipsight.read(np.tile(scaled(sample("overhead.jpg")[60:620, 140:1140], 0.4), (5, 4, 1)), dice=100)
    assert (reading.faces, reading.sure) == (tuple(sorted(OVERHEAD * 20)), True)


def test_matching_dice_in_a_tight_row_are_not_taken_for_dominoes():
    clip = cv2.VideoCapture(str(SAMPLES / "game.mp4"))
    clip.set(cv2.CAP_PROP_POS_MSEC, 10_000)
    reading = pipsight.read(clip.read()[1])
    assert (reading.faces, reading.sure) == ((3, 5, 5, 5, 6), True)


@pytest.mark.parametrize("count", [None, 5])
def test_a_die_that_the_quick_search_misses_is_found_by_the_close_one(count, monkeypatch):
    quick = NeuralReader._search
    monkeypatch.setattr(NeuralReader, "_search", lambda reader, pyramid: quick(reader, pyramid)[1:])
    assert len(pipsight.read(sample(), dice=4).dice) == 4
    assert pipsight.read(sample(), dice=count).faces == ROLL


def test_a_die_half_out_of_the_picture_is_cut_off():
    reading = pipsight.read(sample()[:, 289:], dice=5)
    (problem,) = reading.problems
    assert problem.code == "cut_off"
    assert reading.dice[problem.die].center[0] < 40


def test_a_half_covered_die_is_not_sure():
    frame = sample()
    cv2.ellipse(frame, (200, 275), (95, 55), 0, 0, 360, (130, 160, 215), -1)
    assert not pipsight.read(frame, dice=5).sure


@pytest.mark.parametrize(
    ("code", "degrade"),
    [
        ("dark", lambda frame: frame // 16),
        ("blurred", lambda frame: cv2.GaussianBlur(frame, (0, 0), 12)),
        ("small", lambda frame: scaled(frame, 10 / 105)),
    ],
)
def test_a_hopeless_picture_says_what_to_change(code, degrade):
    assert code in codes(pipsight.read(degrade(sample()), dice=5))


@pytest.mark.parametrize("streak", [np.ones((1, 27)), np.ones((27, 1)), np.eye(19)], ids=["across", "down", "aslant"])
def test_a_six_in_a_shaken_picture_is_not_sure_since_it_may_be_a_four(streak):
    def shaken(name):
        return pipsight.read(cv2.filter2D(sample(name), -1, streak / streak.sum()), dice=5)

    assert "blurred" in codes(shaken("roll.jpg"))
    assert (shaken("overhead.jpg").faces, shaken("overhead.jpg").sure) == (OVERHEAD, True)


def test_a_picture_that_the_camera_has_stretched_is_not_taken_for_shaken():
    reading = pipsight.read(cv2.resize(sample(), (960, 720), interpolation=cv2.INTER_AREA), dice=5)
    assert (reading.faces, reading.sure) == ((1, 2, 2, 5, 6), True)


@pytest.mark.parametrize("count", [None, 5])
def test_a_picture_too_blurred_to_show_dice_is_called_blurred_and_not_empty(count):
    reading = pipsight.read(cv2.GaussianBlur(scaled(sample(), 0.5), (0, 0), 13), dice=count)
    assert (reading.faces, codes(reading)) == ((), {"blurred"})


def test_a_bare_table_under_a_lamp_is_empty_and_not_blurred():
    falling_off = np.linspace(1, 0.5, 640)[:, None] * np.full((360, 640, 3), (120, 160, 200))
    assert codes(pipsight.read(falling_off.astype(np.uint8), dice=5)) == {"no_dice"}


def test_the_cubes_middle_lies_below_its_top_only_at_a_slant():
    def drops(name):
        return [(die.cube_center[1] - die.center[1]) / die.size for die in pipsight.read(sample(name)).dice]

    # Half an edge times the cosine of the camera's elevation, which is 32° and 88°.
    assert np.mean(drops("laptop.jpg")) == pytest.approx(0.42, abs=0.06)
    assert np.mean(drops("overhead.jpg")) == pytest.approx(0.02, abs=0.06)


@given(st.integers(1, 200), st.integers(1, 3000), st.integers(0, 255), st.booleans())
def test_a_blank_picture_of_any_shape_has_no_dice(short, long, grey, upright):
    reading = pipsight.read(np.full((long, short, 3) if upright else (short, long, 3), grey, np.uint8))
    assert (reading.faces, reading.sure) == ((), False)
    assert "no_dice" in codes(reading)


def test_threads_get_the_same_readings():
    frames = [sample(label["image"]) for label in LABELS] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pipsight.read, frames)) == [pipsight.read(frame) for frame in frames]
