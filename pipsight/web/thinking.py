"""Work that may take seconds, such as a game's first solve, kept away from the threads that answer taps."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pipsight.web.limits import THOUGHTS_AT_ONCE, Places

Result = TypeVar("Result")

_places = Places(THOUGHTS_AT_ONCE)
_cores = threading.Semaphore(2)


async def think(work: Callable[[], Result]) -> Result:
    """On a thread that Ctrl-C need not wait for: nothing done here is lost by being cut short."""
    result: Future[Result] = Future()

    def run() -> None:
        with _cores:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(work())
                except Exception as error:
                    result.set_exception(error)

    with _places.take():
        threading.Thread(target=run, name="thinking", daemon=True).start()
        return await asyncio.wrap_future(result)
