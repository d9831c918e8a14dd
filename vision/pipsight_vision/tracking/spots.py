"""Follows what the reader finds from look to look, and notes when each thing came to rest and when it went."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from pipsight_vision.reading import Candidate, ProblemCode, Survey
from pipsight_vision.tracking.events import SAME_PLACE, RestingDie
from pipsight_vision.tracking.glimpses import Move
from pipsight_vision.tracking.signs import MOMENT
from pipsight_vision.tracking.spot import FAINT, NEAR, PATIENCE, TOUCHING, UNLIKE, VOTES, Spot, is_plain, mostly
from pipsight_vision.tracking.tabletop import Tabletop
from pipsight_vision.verdict import MOST_DICE, SEEN

STILL = 0.12  # seconds; longer misses dice that are snatched up, shorter reads wobbling ones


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

        lost: list[Spot] = []
        for spot, die in self.resting.items():
            if not die.in_sight:
                continue
            if any(map(spot.is_replaced_by, free)) or not ((found := claim(spot)) or spot.unlikeness(now) <= UNLIKE):
                self.resting[spot] = replace(die, seen=max(spot.last_seen, now.time - PATIENCE))
                lost.append(spot)
            else:
                spot.vote(found)
        # A face that was misread at first may now show a thing to be an old one.
        for spot, die in list(self.resting.items()):
            if die.in_sight and (die.fresh or die.problem) and self._rejoined(spot, die):
                self.resting[spot] = replace(die, seen=-math.inf)
        still = [(spot, claim(spot)) for spot in self._unsettled]
        for spot, found in still:
            spot.vote(found)
        self._unsettled = [spot for spot, found in still if found] + [Spot(self._tabletop, new) for new in free]
        self._blank_out_dice()
        for spot in lost:
            self.resting[spot] = replace(self.resting[spot], taken=spot.hand(now))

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
        """The pictures are too small to tell faces apart, but it cannot have come while another face lay there."""
        gone = (old for old, was in self.resting.items() if old.read_well and not was.in_sight)
        here = (old for old in gone if old.apart(spot.center) < SAME_PLACE and not old.is_twin_of(spot))
        after = max((self.resting[old].seen for old in here), default=-math.inf)
        die = spot.die = spot.arrival(after)
        if not self._rejoined(spot, die):
            apart = {was.id: old.apart(spot.center) for old, was in self.resting.items()}
            self.resting[spot] = replace(die, apart=apart)

    def _rejoined(self, spot: Spot, die: RestingDie) -> bool:
        """What is back in its place with its face was only hidden, unless that place was seen empty meanwhile."""
        twins = ((old, was) for old, was in self.resting.items() if was.id < die.id and old.is_twin_of(spot))
        for old, was in sorted(twins, key=lambda each: -each[0].last_seen):
            hidden_until = min(was.gone, was.seen + PATIENCE * (1 if was.held else 3))
            back = die.came - was.seen < MOMENT if die.rolled else die.came - hidden_until < PATIENCE
            if (back or die.came < was.seen) and not old.lies_under(spot.evidence):
                if not was.in_sight:
                    old.center, self.resting[old] = spot.center, replace(was, seen=math.inf, gone=math.inf)
                return True
        return False

    def _mind(self, spot: Spot) -> None:
        now, die = self._tabletop.now, self.resting[spot]
        if die.in_sight:
            spot.last_seen = now.time
            evidence = replace(spot.evidence, center=spot.top)
            spot.read_well |= is_plain(evidence) and not self.flaws
            flaws: tuple[ProblemCode, ...] = (*evidence.flaws, *self.flaws, "doubtful")
            problem = None if spot.read_well and is_plain(evidence) else flaws[0]
            held = die.held and die.fresh and spot.may_be_held()
            die = replace(die, evidence=evidence, problem=problem, missed=spot.missed, held=held)
        elif die.gone == math.inf and spot.unlikeness(now) > 2 * UNLIKE and spot.hand(now) < TOUCHING:
            die = replace(die, gone=now.time)
        since = spot.last_seen - PATIENCE if die.held and not die.in_sight else spot.first_seen
        if die.fresh and now.time - since >= PATIENCE * (3 if die.held else 1):
            die = replace(die, fresh=False)
        self.resting[spot] = die
