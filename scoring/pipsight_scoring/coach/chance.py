"""A probability that says how it was found."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Chance:
    value: float  # 0 to 1
    exact: bool  # False if seeded simulation stood in for a sum too large to do at once

    def __post_init__(self) -> None:
        # Sums of thousands of terms overshoot by a rounding error.
        object.__setattr__(self, "value", min(1.0, max(0.0, float(self.value))))
