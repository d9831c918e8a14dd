"""Proposes places where a whole cube may be, at every scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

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


@dataclass(frozen=True, slots=True)
class Place:
    """The centre and the edge of a cube, in pixels of the frame."""

    x: float
    y: float
    edge: float
    logit: float

    def apart(self, other: "Place") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def find(network: Network, frame: Frame, first_level: int = FIRST_LEVEL) -> list[Place]:
    """The likeliest places first."""
    places: list[Place] = []
    for level in _pyramid(frame, first_level):
        places += _places(network, level, frame.shape[1] / level.shape[1], frame.shape[0] / level.shape[0])
    return distinct(places)


def distinct(places: list[Place]) -> list[Place]:
    """The best of each group of places that say the same thing."""
    kept: list[Place] = []
    for place in sorted(places, key=lambda place: -place.logit):
        if not any(place.apart(other) < 0.4 * other.edge and 0.6 < place.edge / other.edge < 1.67 for other in kept):
            kept.append(place)
            if len(kept) == MOST_PLACES:
                break
    return kept


def _pyramid(frame: Frame, first_level: int) -> Iterator[Frame]:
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


def _places(network: Network, level: Frame, scale_x: float, scale_y: float) -> list[Place]:
    height, width = level.shape[:2]
    below, right = -height % (2 * STRIDE), -width % (2 * STRIDE)
    padded = cv2.copyMakeBorder(level, 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE)
    answer = network(np.asarray(padded, np.uint8)[None])[0]
    rows, columns = np.nonzero(answer[0] > LEAST_LOGIT)
    logit, right_by, down_by, size = answer[:, rows, columns]
    x = (columns + 0.5 + right_by) * STRIDE * scale_x - 0.5
    y = (rows + 0.5 + down_by) * STRIDE * scale_y - 0.5
    edge = USUAL_EDGE * np.exp(size) * max(scale_x, scale_y)
    return [Place(*place) for place in np.column_stack([x, y, edge, logit]).tolist()]
