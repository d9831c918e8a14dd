"""What each player owed to luck, and what their choices cost."""

from dataclasses import dataclass, fields
from typing import Any

from pipsight_scoring.coach.choices import Choice
from pipsight_scoring.coach.ledger import Ledger, cost_of, ledgers
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.game import Game, checked_game
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option
from pipsight_scoring.progress import Progress


@dataclass(frozen=True, slots=True)
class Mistake:
    turn: int  # the player's own, from 1
    throw: int  # within the turn, from 1
    roll: Faces
    chosen: Option
    best: Option  # for points
    cost: float
    inferred: bool  # the keep was not seen; it is the best one that fits the next roll
    best_to_win: Option | None = None  # in the last turns, if it is not `best`
    chance_lost: float = 0.0  # of winning, in the last turns
    best_chance: float | None = None  # the most that any move had


@dataclass(frozen=True, slots=True)
class PlayerReview:
    """dice_points + remaining = expected + luck - lost + edited + extra_throws, and talk comes on top."""

    name: str
    dice_points: int
    remaining: float  # what an unfinished sheet still expects
    expected: float  # the game's mean under best play
    luck: float
    lost: float  # by the mistakes, and `to_win`
    edited: float  # by written-in and corrected cells
    extra_throws: float  # by overruled and saved throws
    talk: int
    inferred_keeps: int
    mistakes: tuple[Mistake, ...]  # costliest first
    trend: tuple[float, ...]  # expected final dice points at the start, and after each of their turns
    to_win: float = 0.0  # the part of `lost` that bought a better chance of winning, which is no mistake
    unjudged_turns: int = 0  # whose throws were not all entered or read, so that their keeps count as luck
    estimate: bool = False  # the values are not exact, as on a sheet with columns
    left: bool = False  # so what is `remaining` will not come

    def to_data(self) -> dict[str, Any]:
        """Fit for JSON."""
        return _data(self) | {"mistakes": list(map(_data, self.mistakes))}


def review(game: Game, *, progress: Progress | None = None) -> list[PlayerReview]:
    """One for each player, in order."""
    players = checked_game(game).players
    return [_reviewed(*account) for account in zip(players, ledgers(game, progress=progress), strict=True)]


def _reviewed(player: Player, ledger: Ledger) -> PlayerReview:
    mistakes = [choice for choice in ledger.choices if choice.is_mistake]
    mistakes.sort(key=lambda choice: (-choice.cost, -choice.chance_lost))
    return PlayerReview(
        name=player.name,
        dice_points=player.dice_total,
        remaining=ledger.now - player.dice_total,
        expected=ledger.trend[0],
        luck=ledger.luck,
        lost=cost_of(ledger.choices),
        edited=ledger.edited,
        extra_throws=ledger.extra_throws,
        talk=player.talk_total,
        inferred_keeps=ledger.inferred_keeps,
        mistakes=tuple(map(mistake_of, mistakes)),
        trend=tuple(ledger.trend),
        to_win=cost_of(choice for choice in ledger.choices if not choice.is_mistake),
        unjudged_turns=ledger.unjudged_turns,
        estimate=player.rules.has_columns,
        left=player.left,
    )


def mistake_of(choice: Choice) -> Mistake:
    best, roll = choice.ranked[0], choice.roll
    return Mistake(
        turn=choice.turn,
        throw=roll.number,
        roll=roll.faces,
        chosen=choice.chosen,
        best=best,
        cost=choice.cost,
        inferred=choice.inferred,
        best_to_win=None if choice.advised == best else choice.advised,
        chance_lost=choice.chance_lost,
        best_chance=max(choice.chances.values(), default=None),
    )


def _data(record: Mistake | PlayerReview) -> dict[str, Any]:
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: value.to_data() if isinstance(value, Option) else value for name, value in values.items()}
