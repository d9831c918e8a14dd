"""Playing by rules of thumb, as people do. It needs no solved table, so it serves every game."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pipsight_scoring.faces import FACES, Faces
from pipsight_scoring.rules.boxes import Box, points_by_roll
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, lattice_of
from pipsight_scoring.solver.turns import TIE

Choice = Faces | str  # the dice to keep, or the box to fill


@dataclass(frozen=True, slots=True)
class Habits:
    thrift: float  # how much of a box's usual points it counts as spent by filling it; at 0 it grabs the most points
    bonus_sense: float  # how much more an upper point is worth to it while the bonus is open
    throws_ahead: int  # that it thinks of
    haste: float  # it scores at once unless another throw promises so many more points


HABITS = {
    "easy": Habits(thrift=0.0, bonus_sense=0.0, throws_ahead=1, haste=2.0),
    "good": Habits(thrift=0.8, bonus_sense=0.4, throws_ahead=1, haste=0.0),
    "best": Habits(thrift=1.0, bonus_sense=1.5, throws_ahead=4, haste=0.0),  # only where it has no advice
}


def by_habit(habits: Habits, position: Position, faces: Faces, rolls_left: int, *, first_throw: bool) -> Choice:
    worth = _worth_by_box(habits, position, faces, first_throw=first_throw)
    box = max(worth, key=worth.__getitem__)
    if not rolls_left:
        return box
    lattice, by_throws = lattice_of(position.rules.dice), _keep_values(habits, position)
    values = by_throws[min(rolls_left, len(by_throws)) - 1]
    keep = max(lattice.keeps_of(faces), key=lambda keep: values[lattice.number[keep]])
    return (
        keep
        if values[lattice.number[keep]] > worth[box] + habits.haste * position.rules.box(box).multiplier + TIE
        else box
    )


def _worth_by_box(habits: Habits, position: Position, faces: Faces, *, first_throw: bool) -> dict[str, float]:
    worth = {}
    for box_id, points in position.pays(faces, first_throw=first_throw).items():
        box, (a_point, spent) = position.rules.box(box_id), _prices(habits, position)[box_id]
        worth[box_id] = a_point * points - spent + position.extra_bonus(faces, points) * box.multiplier
    return worth


@lru_cache(maxsize=16)
def _keep_values(habits: Habits, position: Position) -> list[Floats]:
    """By the throws left after the next one, and by keep."""
    rules, lattice = position.rules, lattice_of(position.rules.dice)
    prices = _prices(habits, position).items()
    worth = np.max([a_point * _points(rules.box(box), rules.dice) - spent for box, (a_point, spent) in prices], axis=0)
    for alike in filter(position.is_joker, ((face,) * rules.dice for face in FACES)):
        worth[lattice.roll_number(alike)] = max(_worth_by_box(habits, position, alike, first_throw=False).values())
    return lattice.turn_values(worth, habits.throws_ahead)


@lru_cache(maxsize=16)
def _prices(habits: Habits, position: Position) -> dict[str, tuple[float, float]]:
    """For each box that may be filled: what a point there is worth, and what filling it costs."""
    rules, needs, prices = position.rules, position.merged().needs, {}
    for box in position.next_boxes:
        a_point, spent = 1.0, habits.thrift * _usual_points(box, rules.dice, rules.throws)
        if box.face and rules.bonus and rules.bonus.at and needs[box.column - 1]:
            share_of_bonus = rules.bonus.at * box.face / sum(line.face or 0 for line in rules.lines)
            a_point, spent = a_point + habits.bonus_sense, spent + habits.bonus_sense * share_of_bonus
        prices[box.id] = a_point * box.multiplier, spent * box.multiplier
    return prices


@lru_cache(maxsize=256)
def _usual_points(box: Box, dice: int, throws: int) -> float:
    """Of a whole turn that aims at nothing else."""
    return float(lattice_of(dice).turn_values(_points(box, dice), throws)[-1][0])


@lru_cache(maxsize=256)
def _points(box: Box, dice: int) -> Floats:
    by_roll = points_by_roll(box, dice)
    return np.array([by_roll[roll] for roll in lattice_of(dice).rolls], float)
