"""Plays many games out at once, on the advice."""

from dataclasses import dataclass

import numpy as np

from pipsight_scoring.solver.lattice import Floats, Indices, Lattice
from pipsight_scoring.solver.space import Flags, Space, States
from pipsight_scoring.solver.tables import Table
from pipsight_scoring.solver.turns import STOP, Endings, Turns

SEED = 1
_GAMES_AT_ONCE = 512


@dataclass(frozen=True, slots=True)
class Playouts:
    points: Indices  # that each game went on to make, bonuses included
    earned_bonus: Flags


def play_out(table: Table, starts: States, random: np.random.Generator) -> Playouts:
    """One game from each of the states, which must all have the same number of open boxes."""
    points, earned_bonus = np.zeros(len(starts), np.intp), np.zeros(len(starts), bool)
    rows, columns = starts.rows.copy(), starts.columns.copy()
    for _ in range(open_count(table.space, starts)):
        # Sorted, so that games in the same state share its solved turn.
        order = np.lexsort((rows, columns))
        for games in np.array_split(order, -(-len(order) // _GAMES_AT_ONCE)):
            endings = _play_turn(table, States(rows[games], columns[games]), random)
            points[games] += endings.gain
            earned_bonus[games] |= endings.earns_bonus
            rows[games], columns[games] = endings.after.rows, endings.after.columns
    return Playouts(points, earned_bonus)


def spread(weights: Floats, count: int) -> Indices:
    """Places in proportion to their weights, evenly spaced, which adds less noise than drawing them at random."""
    return np.asarray(np.cumsum(weights).searchsorted((np.arange(count) + 0.5) / count * weights.sum()))


def open_count(space: Space, states: States) -> int:
    return len(space.rules.boxes) - int(space.filled(states[:1])[0]).bit_count()


def _play_turn(table: Table, states: States, random: np.random.Generator) -> Endings:
    distinct, which = states.distinct()
    turns = Turns(table, distinct, np.float32)  # twice as fast, and its errors are far below the noise
    rolls = _throw(turns.lattice, np.zeros(len(states), np.intp), random)
    playing = np.arange(len(states))
    for rolls_left in range(table.space.rules.throws - 1, 0, -1):
        keeps = turns.best_keeps(rolls[playing], which[playing], rolls_left)
        playing = playing[keeps != STOP]
        rolls[playing] = _throw(turns.lattice, keeps[keeps != STOP], random)
    return turns.endings(rolls, which)


def _throw(lattice: Lattice, keeps: Indices, random: np.random.Generator) -> Indices:
    for _ in range(lattice.dice):
        keeps = lattice.with_die[keeps, random.integers(lattice.with_die.shape[1], size=len(keeps))]
    return keeps - lattice.first_roll
