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
Align = Literal["left", "center", "right"]

NIGHT: Colour = (36, 27, 21)
PAPER: Colour = (50, 38, 30)
GREY: Colour = (186, 170, 158)
WHITE: Colour = (250, 248, 246)
GREEN: Colour = (140, 226, 74)
ORANGE: Colour = (60, 160, 255)
YELLOW: Colour = (70, 222, 255)
PINK: Colour = (170, 110, 255)
_PLAYERS = "ff8474 70b4ff ee9cff ffd84d 52e6a5 f1f1f1 b5d95c a3a8ff e8e27a d9b08f 5fd6e0 ff93cb"  # RGB, as on the page
PLAYER_COLOURS: list[Colour] = [(blue, green, red) for red, green, blue in map(bytes.fromhex, _PLAYERS.split())]

SMALLEST_TEXT = 11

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

    def inset(self, across: float, down: float = 0) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split_down(self, height: float) -> tuple["Rect", "Rect"]:
        """The top so high, and the rest. A negative height is that of the rest."""
        height += self.height if height < 0 else 0
        return Rect(self.x, self.y, self.width, height), Rect(self.x, self.y + height, self.width, self.height - height)

    def split_across(self, width: float) -> tuple["Rect", "Rect"]:
        """The left so wide, and the rest. A negative width is that of the rest."""
        width += self.width if width < 0 else 0
        return Rect(self.x, self.y, width, self.height), Rect(self.x + width, self.y, self.width - width, self.height)

    def rows(self, *shares: float) -> list["Rect"]:
        step = self.height / sum(shares)
        return [Rect(self.x, self.y + step * sum(shares[:n]), self.width, step * of) for n, of in enumerate(shares)]

    def columns(self, *shares: float) -> list["Rect"]:
        step = self.width / sum(shares)
        return [Rect(self.x + step * sum(shares[:n]), self.y, step * of, self.height) for n, of in enumerate(shares)]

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
        self.pixels, self.whole = pixels, Rect(0, 0, pixels.shape[1], pixels.shape[0])

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour = NIGHT) -> "Canvas":
        canvas = cls(np.empty((height, width, 3), np.uint8))
        canvas.block(canvas.whole, colour)
        return canvas

    def part(self, where: Rect) -> Frame:
        """Those pixels themselves, not a copy."""
        left, top, right, bottom = (round(at) for at in (where.x, where.y, where.right, where.bottom))
        return self.pixels[top:bottom, left:right]

    def block(self, where: Rect, colour: Colour) -> None:
        if (part := self.part(where)).size:
            cv2.rectangle(part, (0, 0), part.shape[1::-1], colour, cv2.FILLED)

    def fill(self, outline: Points, colour: Colour) -> None:
        cv2.fillConvexPoly(self.pixels, self._fixed(outline), colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, paths: list[Points], colour: Colour, thickness: float, *, closed: bool = True) -> None:
        fixed, pixels = [self._fixed(path) for path in paths], max(1, round(thickness))
        cv2.polylines(self.pixels, fixed, closed, colour, pixels, cv2.LINE_AA, _SUBPIXEL_BITS)

    def width_of(self, text: str, size: float) -> float:
        return lettering.width(text, round(size)) + 1

    def height_of(self, text: str, size: float, room: float) -> float:
        """When it is wrapped to that width."""
        pixels = round(size)
        lines = lettering.wrap(text, pixels, int(room))
        return len(lines) * (lettering.height(pixels) + 1)

    def text(
        self, text: str, where: Rect, size: float, colour: Colour = WHITE, align: Align = "left", *, top: bool = False
    ) -> None:
        """Write in the middle of `where`, or from its top. The text wraps and shrinks until it fits."""
        share = {"left": 0, "center": 0.5, "right": 1}[align]
        room = int(where.width), int(where.height)
        pixels, lines = lettering.fit(text, round(size), SMALLEST_TEXT, room)
        step = lettering.height(pixels)
        y = where.y + (0 if top else (room[1] - step * len(lines)) / 2)
        for n, line in enumerate(lines):
            x = where.x + share * (room[0] - lettering.width(line, pixels))
            self.print_line(line, pixels, round(x) - 1, round(y) + n * step, colour)

    def print_line(self, line: str, size: int, x: int, y: int, colour: Colour) -> None:
        """In pixels, from the line's top left corner."""
        ink = lettering.mask(line, size)[max(0, -y) :, max(0, -x) :]
        paper = self.pixels[max(0, y) :, max(0, x) :][: ink.shape[0], : ink.shape[1]]
        share = ink[: paper.shape[0], : paper.shape[1], None] / np.float32(255)
        paper[:] = paper + (np.array(colour, np.float32) - paper) * share + 0.5

    def face(self, value: int, where: Rect, body: Colour = WHITE, pips: Colour = NIGHT) -> None:
        """A die's face with its pips."""
        self.fill(where.outline(where.width * 0.2), body)
        x, y = where.center
        for column, row in _PIPS[value]:
            self.fill(arc((x + column * where.width * 0.26, y + row * where.width * 0.26), where.width * 0.085), pips)

    def _fixed(self, points: Points) -> NDArray[np.int32]:
        return np.asarray(np.round(points * (1 << _SUBPIXEL_BITS)), np.int32)
