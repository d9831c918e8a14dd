"""Frames that a caller's own program supplies. They are read in the caller's thread, and nothing is released."""

import math
import time
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import cast

import cv2
import numpy as np
from PIL import Image

from pipsight_texts.errors import PipsightError
from pipsight_vision.photos import open_photo
from pipsight_vision.reading import Frame
from pipsight_vision.sources.video import Shot, Video

USUAL_FPS = 30


def captured_shots(capture: cv2.VideoCapture) -> Iterator[Shot]:
    """A recording keeps its own times, however fast it is read. A camera goes by the clock."""
    if not capture.isOpened():
        raise _no_picture()
    if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0 or capture.getBackendName() == "FFMPEG":
        yield from Video(capture, "<VideoCapture>")
        return
    began = None
    while (read := capture.read())[0]:
        now = time.perf_counter()
        began = began or now
        yield Shot(cast(Frame, read[1]), now - began)
    if began is None:
        raise _no_picture()


def paced_shots(frames: Iterable[object], fps: float) -> Iterator[Shot]:
    if isinstance(fps, bool) or not isinstance(fps, Real | float) or not 0 < fps < math.inf:
        raise PipsightError("fps_impossible", given=repr(fps))
    for number, frame in enumerate(frames):
        yield Shot(checked_frame(frame), number / float(fps))


def checked_frame(frame: object) -> Frame:
    if not isinstance(frame, np.ndarray | Image.Image):
        raise PipsightError("not_a_frame", kind=type(frame).__name__)
    return open_photo(frame).frame


def _no_picture() -> PipsightError:
    return PipsightError("capture_closed")
