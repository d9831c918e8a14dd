"""Each player's record over many games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean

from pipsight_scoring.coach.kinds import Kind
from pipsight_scoring.coach.summary import Slip, Summary, summary_of
from pipsight_scoring.game.game import Game, checked_games
from pipsight_scoring.game.players import name_key
from pipsight_scoring.progress import Progress
from pipsight_scoring.text import Text


@dataclass(frozen=True, slots=True)
class Result:
    """One player's finished game."""

    game_id: int | None
    started: float  # seconds since 1970
    total: int
    won: bool  # alone or shared, against at least one other player
    lost: float | None  # what mistakes cost in the judged turns; None if those are few, or without a solved table
    judged_turns: int = 0

    @property
    def lost_per_turn(self) -> float | None:
        return None if self.lost is None else self.lost / self.judged_turns


@dataclass(frozen=True, slots=True)
class Habit:
    """A player's mistakes of one kind."""

    kind: Kind
    slips: tuple[tuple[int | None, Slip], ...]  # with their games' ids, the costliest first

    @property
    def count(self) -> int:
        return len(self.slips)

    @property
    def cost(self) -> float:
        return sum(slip.cost for _, slip in self.slips)


@dataclass(frozen=True, slots=True)
class PlayerStats:
    """A player's record in one kind of game, since totals under different rules do not compare."""

    name: str
    game: str
    game_name: Text
    results: tuple[Result, ...]  # oldest first
    rules: tuple[str, ...] = ()  # the house rules
    turns: int = 0  # in a whole game
    habits: tuple[Habit, ...] = ()  # the costliest first

    @property
    def games(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> int:
        return sum(result.won for result in self.results)

    @property
    def mean(self) -> float:
        return fmean(result.total for result in self.results)

    @property
    def best(self) -> int:
        return max(result.total for result in self.results)

    @property
    def lost_per_turn(self) -> float | None:
        """What mistakes cost in a judged turn."""
        known = [(result.lost, result.judged_turns) for result in self.results if result.lost is not None]
        return sum(lost for lost, _ in known) / sum(turns for _, turns in known) if known else None

    @property
    def mean_lost(self) -> float | None:
        """The same for a whole game."""
        return self.lost_per_turn and self.lost_per_turn * self.turns


def player_stats(games: Iterable[Game], *, progress: Progress | None = None) -> list[PlayerStats]:
    """From the finished games, by name and then by game. A game that a player left is not on their record."""
    return records_of((game.id, summary_of(game, progress)) for game in checked_games(games) if game.finished)


def records_of(summaries: Iterable[tuple[int | None, Summary]]) -> list[PlayerStats]:
    """From games' ids and summaries."""
    results: dict[tuple[str, str, int, str], list[Result]] = defaultdict(list)
    slips: dict[tuple[str, str, int, str], list[tuple[int | None, Slip]]] = defaultdict(list)
    titled: dict[tuple[str, str, int, str], PlayerStats] = {}
    for game_id, game in sorted(summaries, key=lambda pair: pair[1].started):
        for outcome in game.outcomes:
            key = name_key(outcome.name), game.game, len(game.house_rules), game.kind
            results[key].append(
                Result(game_id, game.started, outcome.total, outcome.won, outcome.lost, outcome.judged_turns)
            )
            slips[key] += [(game_id, slip) for slip in outcome.slips]
            titled[key] = PlayerStats(outcome.name, game.game, game.game_name, (), game.house_rules, game.turns)
    return [replace(titled[key], results=tuple(results[key]), habits=_habits(slips[key])) for key in sorted(results)]


def _habits(slips: Iterable[tuple[int | None, Slip]]) -> tuple[Habit, ...]:
    by_kind = defaultdict(list)
    for game_id, slip in sorted(slips, key=lambda pair: -pair[1].cost):
        by_kind[slip.kind].append((game_id, slip))
    return tuple(sorted((Habit(kind, tuple(each)) for kind, each in by_kind.items()), key=lambda habit: -habit.cost))
