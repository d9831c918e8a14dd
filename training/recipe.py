"""How long to train, and on how much."""

from dataclasses import dataclass
from typing import Literal

from pipsight_models.networks import Name

Kind = Literal["traced", "busy", "face_on", "dropped"]  # see `training.shards`

START = "795ca21"  # the commit whose weights the shipped ones go on from
# That commit has no close reader.
START_FILES: dict[Name, Name] = {"finder": "finder", "reader": "reader", "close_reader": "reader"}

# Real photos that are never trained on, to judge the reader by. Neighbouring tray photos show the same throw.
HELD_OUT_WEBCAM = ("penlington-webcam/",)
HELD_OUT_TRAYS = tuple(f"rune55-trays/{number:03}" for number in range(39, 52))

SOURCE_WEIGHTS = {"rune55-trays": 3}  # how often a source's photos are drawn, if not as often as the others'


@dataclass(frozen=True, slots=True)
class Round:
    """Render more scenes, mine them with the newest networks, and train."""

    shards: tuple[Kind, ...]
    finder_steps: int
    reader_steps: int
    close_reader_steps: int
    rates: tuple[float, float]  # shares of the full learning rate, at the round's start and end

    @property
    def steps(self) -> dict[Name, int]:
        """The slowest to train comes first."""
        return {"close_reader": self.close_reader_steps, "reader": self.reader_steps, "finder": self.finder_steps}


@dataclass(frozen=True, slots=True)
class Recipe:
    rounds: tuple[Round, ...]
    scenes_in_a_shard: int = 1000
    most_photos: int | None = None
    calibration_batches: int = 16
    averaged: int = 1  # how many of the last rounds go into the mean that is shipped
    bfloat16: bool = False


FROM_NOTHING = Recipe(
    (
        Round(("traced",) * 3, 5000, 4000, 4000, (1, 1)),
        Round(("traced",) * 2, 3000, 2500, 2500, (0.9, 0.65)),
        Round(("traced",) * 9, 4500, 4000, 4000, (0.65, 0.33)),
    )
)

SHIPPED = Recipe(
    (
        Round(("traced", "busy", "dropped", "traced", "traced", "traced"), 1500, 2000, 2300, (0.4, 0.4)),
        Round(("traced", "traced", "traced", "busy"), 1200, 2100, 2300, (0.28, 0.11)),
        Round(("dropped", "traced", "traced", "face_on", "busy"), 1000, 1900, 2050, (0.11, 0.055)),
        Round(("traced", "traced"), 800, 1350, 1450, (0.055, 0.003)),
    )
)

SMOKE = Recipe((Round(("traced",), 2, 2, 2, (1, 1)), Round(("traced",), 1, 1, 1, (1, 0))), 4, 2, 1, 2)
