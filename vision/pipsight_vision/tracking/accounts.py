"""The decoder: keeps the few best accounts of the things that have come to rest since a known throw.

Each was no die, a die that was moved or turned, a die of the newest throw, or the first of another. A weight is the
natural log of a chance: they add up, and one more is 2.7 times as likely.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from pipsight_vision.tracking.events import RestingDie
from pipsight_vision.tracking.signs import MOMENT, SUREST, die_odds, in_company, thrown_odds
from pipsight_vision.tracking.throws import CROWDED, GHOST, LYING_BADLY, MISSING, Kind, Things, Throw, TrackedDie

ANY_FACE = 1 / 6
ANY_FACE_FITS = MISSING, GHOST, CROWDED  # a die with such a problem may be another than the one that was read
TURNED = 0.001  # the chance that a die which is moved shows another face
MISREAD = 0.03  # the chance that a doubtful die shows a face that the reader does not think of
ODD = -2.0  # for each thing that seldom happens
UNSEEN = -3.0  # for a throw that no frame shows
SAME_THROW = 2.0  # seconds within which other dice still belong to a throw
ACCOUNTS = (20, *(2,) * 8)  # how many are kept with the likeliest spares, and with each of the next
HOPELESS = 10.0  # how far behind the best with the same spares

Throws = tuple[Throw, ...]
Spares = frozenset[int]  # plain dice in sight that an account leaves out
Way = tuple[float, Callable[[], Throws]]
"""A weight, and what makes the account's throws. Most ways are never taken."""


@dataclass(frozen=True, slots=True)
class Account:
    throws: Throws  # the known one first
    weight: float = 0.0
    spares: Spares = frozenset()


class _Evidence:
    """The weights that every account shares, each worked out once."""

    def __init__(self, things: Things) -> None:
        self.things = things
        self.worth, self.odds, self._company = cache(self._worth), cache(self._odds), cache(self._in_company)

    def _worth(self, number: int) -> float:
        """For its being a die. What lies there plainly and steadily must be explained, however oddly it came."""
        thing = self.things[number]
        lay = thing.in_sight and not thing.fresh if thing.held else thing.seen - thing.came > MOMENT
        steady = lay and (not thing.problem or thing.evidence.presence >= SUREST)
        odds = die_odds(thing, self.things.values())
        return odds - math.log(ANY_FACE) - 2 * ODD * (steady and (thing.in_sight or odds > -ODD / 2))

    def _odds(self, old: int | None, new: int) -> float:
        """Of its having been thrown. The films have too few of these cases to fit them."""
        was, thing, company = self.things.get(old), self.things[new], self._company(new)
        odds, long = thrown_odds(was, thing, self.things.values(), company=company), MOMENT if company else SAME_THROW
        if was and thing.rolled and ((was.held and not thing.is_again(was)) or thing.bare - was.gone > long):
            return max(odds, -3 * ODD)  # it fell from a hand, or rolled in when it had long been off the table
        return odds

    def _in_company(self, number: int) -> bool:
        return in_company(self.things[number], self.things.values())


def best_accounts(known: Throw, things: Things, count: int | None) -> list[Account]:
    """With no `count`, there is always room for another die."""
    since = max((things[die].came for die in known.ids if die in things), default=-math.inf)
    accounts = [Account((replace(known, dice=tuple(_read_again(die, known, things) for die in known.dice)),))]
    newcomers = [new for new in things.values() if new.id not in known.ids and (new.in_sight or new.came >= since)]
    evidence = _Evidence(things)
    for new in sorted(newcomers, key=lambda new: (new.came, new.id)):
        ways: defaultdict[Spares, list[Way]] = defaultdict(list)
        spare = {new.id} if new.in_sight and evidence.worth(new.id) > HOPELESS / 2 else set()
        for account in accounts:
            step = _Step(account.throws, new, evidence, count)
            ways[account.spares | spare].append((account.weight, step.unchanged))
            ways[account.spares] += [(account.weight + more, make) for more, make in step.ways(new.came >= since)]
        # Which die is a spare one only shows when all have come, so the accounts that leave out each compete apart.
        ranked = sorted(filter(ways.get, ways), key=lambda spares: -max(weight for weight, _ in ways[spares]))
        beams = zip(ranked, ACCOUNTS, strict=False)
        accounts = [each for spares, most in beams for each in _best(ways[spares], spares, most)]
    return accounts


def _best(ways: Sequence[Way], spares: Spares, most: int) -> list[Account]:
    ranked, best = sorted(ways, key=lambda way: -way[0]), dict[object, Account]()
    for weight, make in ranked:
        if len(best) == most or weight < ranked[0][0] - HOPELESS:
            break
        throws = make()
        last = throws[-1]
        # Dice that no camera has seen, as after a restart, differ only in their faces.
        unseen = tuple(sorted(die.face for die in last.dice if die.id is None))
        best.setdefault((len(throws), last.ids, last.thrown_ids, last.time, unseen), Account(throws, weight, spares))
    return list(best.values())


def _read_again(die: TrackedDie, throw: Throw, things: Things) -> TrackedDie:
    """A face that is sure, or that a player gave, stands."""
    if die.problem in (None, CROWDED) or die.id not in things or throw.lacks(die, things):
        return die
    return replace(die, face=things[die.id].value, problem=things[die.id].problem)


class _Step:
    """The ways in which an account can go on with one more thing."""

    def __init__(self, throws: Throws, new: RestingDie, evidence: _Evidence, count: int | None) -> None:
        self.throws, self.new, self.evidence, self.things, self.count = throws, new, evidence, evidence.things, count
        self.last = last = throws[-1]
        self.soon = new.came - last.time < (MOMENT if new.hand is None else SAME_THROW)
        # A player who has taken one of its dice, or set one aside, is done with a throw.
        landed = [self.things[die.id] for die in last.dice if self._landed(die)]
        self.taken = any(die.seen < new.came - MOMENT and die.problem not in LYING_BADLY for die in landed)
        self.handled = self.taken or any(die.came > last.time + SAME_THROW and die.placed for die in landed)
        self.incomplete = last.has_missing_die and (self.soon or last.kind == "found") and not self.handled
        self.landing = new.came - last.time < SAME_THROW / 2 or self.incomplete or (self.soon and count is None)

    def unchanged(self) -> Throws:
        return self.throws

    def ways(self, may_open: bool) -> Iterator[Way]:
        last, new, evidence = self.last, self.new, self.evidence
        worth = evidence.worth(new.id)
        for index, die in enumerate((*last.dice, *[TrackedDie(1, problem=MISSING)] * (self.count is None))):
            old, one_more = self.things.get(die.id), index == len(last.dice)
            if old and old.seen > new.came + MOMENT * (new.placed and math.isinf(new.bare)):  # they lay there together
                continue
            odds = evidence.odds(old and old.id, new.id)
            if old or (die.problem != MISSING and die.id not in self.things):
                chance = _chance_of_face(die, old, new)
                yield worth + _log_chance(-odds) + math.log(chance), partial(self._moved, index, old)
            lacks = last.lacks(die, self.things) and not (one_more and last.ids)
            if last.kind == "found" and new.hand is None and lacks and not old:
                yield worth, partial(self._joined, index, max(last.time, new.came), last.kind)
                continue
            ways = self._as_thrown(
                index, die, old, _log_chance(odds), lacks=lacks and bool(self.count), may_open=may_open
            )
            yield from ((worth + math.log(ANY_FACE) + weight, make) for weight, make in ways)

    def _as_thrown(
        self, index: int, die: TrackedDie, old: RestingDie | None, weight: float, *, lacks: bool, may_open: bool
    ) -> Iterator[Way]:
        """It is of the last throw if that still awaits it, and else the first of another."""
        last, new = self.last, self.new
        again = old if self._landed(die) else None
        hid = new.bare < last.time and not self.soon  # it may have lain there ever since the throw
        knocked = old and self.landing and new.came - old.seen < MOMENT and (new.rolled or not old.rolled)
        if again:
            awaited = bool(knocked) or (again.problem in LYING_BADLY and not self.handled)
        else:
            awaited = (self.soon or lacks) and (new.bare < last.time or not self.handled)
        awaited |= self.incomplete
        if new.hand is not None and last.kind == "thrown" and last.kept is None and not last.thrown_ids:
            awaited = lacks = False  # a die that is seen to come is of no throw that nobody saw

        # A die that lacks may have fallen off. But once the others are set aside, it may as well have hidden.
        if awaited or (lacks and not self.taken):
            time = last.time if again or self.handled or hid else max(last.time, new.came)
            kind = "thrown" if math.isfinite(new.bare) or not last.ids else last.kind
            joins = 0 if hid and lacks and last.kind == "thrown" else max(weight, ODD if knocked else weight)
            if last.kind != kind and last.ids and not self.soon:  # dice that only lay there are seldom of a later throw
                joins += 2 * ODD
            yield joins, partial(self._joined, index, time, kind)
        elif (
            again and again.evidence.cocked and last.kind == "thrown" and self._went_alone(again)
        ):  # it may have been cocked
            yield weight + math.log(again.evidence.cocked) - ODD / 2, partial(self._joined, index, last.time, last.kind)
        if may_open and not (awaited or self.incomplete):
            unseen = new.hand is None or (new.held and not new.in_sight)  # as a die on the table, at least
            yield weight + UNSEEN * unseen, partial(self._opened, index)

    def _landed(self, die: TrackedDie) -> bool:
        """Whether it was seen as a die of the last throw, and not a kept one."""
        return die.thrown is not False and die.problem != MISSING and die.id in self.things

    def _went_alone(self, old: RestingDie) -> bool:
        """Whether the last throw had other dice, which lie as they did."""
        others = [self.things[die] for die in self.last.ids & self.things.keys() - {old.id}]
        return bool(others) and all(
            each.came < self.last.time + MOMENT and each.seen > self.new.came for each in others
        )

    def _thrown(self) -> TrackedDie:
        return TrackedDie(self.new.value, self.new.id, self.new.problem, None if self.new.hand is None else True)

    def _joined(self, index: int, time: float, kind: Kind) -> Throws:
        return *self.throws[:-1], replace(self.last.with_die(index, self._thrown()), time=time, kind=kind)

    def _opened(self, index: int) -> Throws:
        """Nobody will now be asked about a die that was turned, so either of its faces is a guess."""
        closed = tuple(replace(die, problem="doubtful") if die.shows else die for die in self.last.dice)
        kept = tuple(TrackedDie(die.shows or die.face, die.id, die.problem, False) for die in closed)
        opened = Throw(kept, self.new.came).with_die(index, self._thrown())
        return *self.throws[:-1], replace(self.last, dice=closed), opened

    def _moved(self, index: int, old: RestingDie | None) -> Throws:
        die, new = self.last.dice[index], self.new
        if die.problem in ANY_FACE_FITS:
            die = replace(die, face=new.value, problem=new.problem)
        elif die.problem and not new.problem:
            die = replace(die, face=new.value, problem="doubtful" if old and _alike(old, new) < MISREAD else None)
        elif not new.problem and new.value != (old.value if old else die.face):
            die = replace(die, shows=None if new.value == die.face else new.value)
        return *self.throws[:-1], self.last.with_die(index, replace(die, id=new.id))


def _chance_of_face(die: TrackedDie, old: RestingDie | None, new: RestingDie) -> float:
    """That the die shows this face in its new place, if it was only moved, or turned back."""
    alike = _alike(old, new) if old else new.evidence.chances[die.face - 1]
    any_face = die.problem in ANY_FACE_FITS or (die.shows and new.value == die.face)
    return max(alike + (MISREAD if die.problem or new.problem else TURNED), ANY_FACE if any_face else 0)


def _alike(old: RestingDie, new: RestingDie) -> float:
    return sum(a * b for a, b in zip(old.evidence.chances, new.evidence.chances, strict=True))


def _log_chance(odds: float) -> float:
    return -math.log1p(math.exp(-odds))
