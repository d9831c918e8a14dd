"""This computer's camera, and the table that it films."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pipsight.hosting import HostedTable
from pipsight.live.aiming import Aiming
from pipsight.live.preferences import Preferences
from pipsight.live.tracked_source import TrackedSource
from pipsight.overlay.painter import preview
from pipsight.table import commands
from pipsight.table.auto_mark import AutoMark
from pipsight.table.dice import placed
from pipsight.text.translator import Translator
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Frame
from pipsight_vision.sources import Source
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.tracker import Area

DEMO = Path(__file__).with_name("demo.mp4")
IDLE_STEP = 0.05  # seconds
REFRESH_SECONDS = 0.25
RETRY_SECONDS = 3.0  # between tries at a camera that would not open
NOTE_SECONDS = 6.0
RANKING_SECONDS = 5.0  # for which it stays after a video's end
UNWATCHED_SECONDS = 300.0  # with no screen and no move, after which a camera is let go


@dataclass(frozen=True, slots=True)
class CameraView:
    """What screens show of the camera, in one language."""

    number: int | None  # None for a video or a stream
    is_open: bool
    is_video: bool
    ended: bool
    aim: str  # while it is being aimed: what to change, or that all is well
    aimed_well: bool
    trouble: str
    mirrored: bool
    limited: bool  # to a part of the picture


class Session:
    """Only `step` touches the camera, on the main thread as macOS needs. Other threads set what they want of it."""

    def __init__(
        self,
        t: Translator,
        wanted: Source,
        opener: Callable[[Source], TrackedSource],
        *,
        aims: bool = False,
        auto_mark: AutoMark = "never",
    ) -> None:
        """If it `aims`, nothing counts until a camera is aimed."""
        self.t, self.preferences = t, Preferences.load()
        self.table: HostedTable | None = None
        self.wanted, self.filming = wanted, True  # a browser's camera may film in this one's place
        self.area: Area | None = None
        self.aimed = False
        self.playing = True  # or else a video stands at its first frame
        self.watched: float | None = None  # when a screen last looked, if screens are what it is for
        self.forgiving = False  # a refusal is then shown, and ends nothing
        self.frames = 0
        self.source: TrackedSource | None = None
        self._opener, self._aims, self._auto_mark = opener, aims, auto_mark
        self._own = wanted  # to go back to after the demo
        self._opened: Source | None = None
        self._filmed: HostedTable | None = None
        self._aiming: Aiming | None = None
        self._trouble: PipsightError | None = None
        self._note: PipsightError | None = None
        self._tried = self._refreshed = self._told = self._busy_until = -math.inf

    @property
    def time(self) -> float:
        return self.source.time if self.source else 0.0

    @property
    def is_video(self) -> bool:
        return self.source is not None and self.source.length is not None

    @property
    def over(self) -> bool:
        """A video has ended, and all that followed from it has been shown."""
        return self.source is not None and self.source.ended and self.source.clock > self._busy_until

    def films(self, table: HostedTable) -> bool:
        return table is self._filmed

    def open(self) -> None:
        """The source that is wanted. One that would not open is tried again by `step`."""
        self.close()
        self._opened, self._tried, self.area = self.wanted, time.monotonic(), None
        try:
            self.source, self._trouble = self._opener(self.wanted), None
        except PipsightError as refusal:
            self._trouble = refusal
            raise
        self._aim_anew()

    def close(self) -> None:
        self._film(None)
        source, self.source, self._aiming = self.source, None, None
        if source:
            source.close()

    def show_demo(self, table: HostedTable) -> None:
        self._own = self.wanted
        self.wanted, self._opened, self.table, self.filming = DEMO, None, table, True

    def end_demo(self, table: HostedTable | None) -> None:
        self.wanted, self.table = self._own, table

    def step(self) -> None:
        """Deal with one frame. If another program holds the saved games, the table keeps its throws for later."""
        try:
            self._step()
        except PipsightError as refusal:
            if refusal.code in ("game_missing", "game_deleted") and self.forgiving:
                self.table = self._filmed = None
            elif refusal.code == "store_busy" or (self.forgiving and not self.is_video):
                self.tell(refusal)
            else:
                raise

    def give(self, command: commands.Command, *, follows: int) -> None:
        """A key's command. A refusal is shown, and play goes on."""
        assert self.table is not None
        self._note = None
        try:
            self.table.apply(command, follows=follows)
        except PipsightError as refusal:
            self.tell(refusal)

    def tell(self, refusal: PipsightError) -> None:
        self._note, self._told = refusal, time.monotonic()

    def note(self, t: Translator) -> str:
        note = self._note
        return t.error(note) if note and time.monotonic() - self._told < NOTE_SECONDS else ""

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        preferences.save()

    def camera_view(self, t: Translator) -> CameraView:
        source, aiming, trouble = self.source, self._aiming, self._trouble
        hint = aiming.hint(t) if aiming else ""
        lost = t("table.camera_lost") if source and source.lost and not self.table else ""
        return CameraView(
            number=self.wanted if isinstance(self.wanted, int) else None,
            is_open=source is not None,
            is_video=self.is_video,
            ended=self.over,
            aim=(hint or t("live.aimed")) if aiming else "",
            aimed_well=bool(aiming and not hint),
            trouble=t.get(f"web.refusals.{trouble.code}", t.error(trouble)) if trouble else lost or self.note(t),
            mirrored=self.preferences.mirrored,
            limited=self.area is not None,
        )

    def picture(self, room: tuple[float, float]) -> Frame | None:
        """The newest frame, with rings on the dice where they lie in it."""
        source, aiming, table = self.source, self._aiming, self._filmed
        if source is None or source.seen is None:
            return None
        (frame, in_sight), view = source.seen, table and table.view(self.t)
        dice = aiming.dice if aiming else view.dice + view.other_dice if view else ()
        ringed = [placed(die, in_sight[die.id]) for die in dice if die.id in in_sight]
        return preview(frame, ringed, room, mirrored=self.preferences.mirrored, area=source.area)

    def _step(self) -> None:
        self._follow_wishes()
        source, table = self.source, self.table
        if self.wanted != self._opened:  # it changed just now, perhaps with the table
            return None
        if source is None or (self.is_video and source.seen and not (table and self.playing)):
            return time.sleep(IDLE_STEP)
        if source.may_have_changed():
            self.area = None
            self._aim_anew()
            self.tell(PipsightError("camera_back"))
        self._film(table)
        if table:
            source.expect(table.game.rules.dice, table.game.state.settings.emblem)
        if source.area != self.area:
            source.limit(self.area)
        before, report = source.seen, source.advance()
        self.frames += source.seen is not before
        self._see(source, table, report)
        return self._tend(source, table) if table else None

    def _follow_wishes(self) -> None:
        now, quiet = time.monotonic(), self.table is None or self.table.idle_seconds > UNWATCHED_SECONDS
        unwatched = self.watched is not None and now - self.watched > UNWATCHED_SECONDS and quiet
        if not self.filming or (unwatched and not self.is_video):
            self.close()
            self._opened = self.wanted
        elif self.wanted != self._opened or (self.source is None and now - self._tried > RETRY_SECONDS):
            with suppress(PipsightError):
                self.open()

    def _film(self, table: HostedTable | None) -> None:
        before, self._filmed = self._filmed, table
        if before is not table:
            if before:
                with suppress(PipsightError):  # it may have been deleted
                    before.apply(commands.SetCamera("none"))
                before.mark_unasked("never")
            if table:
                table.mark_unasked("always" if self.wanted == DEMO else self._auto_mark)

    def _aim_anew(self) -> None:
        self._aiming, self.aimed = Aiming() if self._aims and not self.is_video else None, False

    def _see(self, source: TrackedSource, table: HostedTable | None, report: Settled | None) -> None:
        aiming = self._aiming
        if aiming:
            aiming.follow(table.game if table else None, source.time)
        if aiming and table and (self.aimed or aiming.done or (report and aiming.is_play(report))):
            self._aiming = None
            if found := aiming.found():
                table.see(found, arranged=True)
        if report and self._aiming:
            self._aiming.see(report)
        elif report and table:
            table.see(report)

    def _tend(self, source: TrackedSource, table: HostedTable) -> None:
        if table.camera != ("lost" if source.lost else "on"):
            table.apply(commands.SetCamera("lost" if source.lost else "on"))
        if time.monotonic() - self._refreshed >= REFRESH_SECONDS:
            self._refreshed = time.monotonic()
            table.refresh()
        table.tick(source.clock)
        view = table.view(self.t)
        counting = view.proposal and view.proposal.countdown is not None
        if counting or (view.computer_plays and not view.paused):
            self._busy_until = source.clock + RANKING_SECONDS
