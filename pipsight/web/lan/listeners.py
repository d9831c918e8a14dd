"""Where the app listens: always on this computer, and on its networks only while phones are let in."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from pipsight.web.lan import network
from pipsight.web.lan.connections import Connections
from pipsight.web.lan.credentials import Lan, open_lan
from pipsight_texts.errors import PipsightError

ADDRESS_SECONDS = 3.0  # between looks at the computer's addresses, which change as it joins a hotspot
GLANCE = 0.01


class Listeners:
    """Belongs to the server's event loop. The key and the certificate are kept in `folder`."""

    def __init__(self, app: ASGIApp, folder: Path, port: int) -> None:
        self.lan: Lan | None = None  # while phones are let in
        self._app, self._folder, self._port = app, folder, port
        self._connections = Connections()
        self._addresses: list[str] = []
        self._on_networks = AsyncExitStack()
        self._changing = asyncio.Lock()

    @asynccontextmanager
    async def open(self, own: socket.socket) -> AsyncIterator[None]:
        async with self._serving([own]):
            following = asyncio.create_task(self._follow_addresses())
            try:
                yield
            finally:
                following.cancel()
                await self.shut_phones_out()

    async def let_phones_in(self, *, renew: bool = False) -> None:
        async with self._changing:
            await self._stop()
            self._addresses = network.lan_addresses()
            lan = await asyncio.to_thread(open_lan, self._folder, self._port, renew=renew)
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(lan.certificate, lan.private_key)
            if sockets := network.listen_at(self._addresses, self._port):
                await self._on_networks.enter_async_context(self._serving(sockets))
            self.lan, self._connections.tls = lan, tls

    async def shut_phones_out(self) -> None:
        async with self._changing:
            await self._stop()

    async def _stop(self) -> None:
        self.lan = self._connections.tls = None
        await self._on_networks.aclose()

    async def _follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(ADDRESS_SECONDS)
            if self.lan and not set(await asyncio.to_thread(network.lan_addresses)) <= set(self._addresses):
                with suppress(PipsightError):  # the page then shows that phones are off, and says why when asked
                    await self.let_phones_in()

    @asynccontextmanager
    async def _serving(self, sockets: list[socket.socket]) -> AsyncIterator[None]:
        config = uvicorn.Config(
            self._app,
            http=self._connections.protocol,
            lifespan="off",
            access_log=False,  # it would print the key
            log_config=None,  # its own needs a console, which the app has not
            log_level=logging.ERROR,
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        running = asyncio.create_task(server.serve(sockets))
        try:
            while not (server.started or running.done()):
                await asyncio.sleep(GLANCE)
            if server.started:
                yield
        finally:
            server.should_exit = True
            await running
