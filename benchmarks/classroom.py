"""From a tap to its table's screens, in a class of ten tables of which three film, with the teacher's board open."""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from statistics import median
from threading import Event
from typing import Any

from benchmarks.web import Device, Screen, clip_frames, filming, served, slowest
from pipsight_scoring.rules.catalog import load_rules

TABLES, FILMING = 10, 3
PUPILS = ("Emma", "Ola", "Noor", "Åse")
LANGUAGES = ("no", "no")  # of each table's screens
TAPS = 45  # at each table, after the first few
WARMING = 5
THINKING = 1.0, 3.0  # seconds between a table's taps, which is brisk for children
LIMIT = 300  # milliseconds, at the 95th percentile


def taps(luck: Random, *, filmed: bool) -> Iterator[dict[str, Any]]:
    """A filming table edits a cell, which is legal whatever the camera has recorded."""
    while filmed:
        yield {"do": "correct", "player": "Ola", "box": "one_pair", "points": 2 * luck.randint(1, 6)}
    for box in load_rules("smart").upper_boxes:
        for _ in PUPILS:
            for _ in range(2):
                yield {"do": "enter", "faces": [luck.randint(1, 6) for _ in range(5)]}
            yield {"do": "choose", "box": box.id}


def table_times(port: int, number: int, key: str) -> list[float]:
    """Milliseconds."""
    game, tablet, luck, times = f"/games/{number}", Device(port, key), Random(number), []
    screens = [Screen(port, game, language, key) for language in LANGUAGES]
    for tap, _ in zip(taps(luck, filmed=number <= FILMING), range(WARMING + TAPS), strict=False):
        time.sleep(luck.uniform(*THINKING))
        moves = tablet.send("GET", f"/api/v1{game}")[1]["moves"]
        tapped = time.perf_counter()
        status, answer = tablet.send("POST", f"{game}/commands?lang=no", tap | {"follows": moves})
        assert status == 200 or (status == 409 and number <= FILMING), answer  # the camera may have moved first
        if status == 200:
            times.append(1000 * (max(screen.showed(moves + 1) for screen in screens) - tapped))
    return times[WARMING:]


def watch_board(port: int, board: str, done: Event) -> None:
    connection = Device(port).connection
    while not done.wait(1):
        connection.request("GET", f"{board}?lang=no")
        assert connection.getresponse().read().count(b"<progress") == TABLES


def main() -> None:
    frames, done, numbers = clip_frames(), Event(), range(1, TABLES + 1)
    rates: list[float] = []
    with served() as (port, _), ThreadPoolExecutor(TABLES + 1) as pool, ExitStack() as cameras:
        teacher = Device(port)
        teacher.send("POST", "/phones", {"on": True})
        board = teacher.send("POST", "/lessons", {"title": "5B", "game": "smart", "tables": [PUPILS] * TABLES})[1]["go"]
        keys = [teacher.send("GET", f"/api/v1/games/{number}")[1]["link"].partition("key=")[2] for number in numbers]
        cameras.callback(done.set)
        for number in numbers[:FILMING]:
            cameras.enter_context(filming(port, f"/games/{number}", frames, rates, keys[number - 1]))
        watching = pool.submit(watch_board, port, board, done)
        times = [each for table in pool.map(table_times, [port] * TABLES, numbers, keys) for each in table]
        done.set()
        watching.result()
    print(
        f"{len(times)} taps  median {median(times):.0f} ms  95th percentile {slowest(times):.0f} ms  limit {LIMIT} ms"
    )
    print(f"cameras   {' '.join(f'{rate:.1f}' for rate in rates)} frames a second")
    sys.exit(slowest(times) > LIMIT)


if __name__ == "__main__":
    main()
