"""The CPU time of the board's page in every position, with no search remembered: `python -m benchmarks.board`."""

import sys
import tempfile
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import httpx2

from pipsight.web.pages.board import board_address
from pipsight.web.server import serving
from pipsight_scoring.advice import game_options
from pipsight_scoring.coach import scores, search
from pipsight_scoring.coach.ledger import choices_of
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.solver.tables import solve
from pipsight_scoring.storage.store import Store
from tests.playing import play_game

TABLES = (("yatzy", 2), ("yatzy", 4), ("yahtzee", 2), ("yahtzee", 3), ("triple", 2))
GAMES = 2
MOST_SECONDS = 0.1
_MEMORIES = (search._turns, search._tree, search._after_this_turn, scores.rough_points_to_come)


def seconds_in(client: httpx2.Client, store: Store, start: Game, dice: Random) -> Iterator[float]:
    game_id = store.save(play_game(start, dice, lambda game: dice.choice(game_options(game)[:3])))
    for choice in choices_of(store.load(game_id)):
        for memory in _MEMORIES:
            memory.cache_clear()
        began = time.process_time()
        client.get(board_address(game_id, choice.place)).raise_for_status()
        yield time.process_time() - began
        time.sleep(0.02)  # the server refuses a faster pace


def main() -> int:
    longest = []
    for name, _ in TABLES:
        solve(load_rules(name))
    with tempfile.TemporaryDirectory() as folder, serving(store := Store(folder), port=0) as site:
        client, dice = httpx2.Client(base_url=site.link(), trust_env=False, timeout=60), Random(1)
        client.get("/board")
        for name, players in TABLES:
            starts = (Game.new([f"Player {seat}" for seat in range(players)], game=name) for _ in range(GAMES))
            seconds = [each for start in starts for each in seconds_in(client, store, start, dice)]
            longest.append(max(seconds))
            usual, most = 1000 * median(seconds), 1000 * max(seconds)
            print(f"{name}, {players} players: median {usual:.0f} ms, longest {most:.0f} ms")
    return int(max(longest) > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
