"""What each thing that the tracker reports of a film really was."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pipsight_vision.tracking.events import RestingDie
from training.film.acting import Take
from training.film.dice import HALF, is_away
from training.film.footage import places_of_dice
from training.film.world import RATE

_NEAR = 0.7  # edges
_HIGHEST = 1.6 * HALF  # the middle of a cocked die
_STILL, _A_MOMENT = 0.02, RATE // 8  # decimetres in so many poses


class Fact(NamedTuple):
    """Two things with the same fact are one die, which was not thrown in between."""

    die: int
    throws: int  # how often it had been thrown


@dataclass(frozen=True, slots=True)
class Truth:
    """A row for each pose, and a column for each die."""

    places: np.ndarray
    lying: np.ndarray
    throws: np.ndarray

    @classmethod
    def of(cls, take: Take) -> "Truth":
        dice, place = np.array([pose.dice for pose in take.timeline.poses]), places_of_dice(take)
        away = np.apply_along_axis(is_away, 2, dice)
        later = dice[np.minimum(np.arange(len(dice)) + _A_MOMENT, len(dice) - 1)]
        lying = ~away & (dice[..., 2] < _HIGHEST) & (abs(later - dice)[..., :3].max(2) < _STILL)
        back = np.diff(away.astype(int), axis=0, prepend=0) < 0
        return cls(np.array([place(number / RATE) for number in range(len(dice))]), lying, back.cumsum(0))

    def facts(self, things: Sequence[RestingDie], time: float) -> dict[int, Fact]:
        """By id, for the things in sight that were dice on the table. A die's side may be found beside its top."""
        pose, facts = min(round(time * RATE), len(self.places) - 1), {}
        for die in np.flatnonzero(self.lying[max(0, pose - _A_MOMENT) : pose + 1].any(0)).tolist() if things else ():
            apart = [math.dist(self.places[pose, die], thing.evidence.center) / thing.evidence.size for thing in things]
            if min(apart) < _NEAR:
                facts[things[int(np.argmin(apart))].id] = Fact(die, int(self.throws[pose, die]))
        return facts
