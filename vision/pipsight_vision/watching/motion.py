"""What thumbnails of the last moments tell, at a small part of a reader's cost."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame

Point = tuple[float, float]
Pixels = NDArray[Any]
Arrival = Literal["none", "tumbled", "uncovered"]

THUMBNAIL = 320  # pixels on the long side, which leaves five for the smallest die
MEMORY = 1.5  # seconds
SPECK = 5  # so few changed pixels are noise
SURROUNDINGS = 5.0  # edges around a die: an arm reaches beyond them, and a tumbling die does not
HAND = 8.0  # square edges; anything smaller that covers a die is another die, or itself
FREE_ROLL = 0.09  # seconds without a hand before a die comes to rest, for it to have tumbled there


@dataclass(frozen=True, slots=True)
class Glimpse:
    time: float
    pixels: Pixels


class Motion:
    """Remembers recent frames, small. Points and sizes are in pixels of the full frame."""

    def __init__(self) -> None:
        self._glimpses: deque[Glimpse] = deque()
        self._scale = 1.0

    @property
    def latest(self) -> Glimpse:
        return self._glimpses[-1]

    def add(self, frame: Frame, time: float) -> None:
        self._scale = THUMBNAIL / max(frame.shape[:2])
        width, height = (max(1, round(side * self._scale)) for side in frame.shape[1::-1])
        # Two linear halvings average as INTER_AREA does, several times faster.
        self._glimpses.append(Glimpse(time, cv2.resize(cv2.resize(frame, (2 * width, 2 * height)), (width, height))))
        while len(self._glimpses) > 2 and self._glimpses[1].time < time - MEMORY:
            self._glimpses.popleft()

    def changed_since(self, glimpse: Glimpse) -> bool:
        return cv2.countNonZero(_changes(glimpse.pixels, self.latest.pixels)) > SPECK

    def calm_for(self, seconds: float) -> bool:
        before = self._at(self.latest.time - seconds)
        return before.time <= self.latest.time - seconds and not self.changed_since(before)

    def camera_moved(self, shift: Point, since: float) -> bool:
        """Whether the whole picture moved by `shift`, as in a hand-held view, or only something in it."""
        before, now = self._at(since).pixels, self.latest.pixels
        return cv2.norm(self._shifted(before, shift), now, cv2.NORM_L1) < cv2.norm(before, now, cv2.NORM_L1)

    def arrival(self, center: Point, size: float, drift: Point) -> Arrival:
        """How a resting die got to its place. The camera has moved by `drift` since it did."""
        edge = max(size * self._scale, 4)
        x, y = (round(coordinate * self._scale) for coordinate in center)
        reach = round(SURROUNDINGS * edge)
        window = np.s_[max(0, y - reach) : max(1, y + reach), max(0, x - reach) : max(1, x + reach)]
        now = self._shifted(self.latest.pixels, (-drift[0], -drift[1]))[window]
        if not now.size:
            return "none"
        die = np.zeros(now.shape[:2], np.uint8)
        cv2.circle(die, (min(x, reach), min(y, reach)), round(0.7 * edge), (255,), cv2.FILLED)

        arrival: Arrival = "none"
        lay_there_at: float | None = self.latest.time
        free_from: float | None = None
        for glimpse in reversed(self._glimpses):
            place = _place(glimpse.pixels[window], now, die, edge)
            if place == "same":
                lay_there_at, free_from = glimpse.time, None
                continue
            arrival = "uncovered"
            if place == "hand":
                lay_there_at = None
            elif lay_there_at is not None:
                if free_from is not None and lay_there_at - glimpse.time >= FREE_ROLL:
                    return "tumbled"
                free_from = glimpse.time
        return arrival

    def _at(self, time: float) -> Glimpse:
        return next((glimpse for glimpse in reversed(self._glimpses) if glimpse.time <= time), self._glimpses[0])

    def _shifted(self, pixels: Pixels, shift: Point) -> Pixels:
        move = np.array([[1, 0, shift[0] * self._scale], [0, 1, shift[1] * self._scale]], np.float32)
        return cv2.warpAffine(pixels, move, pixels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _place(before: Pixels, now: Pixels, die: Pixels, edge: float) -> Literal["same", "free", "hand"]:
    """What was on the die's place before: the die as now, nothing bigger than a die, or a hand or cup."""
    changed = _changes(before, now)
    if np.count_nonzero(changed & die) < 0.08 * cv2.countNonZero(die):
        return "same"
    # Thin lines are the table's own pattern, seen by a camera that shook.
    solid = cv2.morphologyEx(changed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    # Skin on wood shows only in patches, which must join up.
    joined = cv2.dilate(solid, np.ones((max(2, round(edge / 3)),) * 2, np.uint8)) | die
    _, labels = cv2.connectedComponents(joined)
    thing = labels == labels[die > 0][0]
    reaches_out = thing[[0, -1]].any() or thing[:, [0, -1]].any()
    return "hand" if reaches_out and thing.sum() > HAND * edge**2 else "free"


def _changes(before: Pixels, now: Pixels) -> Pixels:
    """A mask of the pixels that differ by more than exposure, flicker and noise explain."""
    was, is_now = (pixels[::6, ::6].sum(axis=2, dtype=np.float32).ravel() + 1 for pixels in (before, now))
    gain = _median(is_now / was)
    difference = cv2.cvtColor(cv2.absdiff(cv2.convertScaleAbs(before, alpha=gain), now), cv2.COLOR_BGR2GRAY)
    noise = min(_median(difference[::6, ::6].ravel()), 4)
    return cv2.threshold(difference, 6 + 0.02 * _median(is_now) + 2.5 * noise, 255, cv2.THRESH_BINARY)[1]


def _median(values: Pixels) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])
