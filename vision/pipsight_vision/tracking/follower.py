"""Decides when to ask the reader, and when the table is quiet enough to be judged."""

from collections import deque

from pipsight_vision.reading import Frame, ProblemCode, Reader
from pipsight_vision.tracking.events import Settled, is_plain
from pipsight_vision.tracking.exposure import Exposure
from pipsight_vision.tracking.glimpses import Glimpse, Point
from pipsight_vision.tracking.roster import Roster
from pipsight_vision.tracking.scene import Scene
from pipsight_vision.tracking.tracks import FAINT, STILL, VOTES, Track, followed, mostly, with_look
from pipsight_vision.verdict import MOST_DICE, SEEN, SURE_PRESENCE_TOLD

# All in seconds.
STEP = 0.045  # frames that come faster are skipped
PATIENCE = 0.4  # the wait for the other dice in a busy view; in a longer one, the hand is back at a die that it slid
LINGER = 1.5  # how long doubtful dice get further looks, and a short throw its other dice
LOOK_ANYWAY = 2.0

SPARES = 8  # candidates that are followed beyond the count


class Follower:
    """Follows one unbroken run of frames, which begins with `frame`."""

    def __init__(self, reader: Reader, count: int | None, frame: Frame, time: float) -> None:
        self._reader, self._count, self._shape = reader, count, frame.shape
        self._scene = Scene(frame, time)
        self._roster = Roster(count, self._scene)
        self._tracks: list[Track] = []
        self._flaws: deque[tuple[ProblemCode, ...]] = deque(maxlen=VOTES)
        self._looked: Glimpse | None = None
        self._exposure: Exposure | None = None
        self._resting: set[Track] = set()
        self._resting_since = time
        self._reported: object = None
        self._idle = False  # nothing is happening, so fewer frames will do

    @property
    def places(self) -> dict[int, Point]:
        return {member.id: member.track.center for member in self._roster.members if member.track in self._tracks}

    def goes_on_with(self, frame: Frame, time: float) -> bool:
        return frame.shape == self._shape and time >= self._scene.now.time

    def see(self, frame: Frame, time: float) -> Settled | None:
        if self._looked and time - self._scene.now.time < (STILL if self._idle else STEP):
            return None
        self._follow(frame, time)
        if busy := self._worth_a_look():
            self._look(frame)
        self._idle = not busy and self._scene.now.intruders is None
        for track in self._tracks:
            track.mind_rest(self._scene)
        self._roster.mind(self._tracks)
        resting = {track for track in self._tracks if track.arrival and track.evidence.presence >= SURE_PRESENCE_TOLD}
        if any(not self._roster.has_die_at(track) for track in resting - self._resting):
            self._resting_since = time
        self._resting = resting
        return self._report(ended=False) if self._may_be_judged() else None

    def finish(self) -> Settled | None:
        """The video ends: dice that have stopped will get no more time to prove it."""
        for track in self._tracks:
            if not track.arrival and track.looks > 1 and not self._scene.touched(track.center, track.size):
                track.come_to_rest(self._scene)
        return self._report(ended=True)

    def _follow(self, frame: Frame, time: float) -> None:
        last_frame, move = self._scene.now.time, self._scene.add(frame, time)
        others = [track for track in self._tracks if all(track is not m.track for m in self._roster.members)]
        for track in [*(member.track for member in self._roster.members), *others]:
            track.shift(move)
        dice = sorted((member.track for member in self._roster.on_the_table()), key=lambda track: -track.last_seen)
        self._tracks = followed(
            [*dice, *(track for track in others if track.evidence.presence >= FAINT)], frame, last_frame
        )
        self._scene.find_hands([track for track in self._tracks if track.evidence.presence >= SURE_PRESENCE_TOLD])

    def _in_doubt(self) -> bool:
        dice = self._roster.on_the_table()
        plain = all(is_plain(member.evidence) for member in dice) and not mostly(self._flaws)
        fresh = self._scene.now.time - max(self._resting_since, self._roster.renewed) < LINGER
        return fresh and bool(dice) and (not plain or self._roster.short)

    def _worth_a_look(self) -> bool:
        if self._looked is None or self._scene.now.time - self._looked.time >= LOOK_ANYWAY:
            return True
        return bool(self._unsettled()) or self._in_doubt() or self._scene.changed_since(self._looked)

    def _unsettled(self) -> list[Track]:
        return [track for track in self._tracks if not track.arrival and track.evidence.presence >= SEEN]

    def _look(self, frame: Frame) -> None:
        if not (self._in_doubt() and self._exposure and self._exposure.add(frame)):
            self._exposure = None  # first, or two would be in memory at once
            if self._in_doubt():
                self._exposure = Exposure(frame, self._scene)
        survey = self._reader.survey(self._exposure.picture() if self._exposure else frame)
        self._looked = self._scene.now
        self._flaws.append(survey.flaws)
        likeliest = sorted(survey.candidates, key=lambda c: -c.presence)[: (self._count or MOST_DICE) + SPARES]
        self._tracks = with_look(self._tracks, likeliest, frame, self._scene)

    def _may_be_judged(self) -> bool:
        """As soon as every die rests in sight. Failing that, when all is quiet, or has been for the dice."""
        room, unsettled = self._roster.room(self._tracks), self._unsettled()
        newcomers = self._resting.intersection(self._roster.newcomers(self._tracks))
        if (len(newcomers) >= room or not self._count) and not any(is_plain(track.evidence) for track in unsettled):
            return True
        if not unsettled and self._scene.quiet_for(STILL):
            return True
        return self._scene.now.time - self._resting_since >= PATIENCE

    def _report(self, *, ended: bool) -> Settled | None:
        self._roster.judge(self._tracks)
        dice, flaws = self._roster.report(), mostly(self._flaws)
        fresh = not ended and self._scene.now.time - self._roster.renewed < LINGER
        improving = fresh and (
            self._roster.short or self._in_doubt() or not (self._count or self._scene.quiet_for(STILL))
        )
        summary = {(die.id, die.value, die.problem) for die in dice}, flaws, improving
        if summary == self._reported and all(die.origin == "stayed" for die in dice):
            return None
        self._reported = summary
        return Settled(self._scene.now.time, dice, flaws, improving)
