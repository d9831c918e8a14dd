"""How long the coach takes through a game, against the advice: `python -m benchmarks.coach`."""

import time
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import median

from pipsight_scoring.advice import game_options
from pipsight_scoring.coach import endgame, odds, review, stats, winning
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.tables import bonus_table_for, solve
from tests.playing import for_points, play_game


def main() -> None:
    seconds: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        if work() is not None:
            seconds[name].append(time.process_time() - start)

    def coached(game: Game) -> Option:
        assert game.current
        assert game.faces
        turn, options = (game.current.position, game.faces, game.rolls_left), game_options(game)
        timed("advice", lambda: game_options(game))
        timed("chance of the bonus", lambda: odds.bonus_chances(*turn, options[:3]))
        timed("chance of each box", lambda: odds.box_odds(*turn))
        timed("chance of winning", lambda: winning.winning_chances(game))
        timed("play to win", lambda: endgame.winning_move(game))
        return for_points(game)

    start = Game.new(["A", "B"])
    solve(start.rules)
    bonus_table_for(Position.of(start.rules))
    finished = play_game(start, Random(1), coached)
    timed("review", lambda: review.review(finished))
    timed("stats of one game", lambda: stats.player_stats([finished]))
    print(f"{'CPU time':20} {'median':>9} {'longest':>9}  median / advice")
    for name, times in seconds.items():
        ratio = median(times) / median(seconds["advice"])
        print(f"{name:20} {1000 * median(times):6.0f} ms {1000 * max(times):6.0f} ms  {ratio:.1f}")


if __name__ == "__main__":
    main()
