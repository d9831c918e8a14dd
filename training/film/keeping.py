"""What a player does with the dice between two throws."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from training.film.dice import HALF, Floats, is_away, square_die, turned
from training.film.physics import NoRoomError
from training.film.scenarios import Keep
from training.film.timeline import UP, Timeline
from training.film.world import RATE

CLEAR = 0.22  # between the middles of two dice, so that they do not touch however they are turned


def set_aside(timeline: Timeline, kept: Sequence[int], already: Sequence[int], how: Keep) -> None:
    """Deal with the kept dice. Those in `already` were kept from the throw before, too."""
    new = [die for die in kept if die not in already]
    if how == "remove":
        pick_up(timeline, new)
    elif how == "fiddle" and kept:
        _fiddle(timeline, kept[int(timeline.rng.integers(len(kept)))])
    elif how in ("slide", "lift", "row"):
        for die in new:
            _carry(timeline, die, _free_place(timeline, die, kept, how), how)


def pick_up(timeline: Timeline, dice: Sequence[int]) -> None:
    for die in dice:
        if not is_away(timeline.now.dice[die]):
            timeline.move(timeline.under(die), timeline.rng.uniform(0.2, 0.4), arc=0.15)
            timeline.hide(die)


def point(timeline: Timeline) -> None:
    """Hold the hand over a die, and think again."""
    lying = [number for number, die in enumerate(timeline.now.dice) if not is_away(die)]
    timeline.move(timeline.under(lying[timeline.rng.integers(len(lying))]) + 0.2 * UP, 0.5)
    timeline.wait(0.5)
    timeline.move(timeline.home, 0.5)


def put_mug_down(timeline: Timeline) -> None:
    """At the edge of the view, where it stays."""
    place = np.array([-np.sign(timeline.now.bearing) * 1.95, timeline.rng.uniform(0.2, 0.9), 0])
    timeline.now = replace(timeline.now, mug=timeline.now.hand - 0.7 * UP)
    timeline.move(place + 0.7 * UP, 0.8, mug=True)
    timeline.wait(0.3)
    timeline.move(timeline.home, 0.6)


def _free_place(timeline: Timeline, die: int, kept: Sequence[int], how: Keep) -> Floats:
    others = [other for other in range(len(timeline.now.dice)) if other != die]
    if how == "row":
        places = [(2.1 * HALF * column, 0.82) for column in range(-3, 8)]
        gaps = [2 * HALF if other in kept else CLEAR for other in others]
    else:
        side = np.sign(timeline.now.bearing)
        places = [(side * x, 0.25 * row - 0.5) for x in (1.35, 1.1) for row in range(7 - timeline.world.scenario.tray)]
        gaps = [CLEAR] * len(others)
    for place in places:
        if (np.linalg.norm(timeline.now.dice[others, :3] - (*place, 0), axis=1) > gaps).all():
            return np.array([*place, 0])
    raise NoRoomError


def _carry(timeline: Timeline, die: int, place: Floats, how: Keep) -> None:
    rng, grip = timeline.rng, 0.14 * UP * (how == "slide")
    timeline.move(timeline.under(die) + grip, rng.uniform(0.3, 0.5), arc=0.2)
    timeline.wait(0.1)
    if how == "row":
        timeline.place(die, square_die(timeline.now.dice[die, :3], timeline.faces[die]))
    timeline.move(place + grip, rng.uniform(0.35, 0.6), [die], arc=0.35 * (how != "slide"))
    timeline.wait(0.1)


def _fiddle(timeline: Timeline, die: int) -> None:
    """Lift a die, turn it over and over in the fingertips, and put it back askew, with the same face up."""
    rng, place = timeline.rng, timeline.under(die)
    grip = 0.16 * timeline.outward
    timeline.move(place + grip, 0.4, arc=0.2)
    timeline.move(place + grip + 0.25 * UP, 0.25, [die])
    for _ in range(4):
        held = timeline.now.dice[die]
        for share in np.linspace(0, 1, RATE // 6):
            timeline.place(die, turned(held, timeline.outward, share * np.pi / 2))
            timeline.poses.append(timeline.now)
        timeline.wait(rng.uniform(0.1, 0.4))
    timeline.place(die, turned(timeline.now.dice[die], UP, rng.uniform(-0.4, 0.4)))
    timeline.move(place + grip, 0.25, [die])
    timeline.wait(0.1)
