"""Says when the picture itself is the trouble: too dark, blurred, or taken from too far."""

import math
import statistics
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.neural.crops import CROP, Prediction
from pipsight_vision.neural.pyramid import Pyramid
from pipsight_vision.reading import Frame, ProblemCode, Survey
from pipsight_vision.verdict import decide

Greys = NDArray[np.float32]
"""Several pictures as the channels of one, which OpenCV filters at one go."""

# Past the first of each pair, nothing is trusted. The second only explains a reading that is in doubt anyway.
DARK = (22, 70)  # the brightest grey levels, of 255
SMALL = (12, 20)  # pixels of an edge
BLURRED = (0.08, 0.2)  # see `_slopes`

# A shaken camera draws a four's pips out into the rows of a six, and the reader is sure of that six.
SHAKEN = 0.5  # see `_evenness`; higher doubts pictures that are only stretched

# With no die to judge by, the whole picture is judged at this size. A bare table has no slopes, sharp or blurred.
_OVERVIEW, _OVERVIEW_BLURRED, _BARE = 320, 0.12, 12
_MIDDLE = slice(CROP // 5, -CROP // 5)


def with_conditions(pyramid: Pyramid, survey: Survey, dice: list[Prediction]) -> Survey:
    """The survey, with any flaws of the picture added. `dice` are a few of those that it found."""
    reading = decide(survey)
    limit = 0 if reading.sure else 1
    if dice:
        middles = _grey(np.array([die.crop[_MIDDLE, _MIDDLE] for die in dice]))
        blurred = statistics.median(_slopes(middles)[1].tolist()) < BLURRED[limit]
        blurred = blurred or (6 in reading.faces and _evenness(middles) < SHAKEN)
    else:
        middles = _grey(pyramid.shrunk(_OVERVIEW)[None])
        (steepness,), (sharpness,) = _slopes(middles)
        blurred = steepness > _BARE and sharpness < _OVERVIEW_BLURRED
    found: dict[ProblemCode, bool] = {
        "dark": _is_dark(middles, DARK[limit]) and _is_dark(_grey(pyramid.shrunk(_OVERVIEW)[None]), DARK[limit]),
        "small": bool(dice) and statistics.median(die.place.edge for die in dice) < SMALL[limit],
        "blurred": blurred,
    }
    return replace(survey, flaws=(*survey.flaws, *(code for code, present in found.items() if present)))


def _is_dark(greys: Greys, level: int) -> bool:
    return bool((greys >= level).mean((0, 1)).max() < 0.01)


def _slopes(greys: Greys) -> tuple[Greys, Greys]:
    """The steepest slopes, and the share of them that a slight blur takes away: none, if they were blurred already."""
    sharp, soft = (
        np.square(cv2.Sobel(one, -1, 1, 0) ** 2 + cv2.Sobel(one, -1, 0, 1) ** 2).reshape(-1, greys.shape[2]).mean(0)
        ** 0.25
        for one in (greys, cv2.GaussianBlur(greys, (0, 0), 1.0))
    )
    return soft, 1 - soft / (sharp + 1e-6)


def _evenness(greys: Greys) -> float:
    """The squared slopes in the direction where they are least, over those across it. A shake flattens one alone."""
    across, down = (cv2.Scharr(greys, -1, *axis).reshape(-1, greys.shape[2]) for axis in ((1, 0), (0, 1)))
    moments = np.array([across * across, down * down, across * down]).sum(1)
    xx, yy, xy = (moments / (moments[0] + moments[1] + 1)).sum(1).tolist()
    apart = math.hypot(xx - yy, 2 * xy)  # between the least and the most
    return float((xx + yy - apart) / (xx + yy + apart + 1e-6))


def _grey(pictures: Frame) -> Greys:
    greys = cv2.cvtColor(pictures.reshape(-1, *pictures.shape[2:]), cv2.COLOR_BGR2GRAY)
    return np.ascontiguousarray(greys.reshape(pictures.shape[:3]).transpose(1, 2, 0), np.float32)
