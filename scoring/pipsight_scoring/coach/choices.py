"""A keep or a box that a player chose, and whether it was a mistake."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pipsight_scoring.advice import options
from pipsight_scoring.coach.endgame import EQUAL, chances_by_move, most_winning
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option, Play

NOTICEABLE = 0.005  # of the chance of winning. Giving up less is no mistake, unless it was the last chance
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Decision:
    """A player before their dice."""

    turn: int  # the player's own, from 1
    player: Player  # as their sheet was then
    table: Sequence[Player]  # everyone's sheet
    roll: Roll
    rolls_left: int

    @property
    def place(self) -> tuple[int, int, int]:
        """The seat, the turn and the throw, which tell it from every other in its game."""
        return self.player.seat, self.turn, self.roll.number

    @property
    def first_throw(self) -> bool:
        return self.roll.number == 1

    @cached_property
    def ranked(self) -> list[Option]:
        """Every move that there was, the most points first."""
        return options(self.player.position, self.roll.faces, self.rolls_left, first_throw=self.first_throw)

    @cached_property
    def chances(self) -> dict[Play, float]:
        """Of winning, after each move. Empty before the last turns."""
        return chances_by_move(self.player, self.table, self.roll.faces, self.rolls_left, first_throw=self.first_throw)

    @property
    def decides(self) -> bool:
        """Whether the moves are known to differ in their chances of winning."""
        return bool(self.chances) and max(self.chances.values()) - min(self.chances.values()) > EQUAL

    @property
    def advised(self) -> Option:
        """The move that wins most often in the last turns, and before them the one with the most points."""
        return most_winning(self.ranked, self.chances) if self.chances else self.ranked[0]

    def choose(self, option: Option) -> "Choice":
        return Choice(self.turn, self.player, self.table, self.roll, self.rolls_left, [option.play], option.cost)


@dataclass(frozen=True)
class Choice(Decision):
    plays: Sequence[Play]  # what was played; of a keep that was not seen, all that fit, the best first
    cost: float  # in points
    inferred: bool = False

    @property
    def chosen(self) -> Option:
        play = self.plays[0]
        # A move of an imported game, or of older rules, need not be legal by today's reckoning.
        keep, box = (None, play) if isinstance(play, str) else (play, None)
        unlisted = Option(keep, box, None, self.ranked[0].expected_remaining - self.cost, self.cost)
        return next((option for option in self.ranked if option.play == play), unlisted)

    @property
    def chance_lost(self) -> float:
        """Against the move that wins most often. 0 unless that is enough for a mistake."""
        highest = max(self.chances.values(), default=0.0)
        lost = highest - self._chance
        return lost if lost >= NOTICEABLE or (lost > EQUAL and self._chance < _ROUNDING) else 0.0

    @property
    def is_mistake(self) -> bool:
        """It gave up a chance of winning, or points that bought none."""
        return bool(self.chance_lost or (self.cost and not self._bought_chance))

    @property
    def _chance(self) -> float:
        return max(self.chances.get(play, 0.0) for play in self.plays)

    @property
    def _bought_chance(self) -> bool:
        if not self.decides:
            return False
        for_points = self.chances[self.ranked[0].play]
        return self._chance > for_points + _ROUNDING and max(self.chances.values()) > for_points + EQUAL


def sheets_by_turn(game: Game) -> list[list[Player]]:
    """Everyone's sheet before each finished turn, and then as they are now."""
    found = [list(game.players)]
    for turn in reversed(game.turns):
        found.append([turn.before if sheet.seat == turn.seat else sheet for sheet in found[-1]])
    return found[::-1]
