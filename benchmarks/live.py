"""The live table's speed and memory at 1280×720.

    python -m benchmarks.live [--laps 5]

Films two turns at 30 frames a second, and plays them over and over through decoder, tracker, referee, store, coach and
the page's preview, with no browser. Needs the `train` extra and ffmpeg.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from pipsight import Game, Store
from pipsight.hosting import HostedTable
from pipsight.live.session import Session
from pipsight.live.tracked_source import TrackedSource
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight.web.pages.computer import preview_jpeg
from pipsight_vision.readers import open_reader
from pipsight_vision.reading import Reader
from pipsight_vision.sources import Shot, Video, open_source
from pipsight_vision.sources.captures import open_video
from pipsight_vision.tracking.tracker import Tracker

LEAST_RATE = 45  # frames for each second of CPU time, which other programs do not change much
STILL_SECONDS = 5
MOST_STILL_SHARE = 0.2
MOST_MEGABYTES = 500
MOST_GROWTH = 1.1


class Looped(Video):
    def __init__(self, path: Path) -> None:
        super().__init__(open_video(path), str(path))

    def __iter__(self) -> Iterator[Shot]:
        for lap in count():
            yield from (Shot(frame, lap * self.seconds + at) for frame, at in open_source(self.name))


def shoot() -> tuple[Path, Path]:
    """Two turns, and a still table. Runs in a process of its own, so that its memory is not counted as the table's."""
    from pipsight_scoring.coach.odds import bonus_chances
    from training.film.acting import act_game, act_turn
    from training.film.library import cached
    from training.film.scenarios import STAND, Scenario

    game = Game.new(["Aino"]).roll("12256")
    bonus_chances(game.players[0].position, (1, 2, 2, 5, 6), 2, game.advise())  # solves both tables beforehand
    scenario = Scenario(replace(STAND, size=(1280, 720), flicker=0.02), surface="wood", starts_empty=True)
    still = replace(scenario, throws=1, pause=(STILL_SECONDS, STILL_SECONDS))
    ending = Game.new(["Aino"])
    for box in ending.rules.boxes[:-2]:
        ending = ending.mark(box.id, points=0)
    return cached(act_game(scenario, 19, ending)), cached(act_turn(still, 19))


def still_share(path: Path, reader: Reader) -> float:
    """The CPU time of watching dice that have come to rest, over that of reading their every frame."""
    tracker, watching, reading, settled = Tracker(reader), 0.0, 0.0, False
    for frame, at in open_source(path):
        began = time.process_time()
        roll = tracker.see(frame, at)
        between = time.process_time()
        if settled:
            reader.survey(frame)
            watching, reading = watching + between - began, reading + time.process_time() - between
        settled |= roll is not None
    return watching / reading


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def play_lap(session: Session, store: Store) -> tuple[float, float]:
    """Frames for each second of CPU time, and the share of that time that went to drawing."""
    assert session.source is not None
    frames, drawing, began = 0, 0.0, time.process_time()
    end = session.time + (session.source.length or 0)
    while session.time < end:
        game = session.table.game if session.table else None
        if game is None or len(game.turns) >= len(game.rules.boxes) - 1:  # no throw would follow the last box
            session.table = HostedTable(Table(Game.new(["Aino"]), store))
        session.step()
        before = time.thread_time()
        preview_jpeg(session)
        frames, drawing = frames + 1, drawing + time.thread_time() - before
    spent = time.process_time() - began
    return frames / spent, drawing / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=5)
    laps = parser.parse_args().laps
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        turns, still = pool.apply(shoot)
    reader = open_reader(threads=1)
    share = still_share(still, reader)
    print(f"A still table costs {share:.2f} of reading every frame", flush=True)
    rates, peaks = [], []
    with tempfile.TemporaryDirectory() as folder:
        session = Session(Translator(), turns, lambda _: TrackedSource(Looped(turns), reader), auto_mark="unsaved")
        session.open()
        for lap in range(1, laps + 1):
            rate, drawing = play_lap(session, Store(folder))
            rates.append(rate)
            peaks.append(peak_megabytes())
            figures = f"{rate:.0f} frames a CPU second, {drawing:.0%} of it drawing, {peaks[-1]:.0f} MB"
            print(f"Lap {lap}, {len(Store(folder).load().turns)} boxes written: {figures}", flush=True)
    warm = peaks[:2][-1]  # the first lap ends with the game hardly begun
    too_large = peaks[-1] > min(MOST_MEGABYTES, MOST_GROWTH * warm)
    return int(min(rates) < LEAST_RATE or share >= MOST_STILL_SHARE or too_large)


if __name__ == "__main__":
    sys.exit(main())
