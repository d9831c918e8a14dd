"""Finds pips: ellipses that keep their outline over many thresholds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame

Vector = NDArray[np.floating[Any]]

LEVELS = 16  # thresholds between the darkest and the brightest; more find fainter pips, more slowly
LEAST_LEVELS = 2  # that a pip must last for; higher drops faint pips along with the grain of the table
LEAST_AREA = 7
LEAST_FILL = 0.962  # of the ellipse with the same moments; a square has 0.955
LEAST_ROUNDNESS = 0.3
MOST_PIPS = 250


@dataclass(frozen=True, slots=True, eq=False)
class Pip:
    center: Vector
    radius: float  # of the circle with the same area
    shape: Vector  # the ellipse's covariance, scaled to a determinant of 1
    dark: bool
    fill: float
    levels: int = 1


def roundness(shape: Vector) -> float:
    """An ellipse's short axis over its long one."""
    half_trace = float(shape[0, 0] + shape[1, 1]) / 2
    return half_trace - math.sqrt(max(half_trace**2 - 1, 0))


def find_pips(picture: Frame) -> list[Pip]:
    """The plainest first."""
    blue, green, red = cv2.split(picture)
    # Black on red shows best in the brightest channel; white on yellow and red on white, in the dimmest.
    channels = cv2.max(cv2.max(blue, green), red), cv2.min(cv2.min(blue, green), red)
    found = [_steadiest(stack) for channel in channels for stack in _stacks(list(_outlines(channel)), LEAST_LEVELS)]
    found.sort(key=lambda pip: -pip.levels)
    distinct = [stack[0] for stack in _stacks(found, 1, by_shade=False)][:MOST_PIPS]
    return [pip for pip in distinct if not _is_whole_die(pip, distinct)]


def _is_whole_die(blob: Pip, blobs: list[Pip]) -> bool:
    """A die with round corners passes for a large pip, but is a little square and has pips of its own."""
    if blob.radius < 7:
        return False
    inner = [
        pip
        for pip in blobs
        if 0.1 < pip.radius / blob.radius < 0.5 and math.dist(pip.center, blob.center) < blob.radius
    ]
    truer = [pip for pip in inner if pip.fill > blob.fill - 0.01 / pip.radius**0.5 and pip.radius > 0.13 * blob.radius]
    return blob.fill < 0.975 or len(truer) >= 3 or (blob.fill < 0.994 and bool(truer))


def _outlines(channel: NDArray[Any]) -> Iterator[Pip]:
    darkest, brightest, _, _ = cv2.minMaxLoc(channel)
    # Closer steps among the dark tones keep a die in shadow as plain as one in the light.
    for step in np.linspace(0, 1, LEVELS + 2)[1:-1] ** 1.25:
        _, mask = cv2.threshold(channel, darkest + step * (brightest - darkest), 255, cv2.THRESH_BINARY)
        contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        for contour in contours:
            if 10 <= len(contour) <= max(channel.shape) and (pip := _as_pip(contour)):
                yield pip


def _as_pip(contour: NDArray[Any]) -> Pip | None:
    signed_area = cv2.contourArea(contour, oriented=True)
    if abs(signed_area) < LEAST_AREA:
        return None
    # Glare bites a piece out of a glossy pip, which the hull puts back.
    moments = cv2.moments(cv2.convexHull(contour))
    area = moments["m00"]
    if abs(signed_area) < 0.8 * area:
        return None
    spread = math.sqrt(moments["mu20"] * moments["mu02"] - moments["mu11"] ** 2)
    fill = area**2 / (4 * math.pi * spread)
    if fill < LEAST_FILL:
        return None
    shape = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]]) / spread
    if roundness(shape) < LEAST_ROUNDNESS:
        return None
    dark = signed_area > 0  # a hole is traced the other way round, and along the pixels outside it
    radius = math.sqrt(area / math.pi) + (-0.5 if dark else 0.4)
    center = np.array([moments["m10"], moments["m01"]]) / area
    return Pip(center, radius, shape, dark, fill)


def _stacks(pips: list[Pip], least: int, *, by_shade: bool = True) -> Iterator[list[Pip]]:
    """Groups of at least `least` outlines that lie on one another."""
    centers = np.array([complex(*pip.center) for pip in pips])
    radii = np.array([pip.radius for pip in pips])
    shades = np.array([pip.dark and by_shade for pip in pips])
    free = np.ones(len(pips), bool)
    for index, pip in enumerate(pips):
        if free[index]:
            near = np.abs(centers - centers[index]) < 0.6 * np.maximum(radii, pip.radius)
            alike = (radii < 1.9 * pip.radius) & (pip.radius < 1.9 * radii) & (shades == shades[index])
            members = np.flatnonzero(free & near & alike)
            free[members] = False
            if len(members) >= least:
                yield [pips[member] for member in members]


def _steadiest(stack: list[Pip]) -> Pip:
    """The truest ellipse among those of middling size."""
    middle = sorted(pip.radius for pip in stack)[len(stack) // 2]
    best = max(stack, key=lambda pip: pip.fill - 0.1 * abs(math.log(pip.radius / middle)))
    return Pip(best.center, best.radius, best.shape, best.dark, best.fill, len(stack))
