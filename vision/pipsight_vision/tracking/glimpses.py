"""Thumbnails of frames, and how two of them are compared though the camera and its exposure have moved."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame

Point = tuple[float, float]
Pixels = NDArray[Any]
Move = NDArray[np.float64]
"""A 3 by 3 matrix that takes the points of one picture to another."""

THUMBNAIL = 320  # pixels on the long side, which leaves five for the smallest die
NOISE, CONTRAST = 6, 0.06  # a change is so many grey levels and this share of the brightness; lower sees more shadows
FLICKER = 0.25
FEWEST_CORNERS = 4  # that must agree on how the camera moved
SPREAD = THUMBNAIL / 4  # pixels; corners that lie closer may be those of one thing that is moved
BETTER = 0.97  # the share of the misfit that a move must get below; a passing hand gains less by chance

_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(eq=False)
class Glimpse:
    time: float
    pixels: Pixels
    pose: Move  # from the table to this thumbnail
    covered: Pixels | None = None  # a mask of what does not look like the table: hands, cups, shadows and new dice

    @cached_property
    def light(self) -> float:
        return float(np.median(self.pixels[::8, ::8])) + 1

    @cached_property
    def detail(self) -> Pixels:
        """In grey. On a smooth slope of light, a change of exposure would look like a move."""
        grey, gain = cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY), 110 / self.light
        # The blur is wide, so that it takes away the bands of a flickering lamp too.
        return cv2.addWeighted(grey, gain, cv2.blur(grey, (THUMBNAIL // 5, 1)), -gain, 128)

    @cached_property
    def corners(self) -> Pixels:
        found = cv2.goodFeaturesToTrack(self.detail, 60, 0.02, 10)
        return np.empty((0, 1, 2), np.float32) if found is None else found

    @cached_property
    def patches(self) -> Pixels:
        """In each covered pixel, the root of its patch's area. One that reaches in from the border counts double."""
        if self.covered is None:
            return np.zeros(self.pixels.shape[:2], np.uint8)
        # A hand on a patterned cloth leaves holes in the mask.
        solid = cv2.blur(cv2.compare(self.covered, np.array(255.0), cv2.CMP_EQ), (7, 7))[::2, ::2] > 255 / 3
        _, labels, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
        sizes = 2 * np.sqrt(stats[:, cv2.CC_STAT_AREA])
        sizes[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] *= 2
        sizes[0] = 0
        small = sizes.clip(max=255).astype(np.uint8).take(labels.astype(np.intp))
        return cv2.resize(small, self.covered.shape[::-1], interpolation=cv2.INTER_NEAREST)

    def move_to(self, other: "Glimpse") -> Move:
        return np.eye(3) if self.pose is other.pose else other.pose @ np.linalg.inv(self.pose)

    def as_if_shot_with(self, other: "Glimpse") -> Pixels:
        """From its place and with its exposure. What only the other has in view is taken from it."""
        was = self.pixels if self.pose is other.pose else _warped(self.pixels, other.pixels, self.move_to(other))
        ratios = ((other.pixels[::8, ::8] + np.float32(1)) / (was[::8, ::8] + np.float32(1))).reshape(-1, 3)
        was = cv2.transform(was, np.diag(np.partition(ratios, len(ratios) // 2, axis=0)[len(ratios) // 2]))
        # A flickering lamp rolls bands down the picture. What changes a row by more is a thing.
        ratios = (other.pixels[:, ::8, 1] + np.float32(1)) / (was[:, ::8, 1] + np.float32(1))
        rows = np.sort(ratios, axis=1)[:, ratios.shape[1] // 2]
        gains = np.where(abs(rows - 1) < FLICKER, 128 * rows + 0.5, 128).astype(np.uint8)
        return cv2.multiply(was, np.repeat(gains, was[0].size).reshape(was.shape), scale=1 / 128)


def thumbnail(frame: Frame) -> Pixels:
    width, height = (max(1, round(side * THUMBNAIL / max(frame.shape[:2]))) for side in frame.shape[1::-1])
    # Two linear halvings average as INTER_AREA does, several times faster.
    return cv2.resize(cv2.resize(frame, (2 * width, 2 * height)), (width, height))


def moved(point: Point, move: Move) -> Point:
    x, y, depth = (move @ (*point, 1)).tolist()
    return x / depth, y / depth


def changes(before: Glimpse, now: Glimpse) -> Pixels:
    """A mask of what differs by more than exposure, noise and a pixel's shift explain."""
    was = before.as_if_shot_with(now)
    nearest = cv2.min(cv2.max(now.pixels, cv2.erode(was, _NEIGHBOURS)), cv2.dilate(was, _NEIGHBOURS))
    _, beyond = cv2.threshold(cv2.absdiff(now.pixels, nearest), NOISE + CONTRAST * now.light, 255, cv2.THRESH_BINARY)
    return cv2.threshold(cv2.cvtColor(beyond, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_BINARY)[1]


def camera_pose(table: Glimpse, now: Glimpse) -> Move:
    """The pose that most corners of the table agree on, if it fits better than the one `now` has so far."""
    corners, guess = table.corners, table.move_to(now)
    if len(corners) < FEWEST_CORNERS:
        return now.pose
    expected = cv2.perspectiveTransform(corners, guess)
    found, ok, errors = cv2.calcOpticalFlowPyrLK(
        table.detail, now.detail, corners, expected.copy(), winSize=(11, 11), flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    in_sight = (ok > 0) & (errors < 2 * NOISE)  # a corner under a hand is found too, but anywhere
    corners, expected, found = corners[in_sight], expected[in_sight], found[in_sight]
    if len(corners) < FEWEST_CORNERS or np.median(np.abs(found - expected).max(axis=1)) < 0.3:
        return now.pose
    flat, agreeing = cv2.estimateAffinePartial2D(corners, found, ransacReprojThreshold=1, maxIters=100)
    if flat is None or agreeing.sum() < FEWEST_CORNERS or np.ptp(corners[agreeing.ravel() > 0], axis=0).max() < SPREAD:
        return now.pose

    def misfit(move: Move) -> float:
        difference = cv2.absdiff(_warped(table.detail, table.detail, move), now.detail)
        return cv2.mean(cv2.threshold(difference, 3 * NOISE, 0, cv2.THRESH_TRUNC)[1])[0]

    move = np.vstack([flat, (0, 0, 1)])
    return move @ table.pose if misfit(move) < BETTER * misfit(guess) else now.pose


def _warped(pixels: Pixels, onto: Pixels, move: Move) -> Pixels:
    return cv2.warpAffine(pixels, move[:2], pixels.shape[1::-1], onto.copy(), borderMode=cv2.BORDER_TRANSPARENT)
