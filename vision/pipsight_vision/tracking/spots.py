"""Follows what the reader finds from look to look, and notes when each thing came to rest and when it went."""

import itertools
import math
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from pipsight_vision.reading import Candidate, ProblemCode, Survey
from pipsight_vision.tracking.events import NEAR_HAND, SAME_PLACE, RestingDie
from pipsight_vision.tracking.glimpses import NOISE, Glimpse, Move, Pixels, Point, moved
from pipsight_vision.tracking.signs import A_WHILE, MOMENT
from pipsight_vision.tracking.tabletop import Tabletop
from pipsight_vision.verdict import MOST_DICE, SEEN, SURE_PRESENCE_TOLD, SURE_VALUE

STILL = 0.12  # seconds; longer misses dice that are snatched up, shorter reads wobbling ones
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
        self._tabletop, self._votes = tabletop, deque[Candidate | None]([candidate], VOTES)
        self._portrait = self._picture(tabletop.now)

    @property
    def top(self) -> Point:
        x, y = np.add(self.center, np.subtract(self.evidence.center, self.evidence.cube_center)).tolist()
        return x, y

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
        return differs and self.goes_on_as(candidate) and self._tabletop.now.time - self.first_seen >= PATIENCE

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
        """Frames of one scene err alike, so their chances are averaged. A plain reading stands until another does."""
        self._votes.append(candidate)
        seen = [vote for vote in self._votes if vote] or [replace(self.evidence, presence=0.0)]
        mean = replace(
            seen[-1],
            presence=sum(vote.presence for vote in seen) / len(self._votes),
            chances=tuple(np.mean([vote.chances for vote in seen], axis=0).tolist()),
            flaws=mostly([vote.flaws for vote in seen]),
        )
        if not (self.die and is_plain(self.evidence)):
            self.evidence = mean
        elif is_plain(mean):
            self.evidence = replace(mean, presence=max(mean.presence, self.evidence.presence))
        if candidate:
            self.center = candidate.cube_center
            self._portrait = self._picture(self._tabletop.now)

    def arrival(self) -> RestingDie:
        """Looks back for when it came. What lay there before a hand passed over it did not come then."""
        past = list(self._tabletop.recent)
        first, bare = len(past) - 1, -math.inf
        for index in reversed(range(first)):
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


class Spots:
    """Nothing is vetoed here: whatever lies still is reported, with all that speaks for and against it."""

    def __init__(self, tabletop: Tabletop) -> None:
        self.resting: dict[Spot, RestingDie] = {}
        self._tabletop = tabletop
        self._unsettled: list[Spot] = []
        self._flaws: deque[tuple[ProblemCode, ...]] = deque(maxlen=VOTES)

    @property
    def flaws(self) -> tuple[ProblemCode, ...]:
        """Of the whole view."""
        return mostly(self._flaws)

    @property
    def stirring(self) -> bool:
        return any(spot.evidence.presence >= SEEN for spot in self._unsettled)

    def follow(self, move: Move, survey: Survey | None) -> None:
        """Take in the tabletop's newest frame. With no survey, it shows what the last one did."""
        now = self._tabletop.now
        for spot in (*self.resting, *self._unsettled):
            spot.shift(move)
        if survey:
            self._flaws.append(survey.flaws)
            self._look(sorted(survey.candidates, key=lambda candidate: -candidate.presence))
        for spot in [spot for spot in self._unsettled if survey and now.time - spot.first_seen >= STILL]:
            self._unsettled.remove(spot)
            self._come_to_rest(spot)
        for spot in self.resting:
            self._mind(spot)
        lost = sorted((spot for spot, die in self.resting.items() if not die.in_sight), key=lambda s: -s.last_seen)
        for spot in lost[MOST_DICE:]:
            del self.resting[spot]

    def finish(self) -> None:
        """The video ends: dice that have stopped will get no more time to prove it."""
        for spot in self._unsettled:
            if spot.first_seen < self._tabletop.now.time:
                self._come_to_rest(spot)
        self._unsettled = []
        for spot in self.resting:
            self._mind(spot)
            self.resting[spot] = replace(self.resting[spot], fresh=False)

    def _look(self, candidates: list[Candidate]) -> None:
        now, free = self._tabletop.now, [candidate for candidate in candidates if candidate.presence >= FAINT]

        self._follow_sway(free)

        def claim(spot: Spot) -> Candidate | None:
            found = next((candidate for candidate in free if spot.goes_on_as(candidate)), None)
            return found and free.pop(free.index(found))

        unread: list[Spot] = []
        for spot, die in self.resting.items():
            if not die.in_sight:
                continue
            if any(map(spot.is_replaced_by, free)) or not ((found := claim(spot)) or spot.unlikeness(now) <= UNLIKE):
                self.resting[spot] = replace(die, seen=max(spot.last_seen, now.time - PATIENCE), taken=spot.hand(now))
            else:
                spot.vote(found)
                unread += [spot] * (not found)
        for spot in unread:  # if two lie in one place, the later was the earlier again
            twins = [other for other, die in self.resting.items() if die.in_sight and spot.is_twin_of(other)]
            for later in twins[1:]:
                came = self.resting[later].came
                self.resting[later] = replace(self.resting[later], seen=came, gone=came)
        still = [(spot, claim(spot)) for spot in self._unsettled]
        for spot, found in still:
            spot.vote(found)
        self._unsettled = [spot for spot, found in still if found] + [Spot(self._tabletop, new) for new in free]
        self._blank_out_dice()

    def _follow_sway(self, candidates: list[Candidate]) -> None:
        """On a plain cloth, only the dice tell how a camera in the hand has moved. Those in a palm tell nothing."""
        lying = [spot for spot, die in self.resting.items() if die.in_sight and not (die.problem or die.held)]
        dice = lying or [spot for spot in self._unsettled if is_plain(spot.evidence)]
        shifts = [
            np.subtract(candidate.cube_center, spot.center)
            for spot in dice
            for candidate in candidates
            if spot.apart(candidate.cube_center) < 2 * NEAR and candidate.value == spot.evidence.value
        ]
        if len(shifts) > max(1, len(dice) / 2):
            move = np.eye(3)
            move[:2, 2] = np.median(shifts, axis=0)
            for spot in (*(self.resting if lying else ()), *self._unsettled):
                spot.shift(move)

    def _blank_out_dice(self) -> None:
        """They are no hands, whether they have just come or just gone."""
        tabletop, now = self._tabletop, self._tabletop.now
        for spot in (*self.resting, *self._unsettled):
            if now.covered is not None and spot.last_seen >= tabletop.recent[0].time and spot.evidence.presence >= SEEN:
                x, y = spot.center
                at = round(x * tabletop.scale), round(y * tabletop.scale)
                cv2.circle(now.covered, at, round(spot.evidence.size * tabletop.scale), (128,), cv2.FILLED)

    def _come_to_rest(self, spot: Spot) -> None:
        """What is back in its place with its face was only hidden, unless that place was seen empty meanwhile."""
        die = spot.die = spot.arrival()
        for old, was in sorted(self.resting.items(), key=lambda each: -each[0].last_seen):
            hidden_until = min(was.gone, was.seen + PATIENCE * (1 if was.held else 3))
            back = die.came - was.seen < MOMENT if die.rolled else die.came - hidden_until < PATIENCE
            if old.is_twin_of(spot) and ((back and not was.in_sight) or die.came < was.seen):
                old.center, self.resting[old] = spot.center, replace(was, seen=math.inf, gone=math.inf)
                return
        self.resting[spot] = replace(die, apart={was.id: old.apart(spot.center) for old, was in self.resting.items()})

    def _mind(self, spot: Spot) -> None:
        now, die = self._tabletop.now, self.resting[spot]
        if die.in_sight:
            spot.last_seen = now.time
            evidence = replace(spot.evidence, center=spot.top)
            spot.read_well |= is_plain(evidence) and not self.flaws
            flaws: tuple[ProblemCode, ...] = (*evidence.flaws, *self.flaws, "doubtful")
            problem = None if spot.read_well and is_plain(evidence) else flaws[0]
            held = die.held and die.fresh and spot.may_be_held()
            die = replace(die, evidence=evidence, problem=problem, held=held)
        elif die.gone == math.inf and spot.unlikeness(now) > 2 * UNLIKE and spot.hand(now) < TOUCHING:
            die = replace(die, gone=now.time)
        since = spot.last_seen - PATIENCE if die.held and not die.in_sight else spot.first_seen
        if die.fresh and now.time - since >= PATIENCE * (3 if die.held else 1):
            die = replace(die, fresh=False)
        self.resting[spot] = die
