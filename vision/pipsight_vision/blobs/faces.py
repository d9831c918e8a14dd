"""Checks a layout against the picture: a face is blank between its pips, and ends soon outside them."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.blobs.layouts import Layout
from pipsight_vision.blobs.pips import Pip, roundness
from pipsight_vision.reading import Frame

RAYS = np.exp(2j * np.pi * np.arange(24) / 24)
STEPS = np.arange(0.05, 3.3, 0.07)  # along each ray, in reaches
INSIDE = STEPS < 1.0
SMUDGE = 0.33  # of the pips' contrast; a spot that differs more from the body is not blank
RIM = 0.22  # likewise, for where the body ends


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    layout: Layout
    blank: float  # the share of the face, pips aside, that has the body's colour
    bounded: float  # the share of directions in which the body ends
    contrast: float  # between pips and body, out of 255
    size: float
    strays: int  # pips on the face that the layout leaves out

    @property
    def roundness(self) -> float:
        """Of the pips: 1 for a face seen straight on."""
        return roundness(self.layout.shape)


def face_of(layout: Layout, picture: Frame, pips: list[Pip]) -> Face | None:
    slant = np.linalg.cholesky(layout.shape)
    flat = np.outer(RAYS, STEPS) * layout.reach
    points = np.stack([flat.real, flat.imag], axis=-1) @ slant.T + layout.center
    colours = _sample(picture, points)
    centers = np.array([pip.center for pip in layout.pips])
    flat_pips = np.linalg.solve(slant, (centers - layout.center).T).T @ [1, 1j]
    on_pip = (np.abs(flat[..., None] - flat_pips) < 1.25 * layout.radius + 0.8).any(axis=-1)

    bare = ~on_pip & INSIDE
    if bare.sum() < len(RAYS):
        return None
    body = np.median(colours[bare], axis=0)
    unlike = np.linalg.norm(colours - body, axis=-1) / 3**0.5
    within_pip = (np.abs(flat[..., None] - flat_pips) < 0.8 * layout.radius).any(axis=-1)
    if not within_pip.any():
        return None
    contrast = float(np.percentile(unlike[within_pip], 65))

    beyond = (unlike > RIM * contrast) & ~on_pip & ~INSIDE
    ends = beyond.any(axis=1)
    rims = STEPS[beyond.argmax(axis=1)][ends]
    rim = float(np.median(rims)) if rims.size else 1.4
    bounded = float(np.sum((rims < 1.7 * rim) & (rims > rim / 1.7))) / len(RAYS)
    blank = float(np.mean(unlike[bare] < SMUDGE * contrast))
    size = layout.reach * np.clip(1.85 * rim, 1.8 if layout.value == 1 else 2.4, 4.0 if layout.value == 1 else 3.2)
    return Face(layout, blank, bounded, contrast, float(size), _strays(layout, pips))


def _strays(layout: Layout, pips: list[Pip]) -> int:
    alike = (pip for pip in pips if pip.dark == layout.pips[0].dark and 0.6 < pip.radius / layout.radius < 1.6)
    return sum(pip not in layout.pips and math.dist(pip.center, layout.center) < 0.95 * layout.reach for pip in alike)


def _sample(picture: Frame, points: NDArray[Any]) -> NDArray[np.float32]:
    places = points.astype(np.float32)
    colours = cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colours.astype(np.float32)
