"""Proposes places where a whole cube may be, at every scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_models.networks import Network
from pipsight_vision.neural.warp import OUTSIDE
from pipsight_vision.reading import Frame

STRIDE = 8  # pixels to one cell of the network's answer: a logit, an offset in cells, and log(edge / USUAL_EDGE)
USUAL_EDGE = 16
EDGES = (8, 38)  # the pixels of a die's edge that the network is trained to find

FIRST_LEVEL = 640  # long side; a sixtieth of it is still within EDGES
LAST_LEVEL = 32
LEAST_LOGIT = -2.0  # lower finds fainter dice, and costs more crops
MOST_PLACES = 64
_NEIGHBOURHOOD = 5  # edges
_MOST_PAIRS = 2

Marks = NDArray[np.float64]
"""Rows with the fields of a `Place`."""


@dataclass(frozen=True, slots=True)
class Place:
    """The centre and the edge of a cube, in pixels of the frame."""

    x: float
    y: float
    edge: float
    logit: float

    def apart(self, other: "Place") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def find(network: Network, frame: Frame) -> list[Place]:
    """The likeliest places first."""
    return _distinct(np.vstack([_marks(network, level, frame) for level in _pyramid(frame)]))


def find_around(network: Network, frame: Frame, dice: list[Place]) -> list[Place]:
    """Search the neighbourhood of some dice again, at the scale that suits their size best."""
    centres, edge = np.array([(die.x, die.y) for die in dice]), float(np.median([die.edge for die in dice]))
    left, top = np.maximum(centres.min(0) - _NEIGHBOURHOOD * edge, 0).astype(int)
    right, bottom = (centres.max(0) + _NEIGHBOURHOOD * edge).astype(int)
    region = frame[top:bottom, left:right]
    zoom = min(USUAL_EDGE * 1.15 / edge, 2 * FIRST_LEVEL / max(region.shape))
    marks = _marks(network, next(_pyramid(region, round(zoom * max(region.shape)))), region)
    return _distinct(marks + np.array([left, top, 0, 0]))


def halves(places: list[Place], dice: list[Place]) -> list[Place]:
    """The network may take two touching dice for one large one. Says where they would be, given the dice found."""
    if not dice:
        return []
    edge = float(np.median([die.edge for die in dice]))
    pairs = [
        place
        for place in places
        if place.logit > 0
        and 1.15 < place.edge / edge < 2.2
        and all(place.apart(die) > 0.25 * edge for die in dice)
        and sum(place.apart(die) < 0.6 * place.edge for die in dice) < 2
    ]
    around = [
        Place(pair.x + edge / 2 * math.cos(turn), pair.y + edge / 2 * math.sin(turn), edge, pair.logit)
        for pair in pairs[:_MOST_PAIRS]
        for turn in np.arange(6) * math.pi / 3
    ]
    return [place for place in around if all(place.apart(die) > 0.6 * edge for die in dice)]


def _distinct(marks: Marks) -> list[Place]:
    """The best of each group of marks that say the same thing."""
    marks = marks[np.argsort(-marks[:, 3])[: 6 * MOST_PLACES]]
    x, y, edge = marks[:, 0:1], marks[:, 1:2], marks[:, 2:3]
    same = ((x - x.T) ** 2 + (y - y.T) ** 2 < (0.33 * edge) ** 2) & (edge < 1.5 * edge.T) & (1.5 * edge > edge.T)
    said = np.zeros(len(marks), bool)
    kept = []
    for index, mark in enumerate(marks.tolist()):
        if not said[index]:
            kept.append(Place(*mark))
            said |= same[index]
    return kept[:MOST_PLACES]


def _pyramid(frame: Frame, first_level: int = FIRST_LEVEL) -> Iterator[Frame]:
    level = frame
    while max(level.shape) >= 2 * first_level:
        level = _shrunk(level, 0.5)
    if max(level.shape) > first_level:
        level = _shrunk(level, first_level / max(level.shape))
    yield level
    while min(level.shape[:2]) >= LAST_LEVEL * 1.25:
        level = _shrunk(level, 0.5)
        yield level


def _shrunk(picture: Frame, scale: float) -> Frame:
    # At exactly a half, OpenCV's linear resize averages all four pixels, and quickly.
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    return np.asarray(cv2.resize(picture, size), np.uint8)


def _marks(network: Network, level: Frame, frame: Frame) -> Marks:
    height, width = level.shape[:2]
    scale_x, scale_y = frame.shape[1] / width, frame.shape[0] / height
    below, right = -height % (2 * STRIDE), -width % (2 * STRIDE)
    padded = cv2.copyMakeBorder(level, 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE)
    answer = network(np.asarray(padded, np.uint8)[None])[0]
    rows, columns = np.nonzero(answer[0] > LEAST_LOGIT)
    logit, right_by, down_by, size = answer[:, rows, columns]
    x = (columns + 0.5 + right_by) * STRIDE * scale_x - 0.5
    y = (rows + 0.5 + down_by) * STRIDE * scale_y - 0.5
    edge = USUAL_EDGE * np.exp(size) * max(scale_x, scale_y)
    return np.column_stack([x, y, edge, logit])
