"""Best play through one turn, in many positions at once."""

from dataclasses import dataclass

import numpy as np

from pipsight_scoring.solver.induction import best_marks
from pipsight_scoring.solver.lattice import Floats, Indices
from pipsight_scoring.solver.space import Flags, States
from pipsight_scoring.solver.tables import Table

TIE = 1e-4  # moves whose values are closer than this are equally good
STOP = -1  # in place of a keep's number: score now


@dataclass(frozen=True, slots=True)
class Endings:
    """Rolls, each written in its best box."""

    places: Indices  # of the boxes on the sheet
    points: Indices
    gain: Indices  # with bonuses
    earns_bonus: Flags
    after: States


class Turns:
    """A roll is given by its number in the lattice, together with `which` of the states it was thrown in."""

    def __init__(self, table: Table, states: States, precision: type[np.floating] = np.float64) -> None:
        self.table = table
        self.states = states
        self.lattice = table.space.lattice
        last_rolls = np.empty((len(self.lattice.rolls), len(states)), np.float32)
        best_marks(table.space, table.values, states, last_rolls, np.empty_like(last_rolls))
        # By the throws left after the next one, by keep and by state.
        self.keep_values = self.lattice.turn_values(last_rolls.astype(precision), table.space.rules.throws)

    def best_keeps(self, rolls: Indices, which: Indices, rolls_left: int) -> Indices:
        """The keep that advice would put first, or STOP."""
        choices = self.lattice.choices[rolls]
        values = self.keep_values[rolls_left - 1][choices, which[:, None]]
        stops = self.keep_values[0][self.lattice.first_roll + rolls, which] >= values.max(axis=1) - TIE
        return np.where(stops, STOP, choices[np.arange(len(rolls)), _first_best(values)])

    def endings(self, rolls: Indices, which: Indices) -> Endings:
        space, states = self.table.space, self.states[which]
        marks = [space.marks(place, rolls, states) for place in range(len(space.rules.boxes))]
        worth = [np.where(mark.legal, mark.gain + self.table.at(mark.after), -np.inf) for mark in marks]
        places = _first_best(np.column_stack(worth))
        by_box = np.array(
            [(mark.points, mark.gain, mark.earns_bonus, mark.after.rows, mark.after.columns) for mark in marks]
        )
        points, gain, earns_bonus, rows, columns = by_box[places, :, np.arange(len(rolls))].T
        return Endings(places, points, gain, earns_bonus > 0, States(rows, columns))

    def every_roll(self) -> tuple[Indices, Indices]:
        """Each roll in each state, as `rolls` and `which`."""
        rolls, which = np.indices((len(self.lattice.rolls), len(self.states)))
        return rolls.ravel(), which.ravel()

    def last_roll_chances(self, keeps: Indices, which: Indices, rolls_left: int) -> Floats:
        """By keep and roll: the chance that the turn ends on that roll, when the other dice are thrown now."""
        rolls, every_state = self.every_roll()
        count, size = len(keeps), len(self.lattice.keeps)
        thrown = self.lattice.outcomes[keeps]
        ended = np.zeros_like(thrown)
        for left in range(rolls_left - 1, 0, -1):
            next_keeps = self.best_keeps(rolls, every_state, left).reshape(-1, len(self.states)).T[which]
            goes_on = next_keeps != STOP
            ended += thrown * ~goes_on
            slots = (np.arange(count)[:, None] * size + next_keeps)[goes_on]
            thrown = np.bincount(slots, thrown[goes_on], count * size).reshape(count, size) @ self.lattice.outcomes
        chances: Floats = ended + thrown
        return chances


def _first_best(values: Floats) -> Indices:
    """In each row, the first column that ties with the best."""
    columns: Indices = (values >= values.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    return columns
