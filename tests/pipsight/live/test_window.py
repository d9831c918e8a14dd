"""Plays the part of each system's window, as OpenCV's sources have it."""

import sys

import cv2
import pytest

from pipsight.cli.app import run
from pipsight.live.window import Window, key_of
from pipsight_scoring.storage.store import Store
from tests.sample_game import ROLLS


class Toolkit:
    """Takes the place of OpenCV's window. A key is pressed after so many pictures."""

    def __init__(self, monkeypatch, platform, visible, autosize):
        self.visible, self.autosize, self.shown, self.keys = visible, autosize, [], {}
        monkeypatch.setattr(sys, "platform", platform)
        for name in ("namedWindow", "resizeWindow", "destroyAllWindows"):
            monkeypatch.setattr(cv2, name, lambda *_: None)
        monkeypatch.setattr(cv2, "imshow", lambda _, picture: self.shown.append(picture.shape))
        monkeypatch.setattr(cv2, "waitKeyEx", lambda _: self.keys.pop(len(self.shown), -1))
        monkeypatch.setattr(
            cv2, "getWindowProperty", lambda _, asked: self.visible if asked == cv2.WND_PROP_VISIBLE else self.autosize
        )


def cocoa(monkeypatch):
    return Toolkit(monkeypatch, "darwin", visible=1, autosize=-1)


def test_a_macs_window_plays_a_throw_and_quits_at_q(one_throw, monkeypatch):
    assert run(["live", one_throw, "--no-window", "--no-save"]) == 0  # loads the libraries as this system's
    toolkit = cocoa(monkeypatch)
    assert run(["live", one_throw, "--window", "--player", "Aino"]) == 0
    assert [roll.faces for roll in Store().load().rolls] == ROLLS[:1]
    assert len(toolkit.shown) >= 10 and set(toolkit.shown) == {(720, 1280, 3)}
    toolkit.shown, toolkit.keys = [], {2: ord("q")}
    assert (run(["live", one_throw, "--window", "--player", "Aino"]), len(toolkit.shown)) == (0, 2)


def test_a_macs_minimised_window_is_not_closed(monkeypatch):
    toolkit, window = cocoa(monkeypatch), Window()
    assert not window.closed
    toolkit.visible = 0
    assert not window.closed


@pytest.mark.parametrize(
    ("platform", "while_open", "once_closed"),
    [("linux", (1, 0), (0, 0)), ("linux", (-1, 0), (-1, -1)), ("win32", (1, 0), (0, -1))],
    ids=["qt", "gtk", "windows"],
)
def test_other_windows_are_closed_by_their_button(monkeypatch, platform, while_open, once_closed):
    toolkit, window = Toolkit(monkeypatch, platform, *while_open), Window()
    assert not window.closed
    toolkit.visible, toolkit.autosize = once_closed
    assert window.closed


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (65362, "up"),
        (2490368, "up"),
        (63232, "up"),
        (0x10FF54, "down"),
        (13, "enter"),
        (85, "u"),
        (-1, None),
    ],
)
def test_keys_are_known_by_each_systems_codes(code, name):
    assert key_of(code) == name
