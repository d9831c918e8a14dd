"""What a reader sees, and what it concludes. Coordinates are (x, y) pixels of the upright frame."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""A BGR picture of shape (height, width, 3)."""

ProblemCode = Literal[
    "no_dice",
    "too_few",
    "too_many",
    "doubtful",
    "cocked",
    "stacked",
    "covered",
    "cut_off",
    "emblem",
    "unseen",
    "low_angle",
    "dark",
    "blurred",
    "small",
]


@dataclass(frozen=True, slots=True)
class Die:
    """One die's top face."""

    value: int
    confidence: float
    center: tuple[float, float]
    size: float  # length of an edge
    thrown: bool = True  # False for a die that was kept from the roll before
    lean: tuple[float, float] = field(default=(0.0, 0.0), repr=False)  # see `Candidate.lean`

    @property
    def cube_center(self) -> tuple[float, float]:
        """The middle of the whole die, to draw around."""
        return _cube_center(self)


@dataclass(frozen=True, slots=True)
class Problem:
    """One reason why a reading is not sure."""

    code: ProblemCode
    message: str
    die: int | None = None  # index into `Reading.dice`


@dataclass(frozen=True, slots=True)
class Reading:
    """The dice in one picture. `faces` is sorted, and is the best guess even when not `sure`."""

    faces: tuple[int, ...]
    dice: tuple[Die, ...]  # every die seen, most credible first
    problems: tuple[Problem, ...]
    time: float | None = None  # seconds into a video

    @property
    def sure(self) -> bool:
        """Whether the roll can be recorded unseen."""
        return not self.problems


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something that may be a die."""

    center: tuple[float, float]  # of the top face
    size: float
    presence: float  # the chance that it is a die at all
    chances: tuple[float, ...]  # of ones to sixes, if it is
    flaws: tuple[ProblemCode, ...] = ()  # cocked, stacked, covered, cut_off or emblem
    lean: tuple[float, float] = (0.0, 0.0)  # from the cube's centre to the top's, in half edges
    emblem: float = 0.0  # the chance that its top is a picture; see `emblems` for what `chances` make of that
    cocked: float = 0.0  # the chance of that, which may be too small for a flaw

    @property
    def cube_center(self) -> tuple[float, float]:
        """The middle of the whole die, to draw around."""
        return _cube_center(self)

    @property
    def value(self) -> int:
        return 1 + self.chances.index(max(self.chances))


@dataclass(frozen=True, slots=True)
class Survey:
    """A reader's evidence about one frame, before anything is decided."""

    candidates: tuple[Candidate, ...]
    flaws: tuple[ProblemCode, ...] = ()  # of the whole view: low_angle, dark, blurred or small


def _cube_center(die: Die | Candidate) -> tuple[float, float]:
    return die.center[0] - die.lean[0] * die.size / 2, die.center[1] - die.lean[1] * die.size / 2


class Reader(Protocol):
    """Looks for dice. One reader may serve several threads at once."""

    def survey(self, frame: Frame, enough: int | None = 0) -> Survey:
        """It may stop searching once it has found `enough` dice. With None, any number may be there."""
        ...
