"""Writes the screen to a video file, off the main thread."""

import queue
import threading
from contextlib import suppress
from pathlib import Path

import cv2

from pipsight.overlay.layout import HEIGHT, WIDTH
from pipsight_scoring.errors import PipsightError
from pipsight_vision.reading import Frame

RATE = 30
CODECS = {".mp4": "mp4v", ".avi": "MJPG"}  # both are fast, and in every OpenCV wheel
BACKLOG = 8  # pictures
LONGEST_GAP = 2 * RATE  # frames; a longer wait for a lost camera is cut out


class Recorder:
    """Repeats or drops pictures to keep time. If `patient`, it waits for the encoder instead of dropping any."""

    def __init__(self, path: Path, *, patient: bool) -> None:
        self._path, self._patient = path, patient
        self._writer = _writer(path)
        self._queue: queue.Queue[tuple[Frame, int] | None] = queue.Queue(BACKLOG)
        self._began: float | None = None
        self._frames = 0
        self._thread = threading.Thread(target=self._encode, name="recorder", daemon=True)
        self._thread.start()

    def add(self, picture: Frame, time: float) -> None:
        if self._began is None:
            self._began = time
        due = round((time - self._began) * RATE) + 1
        if due > self._frames:
            with suppress(queue.Full):
                self._queue.put((picture, min(due - self._frames, LONGEST_GAP)), block=self._patient)
                self._frames = due

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self._writer.release()
        if not self._frames:
            self._path.unlink(missing_ok=True)

    def _encode(self) -> None:
        while item := self._queue.get():
            for _ in range(item[1]):
                self._writer.write(item[0])


def _writer(path: Path) -> cv2.VideoWriter:
    codec = CODECS.get(path.suffix.lower())
    if codec is None:
        raise PipsightError("record_format", "A recording's name must end in .mp4 or .avi, unlike {name}.", name=path)
    path.open("ab").close()  # OpenCV would not say why it cannot write there
    writer = cv2.VideoWriter(str(path.absolute()), cv2.VideoWriter.fourcc(*codec), RATE, (WIDTH, HEIGHT))
    if not writer.isOpened():
        raise PipsightError("record_failed", "OpenCV cannot write {name}. Try a name that ends in .avi.", name=path)
    return writer
