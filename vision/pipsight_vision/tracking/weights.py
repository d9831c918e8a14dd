"""The log odds that a die was thrown, and not moved by hand, from how it went and came. Its face has no say here."""

import math

from pipsight_vision.tracking.events import RestingDie

FITTED = (-7.3, 4.1, 2.9, 2.8, 2.8, 1.4)  # of the `signs`, by `python -m training.film.fit`
UNSEEN = -2.0  # for a throw that no frame shows. No signs count for less, since a video may have been cut
A_WHILE = 1.5  # seconds; few hold a kept die for so long


def signs(old: RestingDie | None, new: RestingDie) -> tuple[float, ...]:
    """From 0 to 1: a constant, away for a while, and for longer, seen off the table, no hand near, and both."""
    away = new.came - old.seen if old else math.inf
    off = new.bare - old.gone if old else A_WHILE * math.isfinite(new.bare)
    away, longer, off = (min(max(seconds / A_WHILE, 0.0), 1.0) for seconds in (away, away - A_WHILE, off))
    free = 1 - (new.cover or 0.0)
    return 1.0, away, longer, off, free, math.sqrt(off) * free**4


def thrown_odds(old: RestingDie | None, new: RestingDie) -> float:
    """`old` is the die as it lay before, if a camera saw that. Hardly any die is thrown back to its very place."""
    if new.cover is None and not (old and old.gone < new.came):
        return 0.0
    if old and old.id in new.over and not new.rolled:
        return 2 * UNSEEN
    return max(UNSEEN, sum(weight * sign for weight, sign in zip(FITTED, signs(old, new), strict=True)))
