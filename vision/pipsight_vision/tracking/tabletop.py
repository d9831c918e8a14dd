"""The table apart from its dice: how the camera moves, and what covers a place now or did a moment ago."""

from collections import deque
from collections.abc import Iterable

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from pipsight_vision.tracking.glimpses import (
    THUMBNAIL,
    Glimpse,
    Move,
    Pixels,
    Point,
    camera_pose,
    changes,
    moved,
    thumbnail,
)

RECENT = 60  # glimpses that are remembered
SAMPLES, SAMPLE_EVERY = 7, 0.5  # glimpses and seconds. What lies still for half of them is part of the table
SPECK = 5  # so few changed pixels are noise


class Tabletop:
    """The table is what lay still in most of the last few seconds, so a hand in the first frame is soon forgotten.

    Points and sizes are in pixels of the full frame.
    """

    def __init__(self, frame: Frame, time: float) -> None:
        self.scale = THUMBNAIL / max(frame.shape[:2])
        self._table = self._sampled = Glimpse(time, thumbnail(frame), np.eye(3))
        self.recent, self._samples = deque([self._table], RECENT), deque([self._table], SAMPLES)

    @property
    def now(self) -> Glimpse:
        return self.recent[-1]

    def add(self, frame: Frame, time: float) -> Move:
        """Says how the picture has moved since the last frame."""
        before, now = self.now, Glimpse(time, thumbnail(frame), self.now.pose)
        now.pose = camera_pose(self._table, now)
        now.covered = changes(self._table, now)
        self.recent.append(now)
        if time - self._samples[-1].time >= SAMPLE_EVERY:
            stirred = cv2.dilate(changes(self._sampled, now), np.ones((THUMBNAIL // 16,) * 2, np.uint8))
            still = cv2.copyTo(self._table.as_if_shot_with(now), stirred, now.pixels.copy())
            self._samples.append(Glimpse(time, still, now.pose))
            self._sampled = now
            self._table = Glimpse(time, _median(old.as_if_shot_with(now) for old in self._samples), now.pose)
        zoom = np.diag([self.scale, self.scale, 1])
        return np.asarray(np.linalg.inv(zoom) @ before.move_to(now) @ zoom, np.float64)

    def changed_since(self, glimpse: Glimpse) -> bool:
        return glimpse is not self.now and cv2.countNonZero(changes(glimpse, self.now)) > SPECK

    def patch(self, pixels: Pixels, glimpse: Glimpse, center: Point, side: float, margin: int = 0) -> Pixels:
        """The square around a point of the present frame, in a glimpse's `pixels`."""
        at = center[0] * self.scale, center[1] * self.scale
        at = at if glimpse.pose is self.now.pose else moved(at, self.now.move_to(glimpse))
        return cv2.getRectSubPix(pixels, (max(5, round(side * self.scale)) + 2 * margin,) * 2, at)


def _median(pictures: Iterable[Pixels]) -> Pixels:
    """A bubble sort of whole pictures, which is several times faster than NumPy's median."""
    rest = list(pictures)
    for _ in range(len(rest) // 2 + 1):
        highest = rest.pop()
        for index, picture in enumerate(rest):
            rest[index], highest = cv2.min(picture, highest), cv2.max(picture, highest)
    return highest
