"""One turn, solved in double precision, for any measure of what a filled box is worth."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipsight_scoring.faces import Faces
from pipsight_scoring.position import Position
from pipsight_scoring.solver.lattice import Floats, Indices, Lattice, Values
from pipsight_scoring.solver.space import Marks, Space, States
from pipsight_scoring.solver.tables import Table

TIE = 1e-4  # moves whose values are closer than this are equally good
STOP = -1  # in place of a keep's number: score now


def all_marks(space: Space, state: States) -> list[Marks]:
    """For one state and each box of the sheet, what every roll does there."""
    rolls = np.arange(len(space.lattice.rolls))
    return [space.marks(place, rolls, state) for place in range(len(space.rules.boxes))]


def by_box(marks: list[Marks], measure: Callable[[Marks], Values]) -> Values:
    """A measure of the marks as one array, by roll and box."""
    return np.stack([np.broadcast_to(measure(mark), mark.points.shape) for mark in marks], axis=1)


@dataclass(frozen=True, eq=False)
class Turn:
    """Best play through a turn that ends in `box_values`."""

    lattice: Lattice
    throws: int
    marks: list[Marks]
    box_values: Floats  # by roll and box; minus infinity where the roll may not go
    tie: float = TIE

    @classmethod
    def of(cls, space: Space, state: States, worth: Callable[[Marks], Floats], tie: float = TIE) -> "Turn":
        marks = all_marks(space, state)
        box_values = by_box(marks, lambda mark: np.where(mark.legal, worth(mark), -np.inf))
        return cls(space.lattice, space.rules.throws, marks, box_values, tie)

    @cached_property
    def keep_values(self) -> list[Floats]:
        """By the throws that will be left after the next one, and by keep."""
        values = [self.lattice.keep_values(self.box_values.max(axis=1))]
        while len(values) < self.throws:
            values.append(self.lattice.keep_values(self.lattice.best_values(values[-1])))
        return values

    @property
    def value(self) -> float:
        """Before the first throw."""
        return float(self.keep_values[-1][0])

    def roll_value(self, faces: Faces, rolls_left: int) -> float:
        return float(self.keep_values[rolls_left][self.lattice.number[faces]])

    def keep_value(self, keep: Faces, rolls_left: int) -> float:
        """Of keeping these dice and using one of the throws left."""
        return float(self.keep_values[rolls_left - 1][self.lattice.number[keep]])

    @cached_property
    def best_box(self) -> Indices:
        """By roll."""
        return first_best(self.box_values, self.tie)

    def best_keep(self, rolls_left: int) -> Indices:
        """By roll: the keep's number, or STOP."""
        choices = np.column_stack([np.full(len(self.box_values), STOP), self.lattice.choices])
        values = np.where(
            choices == STOP, self.box_values.max(axis=1)[:, None], self.keep_values[rolls_left - 1][choices]
        )
        return choices[np.arange(len(choices)), first_best(values, self.tie)]

    def expect(self, by_last_roll: Floats, rolls_left: int) -> Floats:
        """For each keep, the mean under best play of something that the turn's last roll decides."""
        by_keep = self.lattice.keep_values(by_last_roll)
        for left in range(1, rolls_left):
            keeps = self.best_keep(left)
            by_roll = by_keep[keeps]
            by_roll[keeps == STOP] = by_last_roll[keeps == STOP]
            by_keep = self.lattice.keep_values(by_roll)
        return by_keep

    def in_best_box(self, by_roll_and_box: Values) -> Values:
        """By roll."""
        return by_roll_and_box[np.arange(len(by_roll_and_box)), self.best_box]


def first_best(values: Floats, tie: float = TIE) -> Indices:
    """In each row, the first column that ties with the best."""
    columns: Indices = (values >= values.max(axis=1, keepdims=True) - tie).argmax(axis=1)
    return columns


def points_turn(table: Table, position: Position) -> Turn:
    """The turn as played for the most points over the rest of the game."""
    return Turn.of(table.space, table.locate(position), lambda marks: marks.gain + table.at(marks.after))
