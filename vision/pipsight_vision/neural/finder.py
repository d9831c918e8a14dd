"""Proposes places where a whole cube may be, at every scale."""

import math
import statistics
from dataclasses import dataclass
from itertools import chain

import cv2
import numpy as np

from pipsight_models.networks import Network
from pipsight_vision.neural.pyramid import Pyramid, scaled
from pipsight_vision.neural.warp import OUTSIDE
from pipsight_vision.reading import Frame

STRIDE = 8  # pixels to one cell of the network's answer: a logit, an offset in cells, and log(edge / USUAL_EDGE)
USUAL_EDGE = 16
EDGES = (8, 38)  # the pixels of a die's edge that the network is trained to find

FINEST = 640  # long side; a sixtieth of it is still within EDGES
COARSEST = 32  # short side
LEAST_LOGIT = -2.0  # lower finds fainter dice, and costs more crops
MOST_PLACES = 200  # for a hundred dice, and the groups and parts of them
_MOST_PAIRS = 2
_MOST_RESIZED = 12
_LOW_LEAN = 0.72  # the camera is under about 45°
_PULLED_BACK = 0.08  # edges; lower finds more hidden dice, and more false ones


@dataclass(frozen=True, slots=True)
class Place:
    """The centre and the edge of a cube, in pixels of the frame."""

    x: float
    y: float
    edge: float
    logit: float

    def apart(self, other: "Place") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


def find(network: Network, pyramid: Pyramid, side: int = FINEST) -> list[Place]:
    """Search the frame with that long side, and halved again and again. The likeliest places come first."""
    level = pyramid.shrunk(side)
    places = _places(network, level, pyramid.frame)
    while min(level.shape[:2]) >= COARSEST * 1.25:
        level = scaled(level, 0.5)
        places += _places(network, level, pyramid.frame)
    return merged(places)


def find_at(network: Network, pyramid: Pyramid, side: int) -> list[Place]:
    """Search the frame with that long side only."""
    return merged(_places(network, pyramid.shrunk(side), pyramid.frame))


def find_around(network: Network, frame: Frame, dice: list[Place], reach: float, pixels: float) -> list[Place]:
    """Search again within `reach` edges of some dice, at the scale that makes an edge that many pixels."""
    centres, edge = np.array([(die.x, die.y) for die in dice]), statistics.median(die.edge for die in dice)
    left, top = np.maximum(centres.min(0) - reach * edge, 0).astype(int).tolist()
    right, bottom = (centres.max(0) + reach * edge).astype(int)
    region = frame[top:bottom, left:right]
    side = min(round(pixels / edge * max(region.shape)), 2 * FINEST)
    return [Place(p.x + left, p.y + top, p.edge, p.logit) for p in find_at(network, Pyramid(region), side)]


def halves(places: list[Place], dice: list[Place]) -> list[Place]:
    """The network may take two touching dice for one large one. Says where they would be, given the dice found."""
    if not dice:
        return []
    edge = statistics.median(die.edge for die in dice)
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
        for turn in (sixth * math.pi / 3 for sixth in range(6))
    ]
    return [place for place in around if all(place.apart(die) > 0.6 * edge for die in dice)]


def behind(places: list[Place], die: Place, lean: tuple[float, float]) -> list[Place]:
    """From low down, a die and one behind it make a single find, between the two. Says where the other would be."""
    right, down = lean
    back = max(
        (
            ((place.x - die.x) * right + (place.y - die.y) * down) / die.edge
            for place in places
            if place.logit > 0 and place.apart(die) < 0.35 * die.edge and place.edge < 1.5 * die.edge
        ),
        default=0,
    )
    return beyond(die, lean) if back >= _PULLED_BACK else []


def beyond(die: Place, lean: tuple[float, float]) -> list[Place]:
    """Where a die would be that this one half hides, if the camera is low enough for that."""
    right, down = lean
    if math.hypot(right, down) < _LOW_LEAN:
        return []
    return [Place(die.x + 0.7 * right * die.edge, die.y + 0.7 * down * die.edge, die.edge, 0)]


def resized(places: list[Place]) -> list[Place]:
    """The likeliest places, smaller and larger. Against a busy pattern, the network may misjudge a die's size."""
    likeliest = [place for place in places[:_MOST_RESIZED] if place.logit > LEAST_LOGIT / 2]
    return [Place(place.x, place.y, place.edge * by, place.logit) for place in likeliest for by in (0.75, 1.3)]


def merged(*lists: list[Place]) -> list[Place]:
    """The best of each group of places that say the same thing, the likeliest first."""
    kept: list[Place] = []
    for place in sorted(chain(*lists), key=lambda place: -place.logit)[: 6 * MOST_PLACES]:
        if not any(place.apart(k) < 0.33 * k.edge and 1 / 1.5 < place.edge / k.edge < 1.5 for k in kept):
            kept.append(place)
    return kept[:MOST_PLACES]


def _places(network: Network, level: Frame, frame: Frame) -> list[Place]:
    height, width = level.shape[:2]
    scale_x, scale_y = frame.shape[1] / width, frame.shape[0] / height
    below, right = -height % (2 * STRIDE), -width % (2 * STRIDE)
    padded = cv2.copyMakeBorder(level, 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE)
    answer = network(np.asarray(padded, np.uint8)[None])[0]
    rows, columns = np.nonzero(answer[0] > LEAST_LOGIT)
    return [
        Place(
            (column + 0.5 + right_by) * STRIDE * scale_x - 0.5,
            (row + 0.5 + down_by) * STRIDE * scale_y - 0.5,
            USUAL_EDGE * math.exp(size) * max(scale_x, scale_y),
            logit,
        )
        for row, column, (logit, right_by, down_by, size) in zip(
            rows.tolist(), columns.tolist(), answer[:, rows, columns].T.tolist(), strict=True
        )
    ]
