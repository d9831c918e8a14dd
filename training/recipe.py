"""How long to train, and on how much."""

from dataclasses import dataclass

HELD_OUT = "penlington-webcam"  # a source of photos that is never trained on, to judge the reader by


@dataclass(frozen=True, slots=True)
class Round:
    """Render, mine with the last round's networks, and train. Counts are totals since the start."""

    shards: int
    finder_steps: int
    reader_steps: int
    rates: tuple[float, float]  # shares of the full learning rate, at the round's start and end


@dataclass(frozen=True, slots=True)
class Recipe:
    rounds: tuple[Round, ...]
    scenes_in_a_shard: int = 1000
    most_photos: int | None = None
    calibration_batches: int = 16


FULL = Recipe(
    (
        Round(5, 2000, 1500, (1, 1)),
        Round(8, 5000, 5000, (1, 0.9)),
        Round(15, 9000, 11000, (0.9, 0.65)),
        Round(20, 13000, 18500, (0.65, 0.33)),
        Round(24, 17000, 26000, (0.33, 0)),
    )
)

SMOKE = Recipe((Round(1, 2, 2, (1, 1)), Round(2, 3, 3, (1, 0))), 4, 2, 1)
