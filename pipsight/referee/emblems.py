"""Dice with a picture in place of a number. The players are asked once which number, and the game keeps the answer."""

from dataclasses import dataclass, replace
from typing import TypeVar

from pipsight.referee.questions import Question
from pipsight.referee.state import RefereeState

State = TypeVar("State", bound=RefereeState)

_LIKELIEST_FIRST = (6, 1, 2, 3, 4, 5)
_PLAINLY = 0.9  # the reader's chance of a picture


@dataclass(frozen=True, slots=True)
class WhichEmblem(Question):
    kind = "emblem"
    earlier: int | None  # the answer in an earlier game, which may have had other dice

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(map(str, sorted(_LIKELIEST_FIRST, key=lambda face: face != self.earlier)))


def question(state: RefereeState) -> WhichEmblem | None:
    game = state.game
    if game.current and game.state.settings.emblem is None and any(die.problem == "emblem" for die in state.roll.dice):
        return WhichEmblem(game.current.name, state.earlier_emblem)
    return None


def answered(state: State, face: int) -> State:
    """The newest throw's pictures get that value too."""
    roll, pictured = state.roll, _pictured(state)
    dice = (
        replace(die, face=face, problem=None)
        if die.problem == "emblem" or (die.id in pictured and not die.problem)
        else die
        for die in roll.dice
    )
    return replace(state, game=state.game.with_settings(emblem=face)).amending(replace(roll, dice=tuple(dice)))


def taught(state: State, die_id: int | None, face: int) -> State:
    """Whoever corrects a die that shows the picture, corrects the answer."""
    return answered(state, face) if die_id in _pictured(state) else state


def _pictured(state: RefereeState) -> set[int]:
    return {die.id for die in state.in_view if die.evidence.emblem >= _PLAINLY}
