"""The last rounds of two players, searched to the end with both playing to win."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pipsight_scoring.faces import Faces
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, Indices, lattice_of

DUEL_TURNS = 2  # each; with three, a search takes seconds


@dataclass(frozen=True, slots=True)
class _Duel:
    """Two sheets, with the mover about to throw."""

    mover: Position
    rival: Position


@dataclass(frozen=True, slots=True)
class _ByLead:
    """The mover's chance for each lead from `lowest` up. Beyond either end, nothing can change the result."""

    lowest: int
    chances: Floats

    def at(self, leads: Indices) -> Floats:
        return self.chances.take(leads - self.lowest, mode="clip")


def duel_chances(
    mover: Position, rival: Position, lead: int, faces: Faces, *, first_throw: bool
) -> tuple[dict[str, float], Floats]:
    """The mover's chance with these faces in each box, and with each roll in its best box."""
    duel, leads = _Duel(mover.merged(), rival.merged()), np.array([lead])
    endings = duel.mover.endings(faces, first_throw=first_throw)
    by_box = {end.box: float(_after(duel, end.after.merged(), leads + end.gain)[0]) for end in endings}
    return by_box, _last_roll_chances(duel, leads)[:, 0]


@lru_cache(maxsize=2048)
def _solved(duel: _Duel) -> _ByLead:
    lowest, highest = -_most_to_come(duel.mover) - 1, _most_to_come(duel.rival) + 1
    rules = duel.mover.rules
    leads = np.arange(lowest, highest + 1)
    last, first = _last_roll_chances(duel, leads), None
    if rules.has_first_throw:
        first = _last_roll_chances(duel, leads, first_throw=True)
    return _ByLead(lowest, lattice_of(rules.dice).turn_values(last, rules.throws, first)[-1][0].copy())


def _last_roll_chances(duel: _Duel, leads: Indices, *, first_throw: bool = False) -> Floats:
    """By roll and lead, the mover's chance with the roll in its best box."""
    best = np.zeros((len(lattice_of(duel.mover.rules.dice).rolls), len(leads)))
    for (gain, after), rolls in _rolls_by_ending(duel.mover, first_throw).items():
        best[rolls] = np.maximum(best[rolls], _after(duel, after, leads + gain))
    return best


def _after(duel: _Duel, mover: Position, leads: Indices) -> Floats:
    """The mover's chance once their turn is over."""
    if duel.rival.open_boxes:
        return 1 - _solved(_Duel(duel.rival, mover)).at(-leads)
    if mover.open_boxes:
        return _solved(replace(duel, mover=mover)).at(leads)
    return np.where(leads == 0, 0.5, leads > 0)


@lru_cache(maxsize=256)
def _rolls_by_ending(position: Position, first_throw: bool) -> dict[tuple[int, Position], list[int]]:
    rolls: dict[tuple[int, Position], list[int]] = defaultdict(list)
    alike = defaultdict(list)  # rolls that pay the same in every box end the turn in the same ways
    every_roll = lattice_of(position.rules.dice).rolls
    for number, faces in enumerate(every_roll):
        alike[position.extra_bonus(faces), *position.pays(faces, first_throw=first_throw).items()].append(number)
    for numbers in alike.values():
        for ending in position.endings(every_roll[numbers[0]], first_throw=first_throw):
            rolls[ending.gain, ending.after.merged()] += numbers
    return dict(rolls)


@lru_cache(maxsize=256)
def _most_to_come(position: Position) -> int:
    if not position.open_boxes:
        return 0
    return max(
        gain + _most_to_come(after) for gain, after in _rolls_by_ending(position, position.rules.has_first_throw)
    )
