"""What the computer's levels average: `python -m benchmarks.computer [GAME]`."""

import statistics
import sys

from pipsight_scoring.computer.habits import HABITS, Choice, Habits, by_habit
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.seeded_dice import thrown_dice
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.rules.rules import Rules

GAMES = 2000
YATZY_MEANS = {"easy": 180, "good": 220}
LEEWAY = 5


def total(rules: Rules, habits: Habits, seed: str) -> int:
    """Of a computer that plays alone with that seed. It skips `Game`, which would take ten times as long."""
    position, points = Position.of(rules), 0
    for turn in range(1, len(rules.boxes) + 1):
        choice: Choice = ()
        faces: Faces = ()
        throw = 0
        while not isinstance(choice, str):
            throw += 1
            faces = tuple(sorted(choice + thrown_dice(seed, 0, turn, throw, rules.dice - len(choice))))
            choice = by_habit(habits, position, faces, rules.throws - throw, first_throw=throw == 1)
        ending = next(ending for ending in position.endings(faces, first_throw=throw == 1) if ending.box == choice)
        position, points = ending.after, points + ending.gain
    return points


def main(game: str = "yatzy") -> int:
    rules, missed = load_rules(game), False
    for level, habits in HABITS.items():
        totals = [total(rules, habits, f"benchmark {number}") for number in range(GAMES)]
        mean, label = statistics.mean(totals), "best, with no table" if level == "best" else level
        print(f"{label:20} {mean:5.1f} ± {statistics.stdev(totals) / GAMES**0.5:.1f}")
        missed |= rules.id == "yatzy" and abs(mean - YATZY_MEANS.get(level, mean)) > LEEWAY
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
