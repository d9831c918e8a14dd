"""When the reader is asked: while anything changes, and for a moment more while a die is in doubt."""

import math

import cv2
import numpy as np

from pipsight_vision.reading import Frame, Reader, Survey
from pipsight_vision.tracking.glimpses import Pixels
from pipsight_vision.tracking.spot import PATIENCE, VOTES, is_plain
from pipsight_vision.tracking.spots import STILL
from pipsight_vision.tracking.tabletop import Tabletop
from pipsight_vision.verdict import SEEN

STEP = 0.045  # seconds; frames that come faster are skipped
LOOK_ANYWAY = 2.0  # seconds


class Looker:
    """While it waits on a doubt, it shows the reader the mean of the still frames, which has less noise."""

    def __init__(self, reader: Reader, tabletop: Tabletop, count: int | None) -> None:
        self._reader, self._tabletop, self._count = reader, tabletop, count
        self._changed, self._looked = tabletop.now, -math.inf
        self._doubts = 0  # looks until the last doubtful one no longer has a vote
        self._sum: Pixels | None = None  # in 16 bits, which hold the frames of many times `PATIENCE`
        self._frames = 0

    @property
    def quiet(self) -> bool:
        return self._looked - self._changed.time >= 2 * STILL

    def wants(self, time: float) -> bool:
        """Whether a frame of that time is worth taking. On an idle table, fewer will do."""
        now = self._tabletop.now.time
        return time - now >= (STEP if self._looked == now else STILL)

    def look(self, frame: Frame) -> Survey | None:
        """At the frame that the tabletop was given last. None if it shows nothing new."""
        now = self._tabletop.now
        if self._tabletop.changed_since(self._changed):
            self._changed = now
        still_for = now.time - self._changed.time
        lingers = self._doubts and still_for < PATIENCE
        if not (lingers and still_for and now.pose is self._changed.pose):
            self._sum = None
        elif self._sum is None:
            self._sum, self._frames = frame.astype(np.uint16), 1
        else:
            self._sum += frame
            self._frames += 1
        if self.quiet and not lingers and now.time - self._looked < LOOK_ANYWAY:
            return None
        picture = frame if self._sum is None else cv2.convertScaleAbs(self._sum, alpha=1 / self._frames)
        survey, self._looked = self._reader.survey(np.asarray(picture, np.uint8)), now.time
        dice = [candidate for candidate in survey.candidates if candidate.presence >= SEEN]
        doubtful = dice and (survey.flaws or sum(map(is_plain, dice)) < (self._count or len(dice)))
        self._doubts = VOTES if doubtful and still_for else max(self._doubts - 1, bool(doubtful))
        return survey
