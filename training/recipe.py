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
        Round(3, 5000, 4000, (1, 1)),
        Round(5, 7500, 6500, (0.9, 0.7)),
        Round(12, 11500, 10000, (0.7, 0.45)),
        Round(17, 15500, 13200, (0.45, 0.2)),
        Round(20, 19500, 16200, (0.2, 0)),
    )
)

SMOKE = Recipe((Round(1, 2, 2, (1, 1)), Round(2, 3, 3, (1, 0))), 4, 2, 1)
