"""How long to train, and on how much."""

from dataclasses import dataclass, field

import numpy as np

from pipsight_models.networks import Name

# Real photos that are never trained on, to judge the reader by. Neighbouring tray photos show the same throw.
HELD_OUT_WEBCAM = ("penlington-webcam/",)
HELD_OUT_TRAYS = tuple(f"rune55-trays/{number:03}" for number in range(39, 52))

SOURCE_WEIGHTS = {"rune55-trays": 3}  # how often a source's photos are drawn, if not as often as the others'

# Shares of the full learning rate. A full one would wipe out what given weights know.
RATE_FROM_NOTHING, RATE_FROM_WEIGHTS = 1.0, 0.3


@dataclass(frozen=True, slots=True)
class Recipe:
    """Each round renders fresh scenes, mines them with the newest networks, and trains."""

    rounds: int = 120
    scenes: int = 1000  # rendered in each round
    # In each round, the slowest to train first.
    steps: dict[Name, int] = field(default_factory=lambda: {"reader": 900, "finder": 150})
    remembered: int = 8  # rounds for which a scene is trained on
    real_every: int = 4  # rounds between minings of the real pictures
    averaged: int = 10  # last rounds whose mean is shipped: it reads real photos better than any one of them
    most_photos: int | None = None
    calibration_batches: int = 16
    rate: float = RATE_FROM_NOTHING
    bfloat16: bool = False

    def rates(self, number: int) -> tuple[float, float]:
        """At that round's start and end. The rate holds for a third of the run, and then falls to almost nothing."""
        start, end = np.interp((number, number + 1), (self.rounds / 3, self.rounds), (self.rate, self.rate / 100))
        return float(start), float(end)


SMOKE = Recipe(3, 4, {"reader": 1, "finder": 1}, 2, 2, 2, 2, 1)
