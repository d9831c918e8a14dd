"""Dice as every screen shows them, from a photo's reading or from the referee."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pipsight.referee.referee import Referee
from pipsight.table.view import DieView
from pipsight_vision.tracking.throws import TrackedDie

if TYPE_CHECKING:
    from pipsight_vision.reading import Candidate, Die, Reading


def dice_of_reading(reading: "Reading", keep: Sequence[int] | None = None) -> tuple[DieView, ...]:
    """`keep` is the faces to keep, empty to throw all, or None for no advice."""
    problems = {problem.die: problem.code for problem in reading.problems}
    dice = (
        DieView(die.value, role="plain" if n < len(reading.faces) else "spare", problem=problems.get(n), index=n)
        for n, die in enumerate(reading.dice)
    )
    return advised(map(placed, dice, reading.dice), keep)


def dice_of_table(referee: Referee, keep: Sequence[int] | None) -> tuple[tuple[DieView, ...], tuple[DieView, ...]]:
    """The hand that a box would take, and the other dice."""
    seen = {die.id: die.evidence for die in referee.in_view}
    hand, others = referee.dice
    newest = referee.newest
    in_question = referee.roll.thrown_ids if newest and newest.possible else frozenset()
    out_of_view = {die.id for die in referee.report.others if die.seen < referee.roll.time}

    def shown(index: int, die: TrackedDie) -> DieView:
        is_spare = index >= len(hand) and die not in referee.roll.dice
        problem = die.problem or ("possible" if index >= len(hand) and die.id in in_question else None)
        ghost = die.thrown is False and die.id in out_of_view
        view = DieView(die.face, None, 0.0, "spare" if is_spare else "plain", problem, die.id, ghost, index)
        return placed(view, seen[die.id]) if die.id in seen else view

    views = [shown(index, die) for index, die in enumerate(hand + others)]
    return advised(views[: len(hand)], keep), tuple(views[len(hand) :])


def placed(die: DieView, seen: "Die | Candidate") -> DieView:
    (x, y), (middle_x, middle_y) = seen.center, seen.cube_center
    return replace(die, center=seen.center, size=seen.size, to_middle=(middle_x - x, middle_y - y))


def advised(dice: Iterable[DieView], keep: Sequence[int] | None) -> tuple[DieView, ...]:
    """Tell each die of the roll whether it is to be kept or thrown."""
    wanted = Counter(keep or ())

    def told(die: DieView) -> DieView:
        if keep is None or die.role == "spare":
            return die
        wanted[die.value] -= 1
        return replace(die, role="keep" if wanted[die.value] >= 0 else "throw")

    return tuple(told(die) for die in dice)
