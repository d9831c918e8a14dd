import cv2
import numpy as np
import pytest


def scene_of(solids, elevation=90):
    from training.render.lighting import random_lighting
    from training.render.scene import Pinhole, Scene
    from training.render.tables import random_table

    rng, camera = np.random.default_rng(0), Pinhole.aimed((200, 160), elevation, distance=30, edge=60)
    return Scene(camera, random_lighting(rng, camera), random_table(rng), solids)


def die_of(value, seed=0, marking="pips"):
    from training.render.dice import random_style

    rng = np.random.default_rng(seed)
    return random_style(rng, marking).die(rng, value)


def truth_of(solids, elevation=90):
    from training.render.picture import render

    return render(scene_of(solids, elevation)).dice


@pytest.mark.parametrize("value", range(1, 7))
def test_the_top_shows_as_many_pips_as_its_label_says(value):
    from training.render.picture import render
    from training.render.tracer import TOP_PIP

    picture = render(scene_of([die_of(value, seed=value)]))
    pips = cv2.connectedComponents((picture.labels == TOP_PIP).astype(np.uint8), connectivity=4)[0] - 1
    assert pips == picture.dice["value"][0] == value


def test_a_picture_stands_for_the_one_or_the_six_and_is_labelled_as_a_picture():
    from training.render.scene import EMBLEM

    values = [int(truth_of([die_of(value, marking="emblem")])["value"][0]) for value in range(1, 7)]
    assert values in ([EMBLEM, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, EMBLEM])


def test_a_numeral_on_top_reads_the_right_way_round():
    from training.render.glyphs import atlas
    from training.render.picture import render
    from training.render.tracer import TOP_PIP

    die = die_of(5, marking="numerals")
    die["glyph_turn"], die["glyph_size"] = 0, 64 / 61  # a pixel of the glyph to each of the picture's
    seen, glyph = render(scene_of([die])).labels[48:112, 68:132] == TOP_PIP, atlas()[die["glyph"][4]] > 127
    assert (seen & glyph).sum() > 0.9 * seen.sum() > (seen & glyph[:, ::-1]).sum()


def test_at_the_edge_of_a_wide_picture_a_die_shows_a_square_top_and_a_side():
    from training.render.scene import Pinhole

    camera = Pinhole.aimed((200, 160), 60, distance=30, edge=60).off_axis(30, np.pi / 2)
    middle, right, far, top = camera.project(np.vstack([(0, 0, 0), np.eye(3)]) + np.array([0, 0, 0.5]))[0]
    assert [*middle, *(right - middle), *(far - middle)] == pytest.approx([99.5, 79.5, 60, 0, 0, -60], abs=0.01)
    assert (middle - top)[1] > 60 * np.tan(np.radians(30))


def test_at_a_slant_the_top_lies_above_the_centre():
    (die,) = truth_of([die_of(3)], elevation=30)
    assert die["center"] == pytest.approx((99.5, 79.5), abs=0.01)
    assert die["top"] == pytest.approx((99.5, 79.5 - 30 * np.cos(np.radians(30))), abs=0.5)
    assert (die["edge"], die["elevation"], die["seen"], die["facing"]) == pytest.approx((60, 30, 1, False))


def test_mishaps_are_labelled():
    from training.render.layout import LEAST_TILT, mishap
    from training.render.scene import moved

    rng = np.random.default_rng(0)
    upper, lower = truth_of(mishap(rng, "stacked", die_of(1), die_of(2)))
    assert upper["stacked"] and not lower["stacked"] and lower["seen"] < 0.5
    assert truth_of(mishap(rng, "cocked", die_of(1), None))[0]["tilt"] >= LEAST_TILT
    assert 0.3 < truth_of([moved(die_of(1), 100 / 60, 0)])[0]["seen"] < 0.7


def test_a_seed_gives_the_same_scene_again():
    from training.render.layout import training_scene
    from training.render.picture import render

    first, again, other = (render(training_scene(np.random.default_rng(seed), 96)).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
