"""Opens the page in this computer's browser, and finds a Pipsight that is running already."""

import os
import threading
import time
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pipsight_scoring.files import write_own
from pipsight_vision.systems import has_display

REFUSAL_SECONDS = 1.0  # a browser that has not failed by then is taken to be running
STARTING_SECONDS = 30.0
LINK_FILE = "running.txt"


def opens(link: str) -> bool:
    import webbrowser

    if not (has_display() or os.environ.get("BROWSER")):  # a text browser would take over the terminal
        return False
    opened: Future[bool] = Future()
    threading.Thread(target=lambda: opened.set_result(webbrowser.open(link)), daemon=True).start()
    return not wait([opened], REFUSAL_SECONDS).done or opened.result()


class Running:
    """The first to ask for a folder of saved games holds it, until it is closed or its program ends."""

    def __init__(self, folder: Path | None) -> None:
        """With no `folder`, it holds nothing and finds no other."""
        self._folder = folder
        self._held = ExitStack()

    def other_link(self) -> str | None:
        """None if no other holds the folder, and then this one does."""
        if self._folder is None:
            return None
        self._folder.mkdir(parents=True, exist_ok=True)
        link, deadline = self._folder / LINK_FILE, time.monotonic() + STARTING_SECONDS
        while time.monotonic() < deadline:
            try:
                self._held.enter_context(FileLock(link.with_suffix(".lock")).acquire(timeout=0.2))
            except Timeout:
                with suppress(FileNotFoundError):  # the other is still starting
                    return link.read_text("utf-8")
            else:
                link.unlink(missing_ok=True)  # left by one that was killed
                self._held.callback(link.unlink, missing_ok=True)
                break
        return None

    def is_at(self, link: str) -> None:
        if self._folder:
            write_own(self._folder / LINK_FILE, link.encode())

    def close(self) -> None:
        self._held.close()
