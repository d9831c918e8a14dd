"""Each player's chance of winning through a game, and the turns that changed it most."""

from collections import Counter
from dataclasses import dataclass

from pipsight_scoring.coach.choices import sheets_by_turn
from pipsight_scoring.coach.winning import likely_totals, win_shares
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.state import Turn

TURNING_POINTS = 3
SWING = 0.15  # the least that a turning point moves its player's chance


@dataclass(frozen=True, slots=True)
class Swing:
    turn: Turn
    place: int  # among all the game's turns, from 1
    number: int  # among its player's own
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Race:
    chances: list[list[float]]  # by seat, and by the turns that the table has played
    turning_points: list[Swing]  # in order


def race_of(game: Game) -> Race:
    """Everyone is taken to play for points. Early chances are rough, to within a few in a hundred."""
    chances = [list(line) for line in zip(*map(_chances, sheets_by_turn(game)), strict=True)]
    played, swings = Counter[int](), []
    for place, turn in enumerate(game.turns, 1):
        played[turn.seat] += 1
        swings.append(Swing(turn, place, played[turn.seat], *chances[turn.seat][place - 1 : place + 1]))
    widest = sorted(swings, key=lambda swing: -abs(swing.after - swing.before))[:TURNING_POINTS]
    return Race(chances, [each for each in swings if each in widest and abs(each.after - each.before) >= SWING])


def _chances(sheets: list[Player]) -> list[float]:
    shares = iter(win_shares([likely_totals(sheet) for sheet in sheets if not sheet.left]))
    return [0.0 if sheet.left else min(1.0, max(0.0, next(shares))) for sheet in sheets]
