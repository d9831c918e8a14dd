"""One port speaks both HTTP and HTTPS: a connection's first byte tells which."""

import asyncio
import json
import socket
import ssl
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol

from pipsight.web import limits

TLS_HANDSHAKE = b"\x16"  # the first byte of every HTTPS connection
GOODBYE_SECONDS = 1.0  # a sleeping phone never answers TLS's goodbye


class Connections:
    """Give `protocol` to Uvicorn as its `http`."""

    def __init__(self) -> None:
        self.tls: ssl.SSLContext | None = None  # while phones are let in
        self._open: set[socket.socket] = set()
        self._greetings: set[asyncio.Task[None]] = set()
        connections = self

        class Greeter(asyncio.Protocol):
            def __init__(self, **for_uvicorn: Any) -> None:
                self._for_uvicorn = for_uvicorn

            def connection_made(self, transport: Any) -> None:
                # A transport cannot peek, so the socket is taken from this one before it reads, and gets another.
                connection = transport.get_extra_info("socket").dup()
                transport.abort()
                connections._take(connection, self._for_uvicorn)

        self.protocol: type[asyncio.Protocol] = Greeter

    def _take(self, connection: socket.socket, for_uvicorn: dict[str, Any]) -> None:
        self._open = {each for each in self._open if each.fileno() >= 0}
        if len(self._open) >= limits.CONNECTIONS:
            return _refuse(connection)
        self._open.add(connection)
        self._greetings.add(greeting := asyncio.create_task(self._greet(connection, for_uvicorn)))
        greeting.add_done_callback(self._greetings.discard)
        return None

    async def _greet(self, connection: socket.socket, for_uvicorn: dict[str, Any]) -> None:
        with suppress(OSError):  # it stayed silent, dropped, or refused the certificate
            try:
                async with asyncio.timeout(limits.STALL_SECONDS):
                    await _readable(connection)
                tls = self.tls if connection.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE else None
                # Without this, an update can wait 40 ms for the last one's acknowledgement.
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            except BaseException:
                connection.close()
                raise
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: AutoHTTPProtocol(**for_uvicorn),
                connection,
                ssl=tls,
                ssl_shutdown_timeout=GOODBYE_SECONDS if tls else None,
            )


def _refuse(connection: socket.socket) -> None:
    """At once, and in plain HTTP. To a phone it is a connection that failed."""
    refusal = limits.too_busy(limits.CONNECTIONS)
    body = json.dumps({"code": refusal.code, "message": str(refusal)})
    head = "HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/json\r\nRetry-After: 1\r\nConnection: close"
    with connection, suppress(OSError):
        connection.send(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        connection.recv(65536)  # closing with a request unread would reset the connection, and lose the answer


async def _readable(endpoint: socket.socket) -> None:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(endpoint, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(endpoint)
