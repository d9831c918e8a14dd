import numpy as np
import pytest

from pipsight_vision.neural.crops import ANSWERS, CROP, FLAWS, Prediction
from pipsight_vision.neural.finder import Place
from pipsight_vision.neural.flaws import flaws

FLAT = (0.0, -0.6)


def die(x, lean=FLAT, cocked=-3.0, stacked=-5.0):
    answer = np.zeros(ANSWERS, np.float32)
    answer[FLAWS] = cocked, stacked, -5
    return Prediction(Place(x, 240, 30, 5), answer, lean, 1.0, np.zeros((CROP, CROP, 3), np.uint8))


def cocked_ones(looks):
    return [index for index, (codes, _) in enumerate(flaws(looks, np.ones(len(looks)), 640, 480)) if "cocked" in codes]


@pytest.mark.parametrize(("lean", "expected"), [(FLAT, []), ((0.35, -0.6), [2])])
def test_a_borderline_die_is_cocked_only_if_it_leans_unlike_the_others(lean, expected):
    assert cocked_ones([die(260), die(290), die(320, lean, cocked=0), die(350), die(380)]) == expected


def test_the_leans_of_a_wide_lens_from_above_are_no_tilts():
    assert cocked_ones([die(x, (1.6 * (x - 320) / 640, 0), cocked=-0.5) for x in (40, 180, 320, 460, 600)]) == []


def test_a_lone_die_is_judged_by_its_own_looks():
    assert (cocked_ones([die(320, cocked=2)]), cocked_ones([die(320)])) == ([0], [])


@pytest.mark.parametrize(("others", "expected"), [(-5, ("stacked",)), (0, ())])
def test_a_die_is_stacked_only_if_the_others_do_not_look_as_raised(others, expected):
    dice = [die(200, stacked=1.5), *(die(x, stacked=others) for x in (260, 320, 380))]
    assert [codes for codes, _ in flaws(dice, np.ones(4), 640, 480)] == [expected, (), (), ()]
