"""What speaks for a thing's being a die on the table, and for its having been thrown there.

A sign against is negative. The weights are log odds. Whether a die has kept its face is weighed in `accounts`.
"""

import math
from collections.abc import Collection

from pipsight_vision.tracking.events import SAME_PLACE, RestingDie
from pipsight_vision.tracking.fitted import DIE, THROWN_ALONE, THROWN_WITH_OTHERS

A_WHILE = 1.5  # seconds; few hold a kept die for so long
MOMENT = A_WHILE / 2  # nobody picks a die up and throws it in less
AT_ONCE = A_WHILE / 6
BESIDE = 1.5  # edges
SUREST = 0.99  # of the reader's chances; beyond it they tell no more

Signs = dict[str, float]


def die_signs(thing: RestingDie, things: Collection[RestingDie]) -> Signs:
    """Dice in a palm or between fingers read as plainly as any, but do not stay."""
    presence = min(max(thing.evidence.presence, 1 - SUREST), SUREST)
    after = [new for new in things if 0 <= new.came - thing.seen < MOMENT and new is not thing]
    in_palm = thing.held or (thing.placed and thing.seen - thing.came < 2 * A_WHILE)
    along = _along(thing, things)
    passing = thing.placed and thing.seen - thing.came < A_WHILE and not any(each.rolled for each in along)
    landed = thing.rolled and not thing.problem  # a quick player may snatch it up
    carried = passing and any(abs(each.seen - thing.seen) < AT_ONCE / 2 for each in along)

    def turned(new: RestingDie) -> bool:
        return new.placed and new.value != thing.value and new.is_beside(thing, BESIDE)

    return {
        "any": 1,
        "faint": math.log(presence / (1 - presence)) / math.log(SUREST / (1 - SUREST)) - 1,
        "doubtful": -bool(thing.problem),
        "often not found": -thing.missed,
        "its place was never bare": -math.isinf(thing.bare),
        "never clear of a hand": -thing.held,
        "turned between fingers": -thing.held * any(map(turned, after)),
        "soon gone again": (_share(thing.seen - thing.came, 2 * A_WHILE) - 1) * (not landed),
        "in a palm, from which others rolled": -in_palm * any(new.rolled for new in after),
        "held, but came with one that was not": thing.held * any(not (each.held or each.problem) for each in along),
        "carried in and off with another": -carried,
    }


def thrown_signs(old: RestingDie | None, new: RestingDie, things: Collection[RestingDie]) -> Signs:
    """`old` is the die as it lay before, if a camera saw that."""
    away = new.came - old.seen if old else math.inf
    off = new.bare - old.gone if old else A_WHILE * math.isfinite(new.bare)
    elsewhere = _share(new.apart.get(old.id, math.inf) - SAME_PLACE, BESIDE) if old else 1
    taken = max(old.taken if old else 1, _share(off - AT_ONCE, MOMENT))  # and not just knocked, or lost by the reader
    free = (1 - (new.hand or 0.0)) ** 2  # a hand in only one of the two frames has still been there
    sudden = 1 - _share(new.came - new.bare - AT_ONCE / 2, AT_ONCE)  # a hand that sets a die down hides its place first
    return {
        "any": 1,
        "away": _share(away, A_WHILE) * taken,
        "long away": _share(away - A_WHILE, A_WHILE),
        "long away, and back elsewhere": _share(away - MOMENT, A_WHILE) * elsewhere * taken,
        "seen off the table": _share(off, AT_ONCE),
        "that, and its new place was long covered": _share(off, AT_ONCE) * _share(new.came - new.bare - MOMENT, MOMENT),
        "taken by a hand, and back with none": taken * free * _share(away, MOMENT),
        "taken, and back in a place that was bare just before": taken * sudden * _share(away, MOMENT),
        "others rolled in with it": any(each.rolled and not each.problem for each in _along(new, things)),
        "in its own place with its face": -bool(old and new.is_again(old)) * (1 - _share(off, AT_ONCE)),
    }


def in_company(new: RestingDie, things: Collection[RestingDie]) -> bool:
    """Whether another die came to a new place at the same time. Kept dice are put down one by one."""
    others = _along(new, things)
    return any(not other.problem and (other.rolled or not any(map(other.is_again, things))) for other in others)


def die_odds(thing: RestingDie, things: Collection[RestingDie]) -> float:
    return sum(DIE[name] * sign for name, sign in die_signs(thing, things).items())


def thrown_odds(old: RestingDie | None, new: RestingDie, things: Collection[RestingDie], *, company: bool) -> float:
    """Against having been moved by hand, or only hidden. If nobody saw it come or go, either may be."""
    if new.hand is None and not (old and old.gone < new.came):
        return 0.0
    weights = THROWN_WITH_OTHERS if company else THROWN_ALONE
    return sum(weights[name] * sign for name, sign in thrown_signs(old, new, things).items())


def _along(thing: RestingDie, things: Collection[RestingDie]) -> list[RestingDie]:
    return [other for other in things if other is not thing and abs(other.came - thing.came) < AT_ONCE]


def _share(part: float, whole: float) -> float:
    return min(max(part / whole, 0.0), 1.0)
