"""The few shapes that everything is drawn from. Colours are BGR."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight.overlay import lettering
from pipsight_vision.reading import Frame

Colour = tuple[int, int, int]
Points = NDArray[np.float64]

NIGHT: Colour = (36, 27, 21)
SLATE: Colour = (66, 52, 42)
GREY: Colour = (186, 170, 158)
WHITE: Colour = (250, 248, 246)
GREEN: Colour = (140, 226, 74)
ORANGE: Colour = (60, 160, 255)
YELLOW: Colour = (70, 222, 255)
PINK: Colour = (170, 110, 255)

_SUBPIXEL_BITS = 4
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, center: tuple[float, float], width: float, height: float) -> "Rect":
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def window(self) -> tuple[slice, slice]:
        return slice(round(self.y), round(self.bottom)), slice(round(self.x), round(self.right))

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def outline(self, radius: float = 0) -> Points:
        """The corners, rounded off."""
        radius = min(radius, self.width / 2, self.height / 2)
        left, right, top, bottom = self.x + radius, self.right - radius, self.y + radius, self.bottom - radius
        corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
        return np.concatenate([arc(corner, radius, 90 * n, 90 * (n + 1)) for n, corner in enumerate(corners)])


def arc(center: tuple[float, float], radius: float, start: float = 0, end: float = 360) -> Points:
    """Points along a circle, clockwise in degrees from the right."""
    angles = np.radians(np.linspace(start, end, 2 + int((end - start) / 10)))
    return np.column_stack([center[0] + radius * np.cos(angles), center[1] + radius * np.sin(angles)])


class Canvas:
    """A picture of our own to draw on."""

    def __init__(self, pixels: Frame) -> None:
        self.pixels = pixels
        self.height, self.width = pixels.shape[:2]

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour = NIGHT) -> "Canvas":
        pixels = np.empty((height, width, 3), np.uint8)
        cv2.rectangle(pixels, (0, 0), (width, height), colour, cv2.FILLED)
        return cls(pixels)

    def fill(self, outline: Points, colour: Colour) -> None:
        cv2.fillConvexPoly(self.pixels, _fixed(outline), colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, paths: list[Points], colour: Colour, thickness: float, *, closed: bool = True) -> None:
        fixed = [_fixed(path) for path in paths]
        cv2.polylines(self.pixels, fixed, closed, colour, max(1, round(thickness)), cv2.LINE_AA, _SUBPIXEL_BITS)

    def text(
        self,
        text: str,
        at: tuple[float, float],
        size: float,
        colour: Colour = WHITE,
        align: Literal["left", "center", "right"] = "left",
        room: float | None = None,
    ) -> None:
        """Write one line, with `at` at half its height. To fit in `room` it shrinks a little, and is then cut."""
        if room is not None:
            size *= min(1, max(0.7, 0.97 * room / max(1, lettering.width(text, round(size)))))
            text = lettering.clip(text, round(size), round(room))
        ink = lettering.mask(text, round(size))
        x = round(at[0] - ink.shape[1] * {"left": 0, "center": 0.5, "right": 1}[align])
        y = round(at[1] - ink.shape[0] / 2)
        ink = ink[max(0, -y) : max(0, self.height - y), max(0, -x) : max(0, self.width - x)]
        x, y = max(0, x), max(0, y)
        paper = self.pixels[y : y + ink.shape[0], x : x + ink.shape[1]]
        paper[:] = paper + (np.array(colour, np.float32) - paper) * (ink[..., None] / np.float32(255)) + 0.5

    def paragraph(self, text: str, at: tuple[float, float], room: float, size: float, colour: Colour = WHITE) -> float:
        """Write wrapped text downwards from `at`, and return the y below it."""
        x, y = at
        step = lettering.height(round(size))
        for line in lettering.wrap(text, round(size), round(room)):
            self.text(line, (x, y + step / 2), size, colour)
            y += step
        return y

    def face(self, value: int, where: Rect, body: Colour = WHITE, pips: Colour = NIGHT) -> None:
        """A die's face with its pips."""
        self.fill(where.outline(where.width * 0.2), body)
        x, y = where.center
        for column, row in _PIPS[value]:
            self.fill(arc((x + column * where.width * 0.26, y + row * where.width * 0.26), where.width * 0.085), pips)


def paragraph_height(text: str, room: float, size: float) -> int:
    return len(lettering.wrap(text, round(size), round(room))) * lettering.height(round(size))


def _fixed(points: Points) -> NDArray[np.int32]:
    return np.asarray(np.round(points * (1 << _SUBPIXEL_BITS)), np.int32)
