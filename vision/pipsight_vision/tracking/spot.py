"""One thing that may be a die: its face over several looks, and what the picture shows around it."""

import itertools
import math
import statistics
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from pipsight_vision.reading import Candidate, ProblemCode
from pipsight_vision.tracking.events import NEAR_HAND, SAME_PLACE, RestingDie
from pipsight_vision.tracking.glimpses import NOISE, Glimpse, Move, Pixels, Point, moved
from pipsight_vision.tracking.signs import A_WHILE
from pipsight_vision.tracking.tabletop import Tabletop
from pipsight_vision.verdict import SURE_PRESENCE_TOLD, SURE_VALUE

PATIENCE = 1.0  # seconds that a doubt gets to clear up. What may lie in a hand gets thrice as long
NEAR = 0.4  # edges within which two looks show the same thing
FAINT = 0.1  # the presence from which a candidate is followed
VOTES = 5  # looks that are combined
HAND, REACH = 5, 3.5  # edges: the least size of a patch that may be one, and from how far it may hold a die
TOUCHING = 0.9  # with a hand so near, a place may be hidden and not empty
UNLIKE = 0.3  # of a thing's own contrast; a place that differs more shows something else

_ids = itertools.count(1)  # shared, so that no die of a new camera is taken for one of the old


def is_plain(candidate: Candidate) -> bool:
    """Whether its face can be recorded unseen."""
    return candidate.presence >= SURE_PRESENCE_TOLD and max(candidate.chances) >= SURE_VALUE and not candidate.flaws


def mostly(votes: Sequence[tuple[ProblemCode, ...]]) -> tuple[ProblemCode, ...]:
    """The flaws that at least half of the looks saw."""
    counts = Counter(flaw for flaws in votes for flaw in flaws)
    return tuple(sorted(flaw for flaw, count in counts.items() if 2 * count >= len(votes)))


def _is_cut(before: Glimpse, after: Glimpse) -> bool:
    """Whether frames are missing between the two: by their times, or since most of the picture changes at once."""
    shares = [0 if each.covered is None else cv2.mean(each.covered)[0] / 255 for each in (before, after)]
    return after.time - before.time >= PATIENCE or shares[1] - shares[0] > 1 / 2


class Spot:
    """A thing that may be a die. `die` is what is reported of it, once it has come to rest."""

    def __init__(self, tabletop: Tabletop, candidate: Candidate) -> None:
        self.evidence = candidate
        self.center = self._first_at = candidate.cube_center  # which face is the top may be unsure
        self.die: RestingDie | None = None
        self.first_seen = self.last_seen = tabletop.now.time
        self.read_well = False  # plainly, at some time when the whole view was good
        self._looks, self._tally = 1, np.array(candidate.chances)  # the sum of all that the looks have found
        self._tabletop, self._votes = tabletop, deque[Candidate | None]([candidate], VOTES)
        self._portrait = self._picture(tabletop.now)

    @property
    def top(self) -> Point:
        x, y = np.add(self.center, np.subtract(self.evidence.center, self.evidence.cube_center)).tolist()
        return x, y

    @property
    def missed(self) -> float:
        return 1 - float(self._tally.sum()) / self._looks

    def shift(self, move: Move) -> None:
        """The camera has moved."""
        self.center, self._first_at = moved(self.center, move), moved(self._first_at, move)

    def apart(self, center: Point) -> float:
        return math.dist(self.center, center) / self.evidence.size

    def goes_on_as(self, candidate: Candidate) -> bool:
        """Until it is at rest, a thing must lie all the stiller unless it plainly keeps its face."""
        steady = self.die or (is_plain(candidate) and candidate.value == self.evidence.value)
        return self.apart(candidate.cube_center) < (NEAR if steady else NEAR / 3)

    def is_replaced_by(self, candidate: Candidate) -> bool:
        """Whether another face plainly lies in its place. While it is new, that is rather a doubt."""
        differs = candidate.value != self.evidence.value and is_plain(candidate) and is_plain(self.evidence)
        old = self._tabletop.now.time - self.first_seen >= PATIENCE
        return old and self.goes_on_as(candidate) and (differs or self.lies_under(candidate))

    def lies_under(self, candidate: Candidate) -> bool:
        """Whether it was only a pattern in the cloth, on which a die has now landed."""
        return self.missed > 1 / 2 and is_plain(candidate) and self.unlikeness(self._tabletop.now) > UNLIKE

    def is_twin_of(self, other: "Spot") -> bool:
        return self.apart(other.center) < SAME_PLACE and np.dot(self.evidence.chances, other.evidence.chances) > FAINT

    def hand(self, glimpse: Glimpse) -> float:
        """How near something is that is large enough for a hand, or its shadow: from 0 to 1, where it touches."""
        edge = self.evidence.size * self._tabletop.scale
        around = self._tabletop.patch(glimpse.patches, glimpse, self.center, 2 * REACH * self.evidence.size)
        nearest = np.hypot(*(np.array(np.nonzero(around > HAND * edge)) - len(around) / 2)).min(initial=math.inf)
        return float(np.interp(nearest / edge, (1, REACH), (1, 0)))

    def may_be_held(self) -> bool:
        """A hand cannot keep a die quite still for long."""
        if self.last_seen - self.first_seen > A_WHILE and self.apart(self._first_at) < NEAR / 4:
            return False
        return any(self.hand(glimpse) >= NEAR_HAND for glimpse in list(self._tabletop.recent)[-2:])

    def unlikeness(self, glimpse: Glimpse) -> float:
        """Correlation is blind to exposure and to shadows."""
        thing = self._portrait
        correlation = cv2.matchTemplate(self._picture(glimpse, margin=2), thing, cv2.TM_CCORR_NORMED).max()
        contrast = math.sqrt(thing.var(axis=(0, 1)).mean())
        return math.sqrt(max(0.0, 1 - correlation**2) * np.square(thing).mean()) / (contrast + NOISE)

    def vote(self, candidate: Candidate | None) -> None:
        """Frames of one scene err alike, so their chances are averaged.

        A plain reading stands until another does, or until most looks have found nothing there. A passing shadow can
        show another face plainly, so the last few looks leave a doubt while they differ from all the others.
        """
        self._votes.append(candidate)
        self._looks += 1
        seen = [vote for vote in self._votes if vote] or [replace(self.evidence, presence=0.0)]
        self._tally += candidate.chances if candidate else 0
        chances = np.mean([vote.chances for vote in seen], axis=0)
        if chances.argmax() != self._tally.argmax():
            chances = (chances + self._tally / self._tally.sum()) / 2
        mean = replace(
            seen[-1],
            presence=sum(vote.presence for vote in seen) / len(self._votes),
            chances=tuple(chances.tolist()),
            cocked=statistics.fmean(vote.cocked for vote in seen),
            flaws=mostly([vote.flaws for vote in seen]),
        )
        if not (self.die and is_plain(self.evidence) and self.missed < 1 / 2):
            self.evidence = mean
        elif is_plain(mean):
            self.evidence = replace(mean, presence=max(mean.presence, self.evidence.presence))
        elif "cocked" in mean.flaws:
            self.evidence = replace(self.evidence, cocked=mean.cocked)
        if candidate and candidate.value == self.evidence.value:  # another face may be a side, which lies elsewhere
            self.center = candidate.cube_center
            self._portrait = self._picture(self._tabletop.now)

    def arrival(self, after: float) -> RestingDie:
        """Looks back to `after` for when it came. What lay there before a hand passed over it did not come then."""
        past = list(self._tabletop.recent)
        first, bare = len(past) - 1, -math.inf
        for index in reversed(range(first)):
            if past[index].time <= after:
                bare = after
                break
            unlikeness = self.unlikeness(past[index])
            if unlikeness <= UNLIKE or past[index].time >= self.first_seen:
                first = index
            elif unlikeness > 2 * UNLIKE and self.hand(past[index]) < TOUCHING:  # or only a neighbour has changed
                bare = past[index].time
                break
        witnessed = first and not _is_cut(past[first - 1], past[first])
        hand = (self.hand(past[first - 1]) + self.hand(past[first])) / 2 if witnessed else None
        return RestingDie(next(_ids), self.evidence, None, past[first].time, hand, bare, held=bool(hand), fresh=True)

    def _picture(self, glimpse: Glimpse, margin: int = 0) -> Pixels:
        patch = self._tabletop.patch(glimpse.pixels, glimpse, self.center, 1.2 * self.evidence.size, margin)
        return patch.astype(np.float32) + 1
