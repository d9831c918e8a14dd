"""OpenCV's own window on a virtual X server, as large as a small laptop's screen."""

import ctypes
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from PIL import ImageGrab

from pipsight.overlay.canvas import GREEN, ORANGE, PAPER
from pipsight_scoring.storage.store import Store
from tests.sample_game import ROLLS, saved_rolls, stills, write_video
from tests.webcam import eventually

# A video's own time decides what is a throw, so a busy machine changes nothing. The window stays once it has ended.
STAYING = """
import sys
from pipsight.cli.app import run
from pipsight.live.session import Session
Session.over = False
sys.exit(run(sys.argv[1:]))
"""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def display(missing, monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        missing("needs Xvfb and xdotool")
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout.split()


def press_close_button(window):
    """Xvfb has no window manager, so send the message that one would."""
    x11, long = ctypes.CDLL("libX11.so.6"), ctypes.c_long
    x11.XOpenDisplay.restype = x11.XInternAtom.restype = long
    connection = long(x11.XOpenDisplay(os.environ["DISPLAY"].encode()))
    protocols, delete = (x11.XInternAtom(connection, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    client_message = (long * 24)(33, 0, 1, 0, window, protocols, 32, delete)
    x11.XSendEvent(connection, long(window), 0, long(0), client_message)
    x11.XCloseDisplay(connection)


def screen():
    return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))[..., ::-1]


def where(colour):
    return np.argwhere((screen() == colour).all(axis=2))


def is_painted(window):
    """With no window manager, Qt now and then misses that its window is shown. Then show it again."""
    for _ in range(10):
        if where(PAPER).size:
            return True
        time.sleep(0.1)
    xdotool("windowunmap", "--sync", window, "windowmap", "--sync", window)
    return False


def test_where_no_browser_opens_the_window_fits_the_screen_plays_a_turn_and_closes(display, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "false")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "xdotool").symlink_to(shutil.which("xdotool", path=os.defpath))
    video = write_video(tmp_path / "throw.avi", [stills()["empty"]] * 5 + [stills()["first"]] * 10, 10)

    def press(key, until):
        """OpenCV drops a key that comes between two waits for one, so it is pressed until it has been heard."""
        eventually(lambda: until() or (xdotool("key", key, "sleep", 0.3) and False))

    with running([sys.executable, "-c", STAYING, "live", video, "--player", "Saša", "--port", "0"]) as live:
        (window,) = eventually(lambda: xdotool("search", "--onlyvisible", "--name", "^Pipsight$"))
        eventually(lambda: is_painted(window))
        xdotool("windowfocus", "--sync", window)
        eventually(lambda: saved_rolls() == ROLLS[:1] and where(GREEN).size and where(ORANGE).size)
        cv2.imwrite(str(tmp_path / "advice.png"), screen())
        xdotool("windowmove", window, 0, 0)
        eventually(lambda: (paper := where(PAPER)).size and (paper.max(axis=0) < (700, 1300)).all())
        press("Down", lambda: Store().load().state.intent.picked)
        press("Return", lambda: Store().load().turns)
        press_close_button(int(window))
        assert live.wait(60) == 0
    assert [(player.name, len(player.boxes)) for player in Store().load().players] == [("Saša", 1)]
