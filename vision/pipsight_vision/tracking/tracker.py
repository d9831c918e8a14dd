"""Frames in, throws out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import monotonic

from pipsight_vision.reading import Frame, Reader, Reading
from pipsight_vision.sources.borrowed import USUAL_FPS
from pipsight_vision.tracking.events import RestingDie, Settled
from pipsight_vision.tracking.follower import Follower
from pipsight_vision.tracking.glimpses import Point
from pipsight_vision.tracking.rolls import Rolls

Area = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of the frame."""


class Tracker:
    """Follows `dice` dice, or however many are thrown. Give it the frames in order, from one thread at a time."""

    def __init__(self, reader: Reader, dice: int | None = 5, *, area: Area | None = None) -> None:
        self.report: Settled | None = None  # what the last frame changed on the table, for a referee
        self._reader, self._count, self._area = reader, dice, area
        self._rolls = Rolls(dice)
        self._follower: Follower | None = None
        self._table = Settled(0.0, ())
        self._corner = 0, 0
        self._time = 0.0
        self._called: float | None = None

    @property
    def reading(self) -> Reading:
        """The dice that lie in sight now."""
        table = self._table.moved_to(self.places)
        reading, throws = table.reading(self._count), self._rolls.judge.throws
        kept = {die.id for throw in throws[-1:] for die in throw.dice if die.thrown is False}
        centers = {die.evidence.center for die in table.dice if die.id in kept}
        return replace(reading, dice=tuple(replace(die, thrown=die.center not in centers) for die in reading.dice))

    @property
    def places(self) -> dict[int, Point]:
        """Where each reported die that is still in sight lies now, by its id."""
        return {die: self._in_frame(at) for die, at in self._follower.places.items()} if self._follower else {}

    def see(self, frame: Frame, time: float | None = None) -> Reading | None:
        """Take the frame that was shot at `time` seconds, or just now. Gives a reading once for each throw."""
        if time is None:  # a file's frames come faster than they were shot
            called, self._called = self._called, monotonic()
            time = 0.0 if called is None else self._time + max(self._called - called, 1 / USUAL_FPS)
        frame = self._within_area(frame)
        if self._follower is None or not self._follower.goes_on_with(frame, time):
            self._follower = Follower(self._reader, self._count, frame, time)
        self._time = time
        self._take(self._follower.see(frame, time))
        return self._rolls.due(time)

    def finish(self) -> Reading | None:
        """The frames have ended. Gives the throw that was still waiting for more of them, if any."""
        self._take(self._follower.finish() if self._follower else None)
        return self._rolls.due(self._time, ended=True)

    def watch(self, shots: Iterable[tuple[Frame, float]]) -> Iterator[Reading]:
        """Every throw in these frames and their times."""
        for frame, time in shots:
            if roll := self.see(frame, time):
                yield roll
        while roll := self.finish():
            yield roll

    def reports(self, shots: Iterable[tuple[Frame, float]]) -> Iterator[Settled]:
        """Every report on these frames and their times."""
        for frame, time in shots:
            self.see(frame, time)
            yield from filter(None, [self.report])
        self.finish()
        yield from filter(None, [self.report])

    def _take(self, report: Settled | None) -> None:
        self.report = report
        if report:
            dice, others = (tuple(map(self._placed, things)) for things in (report.dice, report.others))
            self.report = self._table = replace(report, dice=dice, others=others)
            self._rolls.see(self.report)

    def _placed(self, die: RestingDie) -> RestingDie:
        return (
            replace(die, evidence=replace(die.evidence, center=self._in_frame(die.evidence.center)))
            if self._area
            else die
        )

    def _within_area(self, frame: Frame) -> Frame:
        if self._area is None:
            return frame
        height, width = frame.shape[:2]
        left, top, right, bottom = (int(at * side) for at, side in zip(self._area, (width, height) * 2, strict=True))
        self._corner = left, top = min(left, width - 1), min(top, height - 1)
        return frame[top : max(bottom, top + 1), left : max(right, left + 1)].copy()

    def _in_frame(self, point: Point) -> Point:
        return point[0] + self._corner[0], point[1] + self._corner[1]
