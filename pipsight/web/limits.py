"""How much one device may ask for. Each limit is well above what a table of players needs."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Request
from starlette.types import Message, Receive

from pipsight_texts.errors import PipsightError

REQUESTS_A_SECOND = 100  # a filming phone makes 15
BURST = 300
PHOTO_BYTES = 64_000_000
FRAME_BYTES = 2_000_000
JSON_BYTES = 500_000
PHOTO_PIXELS = 64_000_000  # but for JPEG, which is decoded at reduced size and may have 200 million
FRAME_PIXELS = 1920 * 1920
PHOTOS_AT_ONCE = 12
THOUGHTS_AT_ONCE = 50
SCREENS = 200
GAMES_AT_ONCE = 100
CAMERAS = 16
CONNECTIONS = 480  # Windows can watch 512 sockets
STALL_SECONDS = 20.0
SLOWEST_UPLOAD = 2_000  # bytes a second

_BYTES = {"read": PHOTO_BYTES, "photos": PHOTO_BYTES, "try": PHOTO_BYTES, "frames": FRAME_BYTES}
_DEVICES = 1000


class Pace:
    """A leaky bucket for each address."""

    def __init__(self) -> None:
        self._empty_at: dict[str, float] = {}

    def count(self, address: str) -> None:
        now = time.monotonic()
        if len(self._empty_at) > _DEVICES:
            self._empty_at = {other: empty for other, empty in self._empty_at.items() if empty > now}
        empty_at = max(now, self._empty_at.get(address, now)) + 1 / REQUESTS_A_SECOND
        if empty_at - now > BURST / REQUESTS_A_SECOND:
            raise PipsightError("too_fast", most=REQUESTS_A_SECOND)
        self._empty_at[address] = empty_at


class Places:
    """So many at once, and no waiting. For the event loop's thread only."""

    def __init__(self, most: int) -> None:
        self._most, self._taken = most, 0

    @contextmanager
    def take(self) -> Iterator[None]:
        check_room(self._taken, self._most)
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1


def check_room(taken: int, most: int) -> None:
    if taken >= most:
        raise too_busy(most)


def too_busy(most: int) -> PipsightError:
    return PipsightError("too_busy", most=most)


def sized(request: Request, receive: Receive) -> Receive:
    """Refuses a body that is too large: by its stated length if it has one, or else as it comes."""
    most = _BYTES.get(request.scope["path"].rpartition("/")[2], JSON_BYTES)
    received = 0

    def check(size: int) -> None:
        if size > most:
            raise PipsightError("body_too_large", most=f"{most / 1e6:g}")

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    stated = request.headers.get("content-length", "")
    check(int(stated) if stated.isdecimal() else 0)
    return counted


def timed(receive: Receive) -> Receive:
    """Refuses a body that stops or only trickles, since it holds a place that others wait for."""
    patience: float | None = STALL_SECONDS

    async def waited() -> Message:
        nonlocal patience
        if patience is None:  # the body is whole, and an event stream may wait for ever to hear of a disconnect
            return await receive()
        began = time.monotonic()
        try:
            async with asyncio.timeout(patience):
                message = await receive()
        except TimeoutError:
            raise PipsightError("upload_stalled") from None
        earned = len(message.get("body", b"")) / SLOWEST_UPLOAD - (time.monotonic() - began)
        patience = min(STALL_SECONDS, patience + earned) if message.get("more_body") else None
        return message

    return waited
