"""Which of the things in view are the dice, and what is known of each."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pipsight_vision.reading import Candidate
from pipsight_vision.tracking.accounts import SAME_PLACE, WHILE, Claim, Newcomer, Vacancy, best_account
from pipsight_vision.tracking.arrivals import Arrival, Cup
from pipsight_vision.tracking.events import Origin, RestingDie
from pipsight_vision.tracking.members import Member
from pipsight_vision.tracking.scene import REACH, Scene
from pipsight_vision.tracking.tracks import STILL, Track
from pipsight_vision.verdict import MOST_DICE, SEEN, SURE_PRESENCE


class Roster:
    """There are `count` dice, if that is known. A die stays until its place is seen empty, or a throw explains it."""

    def __init__(self, count: int | None, scene: Scene) -> None:
        self.members: list[Member] = []
        self.renewed = -math.inf  # when a new face was last admitted
        self._count, self._scene = count, scene
        self._landed = -math.inf  # when the last throw did
        self._judged = scene.now.time  # and when it was judged
        self._cup = Cup()

    @property
    def short(self) -> bool:
        """Whether some die of the last throw, or of the start, has not been found."""
        return sum(not member.lacking for member in self.members) < (self._count or 0)

    def on_the_table(self) -> list[Member]:
        return [member for member in self.members if member.gone == math.inf]

    def has_die_at(self, track: Track) -> bool:
        return any(track.edges_from(member.track) < SAME_PLACE for member in self.on_the_table())

    def room(self, tracks: Sequence[Track]) -> int:
        """How many of the dice that we know of are not in sight."""
        credible = [member for member in self.members if member.credible or member.thrown]
        return max(self._count or 0, len(credible)) - sum(member.track in tracks for member in credible)

    def mind(self, tracks: Sequence[Track]) -> None:
        """Note which dice are in sight, and which places are empty."""
        for member in self.on_the_table():
            if member.track in tracks:
                member.reread()
            elif self._is_bare(member.track, tracks):
                member.gone = self._scene.now.time
        if not self.on_the_table() and any(self._is_elsewhere(track) for track in tracks):
            for member in self.members:
                self._forget_place(member)

    def newcomers(self, tracks: Sequence[Track]) -> dict[Track, Arrival]:
        """What lay on the cloth before the last throw, and was none of the dice then, is none now."""
        known = [member.track for member in self.members]
        lost = [track for track in known if track not in tracks]
        # An empty cloth must not fill the places of the dice with its pattern.
        any_die = known or any(t.evidence.presence * max(t.evidence.chances) >= SURE_PRESENCE for t in tracks)

        def may_be_a_die(track: Track, came: float) -> bool:
            if track.evidence.presence < SEEN:
                return self.short and math.isfinite(came) and self._landed - WHILE <= came <= self._judged
            if not math.isfinite(came) and not any_die:
                return False
            return came >= self._landed - WHILE or any(track.edges_from(old) < SAME_PLACE for old in lost)

        resting = ((track, track.arrival) for track in tracks if track.arrival and track not in known)
        return {track: arrival for track, arrival in resting if may_be_a_die(track, arrival.time)}

    def judge(self, tracks: Sequence[Track]) -> None:
        """Admit the newcomers that the best account takes for dice."""
        if origin := self._follow_account(tracks, "found"):
            self._follow_account(tracks, origin)  # now that there was a throw, fainter things may be its missing dice
        faint = sorted((m for m in self.members if not m.credible), key=lambda m: (m.thrown, m.track.evidence.presence))
        self._drop_surplus([m for m in self.members if not m.thrown and m.gone < math.inf] + faint)

    def report(self) -> tuple[RestingDie, ...]:
        dice = []
        for member in self.on_the_table():
            dice.append(RestingDie(member.id, member.origin, member.in_place))
            member.origin = "stayed"
        return tuple(dice)

    def _follow_account(self, tracks: Sequence[Track], if_found: Origin) -> Origin | None:
        """If there was a throw, gives the origin of its dice: they were only found if nobody saw them go or come."""
        newcomers = {
            Newcomer(track.evidence, arrival.time, self._cup.way(arrival), arrival.last_bare): track
            for track, arrival in self.newcomers(tracks).items()
        }
        missing = {m.vacancy(self._scene.past[0].time): m for m in self.members if m.track not in tracks}
        vacancies = [*missing, *self._other_vacancies(tracks, len(newcomers))]
        claims = best_account(list(newcomers), vacancies, self._judged)

        thrown = [claim for claim in claims if claim.origin == "thrown"]
        if len(thrown) < (self._count or 0) and all(claim.old.kind == "spare" for claim in thrown):
            thrown = []  # every die is in its place
        witnessed = any(claim.new.way != "unseen" or math.isfinite(claim.old.gone) for claim in thrown)
        origins: dict[Origin, Origin] = {"found": if_found, "thrown": "thrown" if witnessed else "found"}
        kept = [claim.old for claim in claims if claim not in thrown]
        away = [member.evidence for vacancy, member in missing.items() if vacancy not in kept]
        for claim in claims:
            if claim.origin == "turned" and self._is_shaded(newcomers[claim.new], missing.get(claim.old)):
                continue
            told = replace(claim, origin=origins.get(claim.origin, claim.origin))
            self._admit(told, newcomers[claim.new], missing.get(claim.old))
        if not thrown:
            return None
        self._landed, self._judged = max(claim.new.time for claim in thrown), self._scene.now.time
        self._after_throw([newcomers[claim.new] for claim in thrown], tracks, away)
        return origins["thrown"]

    def _is_shaded(self, track: Track, member: Member | None) -> bool:
        """Whether it is that die, in its place and in a hand's shadow, where its pips may be too faint to count."""
        in_place = member is not None and member.gone == math.inf and track.edges_from(member.track) < SAME_PLACE
        return in_place and not self._scene.in_the_open(track.center, track.size)

    def _is_bare(self, lost: Track, tracks: Sequence[Track]) -> bool:
        unseen = self._scene.now.time - lost.last_seen > STILL
        hidden = any(self._may_hide(other, lost) for other in tracks)
        return unseen and not hidden and self._scene.in_the_open(lost.center, lost.size)

    def _may_hide(self, other: Track, lost: Track) -> bool:
        """Whether something lies on a die's place, or has come so close that the reader may take the two for one."""
        arrived = other.arrival.time if other.arrival else math.inf
        came = next((member.came for member in self.members if member.track is other), arrived)
        reach = REACH if came > lost.last_seen - WHILE else SAME_PLACE
        return other.evidence.presence >= SEEN and other.edges_from(lost) < reach

    def _is_elsewhere(self, track: Track) -> bool:
        """Whether a die is on its way where none of ours lay, so that ours were not just covered."""
        moving = not track.arrival and track.evidence.presence >= SEEN
        return moving and all(track.edges_from(member.track) > REACH for member in self.members)

    def _other_vacancies(self, tracks: Sequence[Track], newcomers: int) -> list[Vacancy]:
        """Room for the dice that were never seen, for those that marks on the cloth stand in for, and for more."""
        never_seen = max(0, (self._count or 0) - len(self.members))
        marks = sum(member.track in tracks and not member.credible for member in self.members)
        # While one of ours has only just gone out of sight, a newcomer is rather that one than another.
        hidden = max((m.track.last_seen for m in self.members if m.track not in tracks), default=-math.inf)
        more = Vacancy("spare" if self._count else "extra", last_seen=hidden)
        return [Vacancy("lacking")] * never_seen + [Vacancy("missing")] * marks + [more] * newcomers

    def _admit(self, claim: Claim, track: Track, member: Member | None) -> None:
        if member and claim.origin != "stayed":
            self._forget_place(member)
        if claim.origin not in ("stayed", "slid"):
            self.renewed = self._scene.now.time
        if member and claim.origin not in ("thrown", "found"):
            member.come_back(track, claim)
            return
        if member:
            self.members.remove(member)
        thrown = claim.origin == "thrown" or (math.isfinite(claim.new.time) and claim.old.kind != "spare")
        self.members.append(Member(track, claim.origin, track.evidence, claim.new.time, thrown))

    def _forget_place(self, member: Member) -> None:
        """A die that lands there in the same pose is a new arrival."""
        if member.thrown:
            self._scene.forget(member.track.center, member.came, member.gone + WHILE)

    def _after_throw(self, fresh: list[Track], tracks: Sequence[Track], away: list[Candidate]) -> None:
        """Let go of what only lay about. A die that has not come back may be any of those that were `away`."""
        self._cup.learn([track.arrival for track in fresh if track.arrival])
        if self._count and len(fresh) >= self._count:
            self.members = [member for member in self.members if member.track in fresh]
        if 2 * len(fresh) > (self._count or 0):
            self.members = [member for member in self.members if member.thrown or member.credible]
        hidden = sorted((m for m in self.members if m.track not in tracks), key=lambda m: (m.gone, m.track.last_seen))
        self._drop_surplus(hidden)
        for member in hidden:
            if member.gone < math.inf or self._landed - member.track.last_seen >= WHILE:
                faces = tuple(np.max([die.chances for die in away], axis=0).tolist())
                member.evidence, member.lacking = replace(member.evidence, chances=faces), True
                member.gone = min(member.gone, self._judged)

    def _drop_surplus(self, dispensable: Sequence[Member]) -> None:
        surplus = dispensable[: max(0, len(self.members) - (self._count or MOST_DICE))]
        self.members = [member for member in self.members if member not in surplus]
