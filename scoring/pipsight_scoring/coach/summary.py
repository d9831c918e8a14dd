"""All that the statistics need to know of one game."""

from dataclasses import dataclass
from typing import NamedTuple

from pipsight_scoring.coach.fairness import fairness
from pipsight_scoring.coach.kinds import Kind, kind_of
from pipsight_scoring.coach.ledger import Ledger, ledgers
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import Player
from pipsight_scoring.progress import Progress
from pipsight_scoring.text import Text

FEWEST_JUDGED = 1 / 3  # of a game's turns. With fewer, one slip would pass for a player's form


class Slip(NamedTuple):
    """A mistake that cost points, and where in its game to find it."""

    kind: Kind
    cost: float
    seat: int
    turn: int
    throw: int


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    total: int
    won: bool
    judged_turns: int = 0
    lost: float | None = None  # in those turns, if there are enough
    slips: tuple[Slip, ...] = ()  # in any turn


@dataclass(frozen=True, slots=True)
class Summary:
    started: float
    game: str
    game_name: Text
    house_rules: tuple[str, ...]
    kind: str  # the same for games whose totals compare
    turns: int  # of each player
    counts: tuple[int, ...]  # of the faces that were seen thrown
    outcomes: tuple[Outcome, ...]  # none until the game is finished
    unsolved: bool  # a table, once it is solved, would tell what the choices cost


def summary_of(game: Game, progress: Progress | None = None) -> Summary:
    rules, accounts, unsolved = game.rules, [], False
    if game.finished and not all(turn.written for turn in game.turns):
        try:
            accounts = ledgers(game, progress=progress)
        except NotSolved:
            unsolved = True
    outcomes = tuple(
        _outcome(game, player, accounts[player.seat] if accounts else None)
        for player in game.players
        if game.finished and not player.left
    )
    # A rule file may have been edited between two games, and kept its name.
    kind = " ".join(map(str, (rules.id, *sorted(rules.house_rules), rules.forced, rules.throws, rules.maximum)))
    about = game.started, rules.id, rules.name, rules.house_rules, kind, len(rules.boxes)
    return Summary(*about, fairness([game]).counts, outcomes, unsolved)


def _outcome(game: Game, player: Player, account: Ledger | None) -> Outcome:
    result = player.name, player.total, len(game.players) > 1 and player in game.winners
    if account is None:
        return Outcome(*result)
    slips = tuple(
        Slip(
            kind_of(choice.player.position, choice.roll.faces, choice.plays[0], account.best_play(choice)),
            choice.cost,
            player.seat,
            choice.turn,
            choice.roll.number,
        )
        for choice in account.choices
        if choice.cost and choice.is_mistake
    )
    judged = account.judged_turns
    lost = sum((slip.cost for slip in slips if slip.turn in judged), 0.0)
    return Outcome(*result, len(judged), lost if len(judged) >= FEWEST_JUDGED * len(game.rules.boxes) else None, slips)
