"""One reading for each throw that the judge tells of, for those who cannot take one back."""

from dataclasses import replace

from pipsight_vision.reading import ProblemCode, Reading
from pipsight_vision.tracking.accounts import SAME_THROW
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.judge import Judge
from pipsight_vision.tracking.throws import CROWDED, GHOST, LYING_BADLY, MISSING, Things, Throw
from pipsight_vision.verdict import problem_of

MENDING = 3 * SAME_THROW  # seconds that a throw waits for a die that fell off or lies badly


class Rolls:
    """A throw that is amended after it was given is given again, if it then has other faces and is sure."""

    def __init__(self, count: int | None) -> None:
        self.judge = Judge.start(count)
        self._report = Settled(0.0, ())
        self._things: Things = {}
        self._number, self._given = -1, Throw()

    def see(self, report: Settled) -> None:
        self.judge, self._report = self.judge.see(report), report
        self._things = {thing.id: thing for thing in (*report.dice, *report.others)}

    def due(self, time: float, *, ended: bool = False) -> Reading | None:
        for number, throw in self.judge.numbered.items():
            if self._is_news(number, throw):
                if throw is self.judge.throws[-1] and not ended and self._waits(throw, time - throw.time):
                    return None
                self._number, self._given = number, throw
                return self._reading(throw, time)
        return None

    def _is_news(self, number: int, throw: Throw) -> bool:
        given = self._given
        if throw.kind == "found" and throw.has_missing_die:
            return False
        if throw.faces == given.faces and throw.doubt == "possible":
            return False
        # Once the judge has taken a throw back, a later one may have a number that was given already.
        later = throw.time > given.time + SAME_THROW and not throw.thrown_ids & given.ids
        overtakes = given.kind == "turned" and throw.kind != "turned" and throw.ids != given.ids
        if number > self._number or later or (number == self._number and overtakes):
            return bool(throw.dice)
        return number == self._number and throw.faces != given.faces and not throw.guessed

    def _waits(self, throw: Throw, age: float) -> bool:
        problems = [die.problem for die in throw.dice]
        mends = problems.count(GHOST) == 1 or any(problem in (MISSING, *LYING_BADLY) for problem in problems)
        # With no count, one or two dice may be the first of several that are dropped one by one.
        may_grow = self.judge.count is None and len(throw.dice) != len(self._given.dice)
        if mends or (may_grow and self._report.stirring):
            return age < MENDING
        return (may_grow and len(throw.dice) < 3 and age < SAME_THROW) or not throw.is_ripe(self._report, self._things)

    def _reading(self, throw: Throw, time: float) -> Reading:
        """A die that moved since is given where it lies now, with the face that it was read with best."""
        dice = [(die, self._things[die.id]) for die in throw.dice if die.id in self._things and die.problem != MISSING]
        shown = []
        for die, thing in dice:
            if die.face != thing.value or (thing.problem and not die.problem):
                chances = tuple(float(face == die.face) for face in range(1, 7))
                shown.append(replace(thing, evidence=replace(thing.evidence, presence=1.0, chances=chances, flaws=())))
            else:
                shown.append(thing)
        if any(die.problem == CROWDED for die in throw.dice):
            shown += [thing for thing in self._report.dice if thing.id not in throw.ids]
        flaws = tuple(flaw for flaw in self._report.flaws if throw.guessed)
        reading = Settled(time, tuple(shown), flaws).reading(self.judge.count)
        kept = {thing.evidence.center for die, thing in dice if die.thrown is False}
        doubts: dict[ProblemCode, bool] = {
            "unseen": bool(throw.doubt),
            "doubtful": bool(throw.guessed) and reading.sure,
        }
        return replace(
            reading,
            dice=tuple(replace(die, thrown=die.center not in kept) for die in reading.dice),
            problems=(*reading.problems, *(problem_of(code) for code, holds in doubts.items() if holds)),
        )
