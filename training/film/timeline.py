"""A film's poses, one after another, and the hand's simple moves that add to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from training.film.dice import Floats, Rng, face_of, put_away
from training.film.world import RATE, Pose, World

UP = np.array([0.0, 0, 1])


@dataclass(slots=True)
class Timeline:
    rng: Rng
    world: World
    now: Pose
    poses: list[Pose] = field(default_factory=list)
    bumps: list[float] = field(default_factory=list)  # seconds at which the camera is knocked

    @classmethod
    def empty(cls, rng: Rng, world: World, bearing: float) -> "Timeline":
        timeline = cls(rng, world, Pose(put_away(world.scenario.dice), UP, bearing))
        timeline.sit(bearing)
        return timeline

    def copy(self) -> "Timeline":
        return replace(self, poses=list(self.poses), bumps=list(self.bumps))

    @property
    def time(self) -> float:
        return len(self.poses) / RATE

    @property
    def faces(self) -> list[int]:
        return [face_of(die) for die in self.now.dice]

    @property
    def outward(self) -> Floats:
        """From the middle of the table towards the player."""
        return np.array([-np.sin(self.now.bearing), np.cos(self.now.bearing), 0])

    @property
    def home(self) -> Floats:
        """Where the hand rests, out of view."""
        return np.asarray(5.5 * self.outward + 0.8 * UP)

    def under(self, die: int) -> Floats:
        """The point of the table under a die."""
        return np.array([*self.now.dice[die, :2], 0])

    def sit(self, bearing: float) -> None:
        """Let the hand be that of a player in another seat."""
        self.now = replace(self.now, bearing=bearing)
        self.now = replace(self.now, hand=self.home)

    def place(self, die: int, where: Floats) -> None:
        dice = self.now.dice.copy()
        dice[die] = where
        self.now = replace(self.now, dice=dice)

    def hide(self, die: int) -> None:
        """Close the hand on a die. It keeps its face."""
        self.place(die, np.array([*put_away(die + 1)[die, :3], *self.now.dice[die, 3:]]))

    def move(
        self, to: ArrayLike, seconds: float, carrying: Sequence[int] = (), arc: float = 0.0, *, mug: bool = False
    ) -> None:
        """Glide the hand, and the cup if it holds one, rising by `arc` on the way."""
        start, way = self.now, np.asarray(to) - self.now.hand
        for share in np.linspace(0, 1, max(2, int(seconds * RATE / self.world.scenario.pace))):
            shift = way * share * share * (3 - 2 * share) + arc * np.sin(np.pi * share) * UP
            dice = start.dice
            if carrying:
                dice = dice.copy()
                dice[list(carrying), :3] += shift
            cup = None if start.cup is None else start.cup + shift
            held = start.mug + shift if mug and start.mug is not None else start.mug
            self.poses.append(replace(start, dice=dice, hand=start.hand + shift, cup=cup, mug=held))
        self.now = self.poses[-1]

    def wait(self, seconds: float) -> None:
        self.poses += [self.now] * max(2, int(seconds * RATE))

    def roll_along(self, path: Floats, first: int) -> None:
        """Let the dice follow a path from an earlier pose on, whatever the hand did meanwhile, and wait for its end."""
        self.wait(max(0, first + len(path) - len(self.poses)) / RATE)
        for step, pose in enumerate(self.poses[first:]):
            self.poses[first + step] = replace(pose, dice=path[min(step, len(path) - 1)])
        self.now = self.poses[-1]
