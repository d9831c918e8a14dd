"""Everything that samples are cut from."""

from dataclasses import dataclass, field

import numpy as np

from pipsight_vision.neural.finder import Place
from pipsight_vision.reading import Frame
from training.render.picture import TRUTH, Picture

NO_LABELS = np.zeros((0, 0), np.uint8)


@dataclass(slots=True)
class Stock:
    renders: list[Picture]
    empties: list[Picture]  # real pictures without dice
    photos: list[Picture] = field(default_factory=list)  # real dice, with no labels and no known elevation
    lures: list[tuple[Picture, Place]] = field(default_factory=list)  # no dice, but the finder marked them


def empty(pixels: Frame) -> Picture:
    return Picture(pixels, NO_LABELS, np.zeros(0, TRUTH))


def is_a_die(picture: Picture, x: float, y: float, edge: float) -> bool:
    """Whether a place is so near to a die's that calling it one is no mistake."""
    things = picture.things
    apart = np.hypot(things["center"][:, 0] - x, things["center"][:, 1] - y)
    ratio = edge / things["edge"]
    return bool(((things["value"] > 0) & (apart < 0.55 * things["edge"]) & (ratio > 0.55) & (ratio < 1.8)).any())
