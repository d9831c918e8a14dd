"""What the judge tells: a throw, and each of its dice."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pipsight_vision.tracking.events import RestingDie, Settled

Faces = tuple[int, ...]
Kind = Literal["found", "thrown", "turned"]  # found: they lay there at the first look
Things = Mapping[int | None, RestingDie]
"""All of a report, by their ids."""

# Why a face is a guess, beside the reader's own problems.
GHOST = "ghost"  # it was carried out of view, and it is not clear which die that was
MISSING = "too_few"  # not found: it fell off, or hides among the others
CROWDED = "too_many"
LYING_BADLY = ("cocked", "stacked", "cut_off")  # throwing such a die again costs no roll


@dataclass(frozen=True, slots=True)
class TrackedDie:
    face: int
    id: int | None = None  # the tracker's; None if no camera has seen it
    problem: str | None = None  # why the face is a guess
    thrown: bool | None = None  # False if it was kept; None if nobody saw
    shows: int | None = None  # another face, to which it has since been turned


@dataclass(frozen=True, slots=True)
class Throw:
    """All the dice after a throw. Their order stays when one is corrected."""

    dice: tuple[TrackedDie, ...] = ()
    time: float = -math.inf  # the camera's, when its last die came
    kind: Kind = "thrown"
    doubt: Literal["likely", "possible"] | None = None  # that it was a throw

    @property
    def faces(self) -> Faces:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def guessed(self) -> Faces:
        return tuple(sorted(die.face for die in self.dice if die.problem))

    @property
    def has_missing_die(self) -> bool:
        return any(die.problem == MISSING for die in self.dice)

    @property
    def kept(self) -> Faces | None:
        known = all(die.thrown is not None for die in self.dice)
        return tuple(sorted(die.face for die in self.dice if not die.thrown)) if known else None

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(die.id for die in self.dice if die.id is not None)

    @property
    def thrown_ids(self) -> frozenset[int]:
        return frozenset(die.id for die in self.dice if die.id is not None and die.thrown)

    def sorted(self) -> "Throw":
        return replace(self, dice=tuple(sorted(self.dice, key=lambda die: die.face)))

    def with_die(self, index: int, die: TrackedDie) -> "Throw":
        return replace(self, dice=(*self.dice[:index], die, *self.dice[index + 1 :]))

    def lacks(self, die: TrackedDie, things: Things) -> bool:
        """Whether that die of it has not been seen since the throw."""
        return things[die.id].seen < self.time if die.id in things else die.problem == MISSING or self.time > -math.inf

    def is_ripe(self, report: Settled, things: Things) -> bool:
        """A plain throw is at once. Any other is when more frames can no longer help."""
        dice = [things[die.id] for die in self.dice if die.id in things and die.thrown is not False]
        there = all(die.id in things and not self.lacks(die, things) for die in self.dice)
        plain = there and not (
            self.guessed or self.doubt or report.stirring or any(die.held or die.problem for die in dice)
        )
        lying = (things[die.id] for die in self.dice if die.id in things and not self.lacks(die, things))
        if self.doubt and ((report.stirring and not there) or not all(die.in_sight for die in lying)):
            return False  # more dice may follow, or a hand is still at work
        return bool(dice) and (plain or not any(die.fresh for die in dice))
