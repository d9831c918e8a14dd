import numpy as np
import pytest

import pipsight
from pipsight.overlay import annotate
from pipsight.overlay.canvas import GREEN, ORANGE, PINK, WHITE
from pipsight.overlay.painter import preview
from pipsight.table.view import DieView
from pipsight_scoring.option import Option
from pipsight_vision.reading import Die, Problem, Reading

PHOTO = np.full((300, 600, 3), 90, np.uint8)
DICE = tuple(Die(face, 0.99, (x, 170), 50) for face, x in ((6, 100), (1, 300), (4, 500)))
READING = Reading((1, 4, 6), DICE, (Problem("doubtful", "", 2),))


def ink(picture, third, colour):
    return (picture[:300, 200 * third : 200 * third + 200] == colour).all(axis=2)


def test_keep_throw_and_doubt_differ_by_shape_as_well_as_colour():
    picture = annotate(PHOTO, READING, keep=(6,))
    keep, throw, doubt = (ink(picture, third, colour) for third, colour in enumerate((GREEN, ORANGE, PINK)))
    for one, other in ((keep, throw), (keep, doubt), (throw, doubt)):
        one, other = one[140:], other[140:]  # below the badges
        assert (one & other).sum() < 0.5 * min(one.sum(), other.sum())
    assert not ink(picture, 1, GREEN).any()


def test_a_caption_is_added_below_and_the_callers_photo_is_left_alone():
    picture = annotate(PHOTO, READING, lines=["Pidä 6", "Täyskäsi " * 40])
    assert np.array_equal(picture[:300], annotate(PHOTO, READING))
    assert picture.shape[0] > 360
    assert (PHOTO == 90).all()


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 2000, 3), (2000, 3, 3)])
def test_a_photo_of_any_shape_is_annotated_with_dice_outside_it(shape):
    assert annotate(np.zeros(shape, np.uint8), READING, keep=(), lines=["Keep"]).shape[0] > shape[0]


def test_a_ring_goes_around_the_whole_of_a_slanted_die():
    slanted = Reading((6,), (Die(6, 0.99, (100, 150), 50, lean=(0, -0.8)),), ())
    rows, _ = np.nonzero(ink(pipsight.draw(PHOTO, slanted), 0, WHITE)[:, 50:56])  # its left edge, clear of the badge
    assert rows.mean() == pytest.approx(150 + 0.8 * 25, abs=1)


def test_draw_gives_a_new_frame_of_the_same_size_with_the_advice_on_it():
    keep = Option((6,), None, None, 100, 0)
    shown = pipsight.draw(PHOTO, READING, advice=[keep])
    assert (shown.shape, shown.dtype, (PHOTO == 90).all()) == (PHOTO.shape, np.uint8, True)
    assert ink(shown, 0, GREEN)[100:].any() and ink(shown, 1, ORANGE).any() and ink(shown, 0, GREEN)[:45].any()
    assert not ink(pipsight.draw(PHOTO, READING), 0, GREEN).any()
    assert np.array_equal(pipsight.draw(PHOTO, READING, advice=keep), shown)
    nothing = pipsight.draw(PHOTO, None, advice=[])
    assert np.array_equal(nothing, PHOTO) and not np.shares_memory(nothing, PHOTO)


@pytest.mark.parametrize(("box", "column"), [("chance", None), ("fours", 2), ("a_box_of_ones_own", None)])
def test_draw_names_a_box_of_any_game(box, column):
    assert ink(pipsight.draw(PHOTO, READING, advice=[Option(None, box, 11, 100, 0, column=column)]), 0, GREEN).any()


@pytest.mark.parametrize(
    ("frame", "reading", "advice"), [(None, READING, None), (PHOTO, (1, 2), None), (PHOTO, READING, "keep 6")]
)
def test_draw_refuses_a_wrong_type_by_name(frame, reading, advice):
    with pytest.raises(pipsight.PipsightError, match=r"not (NoneType|tuple|str)"):
        pipsight.draw(frame, reading, advice=advice)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_ring_lies_on_its_die_in_the_preview(mirrored):
    frame = PHOTO.copy()
    frame[146:154, 96:104] = red = (0, 0, 255)
    picture = preview(frame, [DieView(6, (100, 150), 50, "throw")], (900, 900), mirrored=mirrored)
    die, ring = (np.argwhere((picture == colour).all(axis=2)) for colour in (red, ORANGE))
    assert picture.shape == (450, 900, 3)
    assert die.mean(axis=0) == pytest.approx((225, 750 if mirrored else 150), abs=1)
    assert (ring[:, 1].min() + ring[:, 1].max()) / 2 == pytest.approx(die[:, 1].mean(), abs=3)
