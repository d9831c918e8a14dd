"""Triple Yahtzee on its advice, against filling its columns one after another: `python -m benchmarks.columns`."""

import statistics
import sys
import time
from random import Random

import numpy as np

from pipsight_scoring.advice import game_options
from pipsight_scoring.coach.simulation import play_out
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Indices
from pipsight_scoring.solver.tables import table_for
from tests.playing import play_game

GAMES = 2000
LONGEST_ADVICE = 0.05
TRIPLE = load_rules("triple")


def on_advice(start: Position, random: np.random.Generator) -> Indices:
    table = table_for(start)
    return play_out(table, table.locate(start)[np.zeros(GAMES, np.intp)], random).points


def advice_seconds() -> list[float]:
    """For every throw of one game."""
    seconds = []

    def timed(game: Game) -> Option:
        began = time.process_time()
        best = game_options(game)[0]
        seconds.append(time.process_time() - began)
        return best

    play_game(Game.new(["A"], game=TRIPLE), Random(1), timed)
    return seconds


def main() -> int:
    random = np.random.default_rng(1)
    together = on_advice(Position.of(TRIPLE), random)
    # Each column is played as a whole Yahtzee with its own jokers, which Triple Yahtzee would not even pay.
    in_turn = sum(multiplier * on_advice(Position.of(TRIPLE.one_column), random) for multiplier in TRIPLE.columns)
    errors = [float(np.std(points)) / GAMES**0.5 for points in (together, in_turn)]
    seconds = advice_seconds()
    print(f"on the advice      {np.mean(together):6.1f} ± {errors[0]:.1f}")
    print(f"column by column   {np.mean(in_turn):6.1f} ± {errors[1]:.1f}")
    print(f"advice             median {1000 * statistics.median(seconds):.0f} ms, longest {1000 * max(seconds):.0f} ms")
    return int(np.mean(together) - np.mean(in_turn) < 3 * np.hypot(*errors) or max(seconds) > LONGEST_ADVICE)


if __name__ == "__main__":
    sys.exit(main())
