"""Commands with many saved games: `python -m benchmarks.store`.

`roll` and `sheet` with 10,000 against ten, and the first `stats` of 1,000 against summing them all up.
"""

import os
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median

import pipsight
from benchmarks.commands import PIPSIGHT, cost_of
from pipsight_scoring.advice import game_options
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.database import SUMMARIES_FILE
from pipsight_scoring.storage.rows import renamed
from pipsight_scoring.storage.store import Store
from tests.playing import play_game

FEW, MANY = 10, 10_000
RUNS = 9
NOISE = 1.1
IN_STATS, STATS_RATIO = 1000, 0.05
COMMANDS = {"roll": ["roll", "12256", "--overrule"], "sheet": ["sheet"]}


def filled_store(folder: Path, games: int) -> Store:
    """Finished two-player games, and a new one that is current."""
    store, finished = Store(folder), play_game(Game.new(["Aino", "Ola"]), Random(1))
    for number in range(games - 1):
        store.save(renamed(finished, str(number)))
    store.save(finished.rematch())
    return store


def stats_are_quick() -> bool:
    dice = Random(1)
    start = Game.new(["Aino", "Ola"])
    played = [play_game(start, dice, lambda game: dice.choice(game_options(game)[:2])) for _ in range(20)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PIPSIGHT_HOME"], store = folder, pipsight.Store(folder)
        for number in range(IN_STATS):
            store.save(renamed(played[number % len(played)], str(number)))
        first = cost_of([*PIPSIGHT, "stats"]).cpu_seconds
        Path(folder, SUMMARIES_FILE).unlink()
        anew = cost_of([*PIPSIGHT, "stats"]).cpu_seconds
    print(f"stats {first:.1f} CPU s with {IN_STATS} games, {anew:.1f} if none was summed up: ratio {first / anew:.3f}")
    return first / anew <= STATS_RATIO


def main() -> int:
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        stores = {games: filled_store(Path(folder, str(games)), games) for games in (FEW, MANY)}
        print(f"{MANY} games take {stores[MANY].path.stat().st_size / 1e6:.0f} MB")
        for _ in range(RUNS):
            for games, store in stores.items():
                os.environ["PIPSIGHT_HOME"] = str(store.path.parent)
                for name, arguments in COMMANDS.items():
                    seconds[name, games].append(cost_of([*PIPSIGHT, *arguments]).cpu_seconds)
    ratios = []
    for name in COMMANDS:
        few, many = median(seconds[name, FEW]), median(seconds[name, MANY])
        ratios.append(many / few)
        print(f"{name:5} {few:.3f} CPU s with {FEW} games, {many:.3f} with {MANY}: ratio {many / few:.2f}")
    return int(not stats_are_quick() or max(ratios) > NOISE)


if __name__ == "__main__":
    sys.exit(main())
