"""The default reader on fresh five-dice renders: it should be sure of plain rolls, and never of spoiled ones."""

import argparse
from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.grading import Tally
from pipsight_vision.readers import open_reader
from pipsight_vision.verdict import decide
from training.backgrounds import load_backgrounds
from training.rolls import DICE, Trouble, random_roll


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=5000, help="plain rolls; a fifth as many have trouble")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="a training run, for its backgrounds")
    options = parser.parse_args()
    rng, reader = np.random.default_rng(options.seed), open_reader(threads=1)
    backgrounds = load_backgrounds(options.run / "backgrounds")
    print(f"{len(backgrounds)} real backgrounds")

    tally, wrong = Tally(), 0
    for _ in range(options.rolls):
        roll = random_roll(rng, backgrounds)
        survey = reader.survey(roll.pixels)
        tally.add(survey, roll.faces)
        told = decide(survey, DICE)
        wrong += told.sure and told.faces != roll.faces
    print(f"plain rolls {tally}")
    print(f"told five: {tally.sure / tally.rolls:.1%} right and sure, {wrong / tally.rolls:.2%} sure but wrong")

    each, doubted = options.rolls // 20, 0
    for trouble in get_args(Trouble):
        readings = [decide(reader.survey(random_roll(rng, backgrounds, trouble).pixels), DICE) for _ in range(each)]
        unsure = sum(not reading.sure for reading in readings)
        named = sum(any(problem.code == trouble for problem in reading.problems) for reading in readings)
        print(f"{trouble}: {unsure} of {each} not sure, {named} for that reason")
        doubted += unsure
    print(f"with trouble: {doubted / (4 * each):.1%} not sure")


if __name__ == "__main__":
    main()
