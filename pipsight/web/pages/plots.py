"""Where a plot's marks go, in the units of its SVG. The templates draw them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 400, 230
LEFT, RIGHT, TOP, BOTTOM = 44, 14, 12, 32
_TICKS = 5


@dataclass(frozen=True, slots=True)
class Plot:
    """Whole numbers `first` to `last` across, and round values up."""

    first: int
    last: int
    ticks: range
    inset: float = 0.0  # steps of free room at both ends
    width: int = WIDTH
    height: int = HEIGHT

    @classmethod
    def around(cls, values: Sequence[float], first: int, last: int, *, inset: float = 0.0) -> "Plot":
        low, high = min(values), max(values)
        steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
        step: int = next(step for step in steps if step * _TICKS >= high - low)
        start = step * math.floor(low / step)
        return cls(first, last, range(start, max(step * math.ceil(high / step), start + step) + 1, step), inset)

    @property
    def labelled(self) -> range:
        """As many of the numbers across as have room."""
        room = 16 if self.last < 100 else 10
        return range(self.first, self.last + 1, max(1, math.ceil((self.last - self.first + 1) / room)))

    @property
    def left(self) -> float:
        return LEFT

    @property
    def right(self) -> float:
        return WIDTH - RIGHT

    def x(self, place: float) -> float:
        share = (place - self.first + self.inset) / max(1, self.last - self.first + 2 * self.inset)
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    def y(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM), 1)

    def line(self, values: Sequence[float], step: float = 1) -> str:
        return " ".join(f"{self.x(self.first + n * step)},{self.y(value)}" for n, value in enumerate(values))
