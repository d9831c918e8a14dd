"""The games that are open in some browser, and the one that is played at this computer."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from pipsight.hosting import HostedTable
from pipsight.table.commands import GoOnTo
from pipsight.table.table import Table
from pipsight.web import limits
from pipsight.web.rooms.camera import BrowserCamera
from pipsight.web.rooms.room import DEMO_ID, Room
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight.live.session import Session

GLANCE = 0.04  # seconds between looks for advice and odds, which arrive from other threads
ROUND = 0.3  # seconds between looks at the saved games
KEPT = 1800.0  # seconds for which a room with no screens remembers its photo and its news


class Rooms:
    """The coroutines belong to the event loop. `start` and `sit_down` may wait for the disk."""

    def __init__(self, store: Store, session: "Session | None" = None) -> None:
        self.session = session  # this computer's camera, under `live`
        self.current: Room | None = None  # where `/live` leads, and where that camera is
        self.prepare: Callable[[Game], Game] = lambda game: game  # gives the command line's settings to a new game
        self.previews = 0  # screens that show the camera's picture
        self.closed = False
        self._store = store
        self._rooms: dict[int, Room] = {}
        self._starting_camera = asyncio.Lock()

    @property
    def current_id(self) -> int | None:
        room = self.current
        return room.id if room else None

    @property
    def screens(self) -> int:
        return self.previews + sum(room.screens for room in list(self._rooms.values()))

    async def enter(self, game_id: int) -> Room:
        if game_id not in self._rooms:
            opened = await asyncio.to_thread(self._opened, game_id)
            self._make_room()
            self._rooms.setdefault(game_id, opened)
        room = self._rooms[game_id]
        room.used = time.monotonic()
        return room

    def start(self, game: Game) -> None:
        """Saves a game that the command line has chosen, and sits down at it."""
        before, game_id = self._store.current_id(), self._store.save(game)
        self.sit_down(self._rooms.setdefault(game_id, self._opened(game_id)), after=before)

    def sit_down(self, room: Room, *, after: int | None) -> None:
        """This computer's table goes on to that game, and the screens of the game that it comes `after` follow."""
        room.table.apply(GoOnTo(None))
        if after and after != room.id:
            with suppress(PipsightError):  # it has been deleted since, or is damaged
                (self._rooms.get(after) or self._opened(after)).table.apply(GoOnTo(room.table.game))
        self.end_demo()
        self.current = room
        if self.session:
            self.session.table = room.table

    def start_demo(self, game: Game) -> None:
        assert self.session is not None
        self.end_demo()
        room = self._rooms[DEMO_ID] = Room(self._store, HostedTable(Table(game, None)), self.session)
        self.session.show_demo(room.table)

    def end_demo(self) -> None:
        if self.session and (demo := self._rooms.pop(DEMO_ID, None)):
            demo.closed = True
            self.session.end_demo(self.current.table if self.current else None)

    def check_screens(self) -> None:
        limits.check_room(self.screens, limits.SCREENS)

    async def film(self, room: Room, name: str, *, take_over: bool) -> BrowserCamera:
        """Cameras start one at a time, so that each is counted before the next asks."""
        async with self._starting_camera:
            if room.camera is None:
                limits.check_room(sum(each.camera is not None for each in self._all()), limits.CAMERAS)
            return await asyncio.to_thread(room.film, name, take_over=take_over)

    @asynccontextmanager
    async def tended(self) -> AsyncIterator[None]:
        chores = [asyncio.create_task(self._announce()), asyncio.create_task(self._tend())]
        try:
            yield
        finally:
            self.closed = True
            for chore in chores:
                chore.cancel()
            for room in self._all():
                room.closed = True
                room.announce()

    def _all(self) -> list[Room]:
        return list(self._rooms.values())

    def _opened(self, game_id: int) -> Room:
        return Room(self._store, HostedTable(Table(self._store.load(game_id), self._store)), self.session)

    async def _announce(self) -> None:
        while True:
            await asyncio.sleep(GLANCE)
            for room in self._all():
                if room.screens:
                    room.announce()

    async def _tend(self) -> None:
        while True:
            await asyncio.sleep(ROUND)
            for room in self._all():
                if room.screens or room.camera or room is self.current:
                    await self._tend_one(room)
                elif not room.hosted and time.monotonic() - room.used > KEPT:
                    self._close(room)

    async def _tend_one(self, room: Room) -> None:
        try:
            await asyncio.to_thread(room.tend if room.screens or room.camera else room.table.refresh)
        except PipsightError as refusal:
            # Its screens connect again and are told why. Any other trouble is reported by the next move.
            if refusal.code == "game_missing":
                self._close(room)

    def _make_room(self) -> None:
        empty = [room for room in self._all() if not (room.screens or room.hosted or room is self.current)]
        if empty and len(self._rooms) >= limits.GAMES_AT_ONCE:
            self._close(min(empty, key=lambda room: room.used))
        limits.check_room(len(self._rooms), limits.GAMES_AT_ONCE)

    def _close(self, room: Room) -> None:
        if self._rooms.get(room.id) is room:
            del self._rooms[room.id]
        if room is self.current:
            self.current = None
        if self.session and self.session.table is room.table:
            self.session.table = None
        room.closed = True
        room.announce()
