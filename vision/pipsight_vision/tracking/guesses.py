"""Fills in the dice that a throw lacks: those that were kept out of view, and those that were not found."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, islice

from pipsight_vision.tracking.throws import GHOST, MISSING, Faces, Things, Throw, TrackedDie

Prior = Callable[[Faces, Faces], float]
"""Given a hand and some of its dice, the weight of keeping just those: 0 for the usual thing, and else less."""

CLOSE = 2.0  # what loses by less is a doubt; higher asks more often
LOST = -4.0  # for a thrown die that is not found, against one that was kept out of view
OUT_OF_ORDER = -0.75  # for a kept die that was still seen when a thrown one no longer was


def filled_in(throw: Throw, before: Throw | None, things: Things, prior: Prior | None) -> Throw:
    """Players keep their dice either in view or out of it. If in view, the dice that lack were thrown.

    With no `prior` there is no count of dice either, and those that lack are left out.
    """
    lacking = [n for n, die in enumerate(throw.dice) if throw.lacks(die, things)]
    if prior is None:
        return replace(throw, dice=tuple(die for n, die in enumerate(throw.dice) if n not in lacking))
    if before is None:
        lacking = [n for n in lacking if throw.dice[n].thrown]  # the others were filled in when it was new
    ghosts = _ghosts(throw, lacking, before, things, prior) if before and lacking else []
    for n, index in enumerate(lacking):
        throw = throw.with_die(index, ghosts[n] if ghosts else replace(throw.dice[index], problem=MISSING, thrown=True))
    return throw


def _ghosts(throw: Throw, lacking: list[int], before: Throw, things: Things, prior: Prior) -> list[TrackedDie]:
    """The dice of the throw before that were carried out of view, or none."""
    lying = [n for n, die in enumerate(throw.dice) if die.thrown is False and n not in lacking]
    away = [replace(die, face=die.shows or die.face) for n, die in enumerate(before.dice) if n not in lying]
    put_away = {n for n, die in enumerate(away) if before.lacks(die, things) and die.problem != MISSING}
    if lying and not put_away:
        return []
    weights: dict[Faces, tuple[float, tuple[int, ...]]] = {}
    for ghosts in islice(combinations(range(len(away)), len(lacking)), 100):
        kept = tuple(sorted([away[n].face for n in ghosts] + [throw.dice[n].face for n in lying]))
        pairs = [(away[one], away[other]) for one in ghosts for other in range(len(away)) if other not in ghosts]
        order = sum(_left_first(one, other, things) for one, other in pairs if not before.lacks(other, things))
        weights[kept] = max(weights.get(kept, (-math.inf, ())), (prior(before.faces, kept) + order, ghosts))
    (best, ghosts), (second, _), *_ = sorted([*weights.values(), (LOST, ()), (LOST, ())], reverse=True)
    sure = best - second >= CLOSE and put_away <= set(ghosts)  # few fetch a die back, whatever the advice
    return [
        TrackedDie(away[n].face, away[n].id, None if sure and not away[n].problem else GHOST, False) for n in ghosts
    ]


def _left_first(one: TrackedDie, other: TrackedDie, things: Things) -> float:
    """The weight for that order: dice that are kept out of view are put away before the others are picked up."""
    if one.id not in things or other.id not in things:
        return 0.0
    first, second = things[one.id], things[other.id]
    # An arm may hide a die long before it is taken, so only an empty place is proof.
    return OUT_OF_ORDER * ((second.seen < first.seen) + 3 * (second.gone <= first.seen))
