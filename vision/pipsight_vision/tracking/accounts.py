"""The decoder: keeps the few best accounts of the things that have come to rest since a known throw.

Each was no die, a die that was moved or turned, a die of the newest throw, or the first of another. A weight is the
natural log of a chance: they add up, and one more is 2.7 times as likely.
"""

import heapq
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from pipsight_vision.tracking.events import COVERED, RestingDie
from pipsight_vision.tracking.throws import CROWDED, GHOST, LYING_BADLY, MISSING, Things, Throw, TrackedDie
from pipsight_vision.tracking.weights import A_WHILE, UNSEEN, in_company, thrown_odds

ANY_FACE = 1 / 6
TURNED = 0.001  # the chance that a die which is moved shows another face
MISREAD = 0.03  # the chance that a doubtful die shows a face that the reader does not think of
NEW_THROW = -1.0  # lower takes more dice for slid
ARRIVED = 4.0  # for being a die, if it was seen to come: the marks of a cloth never do
PLAINEST = 9.0  # for being a die, if the reader is sure. What is gone again gets no more than this for each second
SAME_THROW = 2.0  # seconds within which other dice still belong to a throw
MOMENT = A_WHILE / 2  # nobody picks a die up and throws it in less
ACCOUNTS = 24

Way = tuple[tuple[Throw, ...], float]


@dataclass(frozen=True, slots=True)
class Account:
    throws: tuple[Throw, ...]  # the known one first
    weight: float = 0.0


def best_accounts(known: Throw, things: Things, count: int | None) -> list[Account]:
    """With no `count`, there is always room for another die."""
    since = max((things[die].came for die in known.ids if die in things), default=-math.inf)
    accounts = [Account((replace(known, dice=tuple(_read_again(die, known, things) for die in known.dice)),))]
    newcomers = (
        new for new in on_the_table(things.values()) if new.id not in known.ids and (new.in_sight or new.came >= since)
    )
    for new in sorted(newcomers, key=lambda new: (new.came, new.id)):
        best: dict[object, Account] = {}
        company = in_company(new, things.values())
        for account in accounts:
            ways = _Step(account.throws, new, things, count).ways(company=company, may_open=new.came >= since)
            for throws, weight in (account.throws, 0.0), *ways:
                key = len(throws), throws[-1].ids, throws[-1].time
                if key not in best or best[key].weight < account.weight + weight:
                    best[key] = Account(throws, account.weight + weight)
        accounts = heapq.nlargest(ACCOUNTS, best.values(), key=lambda account: account.weight)
        accounts = [account for account in accounts if account.weight > accounts[0].weight - 2 * PLAINEST]
    return accounts


def on_the_table(things: Collection[RestingDie]) -> list[RestingDie]:
    """Without the dice that were only held, if others took their place at once, or that came and went with such."""
    held = [one for one in things if one.held and any(0 < other.came - one.seen < SAME_THROW for other in things)]
    return [t for t in things if not any(abs(t.came - one.came) + abs(t.seen - one.seen) < A_WHILE / 3 for one in held)]


def _read_again(die: TrackedDie, throw: Throw, things: Things) -> TrackedDie:
    """A face that is sure, or that a player gave, stands."""
    if die.problem in (None, CROWDED) or die.id not in things or throw.lacks(die, things):
        return die
    return replace(die, face=things[die.id].value, problem=things[die.id].problem)


def _worth(thing: RestingDie) -> float:
    """For its being a die. Twice the reader's odds: nearly all dice get 0.98 from it, and other things up to 0.9."""
    presence = min(max(thing.evidence.presence, TURNED), 1 - TURNED)
    worth = min(2 * math.log(presence / (1 - presence)), PLAINEST) + ARRIVED * (thing.cover is not None)
    return min(worth, PLAINEST * (thing.seen - thing.came) + ARRIVED * thing.rolled)


class _Step:
    """The ways in which one more thing can be a die of an account. Each gives the account's throws, and a weight."""

    def __init__(self, throws: tuple[Throw, ...], new: RestingDie, things: Things, count: int | None) -> None:
        self.earlier, self.new, self.things, self.count = throws[:-1], new, things, count
        self.last = last = throws[-1]
        self.landed = TrackedDie(new.value, new.id, new.problem, None if new.cover is None else True)
        self.soon = new.came - last.time < (SAME_THROW / 4 if new.cover is None else SAME_THROW)
        self.landing = self.soon and new.came - last.time < SAME_THROW / 2
        self.incomplete = (self.soon or last.kind == "found") and any(die.problem == MISSING for die in last.dice)
        self.loose = self.landing or (self.soon and (self.incomplete or count is None))  # its dice may yet be knocked
        lay = (things[die.id] for die in last.dice if self._landed_with(die))
        self.picked_up = any(die.seen < new.came - MOMENT and die.problem not in LYING_BADLY for die in lay)
        self.incomplete &= not self.picked_up

    def ways(self, *, company: bool, may_open: bool) -> Iterator[Way]:
        last, new = self.last, self.new
        for index, die in enumerate((*last.dice, *[TrackedDie(1, problem=MISSING)] * (self.count is None))):
            old, worth = self.things.get(die.id), _worth(new)
            if old and old.seen > new.came:  # the two cannot be one die, so the other was none
                worth, old = worth - max(_worth(old), 0), None
                if worth <= 0:
                    continue
            odds = thrown_odds(old, new, company=company)
            if old or (die.problem != MISSING and die.id not in self.things):
                yield self._as_moved(index, old, worth, odds)
            yield from self._as_thrown(index, die, old, worth, odds, may_open=may_open)

    def _landed_with(self, die: TrackedDie) -> bool:
        return die.thrown is not False and die.problem != MISSING and die.id in self.things

    def _as_moved(self, index: int, old: RestingDie | None, worth: float, odds: float) -> Way:
        die, new = self.last.dice[index], self.new
        moved, chance = _moved(die, old, new, knocked=self.landing)
        moved = replace(moved, back=new.came) if odds > UNSEEN and new.cover is not None else moved
        handled = self.last.handled or (bool(die.thrown) and not (self.soon or new.rolled or die.id in new.over))
        throw = replace(self.last.with_die(index, moved), handled=handled)
        return (*self.earlier, throw), worth + _log_chance(-odds) + math.log(chance)

    def _as_thrown(
        self, index: int, die: TrackedDie, old: RestingDie | None, worth: float, odds: float, *, may_open: bool
    ) -> Iterator[Way]:
        last, new, one_more = self.last, self.new, index == len(self.last.dice)
        lacks = last.lacks(die, self.things) and not (one_more and last.ids)
        if last.kind == "found" and new.cover is None and lacks and not old:
            yield (*self.earlier, replace(last.with_die(index, self.landed), time=max(last.time, new.came))), worth
            return
        lacks &= self.count is not None  # or else nobody waits for it
        hid = new.bare < last.time and not self.soon  # it may have lain there ever since the throw
        weight = worth + math.log(ANY_FACE) + NEW_THROW * one_more
        weight += 0 if hid and lacks and last.kind == "thrown" else _log_chance(odds)
        if again := old if self._landed_with(die) else None:
            by_itself = (new.cover or 0) < COVERED or not again.rolled
            tumbled = self.loose and by_itself and new.came - again.seen < MOMENT
            awaited = tumbled or (again.problem in LYING_BADLY and not self.picked_up)
        else:
            awaited = (self.soon or lacks) and (new.bare < last.time or not (self.picked_up or last.handled))
        awaited |= self.incomplete
        if self.landed.thrown and last.kind == "thrown" and last.kept is None and not last.thrown_ids:
            awaited = lacks = False  # a die that is seen to come is of no throw that nobody saw

        # A die that lacks may have fallen off. But once the others are set aside, it may as well have hidden.
        if awaited or (lacks and not self.picked_up):
            kind = "thrown" if math.isfinite(new.bare) or not last.ids else last.kind
            time = last.time if again or self.picked_up or hid else max(last.time, new.came)
            joined = replace(last.with_die(index, self.landed), kind=kind, time=time)
            yield (*self.earlier, joined), weight + (0 if awaited else 2 * NEW_THROW)
        if may_open and not (awaited or self.incomplete):
            # Nobody will now be asked about a die that was turned, so either of its faces is a guess.
            closed = tuple(replace(each, problem="doubtful") if each.shows else each for each in last.dice)
            kept = tuple(replace(each, face=each.shows or each.face, thrown=False, shows=None) for each in closed)
            opened = Throw(kept, new.came).with_die(index, self.landed)
            oddness = (new.cover is None or odds <= UNSEEN) + 2 * bool(new.over & last.ids)
            yield (*self.earlier, replace(last, dice=closed), opened), weight + NEW_THROW + UNSEEN * oddness


def _moved(die: TrackedDie, old: RestingDie | None, new: RestingDie, *, knocked: bool) -> tuple[TrackedDie, float]:
    """The die in its new place, and the chance of the face that it shows there."""
    chances = old.evidence.chances if old else [face == die.face for face in range(1, 7)]
    alike = sum(a * b for a, b in zip(chances, new.evidence.chances, strict=True))
    alike += MISREAD if die.problem or new.problem else TURNED
    if die.problem:
        unread = die.problem in (MISSING, GHOST, CROWDED)
        doubt = new.problem or ("doubtful" if old and not unread and alike < 2 * MISREAD else None)
        better = replace(die, face=new.value, problem=doubt) if unread or not new.problem else die
        return replace(better, id=new.id), max(alike, ANY_FACE * unread)
    if new.problem or new.value == (old.value if old else die.face):
        return replace(die, id=new.id), alike
    if new.value == die.face:  # it is turned back
        return replace(die, id=new.id, shows=None), ANY_FACE
    face = new.value if knocked else die.face
    return replace(die, id=new.id, face=face, shows=None if knocked else new.value), alike


def _log_chance(odds: float) -> float:
    return -math.log1p(math.exp(-odds))
