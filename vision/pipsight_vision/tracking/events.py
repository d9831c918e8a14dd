"""What the tracker reports: things at rest, and how each came and went. It draws no conclusion."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipsight_vision.reading import Candidate, ProblemCode, Reading

NEAR_HAND = 0.5  # on a scale from 0, with none in reach, to 1, where it touches
SAME_PLACE = 0.6  # edges


@dataclass(frozen=True, slots=True)
class RestingDie:
    """Something that may be a die, for as long as it lies in one place. Times are in seconds."""

    id: int
    evidence: "Candidate"  # of several frames together
    problem: "ProblemCode | None"  # why its face cannot be recorded unseen
    came: float
    hand: float | None = None  # how near one was as it came; None if nobody saw it come
    bare: float = -math.inf  # when its place was last seen without it, before it came
    seen: float = math.inf  # when it was last seen; infinity while it is in sight
    taken: float = 1.0  # how near a hand was then
    gone: float = math.inf  # when its place was first seen empty again
    apart: Mapping[int, float] = field(default_factory=dict, hash=False)  # edges to the things that came before it
    missed: float = 0.0  # the share of the looks that found nothing there
    held: bool = False  # it has never been seen clear of a hand, or of what looks like one
    fresh: bool = False  # it came so lately that more frames may tell more

    @property
    def value(self) -> int:
        return self.evidence.value

    @property
    def rolled(self) -> bool:
        """Whether it came with no hand near."""
        return self.hand is not None and self.hand < NEAR_HAND

    @property
    def placed(self) -> bool:
        return self.hand is not None and not self.rolled

    @property
    def in_sight(self) -> bool:
        return self.seen == math.inf

    def is_beside(self, earlier: "RestingDie", edges: float) -> bool:
        return self.apart.get(earlier.id, math.inf) < edges

    def is_again(self, earlier: "RestingDie") -> bool:
        """Whether it shows that one's face in its very place."""
        return self.value == earlier.value and self.is_beside(earlier, SAME_PLACE)


@dataclass(frozen=True, slots=True)
class Settled:
    """All that the tracker remembers, each time that some of it changes."""

    time: float
    dice: tuple[RestingDie, ...]  # in sight
    flaws: "tuple[ProblemCode, ...]" = ()  # of the whole view
    others: tuple[RestingDie, ...] = ()  # those that are out of sight, and what is hardly a die
    stirring: bool = False  # more dice may be on their way

    @property
    def improving(self) -> bool:
        """Whether another report will follow even if nothing moves."""
        return self.stirring or any(die.fresh for die in self.dice)

    def moved_to(self, places: Mapping[int, tuple[float, float]]) -> "Settled":
        """Those of the dice that are still in sight, where they lie now."""
        seen = (die for die in self.dice if die.id in places)
        return replace(self, dice=tuple(replace(d, evidence=replace(d.evidence, center=places[d.id])) for d in seen))

    def as_found(self) -> "Settled":
        """As a first look would show these dice."""
        dice = (replace(die, hand=None, bare=-math.inf, fresh=False) for die in self.dice)
        return Settled(self.time, tuple(dice), self.flaws)

    def reading(self, count: int | None) -> "Reading":
        from pipsight_vision.reading import Survey  # here, so that a typed game loads no NumPy
        from pipsight_vision.verdict import decide

        return replace(decide(Survey(tuple(die.evidence for die in self.dice), self.flaws), count), time=self.time)
