"""`python -m training.film` films the sample clip: two turns of Yatzy, with its true rolls printed."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from pipsight_scoring.catalog import load_rules
from pipsight_scoring.faces import spell
from training.film import Film, random_stage, write_script


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path("sample_images/game.mp4"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--turns", type=int, default=2)
    arguments = parser.parse_args()

    rng = np.random.default_rng(arguments.seed)
    stage = replace(random_stage(rng, "stand", (800, 448)), rate=20, noise=0, flicker=0)
    script = write_script(rng, stage.style, load_rules(), turns=arguments.turns, players=1, habit="slides", pause=2)
    Film(rng, stage, script).save(arguments.file)
    for turn in script.turns:
        print(", ".join(spell(throw.faces) for throw in turn.throws))


if __name__ == "__main__":
    main()
