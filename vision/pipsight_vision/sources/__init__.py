"""Where frames come from: a video file, a camera, or an MJPEG or RTSP stream."""

import os
import re
from pathlib import Path

import cv2

from pipsight_vision.errors import VisionError
from pipsight_vision.sources.captures import Camera, Stream, open_video
from pipsight_vision.sources.feed import Feed
from pipsight_vision.sources.video import Shot, Video

__all__ = ["Feed", "Shot", "Source", "Video", "camera_number", "open_source"]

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
        # A file on a web server has an end. Reconnecting would play its rolls again.
        return Video(capture, stream.name) if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 1 else Feed(stream, capture)
    if not isinstance(source, str | os.PathLike):
        raise VisionError(
            "not_a_video_source",
            "A source must be a camera's number, a path or an address, not {kind}.",
            kind=type(source).__name__,
        )
    path = Path(source)
    return Video(open_video(path), str(path))
