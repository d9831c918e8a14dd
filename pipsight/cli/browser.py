"""Opens the page in this computer's browser, and finds a Pipsight that is running already."""

import os
import threading
import time
from concurrent.futures import Future, wait
from pathlib import Path

from pipsight_scoring.files import write_own
from pipsight_vision.systems import has_display

REFUSAL_SECONDS = 1.0  # a browser that has not failed by then is taken to be running
STARTING_SECONDS = 30.0


def opens(link: str) -> bool:
    import webbrowser

    if not (has_display() or os.environ.get("BROWSER")):  # a text browser would take over the terminal
        return False
    opened: Future[bool] = Future()
    threading.Thread(target=lambda: opened.set_result(webbrowser.open(link)), daemon=True).start()
    return not wait([opened], REFUSAL_SECONDS).done or opened.result()


class Running:
    """The first to make one for a folder of saved games holds it, until it is closed or its program ends."""

    def __init__(self, folder: Path) -> None:
        from filelock import FileLock

        folder.mkdir(parents=True, exist_ok=True)
        self._lock, self._link = FileLock(folder / "running.lock"), folder / "running.txt"

    def other_link(self) -> str | None:
        """None if no other holds the folder, and then this one does."""
        from filelock import Timeout

        deadline = time.monotonic() + STARTING_SECONDS
        while time.monotonic() < deadline:
            try:
                self._lock.acquire(timeout=0.2)
            except Timeout:
                if self._link.exists():
                    return self._link.read_text("utf-8")
            else:
                self._link.unlink(missing_ok=True)
                break
        return None

    def is_at(self, link: str) -> None:
        write_own(self._link, link.encode())

    def close(self) -> None:
        if self._lock.is_locked:
            self._link.unlink(missing_ok=True)
            self._lock.release()
