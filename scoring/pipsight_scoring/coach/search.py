"""Searches the last turns to the end for the best chance of winning, when that is known for each final lead.

A node is the states of the sheets and the points by which the player has gained on the rival. Each turn's nodes are
solved in one sweep.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from pipsight_scoring.faces import Faces
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, Indices, lattice_of
from pipsight_scoring.solver.space import Flags, States
from pipsight_scoring.solver.tables import table_for

_SHUT = -1  # in place of a node: the roll may not go in that box

Step = NDArray[np.int32]  # the next node, by box, by roll and by node


@dataclass(frozen=True, slots=True)
class ByGain:
    """The player's chance for each final gain from `lowest` up. The two ends serve for all beyond them."""

    lowest: int
    chances: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class _Turn:
    """Of one sheet. The arrays are by box, by roll and by the sheet's state."""

    boxes: list[str]
    legal: Flags
    gain: Indices
    after: Indices


@dataclass(frozen=True, slots=True)
class _Tree:
    steps: list[tuple[bool, Step]]  # for each turn, whether it is the rival's, and where it leads
    gains: Indices  # of the last nodes


def searched(
    player: Position, rival: Position | None, end: ByGain, faces: Faces, *, first_throw: bool
) -> tuple[dict[str, float], Floats]:
    """The player's chance with these faces in each box, and with each roll in its best box.

    A `rival` takes turns with the player, and plays to win too.
    """
    player, rival, lattice = player.merged(), rival and rival.merged(), lattice_of(player.rules.dice)
    after, nodes = _after_this_turn(player, rival, end), _tree(player, rival).steps[0][1][:, :, 0]
    rolls = len(lattice.rolls)
    here = nodes[:, lattice.roll_number(faces) + rolls * (first_throw and player.rules.has_first_throw)]
    by_box = {box: float(after[node]) for box, node in zip(_turns(player)[0].boxes, here, strict=True) if node != _SHUT}
    return by_box, _in_best_box(after, nodes)[:rolls]


@lru_cache(maxsize=64)
def _after_this_turn(player: Position, rival: Position | None, end: ByGain) -> Floats:
    """By node. All of a turn's throws ask for the same."""
    tree, lattice = _tree(player, rival), lattice_of(player.rules.dice)
    chances, rolls = np.take(end.chances, tree.gains - end.lowest, mode="clip"), len(lattice.rolls)
    for is_rivals, step in reversed(tree.steps[1:]):
        scored = _in_best_box(1 - chances if is_rivals else chances, step)
        own = lattice.turn_values(scored[:rolls], player.rules.throws, scored[-rolls:])[-1][0]
        chances = 1 - own if is_rivals else own.copy()
    return chances


def _in_best_box(chances: Floats, step: Step) -> Floats:
    best: Floats = np.append(chances, 0.0)[step].max(axis=0)  # _SHUT picks the 0
    return best


@lru_cache(maxsize=8)
def _tree(player: Position, rival: Position | None) -> _Tree:
    states, gains, steps = np.zeros((2, 1), np.intp), np.zeros(1, np.intp), []
    for turns in zip_longest(_turns(player), _turns(rival) if rival else ()):
        for mover, turn in enumerate(turns):
            if turn is None:
                continue
            own, other = states[mover], states[1 - mover]
            gain = -turn.gain if mover else turn.gain
            lowest = gain.min() + gains.min()
            shape = turn.after.max() + 1, other.max() + 1, gain.max() + gains.max() - lowest + 1
            keys = (turn.after * shape[1] * shape[2] + gain)[:, :, own] + (other * shape[2] + gains - lowest)
            legal, reached = turn.legal[:, :, own], np.zeros(np.prod(shape), bool)
            reached[keys[legal]] = True
            steps.append((bool(mover), np.where(legal, reached.cumsum(dtype=np.int32)[keys] - 1, np.int32(_SHUT))))
            own, other, gains = np.unravel_index(np.flatnonzero(reached), shape)
            states, gains = np.array([other, own] if mover else [own, other]), gains + lowest
    return _Tree(steps, gains)


@lru_cache(maxsize=16)
def _turns(position: Position) -> list[_Turn]:
    """All that are left. The states are numbered anew in each."""
    rules, table, turns = position.rules, table_for(position), []
    states, rolls = table.locate(position), len(lattice_of(rules.dice).rolls) * (1 + rules.has_first_throw)
    for _ in position.open_boxes:
        numbers, which = np.indices((rolls, len(states))).reshape(2, -1)
        each = zip(rules.boxes, table.marks(numbers, states[which]), strict=True)
        marks = {box.id: mark for box, mark in each if mark.legal.any()}
        shape = len(marks), rolls, len(states)
        legal = np.reshape([mark.legal for mark in marks.values()], shape)
        gain, after = np.reshape([mark.gain for mark in marks.values()], shape), np.zeros(shape, np.intp)
        states, after[legal] = States.joined([mark.after for mark in marks.values()])[np.flatnonzero(legal)].distinct()
        turns.append(_Turn(list(marks), legal, gain, after))
    return turns
