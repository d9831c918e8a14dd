"""The default reader on fresh five-dice renders: it should be sure of plain rolls, and never of spoiled ones."""

import argparse
import math
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.grading import read
from pipsight_vision.readers import open_reader
from pipsight_vision.reading import Reading
from training.backgrounds import load_backgrounds
from training.render.dice import MARKINGS, plain_style, random_style
from training.render.lighting import low_lighting
from training.render.scene import EMBLEM
from training.rolls import DICE, Roll, Trouble, random_roll


def by_roll(rolls: Iterable[Roll]) -> str:
    told, unaided, total = Counter[str](), Counter[str](), 0
    for roll in rolls:
        total += 1
        for tally, reading in ((told, _read(roll, DICE)), (unaided, _read(roll, None))):
            right = reading.faces == roll.faces
            tally.update({"right": right, "right and sure": right and reading.sure})
            tally["sure but wrong"] += reading.sure and not right
    return f"of {total}: " + "; ".join(
        f"{name}: " + ", ".join(f"{number / total:.1%} {what}" for what, number in tally.items())
        for name, tally in (("told five", told), ("no count", unaided))
    )


def by_die(rolls: Iterable[Roll]) -> str:
    right = []
    for roll in rolls:
        reading = _read(roll, DICE)
        right += [_value_at(reading, die) == die["value"] for die in roll.truth.dice]
    return f"of {len(right)} dice: {np.mean(right):.1%} right"


def _read(roll: Roll, count: int | None) -> Reading:
    return read(open_reader(threads=1), roll.pixels, count)


def _value_at(reading: Reading, true: np.void) -> int | None:
    pictured = {problem.die for problem in reading.problems if problem.code == "emblem"}
    for index, die in enumerate(reading.dice[:DICE]):
        if math.dist(die.cube_center, true["center"]) < true["edge"] / 2:
            return EMBLEM if index in pictured else die.value
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=5000, help="rolls with pips; the other kinds have fewer")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="a training run, for its backgrounds")
    options = parser.parse_args()
    backgrounds, count = load_backgrounds(options.run / "backgrounds"), options.rolls
    roll = partial(random_roll, np.random.default_rng(options.seed), backgrounds)
    print(f"{len(backgrounds)} real backgrounds")

    print("pips of every kind", by_roll(roll() for _ in range(count)))
    print("plain dice, low lamp", by_roll(roll(style=plain_style, lighting=low_lighting) for _ in range(count // 4)))
    for marking in MARKINGS:
        print(marking, by_die(roll(style=partial(random_style, marking=marking)) for _ in range(count // 10)))
    for trouble in get_args(Trouble):
        readings = [_read(roll(trouble), DICE) for _ in range(count // 20)]
        unsure = sum(not reading.sure for reading in readings)
        named = sum(any(problem.code == trouble for problem in reading.problems) for reading in readings)
        print(f"{trouble}: {unsure} of {len(readings)} not sure, {named} for that reason")


if __name__ == "__main__":
    main()
