"""Which dice a player keeps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pipsight.table.advice import best_moves
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from training.film.dice import Rng
from training.film.scenarios import Scenario


@dataclass(frozen=True, slots=True)
class TurnSoFar:
    rolls: Sequence[Sequence[int]]  # each die's face, after each throw
    kept: Sequence[int]  # the dice that were kept before the last throw

    @property
    def faces(self) -> Sequence[int]:
        return self.rolls[-1]

    @property
    def thrown(self) -> list[int]:
        return [die for die in range(len(self.faces)) if die not in self.kept]


Chooser = Callable[[TurnSoFar], list[int] | None]
"""Gives the dice to keep, or None to end the turn."""


def chooser(rng: Rng, scenario: Scenario) -> Chooser:
    def choose(turn: TurnSoFar) -> list[int] | None:
        if len(turn.rolls) >= scenario.throws:
            return None
        match scenario.strategy:
            case "commonest":
                return _commonest(rng, turn)
            case "advised":
                return advised(Game.new(["Player"]), turn)
            case "farkle":
                return _farkle(turn)
            case "nothing":
                return []

    return choose


def best_move(game: Game) -> Option:
    """The one that the table shows, and writes with no touch."""
    return next(iter(best_moves(game).moves or ()))


def advised(game: Game, turn: TurnSoFar) -> list[int] | None:
    """The best keep, where `game` stands at the start of the turn."""
    for faces in turn.rolls:
        game = game.roll(faces)
    keep = best_move(game).keep
    if keep is None:
        return None
    wanted, kept = list(keep), []
    for die in (*turn.kept, *turn.thrown):
        if turn.faces[die] in wanted:
            wanted.remove(turn.faces[die])
            kept.append(die)
    return kept


def _commonest(rng: Rng, turn: TurnSoFar) -> list[int]:
    """One to three more dice, but never the last, so that the turn goes on."""
    ranked = sorted(turn.thrown, key=lambda die: (-turn.faces.count(turn.faces[die]), -turn.faces[die]))
    count = int(rng.integers(1, 3)) + (len(turn.rolls) == 1 and rng.random() < 0.4)
    return [*turn.kept, *ranked[: min(count, len(ranked) - 1)]]


def _farkle(turn: TurnSoFar) -> list[int] | None:
    """Ones, fives, and three or more alike. The turn ends when none of the thrown dice scores, or all do."""
    new = [turn.faces[die] for die in turn.thrown]
    scoring = [die for die in turn.thrown if turn.faces[die] in (1, 5) or new.count(turn.faces[die]) >= 3]
    return [*turn.kept, *scoring] if 0 < len(scoring) < len(new) else None
