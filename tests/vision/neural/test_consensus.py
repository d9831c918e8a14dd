from dataclasses import replace

import numpy as np

from pipsight_vision.neural.consensus import agree, one_each
from pipsight_vision.neural.crops import ANSWERS, CROP, DIE, FACING_VALUE, UPPER_VALUE, Prediction
from pipsight_vision.neural.finder import Place

SLANTED, FACE_ON = (0.0, -0.7), (0.0, -0.1)


def seen(x, logit=9.0, lean=SLANTED, edge=30):
    answer = np.full(ANSWERS, -4, np.float32)
    answer[DIE] = logit
    return Prediction(Place(x, 240, edge, 1), answer, lean, 1.0, np.zeros((CROP, CROP, 3), np.uint8))


def presence_beside_plain_dice(other):
    candidates = agree([seen(100), seen(200), seen(300), other], 640, 480).candidates
    return candidates[3].presence if len(candidates) > 3 else 0


def test_a_faint_die_is_believed_if_it_is_like_the_others():
    assert presence_beside_plain_dice(seen(400, logit=1.5)) > 0.8


def test_a_faint_thing_is_not_believed_if_it_lies_or_measures_otherwise():
    assert presence_beside_plain_dice(seen(400, logit=1.5, lean=FACE_ON)) < 0.5
    assert presence_beside_plain_dice(seen(400, logit=1.5, edge=55)) < 0.5


def test_a_faint_thing_that_overlaps_a_die_is_taken_for_its_side():
    assert presence_beside_plain_dice(seen(318, logit=1.5)) < 0.2


def test_a_plain_die_is_not_lost_for_being_cocked_and_of_another_size():
    assert presence_beside_plain_dice(seen(400, lean=FACE_ON, edge=55)) > 0.9


def test_a_thing_with_a_picture_is_a_die_only_beside_its_twins():
    pictured = replace(seen(400, logit=3), emblem=1.0)
    assert agree([pictured], 640, 480).candidates[0].presence < 0.5
    assert presence_beside_plain_dice(pictured) > 0.9


def test_a_thing_with_figures_is_believed_less_among_dice_with_pips():
    key = replace(seen(400, logit=3), numeral=1.0, crop=np.full((CROP, CROP, 3), 200, np.uint8))
    assert presence_beside_plain_dice(key) < 0.5 < agree([key], 640, 480).candidates[0].presence


def test_what_may_be_a_four_or_a_picture_is_a_picture_if_its_twins_have_pips():
    unclear = replace(seen(400), numeral=0.7, emblem=0.3)
    for head in (FACING_VALUE, UPPER_VALUE):
        unclear.answer[[head[3], head[6]]] = 9, 8.2
    assert agree([unclear], 640, 480).candidates[0].value == 4
    assert "emblem" in agree([seen(100), unclear], 640, 480).candidates[1].flaws


def test_a_tray_that_looks_like_a_die_pushes_out_none_of_the_dice_in_it():
    first, tray, second = seen(100, 10, FACE_ON), seen(200, 9, FACE_ON, edge=200), seen(280, 8, FACE_ON)
    assert one_each([first, tray, second], final=False) == [first, second]
