"""What the terminal, the overlay and the page show. Plain values that decide nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

Role = Literal["plain", "keep", "throw", "spare"]


@dataclass(frozen=True, slots=True)
class DieView:
    """One die, in pixels of the frame that it was seen in."""

    value: int
    center: tuple[float, float] | None = None  # None if it was typed or is out of view
    size: float = 0.0
    role: Role = "plain"
    problem: str | None = None  # a reading's problem code


def advised(dice: Iterable[DieView], keep: Sequence[int] | None) -> tuple[DieView, ...]:
    """Tell each die of the roll whether it is to be kept or thrown."""
    wanted = Counter(keep or ())

    def told(die: DieView) -> DieView:
        if keep is None or die.role == "spare":
            return die
        wanted[die.value] -= 1
        return replace(die, role="keep" if wanted[die.value] >= 0 else "throw")

    return tuple(told(die) for die in dice)
