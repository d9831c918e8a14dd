"""Where frames come from: a video file, a camera, an MJPEG or RTSP stream, or the caller's own program."""

import os
import re
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing
from pathlib import Path

import cv2
import numpy as np

from pipsight_texts.errors import PipsightError
from pipsight_vision.sources.borrowed import USUAL_FPS, captured_shots, paced_shots
from pipsight_vision.sources.captures import Camera, Stream, open_video
from pipsight_vision.sources.feed import Feed
from pipsight_vision.sources.video import Shot, Video

__all__ = ["Feed", "Shot", "Source", "Video", "camera_number", "open_source", "shots_of"]

Source = int | str | os.PathLike[str]


def camera_number(source: Source) -> int | None:
    if isinstance(source, int):
        return source
    match = re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", source.strip()) if isinstance(source, str) else None
    return int(match[1]) if match else None


def open_source(source: Source) -> Video | Feed:
    """Call this on the main thread: macOS asks for its camera permission nowhere else."""
    if (number := camera_number(source)) is not None:
        camera = Camera(number)
        return Feed(camera, camera.open())
    if isinstance(source, str) and "://" in source:
        stream = Stream(source.strip())
        capture = stream.open()
        if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1:
            # A file on a web server has an end. Reconnecting would play its rolls again.
            return Video(capture, stream.name)
        if capture.grab() and not capture.grab():
            capture.release()
            raise PipsightError("stream_is_still", name=stream.name)
        return Feed(stream, capture)
    assert not isinstance(source, int)
    path = Path(source)
    return Video(open_video(path), str(path))


def shots_of(
    source: Source | cv2.VideoCapture | Iterable[object], fps: float | None = None
) -> Generator[Shot, None, None]:
    """`fps` times the frames in place of the source. Close the generator to let go of a source that it opened."""
    with ExitStack() as stack:
        shots: Iterable[Shot]
        if isinstance(source, int | str | os.PathLike):
            shots = stack.enter_context(closing(open_source(source)))
        elif isinstance(source, cv2.VideoCapture):
            shots = captured_shots(source)
        elif _holds_frames(source):
            shots = paced_shots(source, USUAL_FPS)
        else:
            raise PipsightError("not_a_video_source", kind=type(source).__name__)
        yield from shots if fps is None else paced_shots((shot.frame for shot in shots), fps)


def _holds_frames(source: object) -> bool:
    """One picture can be iterated over too, row by row."""
    if isinstance(source, np.ndarray):
        return source.ndim == 4
    return isinstance(source, Iterable) and not isinstance(source, bytes | bytearray | memoryview)
