"""How many filmed turns the tracker and the referee record rightly with no help, and how soon.

    python -m training.film turns FOLDER 5000 36
    python -m benchmarks.filmed_games FOLDER [FOLDER ...]

A folder's `labels.jsonl` lists films of single turns or of whole games. The players only choose their boxes.

    right        just the turn's rolls were recorded; one before the last may differ if it is marked as a guess
    undisturbed  right, with no question
    asked        not right, but there was a question
    silent       not right, and there was none
"""

import argparse
import json
import math
import statistics
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pipsight.table.commands import Adopt
from pipsight.table.events import EventLog
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_vision.readers import open_reader
from pipsight_vision.reading import Reader
from pipsight_vision.sources import shots_of
from pipsight_vision.tracking.tracker import Tracker

Label = dict[str, Any]

OPENING = 1.6  # seconds in which the last player's dice lie untouched, and may be asked about
LEAST_RIGHT, LEAST_UNDISTURBED, PROMPT = 0.99, 0.95, 0.3


@dataclass
class Turn:
    thrown: list[Label]
    recorded: Sequence[Roll] = ()
    questions: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)  # from rest to record, where the label says when that was

    @property
    def right(self) -> bool:
        return len(self.recorded) == len(self.thrown) and all(
            list(roll.faces) == label["faces"] or (roll.guessed and roll is not self.recorded[-1])
            for roll, label in zip(self.recorded, self.thrown, strict=True)
        )

    @property
    def verdict(self) -> str:
        if self.right:
            return "right" if self.questions else "undisturbed"
        return "asked" if self.questions else "silent"

    def note(self, event: Label, time: float) -> None:
        if event["event"] == "question" and time > OPENING:
            self.questions.append(event["kind"])
        if event["event"] == "roll" and event["number"] <= len(self.thrown):
            label = self.thrown[event["number"] - 1]
            self.delays += [time - label["rest"]] if "rest" in label else []


def play(video: Path, label: Label, reader: Reader) -> Iterator[Turn]:
    """A turn that went wrong is put right before the next, so that a fault counts once."""
    truth = Game.new(list(label.get("totals", "AB")), game=label.get("game", "yatzy"))
    table, t = Table(truth, None, odds=False), Translator()
    seen = Tracker(reader, truth.rules.dice).reports(shots_of(video))
    report = next(seen, None)
    for filmed in label.get("turns", [label]):
        turn, log = Turn(filmed["rolls"]), EventLog(table.game)
        while report and report.time < filmed.get("marked", math.inf):
            table.see(report)
            for event in log.news(table.game, table.view(t)):
                turn.note(event, report.time)
            report = next(seen, None)
        turn.recorded = table.game.rolls
        yield turn
        if "box" in filmed:
            truth = _with_turn(truth, filmed)
            table.apply(Adopt(truth))


def _with_turn(game: Game, filmed: Label) -> Game:
    for roll in filmed["rolls"]:
        game = game.roll(roll["faces"], source="camera")
    return game.mark(filmed["box"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    reader = open_reader(threads=1)
    by_camera: dict[str, list[Turn]] = {}
    for folder in parser.parse_args().folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
            for turn in play(folder / label["video"], label, reader):
                by_camera.setdefault(label["camera"], []).append(turn)
                if turn.verdict != "undisturbed":
                    thrown = ", ".join(spell(roll["faces"]) for roll in turn.thrown)
                    recorded = ", ".join(spell(roll.faces) for roll in turn.recorded)
                    print(f"{label['video']} {turn.verdict} {turn.questions}: {thrown} as {recorded}", flush=True)

    turns = [turn for group in by_camera.values() for turn in group]
    for name, group in (*by_camera.items(), ("all", turns)):
        print(f"{name}: {_figures(group)}")
    verdicts = [turn.verdict for turn in turns]
    enough_right = sum(turn.right for turn in turns) >= LEAST_RIGHT * len(turns)
    enough_undisturbed = verdicts.count("undisturbed") >= LEAST_UNDISTURBED * len(turns)
    return int("silent" in verdicts or not enough_right or not enough_undisturbed)


def _figures(turns: list[Turn]) -> str:
    verdicts = [turn.verdict for turn in turns]
    counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in ("undisturbed", "asked", "silent"))
    figures = f"{len(turns)} turns, {sum(turn.right for turn in turns)} right, {counts}"
    if delays := [delay for turn in turns if turn.right for delay in turn.delays]:
        prompt = sum(delay <= PROMPT for delay in delays)
        figures += f"; rest to record {statistics.median(delays):.2f} s in the median, {max(delays):.2f} s at worst"
        figures += f", {prompt} of {len(delays)} within {PROMPT} s"
    return figures


if __name__ == "__main__":
    sys.exit(main())
