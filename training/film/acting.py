"""Acts out a turn or a whole game, and says what was thrown. Nothing is drawn, so it is quick."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from pipsight_scoring.game.game import Game
from training.film import keeping, strategies, throwing
from training.film.dice import Rng
from training.film.physics import NoRoomError
from training.film.scenarios import KEEPS, THROWS, Keep, Mishap, Scenario, Throw, pick, possible_mishaps
from training.film.strategies import Chooser, TurnSoFar
from training.film.timeline import Timeline
from training.film.world import RATE, World

ATTEMPTS = 21
OPENING = 1.5  # seconds before anybody moves
MISHAP_CHANCE = 0.15  # of each of a game's mishaps, in each turn

Label = dict[str, Any]
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Take:
    """A film that is acted but not yet shot."""

    seed: int
    timeline: Timeline
    label: Label


def act_turn(scenario: Scenario, seed: int) -> Take:
    """One turn, in which each of the scenario's mishaps happens once."""

    def attempt(number: int) -> Take:
        timeline = _opening(np.random.default_rng([seed, number]), scenario)
        choose = strategies.chooser(timeline.rng, scenario)
        rolls = _turn(timeline, scenario.keep, scenario.throw, scenario.mishaps, choose)
        timeline.wait(1.0)
        _seat_neighbour(timeline)
        if scenario.starts_late:
            rolls = _cut(timeline, rolls, rolls[0]["rest"] - timeline.rng.uniform(0.3, 1.2))
        habits = {"keep": scenario.keep, "throw": scenario.throw}
        return Take(seed, timeline, {**_setting(scenario), **habits, "rolls": rolls})

    return _first_that_works(attempt)


def act_game(
    scenario: Scenario,
    seed: int,
    game: Game,
    *,
    own_habits: bool = False,
    most_turns: float = math.inf,
    ending: float = 1.0,
) -> Take:
    """The rest of a game, played as advised, and then `ending` seconds of the last hand lying there.

    With `own_habits`, each player has a way of keeping and of throwing in place of the scenario's.
    """
    scenario = replace(scenario, dice=game.rules.dice)
    rng = np.random.default_rng(seed)
    timeline = _first_that_works(lambda _: _opening(rng, scenario))
    seats = {player.name: _Seat.of(rng, scenario, n, own_habits=own_habits) for n, player in enumerate(game.players)}
    turns: list[Label] = []
    while (player := game.current) and len(turns) < most_turns:
        seat = seats[player.name]
        timeline, rolls = _first_that_works(partial(seat.play, timeline, game))
        for roll in rolls:
            game = game.roll(roll["faces"])
        best = strategies.best_move(game)
        assert best.box is not None
        mark = {"box": best.box, "points": best.points, "marked": round(timeline.time, 2)}
        turns.append({"player": player.name, "keep": seat.keep, "throw": seat.throw, "rolls": rolls, **mark})
        game = game.mark(best.box)
    timeline.wait(ending)
    _seat_neighbour(timeline)
    totals = {player.name: player.total for player in game.players}
    return Take(seed, timeline, {**_setting(scenario), "game": game.rules.id, "turns": turns, "totals": totals})


@dataclass(frozen=True, slots=True)
class _Seat:
    bearing: float
    keep: Keep
    throw: Throw

    @classmethod
    def of(cls, rng: Rng, scenario: Scenario, number: int, *, own_habits: bool) -> "_Seat":
        habits = (pick(rng, KEEPS), pick(rng, THROWS)) if own_habits else (scenario.keep, scenario.throw)
        return cls((-1) ** number * rng.uniform(0.5, 1.5), *habits)

    def play(self, before: Timeline, game: Game, _attempt: int) -> tuple[Timeline, list[Label]]:
        timeline, scenario = before.copy(), before.world.scenario
        timeline.sit(self.bearing)
        possible = [mishap for mishap in scenario.mishaps if mishap in possible_mishaps(self.throw, tray=scenario.tray)]
        mishaps = [mishap for mishap in possible if timeline.rng.random() < MISHAP_CHANCE]
        return timeline, _turn(timeline, self.keep, self.throw, mishaps, partial(strategies.advised, game))


def _first_that_works(attempt: Callable[[int], _T]) -> _T:
    for number in range(ATTEMPTS - 1):
        try:
            return attempt(number)
        except NoRoomError:
            continue
    return attempt(ATTEMPTS - 1)


def _setting(scenario: Scenario) -> Label:
    return {"camera": scenario.view.name, "fps": scenario.view.fps, "dice": scenario.dice, "light": scenario.light}


def _opening(rng: Rng, scenario: Scenario) -> Timeline:
    world = World(rng, scenario)
    timeline = Timeline.empty(rng, world, pick(rng, (-1, 1)) * rng.uniform(0.5, 1.5))
    if not scenario.starts_empty:
        throwing.scatter(timeline)
    timeline.wait(OPENING)
    return timeline


def _seat_neighbour(timeline: Timeline) -> None:
    """Lay another player's hand across from the first, and let it shift every few seconds."""
    if not timeline.world.scenario.neighbour:
        return
    rng, poses, first = timeline.rng, timeline.poses, 0
    at = spot = np.array([np.sign(poses[0].bearing) * 1.8, 0.8, 0])
    while first < len(poses):
        to, steps = spot + np.array([*rng.uniform(-0.12, 0.12, 2), 0]), int(rng.uniform(1, 4) * RATE)
        for step, pose in enumerate(poses[first : first + steps]):
            poses[first + step] = replace(pose, neighbour=at + (to - at) * min(1, 2 * step / RATE))
        at, first = to, first + steps


def _cut(timeline: Timeline, rolls: Sequence[Label], seconds: float) -> list[Label]:
    """Drop the film's first seconds."""
    del timeline.poses[: round(seconds * RATE)]
    timeline.bumps[:] = [bump - seconds for bump in timeline.bumps]
    return [roll | {key: round(roll[key] - seconds, 2) for key in ("time", "start", "rest")} for roll in rolls]


def _turn(timeline: Timeline, keep: Keep, throw: Throw, mishaps: Sequence[Mishap], choose: Chooser) -> list[Label]:
    """The turn's rolls. Mishaps come at the first or second throw, since a turn may have no third."""
    due = {mishap: 1 if mishap == "same-faces" else timeline.rng.integers(2) for mishap in mishaps}
    rolls: list[Label] = []
    turn, kept = TurnSoFar([], []), list[int]()
    while True:
        start, now = timeline.time, [mishap for mishap in mishaps if due[mishap] == len(rolls)]
        thrown = [die for die in range(len(timeline.now.dice)) if die not in kept]
        keeping.set_aside(timeline, kept, turn.kept, keep)
        keeping.pick_up(timeline, thrown)
        rest = throwing.throw(timeline, thrown, throw, now)
        faces = timeline.faces
        rolls.append(
            {
                "time": round(timeline.time, 2),
                "faces": sorted(faces),
                "thrown": len(thrown),
                "new": sorted(faces[die] for die in thrown),
                "start": round(start, 2),
                "rest": round(rest, 2),
                **({"mishaps": now} if now else {}),
            }
        )
        _ponder(timeline, now)
        turn = TurnSoFar([*turn.rolls, faces], kept)
        if (chosen := choose(turn)) is None:
            return rolls
        kept = chosen


def _ponder(timeline: Timeline, mishaps: Sequence[Mishap]) -> None:
    timeline.wait(timeline.rng.uniform(*timeline.world.scenario.pause))
    if "bump" in mishaps:
        timeline.bumps.append(timeline.time)
        timeline.wait(1.2)
    if "lamp" in mishaps:
        timeline.now = replace(timeline.now, other_lamp=not timeline.now.other_lamp)
        timeline.wait(1.2)
    if "mug" in mishaps:
        keeping.put_mug_down(timeline)
    if timeline.rng.random() < 0.4:
        keeping.point(timeline)
