"""One game as the server holds it: its table, its camera, and the screens that show it."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from pipsight.classroom.at_table import AtTable
from pipsight.hosting import HostedTable
from pipsight.table import commands
from pipsight.text.translator import Translator
from pipsight.web.rendering import render
from pipsight.web.rooms.camera import BrowserCamera
from pipsight.web.rooms.pictures import Picture
from pipsight.web.rooms.scene import Scene
from pipsight_scoring.storage.store import Store
from pipsight_scoring.storage.succession import next_id
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Reading
from pipsight_vision.tracking.events import Settled

if TYPE_CHECKING:
    from pipsight.live.session import CameraView, Session

HEARTBEAT = 4.0  # seconds; a page that hears nothing for three of these connects again
CAMERA_EXPECTED = 120.0  # seconds for which a lost camera is waited for
DEMO_ID = 0  # of the room whose game is the film's, and is not saved


class Room:
    """Its coroutines and `announce` belong to the event loop. The other methods may wait for the disk."""

    def __init__(self, store: Store, table: HostedTable, session: "Session | None") -> None:
        self.id, self.table = table.id or DEMO_ID, table
        self.camera: BrowserCamera | None = None
        self.screens = 0
        self.used = time.monotonic()
        self.closed = False
        self._store, self._session = store, session
        self._photo: Picture | None = None
        self._lost_at = 0.0
        self._lock = threading.Lock()
        self._changed = asyncio.Event()
        self._announced: object = None
        self._drawing = asyncio.Lock()
        self._serials = count(1)  # not the clock, which on Windows gives two updates the same time
        self._drawn: dict[tuple[Translator, str], tuple[object, str]] = {}

    @property
    def hosted(self) -> bool:
        """Whether this computer's camera is at this table, working or not."""
        return self._session is not None and self._session.table is self.table and self._session.filming

    @property
    def _edition(self) -> object:
        pictures = self._photo, self.camera and self.camera.picture
        taken = [each and each.taken for each in pictures]
        return self.table.revision, taken, self._own_camera(Translator()), self.closed

    def _own_camera(self, t: Translator) -> "CameraView | None":
        return self._session.camera_view(t) if self._session and self.hosted else None

    def scene(self, t: Translator) -> Scene:
        view, photo, camera = self.table.view(t), self._photo, self.camera
        is_newest = photo and view.photo_time and view.photo_time >= photo.taken
        picture = photo if is_newest else camera.picture if camera else None
        game = self.table.game
        return Scene(self.id, view, picture, next_id(self._store, game), self._own_camera(t), AtTable.of(t, game))

    async def update(self, t: Translator, template: str = "table.html") -> str:
        """The changing parts of a page, as JSON. Drawn once for all the screens of one language."""
        async with self._drawing:
            edition, drawn = self._edition, self._drawn.get((t, template))
            if drawn is None or drawn[0] != edition:
                html = await asyncio.to_thread(lambda: render(t, template, scene=self.scene(t)))
                drawn = self._drawn[t, template] = edition, json.dumps({"serial": next(self._serials), "html": html})
            return drawn[1]

    async def events(self, t: Translator, template: str, welcome: Callable[[], bool]) -> AsyncIterator[str]:
        """Server-sent events. Each is the whole table, so a slow screen skips to the newest."""
        self.screens += 1
        sent = None
        try:
            while not self.closed:
                changed, update = self._changed, await self.update(t, template)
                if not welcome():
                    return
                yield "data: {}\n\n" if update is sent else f"data: {update}\n\n"
                sent = update
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
        finally:
            self.screens -= 1
            self.used = time.monotonic()

    def announce(self) -> None:
        """Wakes the screens if there is anything new."""
        if self._announced != (edition := self._edition):
            changed, self._changed, self._announced = self._changed, asyncio.Event(), edition
            changed.set()

    def tend(self) -> None:
        """Notices other writers and a camera that has gone quiet, and lets time pass, unless the session does."""
        self.table.refresh()
        if self._session and self._session.films(self.table):
            return
        self.table.tick(time.monotonic())
        with self._lock:
            if self.camera and self.camera.lost:
                self.camera, self._lost_at = None, time.monotonic()
            expected = self.table.camera != "none" and time.monotonic() - self._lost_at < CAMERA_EXPECTED
            wanted = commands.SetCamera("on" if self.camera else "lost" if expected else "none")
            if wanted.status != self.table.camera:
                self.table.apply(wanted)

    def photograph(
        self, reading: Reading, picture: Picture, *, name: str | None, kept: Sequence[int], follows: int
    ) -> None:
        """A phone that never heard the answer sends its photo again, under the same `name`."""
        before = self.table.revision
        self.table.apply(commands.Photograph(reading, kept or None, name), follows=follows, name=name)
        if self.table.revision != before:
            self._photo = picture

    def film(self, name: str, *, take_over: bool) -> BrowserCamera:
        """One camera counts at a time: the one that was switched on last."""

        def on_settled(event: Settled, arranged: bool) -> None:
            if self.camera and self.camera.name == name:
                self.table.see(event, arranged=arranged)

        with self._lock:
            if self.camera is None or self.camera.name != name:
                if (self.camera or (self._session and self._session.films(self.table))) and not take_over:
                    raise PipsightError("camera_taken")
                if self._session and self.hosted:
                    self._session.filming = False
                self.camera = BrowserCamera(name, self.table.game.rules.dice, on_settled)
                self.table.apply(commands.SetCamera("on"))
            self.camera.reader.emblem = self.table.game.state.settings.emblem
            return self.camera

    def stop_filming(self, name: str) -> None:
        with self._lock:
            if not self.hosted and (self.camera is None or self.camera.name == name):
                self.camera = None
                self.table.apply(commands.SetCamera("none"))
