"""A camera or stream that runs whether or not anyone reads it."""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol, cast

import cv2

from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Frame
from pipsight_vision.sources.captures import STREAM_TIMEOUT_MS
from pipsight_vision.sources.video import Shot
from pipsight_vision.systems import notice_plugged_cameras

RETRY_SECONDS = 0.5
SILENT_SECONDS = 2.0  # a camera that is silent for longer is lost, though its driver still waits
GIVE_UP_SECONDS = 60.0


class Device(Protocol):
    name: str
    recognisable: bool  # whether opening it again surely gives the same camera

    def open(self) -> cv2.VideoCapture: ...

    def give_up(self, capture: cv2.VideoCapture) -> None:
        """In place of `release`, after a read has failed."""


class Feed:
    """A thread keeps only the newest frame, so that lag never builds, and reconnects when frames stop."""

    def __init__(self, device: Device, capture: cv2.VideoCapture) -> None:
        self.device = device
        self.reconnections = 0
        self._began = self._heard = time.monotonic()
        self._connected = True
        self._newest: Shot | None = None
        self._arrived = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(capture,), name="camera", daemon=True)
        self._thread.start()

    @property
    def lost(self) -> bool:
        return not self._connected or time.monotonic() - self._heard > SILENT_SECONDS

    def take(self, timeout: float) -> Shot | None:
        """The newest frame that has not been taken, or None if none comes in time."""
        if self.lost:
            notice_plugged_cameras()
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest, timeout)
            shot, self._newest = self._newest, None
        return shot

    def __iter__(self) -> Iterator[Shot]:
        while time.monotonic() - self._heard < GIVE_UP_SECONDS:
            # Short waits, because Ctrl-C does not end a wait on Windows.
            if shot := self.take(0.2):
                yield shot
        raise PipsightError("camera_gone", name=self.device.name)

    def close(self) -> None:
        self._closing.set()
        # A read that returns while Python shuts down would abort the process.
        self._thread.join(timeout=STREAM_TIMEOUT_MS / 1000 + 1)

    def _run(self, capture: cv2.VideoCapture | None) -> None:
        while capture is not None:
            failed = self._relay(capture)
            self._connected = False
            if failed:
                self.device.give_up(capture)
            else:
                capture.release()
            capture = self._reconnect()

    def _relay(self, capture: cv2.VideoCapture) -> bool:
        """True if a read failed, and False if the feed was closed."""
        with suppress(cv2.error):  # some drivers raise when the cable is pulled
            while (read := capture.read())[0]:
                if self._closing.is_set():
                    return False
                with self._arrived:
                    self._heard, self._connected = time.monotonic(), True
                    self._newest = Shot(cast(Frame, read[1]), self._heard - self._began)
                    self._arrived.notify()
        return True

    def _reconnect(self) -> cv2.VideoCapture | None:
        while not self._closing.wait(RETRY_SECONDS):
            with suppress(PipsightError, cv2.error):
                capture = self.device.open()
                self.reconnections += 1
                return capture
        return None
