"""OpenCV's window, which shows a picture and hears keys."""

import subprocess
import sys

import cv2

from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Frame
from pipsight_vision.systems import has_display, this_system

TITLE = "Pipsight"
FIRST_SIZE = 1024, 576  # fits a laptop of 1366×768, with its panels

# Each system has codes of its own: X11, Windows and macOS, in that order.
_CODES = {
    "up": (0xFF52, 0x260000, 0xF700),
    "down": (0xFF54, 0x280000, 0xF701),
    "enter": (0xFF0D, 0xFF8D, 13, 10, 3),
    "escape": (0xFF1B, 27),
}
_NAMES = {code: name for name, codes in _CODES.items() for code in codes}


def key_of(code: int) -> str | None:
    """A lower-case character, or a key of `_CODES`."""
    for bare in (code, code & 0xFFFF):  # GTK adds the modifier keys above
        if bare in _NAMES:
            return _NAMES[bare]
        if 32 <= bare < 127:
            return chr(bare).lower()
    return None


def check_display() -> None:
    """Without a display, OpenCV aborts the whole process. So on Linux, another process tries first."""
    if this_system().always_has_display:
        return
    trial = [sys.executable, "-P", "-c", "import os, cv2; cv2.namedWindow('trial'); os._exit(0)"]
    if not has_display() or subprocess.run(trial, capture_output=True).returncode:
        raise _no_display()


def _no_display() -> PipsightError:
    return PipsightError("no_display")


class Window:
    def __init__(self) -> None:
        self._was_visible = False
        try:
            cv2.namedWindow(TITLE, cv2.WINDOW_NORMAL | cv2.WINDOW_KEEPRATIO | cv2.WINDOW_GUI_NORMAL)
        except cv2.error:
            raise _no_display() from None
        cv2.resizeWindow(TITLE, *FIRST_SIZE)

    @property
    def closed(self) -> bool:
        """Ask before each `show`, which would bring a closed window back."""
        if not this_system().tells_window_closed:
            return False
        try:
            visible = cv2.getWindowProperty(TITLE, cv2.WND_PROP_VISIBLE) >= 1
            # GTK never says that a window is visible, but knows nothing of one that is gone.
            gone = cv2.getWindowProperty(TITLE, cv2.WND_PROP_AUTOSIZE) < 0
        except cv2.error:
            return True
        self._was_visible |= visible
        return gone or (self._was_visible and not visible)

    def show(self, picture: Frame, seconds: float) -> str | None:
        """Gives the key that is pressed within so many seconds."""
        cv2.imshow(TITLE, picture)
        return key_of(cv2.waitKeyEx(max(1, round(1000 * seconds))))

    def close(self) -> None:
        cv2.destroyAllWindows()
