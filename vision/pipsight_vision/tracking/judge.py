"""The one judge of throws: turns the best accounts into throws, their amendments and their doubts.

It knows no game, and no picture. `watch` uses it as it is; a game hands in its prior.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial, reduce
from itertools import pairwise

from pipsight_vision.tracking.accounts import ODD, SAME_THROW, Account, best_accounts
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.guesses import CLOSE, LOST, Prior, filled_in
from pipsight_vision.tracking.throws import CROWDED, MISSING, Things, Throw, TrackedDie

SPARE = 0.9  # the presence from which one die too many is asked about


@dataclass(frozen=True, slots=True)
class Judge:
    """Immutable. `throws` are the newest few. Later evidence may amend any, and take back all but the first."""

    count: int | None
    known: Throw  # as it was last beyond dispute
    throws: tuple[Throw, ...] = ()
    number: int = 0  # of the first of the `throws`
    began: float = math.inf  # the time of the first report. What lay there then was not seen to come

    @classmethod
    def start(cls, count: int | None) -> "Judge":
        """With no dice seen yet."""
        return cls(count, Throw((TrackedDie(1, problem=MISSING),) * (count or 0), kind="found"))

    @property
    def numbered(self) -> dict[int, Throw]:
        return dict(enumerate(self.throws, self.number))

    def knowing(self, throw: Throw) -> "Judge":
        """Go on from these dice, as a player, a photo or a saved game gave them. They take the newest number."""
        known = replace(throw, kind="thrown", doubt=None)
        return replace(self, known=known, throws=(known,), number=max(self.numbered, default=self.number))

    def closed_at(self, number: int) -> "Judge":
        """No later evidence will take that throw back, or any before it."""
        throws = self.throws[number - self.number :]
        return replace(self, known=throws[0], throws=throws, number=number)

    def see(self, report: Settled, prior: Prior = lambda hand, kept: 0.0) -> "Judge":
        judge = replace(self, began=min(self.began, report.time))
        remembered = {thing.id: thing for thing in (*report.dice, *report.others)}
        things: Things = {
            number: thing if thing.came >= judge.began else replace(thing, hand=None, bare=-math.inf)
            for number, thing in remembered.items()
            if thing.seen >= judge.began
        }
        real = [throw for throw in self.throws if throw.kind != "turned"]
        forgotten = any(die not in remembered for throw in real for die in throw.ids - self.known.ids)
        # The last two throws stay open to later evidence, and so does one more if that is in doubt.
        still_open = 1 if forgotten else 2 + any(throw.doubt for throw in real[-2:-1])
        if (closed := max(len(real) - still_open, 0)) or forgotten:
            judge = judge.closed_at(self.number + closed)
        return replace(judge, throws=judge._throws(report, things, cache(prior)))

    def _throws(self, report: Settled, things: Things, prior: Prior) -> tuple[Throw, ...]:
        known = self.known if self.known.ids & things.keys() else replace(self.known, time=-math.inf)
        accounts = [_with_prior(each, prior, things) for each in best_accounts(known, things, self.count)]
        throws = list(self._with_guesses(_chosen(accounts, things), report, things, prior))
        if any(die.shows for die in throws[-1].dice):
            dice = (TrackedDie(die.shows or die.face, die.id, die.problem, bool(die.shows)) for die in throws[-1].dice)
            throws.append(Throw(tuple(dice), throws[-1].time, "turned", "possible"))
        # What has been told stays told, but anything else waits until it is ripe.
        told = [throw.kind == "turned" for throw in self.throws]
        while throws and not throws[-1].is_ripe(report, things):
            if told[len(throws) - 1 : len(throws)] == [throws[-1].kind == "turned"]:
                break
            if len(throws) <= len(told):
                return self.throws
            throws.pop()
        return tuple(each if self.known.kind != "found" and each is throws[0] else each.sorted() for each in throws)

    def _with_guesses(self, throws: Sequence[Throw], report: Settled, things: Things, prior: Prior) -> Iterator[Throw]:
        spares = [die for die in report.dice if not any(die.id in each.ids for each in throws)]
        spares = [die for die in spares if self.count and not die.problem and die.evidence.presence >= SPARE]
        before = None
        for throw in throws:
            crowded = any(abs(die.came - throw.time) < SAME_THROW / 2 for die in spares)
            new = throw.ids - self.known.ids - (before.ids if before else frozenset())
            dice = (replace(die, problem=CROWDED) if crowded and die.id in new else die for die in throw.dice)
            before = filled_in(replace(throw, dice=tuple(dice)), before, things, prior if self.count else None)
            yield before


def _with_prior(account: Account, prior: Prior, things: Things) -> Account:
    """With the weights that only whole throws can have."""
    weight = account.weight
    for before, throw in pairwise(account.throws):
        kept = sorted(die.face for die in throw.dice if die.thrown is False and not throw.lacks(die, things))
        if throw.thrown_ids:  # the signs were fitted on keeps of every kind, so the best one gains
            weight += 1 - prior(before.faces, tuple(kept)) / LOST if kept else 1 / 2
        thrown = [things[die.id] for die in throw.dice if die.id in things and die.thrown is not False]
        if kept and len(kept) + len(thrown) < len(throw.dice):
            # Some dice are neither kept in view nor thrown. If only one was, they may rather be those that follow.
            weight += ODD / 2 + ODD * (len(thrown) == 1 and throw is not account.throws[-1])
        if kept and throw.time - before.time < SAME_THROW:  # nobody chooses a keep so fast
            weight += ODD
    return replace(account, weight=weight)


def _disputed(throw: Throw, other: Throw, things: Things) -> Throw:
    """A die is a guess if an account that is nearly as good has another face in its stead."""
    own, others = ({die.id: die for die in each.dice if not each.lacks(die, things)} for each in (throw, other))
    lost = Counter(die.face for die in own.values()) - Counter(die.face for die in others.values())
    ids = own.keys() - others.keys() if len(others) >= len(own) else set()
    dice = (replace(d, problem=d.problem or "doubtful") if d.id in ids and d.face in lost else d for d in throw.dice)
    return replace(throw, dice=tuple(dice))


def _chosen(accounts: Sequence[Account], things: Things) -> Sequence[Throw]:
    """The best account or, if one with another count of throws is close, the longer of the two with that doubt."""
    best = max(accounts, key=lambda account: account.weight)
    close = [each for each in accounts if each.weight > best.weight - CLOSE]
    rivals = [each for each in close if len(each.throws) != len(best.throws)]
    if not rivals:
        versions = zip(best.throws, *(each.throws for each in close), strict=True)
        return [reduce(partial(_disputed, things=things), each) for each in versions]
    fewer, more = sorted((best, max(rivals, key=lambda each: each.weight)), key=lambda each: len(each.throws))
    turned = {die.id for each in fewer.throws if each.kind != "found" for die in each.dice if die.shows}
    if any(things[die].hand is not None for each in more.throws for die in turned & each.thrown_ids & things.keys()):
        return fewer.throws  # the question about a turned die allows for a throw too
    if fewer is best and any(things[die].fresh for die in more.throws[-1].thrown_ids & things.keys()):
        return fewer.throws  # more frames may yet settle it

    def oddness(throw: Throw) -> tuple[bool, float]:
        """The throw that the shorter account does without: one with other faces, or else at another time."""
        whole = not any(throw.lacks(die, things) for die in throw.dice)
        other_faces = whole and all(throw.faces != each.faces for each in fewer.throws)
        return other_faces, min(abs(throw.time - each.time) for each in fewer.throws)

    weakest = max(reversed(more.throws[1:]), key=oddness)
    doubted = replace(weakest, doubt="likely" if more is best else "possible")
    return [doubted if throw is weakest else throw for throw in more.throws]
