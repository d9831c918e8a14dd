"""Everything that samples are cut from."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from pipsight_vision.neural.finder import Place
from pipsight_vision.neural.warp import OUTSIDE, Matrix
from pipsight_vision.reading import Frame
from training.augment import stained
from training.render.picture import TRUTH, Picture
from training.render.scene import Floats, Rng

NO_LABELS = np.zeros((0, 0), np.uint8)
STAINED = 0.3  # the share of samples


@dataclass(slots=True)
class Dataset:
    renders: list[Picture]
    backgrounds: list[Picture]  # real pictures without dice
    photos: list[Picture] = field(default_factory=list)  # real dice, with no labels and no known elevation
    hard_negatives: list[tuple[Picture, Place]] = field(default_factory=list)  # no dice, but the finder marked them
    # Rendered dice that were doubted: each one's index, and where the finder put it.
    hard_dice: list[tuple[Picture, int, Place]] = field(default_factory=list)

    def sometimes_stained(self, rng: Rng, piece: Frame) -> Frame:
        photo = self.backgrounds[rng.integers(len(self.backgrounds))].pixels
        return stained(rng, piece, photo) if rng.random() < STAINED and min(photo.shape[:2]) >= len(piece) else piece


def empty(pixels: Frame) -> Picture:
    return Picture(pixels, NO_LABELS, np.zeros(0, TRUTH))


def bounds(picture: Picture) -> Floats:
    """The top left and bottom right corners."""
    height, width = picture.pixels.shape[:2]
    return np.array([(-0.5, -0.5), (width - 0.5, height - 0.5)])


def tight_bounds(rng: Rng, center: Floats, edge: float) -> Floats:
    """The corners of a photo that one die all but fills."""
    corners: Floats = center + rng.uniform(0.58, 1.1, (2, 2)) * edge * np.array([[-1], [1]])
    return corners


def cut(frame: Frame, matrix: Matrix, side: int) -> Frame:
    """The square that `matrix` describes. Shrinking averages several samples, so that small pips do not alias."""
    samples = min(4, math.ceil(0.74 / math.hypot(matrix[1, 0], matrix[1, 1])))
    fine = matrix * samples
    fine[:, 2] += (samples - 1) / 2
    piece = cv2.warpAffine(frame, fine, (side * samples, side * samples), borderValue=OUTSIDE)
    if samples > 1:
        piece = cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(piece, np.uint8)


def framed(piece: Frame, matrix: Matrix, corners: Floats) -> Frame:
    """Paint over what lies outside a photo's corners, as the reader does. No camera fault touches that part."""
    (left, top), (right, bottom) = corners
    outline = np.array([(left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1)]) @ matrix.T
    inside = np.zeros(piece.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, np.rint(outline).astype(np.int32), 1)
    if inside.all():
        return piece
    return np.asarray(cv2.copyTo(piece, inside, np.full_like(piece, OUTSIDE[0])), np.uint8)


def squaring_turn(rng: Rng, picture: Picture, solid: int) -> float:
    """A turn that sets a rendered die square to the frame, as people lay dice for a photo.

    Without such samples the networks doubt square-set dice, since most square-set things are windows and keys.
    """
    top = cv2.findNonZero((picture.labels // 2 == 2 * solid + 1).view(np.uint8))
    angle = 0 if top is None else cv2.minAreaRect(top)[2]
    return math.radians(90 * rng.integers(4) - angle + rng.normal(0, 3))


def is_a_die(picture: Picture, x: float, y: float, edge: float) -> bool:
    """Whether a place is so near to a die's that calling it one is no mistake."""
    things = picture.things
    apart = np.hypot(things["center"][:, 0] - x, things["center"][:, 1] - y)
    ratio = edge / things["edge"]
    return bool(((things["value"] > 0) & (apart < 0.55 * things["edge"]) & (ratio > 0.55) & (ratio < 1.8)).any())
