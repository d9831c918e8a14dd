"""The log odds that a die was thrown, and not moved by hand, from how it went and came. Its face has no say here."""

import math
from collections.abc import Iterable

from pipsight_vision.tracking.events import RestingDie

FITTED = (-7.3, 2.7, 3.7, 3.3, 2.4, 2.5)  # of the `signs`, by `python -m training.film.fit`
UNSEEN = -2.0  # for a throw that no frame shows. No signs count for less, since a video may have been cut
COMPANY = 3.0  # for a die that was away, and is back together with another
OFF_THE_TABLE = 4.0  # at least, for one that was seen to be, and is back with no hand near or after long
A_WHILE = 1.5  # seconds; few hold a kept die for so long


def in_company(new: RestingDie, things: Iterable[RestingDie]) -> bool:
    """Whether another die came to a new place at the same time. Kept dice are put down one by one."""
    others = (other for other in things if other is not new and not (other.over or other.problem))
    return any(abs(other.came - new.came) < A_WHILE / 6 for other in others)


def signs(old: RestingDie | None, new: RestingDie) -> tuple[float, ...]:
    """A constant; away for a while, and longer; seen off the table; no hand near; the last two together."""
    away = new.came - old.seen if old else math.inf
    off = new.bare - old.gone if old else A_WHILE * math.isfinite(new.bare)
    away, longer, off = (min(max(seconds / A_WHILE, 0.0), 1.0) for seconds in (away, away - A_WHILE, off))
    free = 1 - (new.cover or 0.0)
    return 1.0, away, longer, math.sqrt(off), free, math.sqrt(off) * free**4


def thrown_odds(old: RestingDie | None, new: RestingDie, *, company: bool) -> float:
    """`old` is the die as it lay before, if a camera saw that. Hardly any die is thrown back to its very place."""
    if new.cover is None and not (old and old.gone < new.came):
        return 0.0
    shown = signs(old, new)
    odds = sum(weight * sign for weight, sign in zip(FITTED, shown, strict=True))
    if old is None or new.came - old.seen > A_WHILE * 2 / 3:
        odds += COMPANY * company
    if old and new.bare - old.gone > A_WHILE / 2 and (new.rolled or new.came - old.seen > 1.5 * A_WHILE):
        odds = max(odds, OFF_THE_TABLE + 2 * shown[-1])
    return max(UNSEEN, odds) + 2 * UNSEEN * bool(old and old.id in new.over and not new.rolled)
