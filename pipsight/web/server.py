"""Runs the app in a background thread, for `serve` and for a program that has work of its own, such as `live`."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI

from pipsight.web.app import create_app
from pipsight.web.lan import network
from pipsight.web.lan.connections import accept_connections
from pipsight.web.lan.credentials import Lan, open_lan
from pipsight.web.rooms.rooms import Hosted
from pipsight_scoring.storage.store import Store

GLANCE = 0.2  # seconds; on Windows, Ctrl-C does not end a longer wait


@dataclass(frozen=True, slots=True)
class Site:
    """A server that is running."""

    port: int
    _lan: Lan | None
    _ended: Future[None]

    def link(self, path: str = "/") -> str:
        """For this computer's own browser."""
        return self._lan.link(network.LOOPBACK, path) if self._lan else f"http://{network.LOOPBACK}:{self.port}{path}"

    def phone_links(self, path: str = "/") -> list[str]:
        """The likeliest first. Empty without `lan`, or with no network."""
        return self._lan.links(path) if self._lan else []

    def wait(self) -> None:
        """Until Ctrl-C, or until the server fails."""
        while not self._ended.done():
            wait([self._ended], GLANCE)


@contextmanager
def serving(
    store: Store,
    *,
    port: int,
    lan: bool = False,
    renew: bool = False,
    language: str = "en",
    hosted: Hosted | None = None,
) -> Iterator[Site]:
    """Answers from the start of the block to its end. Port 0 takes any free one. `/live` leads to the `hosted` game."""
    with network.listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        access = open_lan(store.path.parent / "lan", port, renew=renew) if lan else None
        server = _Server(create_app(store, lan=access, language=language, hosted=hosted), access, listener)
        threading.Thread(target=server.run_in_thread, name="server", daemon=True).start()
        try:
            wait([server.ready, server.ended], return_when="FIRST_COMPLETED")
            if server.ready.done():
                yield Site(port, access, server.ended)
        finally:
            server.should_exit = True
            server.ended.result()


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, lan: Lan | None, listener: socket.socket) -> None:
        self._app, self._listener = app, listener
        self.ready: Future[None] = Future()
        self.ended: Future[None] = Future()
        config = uvicorn.Config(
            app,
            ssl_certfile=lan.certificate if lan else None,
            ssl_keyfile=lan.private_key if lan else None,
            access_log=False,  # it would print the key
            log_level="error",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def run_in_thread(self) -> None:
        try:
            # Windows' usual loop stops listening for good when a phone drops while it connects (CPython 93821).
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self.serve(sockets=[]))
        except BaseException as error:
            self.ended.set_exception(error)
        else:
            self.ended.set_result(None)

    async def main_loop(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            accepting = tasks.create_task(accept_connections(self._listener, self))
            self.ready.set_result(None)
            await super().main_loop()
            accepting.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # An open page's event stream never ends by itself.
        self._app.state.rooms.close()
        await super().shutdown([self._listener])
