"""Best play through one turn, in many positions at once."""

from dataclasses import dataclass

import numpy as np

from pipsight_scoring.solver.lattice import Floats, Indices, lattice_of
from pipsight_scoring.solver.space import Flags, States
from pipsight_scoring.solver.value_table import ValueTable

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
    """A roll is given by its number, together with `which` of the states it was thrown in.

    The number is the lattice's. Where a turn's first throw pays more, that throw's rolls are numbered after those.
    """

    def __init__(self, table: ValueTable, states: States, precision: type[np.floating] = np.float64) -> None:
        self.table = table
        self.states = states
        self.lattice = lattice_of(table.rules.dice)
        last = table.best_marks(states, first_throw=False).astype(precision)
        first = table.best_marks(states, first_throw=True).astype(precision) if table.rules.has_first_throw else None
        self._scored = last if first is None else np.concatenate([last, first])
        # By the throws left after the next one, by keep and by state.
        self.keep_values = self.lattice.turn_values(last, table.rules.throws, first)

    def best_keeps(self, rolls: Indices, which: Indices, rolls_left: int) -> Indices:
        """The keep that advice would put first, or STOP."""
        choices = self.lattice.choices[rolls % len(self.lattice.rolls)]
        values = self.keep_values[rolls_left - 1][choices, which[:, None]]
        stops = self._scored[rolls, which] >= values.max(axis=1) - TIE
        return np.where(stops, STOP, choices[np.arange(len(rolls)), _first_best(values)])

    def endings(self, rolls: Indices, which: Indices) -> Endings:
        every_box = self.table.marks(rolls, self.states[which])
        open_places = np.flatnonzero([mark.legal.any() for mark in every_box])
        marks = [every_box[place] for place in open_places]
        worth = [np.where(mark.legal, mark.gain + self.table.at(mark.after), -np.inf) for mark in marks]
        places, each = _first_best(np.column_stack(worth)), np.arange(len(rolls))
        paid = np.array([(mark.points, mark.gain, mark.earns_bonus) for mark in marks])
        points, gain, earns_bonus = paid[places, :, each].T
        after = States.joined([mark.after for mark in marks])[places * len(rolls) + each]
        return Endings(open_places[places], points, gain, earns_bonus > 0, after)

    def every_roll(self) -> tuple[Indices, Indices]:
        """Each roll in each state, as `rolls` and `which`."""
        rolls, which = np.indices(self._scored.shape)
        return rolls.ravel(), which.ravel()

    def last_roll_chances(self, keeps: Indices, which: Indices, rolls_left: int) -> Floats:
        """By keep and roll: the chance that the turn ends on that roll, when the other dice are thrown now."""
        rolls, every_state = (part.ravel() for part in np.indices((len(self.lattice.rolls), len(self.states))))
        count, size = len(keeps), len(self.lattice.keeps)
        thrown = self.lattice.outcomes[keeps]
        ended = np.zeros((count, len(self._scored)))
        for left in range(rolls_left - 1, 0, -1):
            start = self._first_number(left)
            next_keeps = self.best_keeps(start + rolls, every_state, left).reshape(-1, len(self.states)).T[which]
            goes_on = next_keeps != STOP
            ended[:, start : start + thrown.shape[1]] += thrown * ~goes_on
            slots = (np.arange(count)[:, None] * size + next_keeps)[goes_on]
            thrown = np.bincount(slots, thrown[goes_on], count * size).reshape(count, size) @ self.lattice.outcomes
        start = self._first_number(0)
        ended[:, start : start + thrown.shape[1]] += thrown
        return ended

    def play(self, which: Indices, random: np.random.Generator) -> Endings:
        """One whole turn on the advice for each of `which`."""
        throws, playing = self.table.rules.throws, np.arange(len(which))
        rolls = self._first_number(throws - 1) + self.lattice.throw(np.zeros_like(which), random)
        for rolls_left in range(throws - 1, 0, -1):
            keeps = self.best_keeps(rolls[playing], which[playing], rolls_left)
            playing = playing[keeps != STOP]
            rolls[playing] = self.lattice.throw(keeps[keeps != STOP], random)
        return self.endings(rolls, which)

    def _first_number(self, rolls_left: int) -> int:
        """Of the rolls that leave so many throws."""
        return len(self._scored) - len(self.lattice.rolls) if rolls_left == self.table.rules.throws - 1 else 0


def _first_best(values: Floats) -> Indices:
    """In each row, the first column that ties with the best."""
    columns: Indices = (values >= values.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
    return columns
