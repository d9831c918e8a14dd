"""Runs the app in a background thread, so that the main one is free for the camera."""

import asyncio
import gc
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pipsight.web.app import create_app
from pipsight.web.lan import network
from pipsight.web.lan.guests import COMPUTERS_TABLE
from pipsight.web.lan.listeners import Listeners
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.storage.store import Store

if TYPE_CHECKING:
    from pipsight.live.session import Session

GLANCE = 0.1  # seconds; on Windows, Ctrl-C does not end a long wait


class Site:
    """A server that is running."""

    def __init__(self, store: Store, port: int, language: str, session: "Session | None") -> None:
        app = create_app(store, port=port, language=language, session=session)
        self.port = port
        self.rooms: Rooms = app.state.rooms
        self.quit: threading.Event = app.state.quit
        self._listeners: Listeners = app.state.listeners
        self._ready: Future[None] = Future()
        self._ended: Future[None] = Future()

    def link(self, path: str = "/") -> str:
        """For this computer's own browser."""
        return f"http://{network.LOOPBACK}:{self.port}{path}"

    def keyed_link(self, path: str = "/") -> str | None:
        """For a program on this computer that comes in as phones do. None unless they are let in."""
        return self._listeners.lan.link(network.LOOPBACK, path, table=None) if self._listeners.lan else None

    def phone_links(self) -> list[str]:
        """For guests at this computer's table, the likeliest first. Empty with phones off, or no network."""
        return self._listeners.lan.links("/live", table=COMPUTERS_TABLE) if self._listeners.lan else []

    def wait(self) -> None:
        """Until Quit or Ctrl-C, or until the server fails."""
        while not self.quit.wait(GLANCE):
            pass

    def _run(self, own: socket.socket, lan: bool, renew: bool) -> None:
        try:
            # Windows' usual loop stops listening for good when a phone drops while it connects (CPython 93821).
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.get_loop().set_exception_handler(_unless_dropped)
                runner.run(self._serve(own, lan, renew))
        except BaseException as error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)
        self.quit.set()

    async def _serve(self, own: socket.socket, lan: bool, renew: bool) -> None:
        # The rooms close first, since an open page's event stream never ends by itself.
        async with self._listeners.open(own), self.rooms.tended():
            if lan:
                await self._listeners.let_phones_in(renew=renew)
            self._ready.set_result(None)
            await asyncio.to_thread(self.quit.wait)


@contextmanager
def serving(
    store: Store,
    *,
    port: int,
    lan: bool = False,
    renew: bool = False,
    language: str = "en",
    session: "Session | None" = None,
) -> Iterator[Site]:
    """Answers from the start of the block to its end. Port 0 takes any free one. A `session` brings its camera."""
    with network.listen(port) as own:
        site = Site(store, own.getsockname()[1], language, session)
        threading.Thread(target=site._run, args=(own, lan, renew), name="server", daemon=True).start()
        try:
            wait([site._ready, site._ended], return_when="FIRST_COMPLETED")
            if site._ready.done():
                gc.freeze()  # searching all that was imported for garbage would stall a request for 90 ms
                yield site
        finally:
            gc.unfreeze()
            site.quit.set()
            site._ended.result()


def _unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)
