"""Every position that can follow a given one, and the marks that lead from one to the next, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pipsight_scoring.faces import SIDES
from pipsight_scoring.rules.boxes import Box, points_by_roll
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Indices, lattice_of
from pipsight_scoring.solver.sections import ABSENT, filled_bits, lower_section, upper_section

Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class States:
    """Positions, by the numbers of their sections' states. A sheet with columns has a second axis for those."""

    lower: Indices  # a row of the table
    upper: Indices  # a place in that row

    def __len__(self) -> int:
        return len(self.lower)

    def __getitem__(self, chosen: Indices | slice) -> "States":
        return States(self.lower[chosen], self.upper[chosen])

    @classmethod
    def joined(cls, parts: Sequence["States"]) -> "States":
        return cls(np.concatenate([part.lower for part in parts]), np.concatenate([part.upper for part in parts]))

    def distinct(self) -> tuple["States", Indices]:
        """The different states, and which of them each of these is."""
        which = firsts = np.zeros(len(self), np.intp)
        # Column by column, since NumPy is far slower at telling whole rows apart.
        for numbers in (self.lower * (self.upper.max() + 1) + self.upper).reshape(len(self), -1).T:
            _, firsts, which = np.unique(which * (numbers.max() + 1) + numbers, return_index=True, return_inverse=True)
        return self[firsts], which


@dataclass(frozen=True, slots=True)
class Jokers:
    """What decides how rolls count as jokers. The arrays broadcast together."""

    is_joker: Flags
    own_is_open: Flags  # the upper box of its face
    pays: Flags
    bound: bool  # to that box, and then to the lower ones


@dataclass(frozen=True, slots=True)
class Marks:
    """What writing rolls in one box does. The arrays broadcast together."""

    legal: Flags
    points: Indices  # in the box itself
    gain: Indices  # with any bonus that the mark earns
    earns_bonus: Flags
    after: States


class Space:
    """The same rules as `Position` states, for many positions of one column at once.

    Where a turn's first throw pays more, each roll has a second number for being that throw, after all the others.
    """

    def __init__(self, start: Position) -> None:
        self.start = start
        self.rules = start.rules
        self.lattice = lattice_of(self.rules.dice)
        self.upper = upper_section(start)
        self.lower = lower_section(start)
        self.shape = len(self.lower), len(self.upper)
        self.bonus = self.rules.bonus.points if self.rules.bonus else 0
        firsts = (False, True) if self.rules.has_first_throw else (False,)
        self._rolls = [(roll, first) for first in firsts for roll in self.lattice.rolls]
        by_box = [[points_by_roll(box, self.rules.dice, first) for first in firsts] for box in self.rules.boxes]
        self.points = np.array([[pays[first][roll] for roll, first in self._rolls] for pays in by_box])
        self.alike_face = np.array([roll[0] if roll[0] == roll[-1] else 0 for roll, _ in self._rolls])
        self._bit_of_face = np.zeros(1 + SIDES, np.intp)
        for place, box in enumerate(self.rules.boxes):
            if box.face:
                self._bit_of_face[box.face] = 1 << place

    def locate(self, position: Position) -> States | None:
        filled = np.array([filled_bits(position)])
        lower = self.lower.find(filled & self.lower.bits, np.array([int(position.joker_pays)]))
        upper = self.upper.find(filled & self.upper.bits, np.array([position.need]))
        return None if ABSENT in (lower[0], upper[0]) else States(lower, upper)

    def renumbered(self, states: States, other: "Space") -> States:
        """Another space's states, by their numbers in this one."""
        lower = self.lower.find(other.lower.filled[states.lower], other.lower.tags[states.lower])
        return States(lower, self.upper.find(other.upper.filled[states.upper], other.upper.tags[states.upper]))

    def numbers(self, *, first_throw: bool) -> slice:
        """Of the rolls."""
        count = len(self.lattice.rolls)
        return slice(len(self._rolls) - count, len(self._rolls)) if first_throw else slice(0, count)

    def filled(self, states: States) -> Indices:
        return self.lower.filled[states.lower] | self.upper.filled[states.upper]

    def may_fill(self, place: int, filled: Indices) -> Flags:
        bit = 1 << place
        allowed: Flags = filled & (2 * bit - 1) == bit - 1 if self.rules.forced else filled & bit == 0
        return allowed

    def jokers(self, rolls: Indices, states: States) -> Jokers | None:
        if self.rules.joker is None:
            return None
        filled, faces = self.filled(states), self.alike_face[rolls]
        return Jokers(
            is_joker=(faces > 0) & (filled & self._joker_bit > 0),
            own_is_open=self._bit_of_face[faces] & ~filled > 0,
            pays=self.lower.tags[states.lower] > 0,
            bound=self.rules.joker_is_bound,
        )

    def marks(self, rolls: Indices, states: States, jokers: Jokers | None) -> list[Marks]:
        """Writes each roll in each box, in sheet order. Rolls and states broadcast together."""
        always_filled = int(np.bitwise_and.reduce(self.filled(states), axis=None))
        nothing = np.zeros(np.broadcast_shapes(rolls.shape, states.lower.shape), np.intp)
        shut = Marks(nothing > 0, nothing, nothing, nothing > 0, states)
        places = range(len(self.rules.boxes))
        return [shut if always_filled >> place & 1 else self._marks(place, rolls, states, jokers) for place in places]

    def _marks(self, place: int, rolls: Indices, states: States, jokers: Jokers | None) -> Marks:
        box, filled = self.rules.boxes[place], self.filled(states)
        legal, points = self.may_fill(place, filled), self.points[place, rolls]
        gain = points
        if jokers and (joker := self.rules.joker):
            if joker.wild:
                points = np.where(jokers.is_joker & ~jokers.own_is_open, self._wild_points[place, rolls], points)
            if box.second:
                points = points * jokers.pays
            earns = jokers.is_joker & jokers.pays
            gain = points + joker.bonus * (earns & (points > 0) if joker.must_score else earns)
            if jokers.bound:
                fallback = filled & self.lower.bits == self.lower.bits if box.upper else True
                takes_it = np.where(jokers.own_is_open, self.alike_face[rolls] == box.face, fallback)
                legal = legal & (~jokers.is_joker | takes_it)
        if box.face is None:
            after = States(self.steps[place][(points > 0).astype(np.intp), states.lower], states.upper)
            return Marks(legal, points, gain, np.zeros_like(legal), after)
        earns_bonus = self.earns_bonus(points, states)
        after = States(states.lower, self.steps[place][points // box.face, states.upper])
        return Marks(legal, points, gain + self.bonus * earns_bonus, earns_bonus, after)

    def earns_bonus(self, upper_points: Indices, states: States) -> Flags:
        need = self.upper.tags[states.upper]
        return (need > 0) & (need <= upper_points)

    @cached_property
    def steps(self) -> list[NDArray[np.int32]]:
        """For each box, its section's next state: by how many dice count (upper) or whether any do, and by state."""
        return [self._steps(box, 1 << place).clip(min=0).astype(np.int32) for place, box in enumerate(self.rules.boxes)]

    def _steps(self, box: Box, bit: int) -> Indices:
        if box.face:
            points = box.face * np.arange(self.rules.dice + 1)[:, None]
            return self.upper.find(self.upper.filled | bit, (self.upper.tags - points).clip(min=0))
        scored = np.array([[0], [int(bit == self._joker_bit)]])
        return self.lower.find(self.lower.filled | bit, self.lower.tags | scored)

    @cached_property
    def _joker_bit(self) -> int:
        return 1 << self.rules.boxes.index(self.rules.box(self.rules.joker.box)) if self.rules.joker else 0

    @cached_property
    def _wild_points(self) -> Indices:
        """By box and roll."""
        points = np.zeros_like(self.points)
        for number in np.flatnonzero(self.alike_face):
            roll, first = self._rolls[number]
            points[:, number] = [box.points(roll, wild=True, first_throw=first) for box in self.rules.boxes]
        return points
