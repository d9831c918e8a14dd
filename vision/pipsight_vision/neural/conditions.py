"""Says when the picture itself is the trouble: too dark, blurred, or taken from too far."""

import statistics
from dataclasses import replace

import cv2
import numpy as np

from pipsight_vision.neural.crops import CROP, Prediction
from pipsight_vision.neural.pyramid import Pyramid
from pipsight_vision.reading import Frame, ProblemCode, Survey
from pipsight_vision.verdict import decide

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
    middles = [_grey(die.crop[_MIDDLE, _MIDDLE]) for die in dice]
    if dice:
        blurred = statistics.median(_slopes(middle)[1] for middle in middles) < BLURRED[limit]
        blurred = blurred or (6 in reading.faces and _evenness(middles) < SHAKEN)
    else:
        steepness, sharpness = _slopes(_grey(pyramid.shrunk(_OVERVIEW)))
        blurred = steepness > _BARE and sharpness < _OVERVIEW_BLURRED
    found: dict[ProblemCode, bool] = {
        "dark": all(_is_dark(one, DARK[limit]) for one in middles)
        and _is_dark(_grey(pyramid.shrunk(_OVERVIEW)), DARK[limit]),
        "small": bool(dice) and statistics.median(die.place.edge for die in dice) < SMALL[limit],
        "blurred": blurred,
    }
    return replace(survey, flaws=(*survey.flaws, *(code for code, present in found.items() if present)))


def _is_dark(grey: Frame, level: int) -> bool:
    return bool(np.count_nonzero(grey >= level) < 0.01 * grey.size)


def _slopes(grey: Frame) -> tuple[float, float]:
    """The steepest slopes, and the share of them that a slight blur takes away: none, if they were blurred already."""
    image = grey.astype(np.float32)
    sharp, soft = (
        cv2.norm(cv2.Sobel(one, -1, 1, 0) ** 2 + cv2.Sobel(one, -1, 0, 1) ** 2) ** 0.5 / grey.size**0.25
        for one in (image, cv2.GaussianBlur(image, (0, 0), 1.0))
    )
    return soft, 1 - soft / (sharp + 1e-6)


def _evenness(greys: list[Frame]) -> float:
    """The squared slopes in the direction where they are least, over those across it. A shake flattens one alone."""
    moments = np.zeros((2, 2))
    for grey in greys:
        slopes = np.stack([cv2.Scharr(grey, cv2.CV_32F, *axis).ravel() for axis in ((1, 0), (0, 1))])
        own = slopes @ slopes.T
        moments += own / (own.trace() + 1)
    least, most = np.linalg.eigvalsh(moments).tolist()
    return float(least / (most + 1e-6))


def _grey(picture: Frame) -> Frame:
    return np.asarray(cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_BGR2GRAY), np.uint8)
