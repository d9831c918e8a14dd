"""A source of frames, and the tracker that follows it."""

from time import perf_counter

from pipsight_vision.emblems import EmblemReader
from pipsight_vision.reading import Candidate, Frame, Reader
from pipsight_vision.sources import Feed, Video
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.tracker import Area, Tracker

WAIT_SECONDS = 0.05  # for a frame, before all else is served anyway
STILL_SECONDS = 1 / 30  # that pass at each step once a video has ended


class TrackedSource:
    def __init__(self, source: Video | Feed, reader: Reader, dice: int = 5) -> None:
        # The newest frame, with the reported dice that are still to be seen in it, by their ids.
        self.seen: tuple[Frame, dict[int, Candidate]] | None = None
        self.time = 0.0
        self.ended = False
        self.area: Area | None = None
        self._dice, self._reader = dice, EmblemReader(reader)
        self._report = Settled(0.0, ())
        self._tracker = Tracker(self._reader, dice)
        self._source, self._shots = source, iter(source)
        self._reconnections = 0

    @property
    def length(self) -> float | None:
        """A video's seconds. None for a camera or stream."""
        return self._source.seconds if isinstance(self._source, Video) else None

    @property
    def clock(self) -> float:
        """Seconds as the players feel them: a video's own, or real ones, which pass with a lost camera too."""
        return self.time if isinstance(self._source, Video) else perf_counter()

    @property
    def lost(self) -> bool:
        return isinstance(self._source, Feed) and self._source.lost

    def advance(self) -> Settled | None:
        """Take the next frame, if there is one, and tell what it changed on the table."""
        source = self._source
        shot = source.take(WAIT_SECONDS) if isinstance(source, Feed) else next(self._shots, None)
        if shot:
            self.time = shot.time
            self._tracker.see(shot.frame, shot.time)
        elif self.ended:
            self.time += STILL_SECONDS
            return None
        elif isinstance(source, Video):
            self.ended = True
            self._tracker.finish()
        else:
            return None
        self._report = self._tracker.report or self._report
        if frame := (shot or self.seen):
            self.seen = frame[0], {die.id: die.evidence for die in self._report.moved_to(self._tracker.places).dice}
        return self._tracker.report

    def may_have_changed(self) -> bool:
        """True once after each reconnection that may have reached another camera, whose dice are then new to us."""
        source = self._source
        if not isinstance(source, Feed) or source.device.recognisable or source.reconnections == self._reconnections:
            return False
        self._reconnections = source.reconnections
        self.limit(None)
        return True

    def limit(self, area: Area | None) -> None:
        self.area, self._tracker = area, Tracker(self._reader, self._dice, area=area)

    def expect(self, dice: int, emblem: int | None) -> None:
        self._reader.emblem = emblem
        if dice != self._dice:
            self._dice = dice
            self.limit(self.area)

    def close(self) -> None:
        self._source.close()
