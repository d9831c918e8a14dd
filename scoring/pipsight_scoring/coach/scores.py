"""The distribution of the points that a player will still make under best play."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pipsight_scoring.advice import options
from pipsight_scoring.coach.simulation import SEED, play_out, spread
from pipsight_scoring.faces import Faces
from pipsight_scoring.option import Option
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.effort import count_positions
from pipsight_scoring.solver.lattice import Floats, Indices
from pipsight_scoring.solver.space import Flags, States
from pipsight_scoring.solver.tables import table_for
from pipsight_scoring.solver.turns import Turns
from pipsight_scoring.solver.value_table import ValueTable

EXACT_POSITIONS = 1500  # more take longer to sum over than a player would wait
SIMULATED_GAMES = 4000  # a chance is then within 1.6 percentage points, 19 times in 20
ROUGH_GAMES = 400


@dataclass(frozen=True, slots=True)
class Scores:
    chances: Floats  # by points
    exact: bool


@dataclass(frozen=True, slots=True)
class Forks:
    """The ways in which a turn can end, and the chance of each."""

    chances: Floats
    gain: Indices
    earns_bonus: Flags
    after: States


@lru_cache(maxsize=256)
def points_to_come(position: Position, faces: Faces | None = None, rolls_left: int = 0) -> Scores:
    """From the start of a turn or, with faces, from the middle of one."""
    return _points_to_come(position, faces, rolls_left, SIMULATED_GAMES)


@lru_cache(maxsize=512)
def rough_points_to_come(position: Position) -> Scores:
    """From the start of a turn. A few games give the shape, and it is moved to the mean that the table knows."""
    scores = _points_to_come(position, None, 0, ROUGH_GAMES)
    if scores.exact:
        return scores
    points = np.arange(len(scores.chances))
    shift = round(table_for(position).value(position) - float(scores.chances @ points))
    return Scores(np.asarray(np.bincount((points + shift).clip(min=0), scores.chances), float), exact=False)


def _points_to_come(position: Position, faces: Faces | None, rolls_left: int, games: int) -> Scores:
    if not position.open_boxes:
        return Scores(np.ones(1), exact=True)
    table = table_for(position)
    if faces is None:
        forks = _forks_of_keep(table, position, (), position.rules.throws)
    else:
        forks = forks_of(table, position, options(position, faces, rolls_left)[0], faces, rolls_left)
    if count_positions(position) <= EXACT_POSITIONS:
        return Scores(_summed(table, forks), exact=True)
    chosen = spread(forks.chances, games)
    points = forks.gain[chosen] + play_out(table, forks.after[chosen], np.random.default_rng(SEED)).points
    return Scores(np.bincount(points) / games, exact=False)


def forks_of(table: ValueTable, position: Position, option: Option, faces: Faces, rolls_left: int) -> Forks:
    """How the turn ends if that move is made now, and the best ones after it."""
    if option.keep is not None:
        return _forks_of_keep(table, position, option.keep, min(rolls_left, position.rules.throws - 1))
    endings = position.endings(faces, first_throw=position.rules.is_first_throw(rolls_left))
    ending = next(ending for ending in endings if ending.box == option.box_id)
    earns_bonus = ending.after.needs.count(0) > position.needs.count(0)
    return Forks(np.ones(1), np.array([ending.gain]), np.array([earns_bonus]), table.locate(ending.after))


def _forks_of_keep(table: ValueTable, position: Position, keep: Faces, rolls_left: int) -> Forks:
    turn = Turns(table, table.locate(position))
    chances = turn.last_roll_chances(np.array([turn.lattice.number[keep]]), np.array([0]), rolls_left)[0]
    endings = turn.endings(*turn.every_roll())
    return Forks(chances, endings.gain, endings.earns_bonus, endings.after)


def _summed(table: ValueTable, forks: Forks) -> Floats:
    """Carries, turn by turn, each state's chances by the points made on the way to it."""
    sources = np.zeros(len(forks.chances), np.intp)
    states, reached = _merged(np.ones((1, 1)), sources, forks)
    for _ in range(table.open_count(states)):
        turns = Turns(table, states)
        each = np.arange(len(states))
        chances = turns.last_roll_chances(0 * each, each, table.rules.throws).T.ravel()
        rolls, sources = turns.every_roll()
        endings = turns.endings(rolls, sources)
        states, reached = _merged(reached, sources, Forks(chances, endings.gain, endings.earns_bonus, endings.after))
    total: Floats = reached.sum(axis=0)
    return total


def _merged(reached: Floats, sources: Indices, forks: Forks) -> tuple[States, Floats]:
    """The states after the forks, and for each its chances by points."""
    possible = np.flatnonzero(forks.chances)
    states, targets = forks.after[possible].distinct()
    gains, sources, chances = forks.gain[possible], sources[possible], forks.chances[possible]
    merged = np.zeros((len(states), reached.shape[1] + gains.max()))
    shape = gains.max() + 1, len(states), len(reached)
    ways, way_of = np.unique(np.ravel_multi_index((gains, targets, sources), shape), return_inverse=True)
    (gains, targets, sources), chances = np.unravel_index(ways, shape), np.bincount(way_of, chances).astype(float)
    for same in np.split(np.arange(len(ways)), np.flatnonzero(np.diff(gains)) + 1):
        gain, firsts = gains[same[0]], np.flatnonzero(np.diff(targets[same], prepend=-1))
        flows = np.add.reduceat(chances[same, None] * reached[sources[same]], firsts)
        merged[targets[same][firsts], gain : gain + reached.shape[1]] += flows
    return states, merged
