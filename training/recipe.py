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


# Training on, with the rate falling to nothing, reads renders better but real photos worse.
FULL = Recipe(
    (
        Round(3, 5000, 4000, (1, 1)),
        Round(5, 8000, 6500, (0.9, 0.65)),
        Round(14, 12500, 10500, (0.65, 0.33)),
    )
)

SMOKE = Recipe((Round(1, 2, 2, (1, 1)), Round(2, 3, 3, (1, 0))), 4, 2, 1)
