"""Writes the screen to a video file, off the main thread."""

import queue
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from pipsight.overlay.painter import SCREEN
from pipsight_scoring.files import Output
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Frame

RATE = 30
CODECS = {".mp4": "mp4v", ".avi": "MJPG"}  # both are fast, and in every OpenCV wheel
BACKLOG = 8  # pictures
LONGEST_GAP = 2 * RATE  # frames; a longer wait for a lost camera is cut out
SPARED_BYTES = 20_000_000  # of the disk: room to close the video so that it plays, and to go on saving the game


@contextmanager
def recording(output: Output, *, patient: bool) -> Iterator["Recorder"]:
    """However the block ends, what was recorded is kept. With no frame, an older file stays as it was."""
    codec = _codec_for(output.path)
    ending: BaseException | None = None
    with output.drafted() as draft:
        recorder = Recorder(draft, output.path, codec, patient=patient)
        try:
            yield recorder
        except BaseException as error:
            ending = error
        recorder.close()
    if ending := ending or recorder.trouble:
        raise ending


class Recorder:
    """Repeats or drops pictures to keep time. If `patient`, it waits for the encoder instead of dropping any."""

    def __init__(self, draft: Path, path: Path, codec: str, *, patient: bool) -> None:
        self.trouble: PipsightError | None = None  # why it has stopped early
        self._told = False
        self._draft, self._path, self._patient = draft, path, patient
        self._writer = cv2.VideoWriter(str(draft.absolute()), cv2.VideoWriter.fourcc(*codec), RATE, SCREEN)
        if not self._writer.isOpened():
            raise PipsightError("record_failed", name=path)
        self._queue: queue.Queue[tuple[Frame, int] | None] = queue.Queue(BACKLOG)
        self._began: float | None = None
        self._frames = 0
        self._thread = threading.Thread(target=self._encode, name="recorder", daemon=True)
        self._thread.start()

    def add(self, picture: Frame, time: float) -> None:
        if self._began is None:
            self._began = time
        due = round((time - self._began) * RATE) + 1
        if due > self._frames and not self.trouble:
            with suppress(queue.Full):
                self._queue.put((picture, min(due - self._frames, LONGEST_GAP)), block=self._patient)
                self._frames = due

    def new_trouble(self) -> PipsightError | None:
        """Once, as the recording stops. The game can go on."""
        trouble = None if self._told else self.trouble
        self._told |= trouble is not None
        return trouble

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join()
        self._writer.release()
        if not self._frames:
            self._draft.unlink(missing_ok=True)

    def _encode(self) -> None:
        while item := self._queue.get():
            # OpenCV says nothing when a write fails.
            if not self.trouble and not _has_room(self._path):
                self.trouble = PipsightError("record_stopped", name=self._path)
            if not self.trouble:
                for _ in range(item[1]):
                    self._writer.write(item[0])


def _has_room(path: Path) -> bool:
    try:
        return shutil.disk_usage(path.resolve().parent).free >= SPARED_BYTES
    except OSError:  # a memory stick was pulled out, say
        return False


def _codec_for(path: Path) -> str:
    codec = CODECS.get(path.suffix.lower())
    if codec is None:
        raise PipsightError("record_format", name=path)
    if path.parent.is_dir() and not _has_room(path):
        raise PipsightError("record_disk_full", name=path)
    return codec
