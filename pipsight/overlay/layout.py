"""Where things are on the live screen, and what a click on them means."""

from dataclasses import dataclass
from typing import Literal

from pipsight.overlay.canvas import Rect

WIDTH, HEIGHT = 1280, 720
MARGIN = 18

HEADER = Rect(0, 0, 872, 76)
PICTURE = Rect(0, HEADER.bottom, HEADER.width, 490)
ADVICE = Rect(0, PICTURE.bottom, HEADER.width, HEIGHT - PICTURE.bottom)
SHEET = Rect(HEADER.right, 0, WIDTH - HEADER.right, HEIGHT)


@dataclass(frozen=True, slots=True)
class Target:
    """Something to click: a box by its id, a die by its index, or an answer."""

    where: Rect
    kind: Literal["box", "die", "answer"]
    name: str


@dataclass(frozen=True, slots=True)
class Framing:
    """Fits a camera's frame into the picture's part of the screen."""

    width: int
    height: int
    mirrored: bool

    @property
    def scale(self) -> float:
        return min(PICTURE.width / self.width, PICTURE.height / self.height)

    @property
    def where(self) -> Rect:
        width, height = (max(1, round(side * self.scale)) for side in (self.width, self.height))
        return Rect(PICTURE.x + (PICTURE.width - width) // 2, PICTURE.y + (PICTURE.height - height) // 2, width, height)

    def on_screen(self, point: tuple[float, float]) -> tuple[float, float]:
        x = self.width - point[0] if self.mirrored else point[0]
        return self.where.x + x * self.scale, self.where.y + point[1] * self.scale

    def share_at(self, x: float, y: float) -> tuple[float, float]:
        """A point of the screen, as shares of the frame's width and height."""
        where = self.where
        across, down = (min(1.0, max(0.0, at)) for at in ((x - where.x) / where.width, (y - where.y) / where.height))
        return 1 - across if self.mirrored else across, down
