"""Turns one unbroken run of frames into reports."""

import numpy as np

from pipsight_vision.reading import Frame, Reader
from pipsight_vision.tracking.accounts import SAME_THROW
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.glimpses import Point
from pipsight_vision.tracking.looking import Looker
from pipsight_vision.tracking.spots import Spots
from pipsight_vision.tracking.tabletop import Tabletop
from pipsight_vision.verdict import SEEN


class Follower:
    """The run begins with `frame`, which `see` is then given too."""

    def __init__(self, reader: Reader, count: int | None, frame: Frame, time: float) -> None:
        self._count, self._shape = count, frame.shape
        self._tabletop = Tabletop(frame, time)
        self._looker, self._spots = Looker(reader, self._tabletop, count), Spots(self._tabletop)
        self._reported: object = None

    @property
    def places(self) -> dict[int, Point]:
        return {die.id: spot.top for spot, die in self._spots.resting.items() if die.in_sight}

    def goes_on_with(self, frame: Frame, time: float) -> bool:
        return frame.shape == self._shape and time >= self._tabletop.now.time

    def see(self, frame: Frame, time: float) -> Settled | None:
        if self._reported and not self._looker.wants(time):
            return None
        move = self._tabletop.add(frame, time) if self._reported else np.eye(3)
        self._spots.follow(move, self._looker.look(frame))
        return self._report(stirring=self._spots.stirring or self._awaits_more(time))

    def _awaits_more(self, time: float) -> bool:
        if self._count is None:
            return not self._looker.quiet
        came = [die.came for die in self._spots.resting.values() if die.in_sight and not die.problem]
        return 0 < len(came) < self._count and time - max(came) < SAME_THROW

    def finish(self) -> Settled | None:
        self._spots.finish()
        return self._report(stirring=False)

    def _report(self, *, stirring: bool) -> Settled | None:
        things, flaws = self._spots.resting.values(), self._spots.flaws
        summary = [(d.id, d.value, d.problem, d.seen, d.gone, d.held, d.fresh) for d in things], flaws, stirring
        if summary == self._reported:
            return None
        self._reported = summary
        dice = tuple(die for die in things if die.in_sight and die.evidence.presence >= SEEN)
        return Settled(self._tabletop.now.time, dice, flaws, tuple(d for d in things if d not in dice), stirring)
