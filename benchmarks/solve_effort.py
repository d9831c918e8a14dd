"""How well the time and size of a solve are foreseen: `python -m benchmarks.solve_effort`.

Times are told against Yatzy's, so that the machine's speed cancels out.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.effort import effort_of
from pipsight_scoring.solver.induction import solve_in_memory
from pipsight_scoring.solver.space import Space

MOST_OFF = 2.0  # times too long or too short


def flat_game(dice: int, throws: int, lower: int) -> str:
    boxes = [f"upper{face}.face = {face}" for face in range(1, 7)] + [
        f"lower{n} = {{ alike = [1], pays = {n + 1} }}" for n in range(lower)
    ]
    return "\n".join([f"dice = {dice}", f"throws = {throws}", "bonus = { at = 20, points = 10 }", "[boxes]", *boxes])


RULE_FILES = {
    "Yatzy": "based_on = 'yatzy'",
    "Yahtzee": "based_on = 'yahtzee'",
    "Yatzy, first throws": "based_on = 'yatzy'\nboxes.yatzy.first_throw = 50",
    "2 dice, 1 throw": flat_game(2, 1, 12),
    "3 dice, 5 throws": flat_game(3, 5, 11),
    "8 dice, 2 throws": flat_game(8, 2, 7),
}


def main() -> int:
    ratios = []
    for name, text in RULE_FILES.items():
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "ours.toml")).write_text(text, encoding="utf-8")
            start = Position.of(load_rules(file))
        foreseen, began = effort_of(start), time.process_time()
        table = solve_in_memory(Space(start), np.float32)
        seconds = time.process_time() - began
        ratios.append(seconds / foreseen.seconds)
        print(
            f"{name:20} {seconds:5.1f} s, foreseen {foreseen.seconds:5.1f}; "
            f"against Yatzy {ratios[-1] / ratios[0]:4.2f}; "
            f"{table.nbytes / 1e6:5.1f} MB, foreseen {foreseen.megabytes:5.1f}"
        )
    return int(not all(1 / MOST_OFF <= ratio / ratios[0] <= MOST_OFF for ratio in ratios))


if __name__ == "__main__":
    sys.exit(main())
