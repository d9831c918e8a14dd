"""One game as the server holds it: its table, its camera, and the screens that show it."""

import asyncio
import json
import threading
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from itertools import count

from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight.web.rendering import render
from pipsight.web.rooms.camera import BrowserCamera
from pipsight.web.rooms.pictures import Picture
from pipsight.web.rooms.scene import Scene
from pipsight_scoring.errors import PipsightError
from pipsight_scoring.storage.store import Store
from pipsight_vision.reading import Reading
from pipsight_vision.tracking.events import Settled

HEARTBEAT = 4.0  # seconds; a page that hears nothing for three of these connects again
CAMERA_EXPECTED = 120.0  # seconds for which a lost camera is waited for


class Room:
    """Its coroutines and `announce` belong to the event loop. The other methods may wait for the disk."""

    def __init__(self, store: Store, game_id: int, hosted: Table | None = None) -> None:
        """A `hosted` table is the window's, and is filmed by the window's camera."""
        self.id, self.table = game_id, hosted or Table(store.load(game_id), store)
        self.hosted = hosted is not None
        self.next_game: int | None = None  # where its screens go on to
        self.camera: BrowserCamera | None = None
        self.screens = 0
        self.used = time.monotonic()
        self.closed = False
        self._photo: Picture | None = None
        self._lost_at = 0.0
        self._lock = threading.Lock()
        self._changed = asyncio.Event()
        self._announced = self._edition
        self._drawing = asyncio.Lock()
        self._serials = count(1)  # not the clock, which on Windows gives two updates the same time
        self._drawn: dict[tuple[Translator, str], tuple[object, str]] = {}

    @property
    def _edition(self) -> object:
        pictures = self._photo, self.camera and self.camera.picture
        return self.table.revision, [each and each.taken for each in pictures], self.next_game, self.closed

    def scene(self, t: Translator) -> Scene:
        view, photo, camera = self.table.view(t), self._photo, self.camera
        is_newest = photo and view.photo_time and view.photo_time >= photo.taken
        picture = photo if is_newest else camera.picture if camera else None
        return Scene(self.id, view, picture, self.next_game, self.hosted)

    async def update(self, t: Translator, template: str = "table.html") -> str:
        """The changing parts of a page, as JSON. Drawn once for all the screens of one language."""
        async with self._drawing:
            edition, drawn = self._edition, self._drawn.get((t, template))
            if drawn is None or drawn[0] != edition:
                html = await asyncio.to_thread(lambda: render(t, template, scene=self.scene(t)))
                drawn = self._drawn[t, template] = edition, json.dumps({"serial": next(self._serials), "html": html})
            return drawn[1]

    async def events(self, t: Translator, template: str) -> AsyncIterator[str]:
        """Server-sent events. Each is the whole table, so a slow screen skips to the newest."""
        self.screens += 1
        sent = None
        try:
            while not self.closed:
                changed, update = self._changed, await self.update(t, template)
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
        """Notices other writers and a camera that has gone quiet, and lets time pass, unless the window does."""
        self.table.refresh()
        if self.hosted:
            return
        self.table.tick(time.monotonic())
        with self._lock:
            if self.camera and self.camera.lost:
                self.camera, self._lost_at = None, time.monotonic()
                self.table.do(lambda referee: referee.with_camera("lost"))
            elif self.table.referee.camera == "lost" and time.monotonic() - self._lost_at > CAMERA_EXPECTED:
                self.table.do(lambda referee: referee.with_camera("none"))

    def photograph(
        self, reading: Reading, picture: Picture, *, name: str | None, kept: Sequence[int], moves: int
    ) -> None:
        """A phone that never heard the answer sends its photo again, under the same `name`. Then it is not late."""
        self.table.refresh()
        if name not in self.table.game.state.photos:
            self.table.do(lambda referee: referee.photograph(reading, kept=kept or None, photo=name), moves=moves)
            self._photo = picture

    def film(self, name: str, *, take_over: bool) -> BrowserCamera:
        """One camera counts at a time: the one that was switched on last."""

        def on_settled(event: Settled, arranged: bool) -> None:
            if self.camera and self.camera.name == name:
                self.table.see(event, arranged=arranged)

        with self._lock:
            if self.camera is None or self.camera.name != name:
                if self.hosted or (self.camera and not take_over):
                    raise PipsightError("camera_taken", "Another camera is filming this game now.")
                self.camera = BrowserCamera(name, self.table.game.rules.dice, on_settled)
                self.table.do(lambda referee: referee.with_camera("on"))
            return self.camera

    def stop_filming(self, name: str) -> None:
        with self._lock:
            if not self.hosted and (self.camera is None or self.camera.name == name):
                self.camera = None
                self.table.do(lambda referee: referee.with_camera("none"))
