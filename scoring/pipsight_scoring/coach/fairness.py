"""Whether a set of dice shows its faces evenly. Single dice cannot be told apart."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from statistics import NormalDist
from typing import Literal

from pipsight_scoring.coach.seen import begins_at_first_throw, every_throw_seen
from pipsight_scoring.faces import FACES, SIDES
from pipsight_scoring.game.game import Game, checked_games
from pipsight_scoring.game.hands import counted
from pipsight_scoring.game.moves import Roll

FALSE_ALARMS = 0.01  # how often fair dice are called unfair
FEWEST_TO_TEST = 60  # below this the chi-squared curve does not hold
ENOUGH_TO_CLEAR = 600  # catches, 19 times in 20, a set that shows one face a quarter of the time


@dataclass(frozen=True, slots=True)
class Fairness:
    counts: tuple[int, ...]  # of ones to sixes

    @property
    def faces(self) -> int:
        return sum(self.counts)

    @property
    def p_value(self) -> float | None:
        """How often fair dice come out at least this uneven, by Pearson's chi-squared test."""
        if self.faces < FEWEST_TO_TEST:
            return None
        even = self.faces / SIDES
        spread = sum((count - even) ** 2 for count in self.counts) / even
        # The curve's tail has this closed form for five degrees of freedom.
        density = math.sqrt(2 * spread / math.pi) * math.exp(-spread / 2)
        return min(1.0, math.erfc(math.sqrt(spread / 2)) + density * (1 + spread / 3))

    @property
    def verdict(self) -> Literal["too_few", "no_sign", "unfair"]:
        """No count can prove dice fair: `no_sign` says that a clear bias would have shown by now."""
        if self.p_value is not None and self.p_value < FALSE_ALARMS:
            return "unfair"
        return "no_sign" if self.faces >= ENOUGH_TO_CLEAR else "too_few"

    @property
    def usual_range(self) -> tuple[float, float]:
        """Where one face's count falls, 99 times in 100, with fair dice. For drawing beside the counts."""
        reach = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2) * math.sqrt(self.faces * (SIDES - 1)) / SIDES
        return max(0.0, self.faces / SIDES - reach), self.faces / SIDES + reach


def fairness(games: Iterable[Game]) -> Fairness:
    """Counts only dice that are known to have been thrown at the table, and whose faces were read surely."""
    thrown: Counter[int] = Counter()
    for game in checked_games(games):
        for roll in _seen_throws(game):
            if roll.kept is not None and roll.source not in ("computer", "screen"):
                thrown += Counter(roll.faces) - Counter(roll.kept) - Counter(roll.guessed)
    return Fairness(tuple(thrown[face] for face in FACES))


def _seen_throws(game: Game) -> Iterator[Roll]:
    """Dice that were entered only at the end of a turn were chosen, and so lean to high faces."""
    for turn in compress(game.turns, every_throw_seen(game)):
        yield from turn.rolls
    for rolls in filter(begins_at_first_throw, map(counted, game.state.hands)):
        yield from rolls
