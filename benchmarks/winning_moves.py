"""What playing to win gains over playing for points, on the same dice: `python -m benchmarks.winning_moves`."""

import sys
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from pipsight_scoring.coach.endgame import LAST_TURNS, winning_move
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from pipsight_scoring.solver.tables import table_for
from tests.playing import for_points, play_game

SHEETS = 80
PAIRS = 2000
CLOSE = 20  # points between the expected totals; wider games are mostly decided, and would only add time


def endgame(solos: Sequence[Game]) -> Game:
    """Solo games at one table, with the last rounds still to play."""
    game = Game.new([f"Player {seat}" for seat in range(len(solos))])
    for round_played in zip(*(solo.turns[:-LAST_TURNS] for solo in solos), strict=True):
        for turn in round_played:
            game = game.mark(turn.box, points=turn.points)
    return game


def expected_total(solo: Game) -> float:
    sheet = solo.turns[-LAST_TURNS].before
    return sheet.total + table_for(sheet.position).value(sheet.position)


def gain(start: Game, seat: int, seed: int) -> float:
    """That player's share of the win when playing to win, less that when playing for points."""
    differed = False

    def to_win(game: Game) -> Option:
        nonlocal differed
        move = winning_move(game) if game.current is game.players[seat] else None
        differed |= bool(move and move.differs)
        return move.option if move else for_points(game)

    def share(game: Game) -> float:
        return (game.players[seat] in game.winners) / len(game.winners)

    played_to_win = play_game(start, Random(seed), to_win)
    return share(played_to_win) - share(play_game(start, Random(seed))) if differed else 0.0


def main(seats: Sequence[int]) -> int:
    dice, lowest = Random(1), []
    solos = [play_game(Game.new(["A"]), dice) for _ in range(SHEETS)]
    totals = [expected_total(solo) for solo in solos]
    print(f"{PAIRS} paired Yatzy endgames within {CLOSE} expected points. The others play for points.")
    for players in seats:
        gains: list[float] = []
        while len(gains) < PAIRS:
            table = dice.sample(range(SHEETS), players)
            if max(totals[each] for each in table) - min(totals[each] for each in table) <= CLOSE:
                gains.append(gain(endgame([solos[each] for each in table]), len(gains) % players, len(gains)))
        margin, reach = 100 * fmean(gains), 100 * 1.96 * stdev(gains) / len(gains) ** 0.5
        print(f"{players} players: {margin:.1f} percentage points more wins (95%: ±{reach:.1f})", flush=True)
        lowest.append(margin - reach)
    return int(min(lowest) <= 0)


if __name__ == "__main__":
    sys.exit(main([int(players) for players in sys.argv[1:]] or [2, 3]))
