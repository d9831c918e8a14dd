"""Which dice in view make up a roll, and what they show. A die that cannot be read gets a guess that says so."""

from dataclasses import replace
from itertools import combinations

from pipsight.referee.state import RefereeState
from pipsight.referee.tracked_roll import CROWDED, GHOST, MISSING, STRANGER, Ids, TrackedDie, TrackedRoll, faces_of
from pipsight_scoring.faces import Faces, contains, without


def roll_in_view(state: RefereeState, thrown: Ids, kept_from: TrackedRoll) -> TrackedRoll:
    """The roll that the `thrown` dice make with those that still lie from `kept_from`."""
    count = state.game.rules.dice
    likeliest = sorted(state.in_view, key=lambda die: -die.evidence.presence)
    kept = [replace(die, thrown=False) for die in kept_from.dice if die.id in state.ids - thrown]
    new = [state.read(die, thrown=True) for die in likeliest if die.id in thrown]
    if len(kept + new) > count:
        new = [replace(die, problem=CROWDED) for die in new]
        kept = kept[: count - 1]
    strangers = [TrackedDie(die.value, die.id, STRANGER) for die in likeliest if die.id not in thrown | kept_from.ids]
    dice = (kept + new + strangers)[:count]
    dice += _unseen(state, kept_from, faces_of(kept), count - len(dice))
    return TrackedRoll(tuple(sorted(dice, key=lambda die: die.face)), state.time)


def _unseen(state: RefereeState, before: TrackedRoll, kept: Faces, count: int) -> list[TrackedDie]:
    """Players keep their dice either in view or out of it. If in view, the dice that lack were thrown."""
    if not (count and before.dice):
        return [TrackedDie(1, problem=MISSING)] * count
    ghosts = faces_of(die for die in before.dice if die.problem == GHOST)
    advice = () if state.game.state.pending else state.rank(state.game)
    ranks = {option.keep: rank for rank, option in enumerate(advice)}

    def likelihood(guess: Faces) -> tuple[float, ...]:
        keep = tuple(sorted(guess + kept))
        return ranks.get(keep) == 0, contains(guess, ghosts), -ranks.get(keep, len(ranks)), -len(set(keep)), sum(keep)

    guess = max(combinations(without(before.faces, kept), count), key=likelihood)
    if kept and not ghosts:
        return [TrackedDie(face, problem=MISSING) for face in guess]
    return [TrackedDie(face, problem=GHOST, thrown=False) for face in guess]


def read_again(state: RefereeState, arrived: Ids) -> TrackedRoll:
    """The newest roll with its guesses bettered. `arrived` dice have come into view without being thrown."""
    roll = state.roll
    loose = [die for die in state.in_view if die.id in arrived - roll.ids]
    for die in list(loose):
        if (index := _gap(state, roll, face=die.value)) is not None:
            roll = roll.with_die(index, replace(roll.dice[index], id=die.id))
            loose.remove(die)
    # To a camera that has only just begun to look, a die that was read and is gone may have been thrown.
    if state.roll.ids & state.ids or all(
        die.id in state.ids or die.problem in (MISSING, GHOST, CROWDED) for die in roll.dice
    ):
        uncrowded = len(state.in_view) == len(roll.dice) and any(die.problem == CROWDED for die in roll.dice)
        for die in [die for die in state.in_view if die.id not in roll.ids] if uncrowded else loose:
            if (index := _gap(state, roll, face=None)) is not None:
                roll = roll.with_die(
                    index, replace(state.read(die, thrown=roll.dice[index].thrown), problem="doubtful")
                )
    return replace(roll, dice=tuple(_bettered(state, die) for die in roll.dice))


def _gap(state: RefereeState, roll: TrackedRoll, face: int | None) -> int | None:
    """Where the roll lacks a die with that face or, with None, any whose face is a guess."""
    gaps = (
        index
        for index, die in enumerate(roll.dice)
        if (die.id not in state.ids or (face is None and die.problem == STRANGER))
        and (die.problem if face is None else die.face == face)
    )
    return min(gaps, key=lambda index: roll.dice[index].id is not None, default=None)


def _bettered(state: RefereeState, die: TrackedDie) -> TrackedDie:
    """A face that is sure, or that a player gave, is not read again."""
    seen = next((each for each in state.in_view if each.id == die.id), None)
    crowded = die.problem == CROWDED and len(state.in_view) != len(state.roll.dice)
    if seen is None or die.problem in (None, STRANGER) or crowded:
        return die
    return state.read(seen, thrown=die.thrown)
