"""Fits the weights by which the judge tells a thrown die from a moved one, and prints them for `tracking/weights.py`.

python -m training.film turns FOLDER 7000 70 --mix wide
python -m training.film.fit FOLDER [FOLDER ...]
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pipsight_vision.readers import open_reader
from pipsight_vision.sources import shots_of
from pipsight_vision.tracking.accounts import on_the_table
from pipsight_vision.tracking.events import RestingDie
from pipsight_vision.tracking.tracker import Tracker
from pipsight_vision.tracking.weights import signs

SHRINK = 0.0002  # pulls the weights towards zero, since real players are less regular than filmed ones

Example = tuple[tuple[float, ...], bool]
"""The signs of one die's going and coming, and whether it was thrown."""


def things_in(video: Path, dice: int) -> list[RestingDie]:
    """Each as it was last reported."""
    tracker, things = Tracker(open_reader(threads=1), dice), dict[int, RestingDie]()
    for frame, time in shots_of(video):
        tracker.see(frame, time)
        if report := tracker.report:
            things |= {thing.id: thing for thing in (*report.dice, *report.others)}
    return list(things.values())


def examples(things: Sequence[RestingDie], rolls: Sequence[dict[str, Any]]) -> Iterator[Example]:
    """From the throws whose dice were all read rightly. Those that came last were thrown, and the others moved."""
    plain = sorted((thing for thing in on_the_table(things) if not thing.problem), key=lambda thing: thing.came)
    for roll in rolls:
        came = [new for new in plain if roll["start"] < new.came <= roll["time"] < new.seen and new.cover is not None]
        went = [old for old in plain if old.came < roll["start"] <= old.seen + 1 and old.seen < roll["rest"]]
        moved, thrown = came[: -roll["thrown"]], came[-roll["thrown"] :]
        if sorted(new.value for new in thrown) != roll["new"] or "mishaps" in roll:
            continue
        for new in moved:
            if alike := [old for old in things if old.value == new.value and roll["start"] <= old.seen < new.came]:
                old = max(alike, key=lambda old: old.seen)
                went = [each for each in went if each is not old]
                yield from [(signs(old, new), False)] * (old.id not in new.over)
        yield from ((signs(old, new), True) for old, new in zip(went, thrown, strict=False) if old.seen < new.came)


def fitted(cases: Iterable[Example]) -> tuple[float, ...]:
    """A logistic regression by Newton's method, in which the thrown dice together count as much as the moved ones."""
    x, y = (np.array(column, float) for column in zip(*cases, strict=True))
    share = np.where(y, 0.5 / y.sum(), 0.5 / (1 - y).sum())
    weights = np.zeros(x.shape[1])
    shrink = SHRINK * np.diag(np.arange(len(weights)) > 0)
    for _ in range(25):
        chance = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (share * (chance - y)) + shrink @ weights
        weights -= np.linalg.solve((x.T * share * chance * (1 - chance)) @ x + shrink, slope)
    return tuple(weights.round(1).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    cases = [
        case
        for folder in parser.parse_args().folders
        for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
        for case in examples(things_in(folder / label["video"], label["dice"]), label["rolls"])
    ]
    print(f"FITTED = {fitted(cases)}  # from {len(cases)} dice, {sum(thrown for _, thrown in cases)} of them thrown")


if __name__ == "__main__":
    main()
