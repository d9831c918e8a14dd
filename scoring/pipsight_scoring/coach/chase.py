"""One player's last turns, played for the best chance of winning, when that chance is known for each final total."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipsight_scoring.faces import Faces
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, Indices, lattice_of
from pipsight_scoring.solver.space import States
from pipsight_scoring.solver.tables import table_for

_SHUT = -1  # in place of a sheet's number: the roll may not go in that box


@dataclass(frozen=True, slots=True)
class _Paths:
    """Every sheet that the turns can lead to. A sheet is a state and the points gained, numbered anew in each turn."""

    boxes: list[str]  # that the first turn may fill
    steps: list[NDArray[np.int32]]  # for each turn, the next sheet by box, by roll and by sheet
    gains: Indices  # of the finished sheets


def chase_chances(
    position: Position, by_gain: Floats, faces: Faces, *, first_throw: bool
) -> tuple[dict[str, float], Floats]:
    """The chance with these faces in each box, and with each roll in its best box.

    `by_gain` is the chance for each number of points that the player may still make. Its last serves for any more.
    """
    rules, paths, lattice = position.rules, _paths(position.merged()), lattice_of(position.rules.dice)
    after, rolls = _after_this_turn(position.merged(), by_gain.tobytes()), len(lattice.rolls)
    sheets = paths.steps[0][:, :, 0]
    here = sheets[:, lattice.roll_number(faces) + rolls * (first_throw and rules.has_first_throw)]
    by_box = {box: float(after[sheet]) for box, sheet in zip(paths.boxes, here, strict=True) if sheet != _SHUT}
    return by_box, _in_best_box(after, sheets)[:rolls]


@lru_cache(maxsize=64)
def _after_this_turn(position: Position, by_gain: bytes) -> Floats:
    """By sheet. All of a turn's throws ask for the same."""
    rules, paths, lattice = position.rules, _paths(position), lattice_of(position.rules.dice)
    chances, rolls = np.frombuffer(by_gain).take(paths.gains, mode="clip"), len(lattice.rolls)
    for step in reversed(paths.steps[1:]):
        scored = _in_best_box(chances, step)
        chances = lattice.turn_values(scored[:rolls], rules.throws, scored[-rolls:])[-1][0]
    return chances


def _in_best_box(chances: Floats, step: NDArray[np.int32]) -> Floats:
    best: Floats = np.append(chances, 0.0)[step].max(axis=0)  # _SHUT picks the 0
    return best


@lru_cache(maxsize=16)
def _paths(position: Position) -> _Paths:
    rules, table = position.rules, table_for(position)
    rolls = len(lattice_of(rules.dice).rolls) * (1 + rules.has_first_throw)
    states, state_of, gain_of = table.locate(position), np.zeros(1, np.intp), np.zeros(1, np.intp)
    boxes: list[str] = []
    steps = []
    for _ in position.open_boxes:
        numbers, which = np.indices((rolls, len(states))).reshape(2, -1)
        each = zip(rules.boxes, table.marks(numbers, states[which]), strict=True)
        marks = {box.id: mark for box, mark in each if mark.legal.any()}
        boxes, shape = boxes or list(marks), (len(marks), rolls, len(states))
        legal = np.reshape([mark.legal for mark in marks.values()], shape)
        gain = np.reshape([mark.gain for mark in marks.values()], shape)
        target = np.zeros(shape, np.intp)
        states, target[legal] = States.joined([mark.after for mark in marks.values()])[np.flatnonzero(legal)].distinct()
        width = gain.max() + gain_of.max() + 1
        keys, legal = (target * width + gain)[:, :, state_of] + gain_of, legal[:, :, state_of]
        reached = np.bincount(keys[legal], minlength=keys.max() + 1) > 0
        steps.append(np.where(legal, (reached.cumsum() - 1)[keys], _SHUT).astype(np.int32))
        state_of, gain_of = np.divmod(np.flatnonzero(reached), width)
    return _Paths(boxes, steps, gain_of)
