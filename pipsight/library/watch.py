"""Throws from a video, a camera or a caller's frames."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from pipsight.library.missing_libraries import missing_libraries

if TYPE_CHECKING:
    import cv2

    from pipsight_vision.reading import Frame, Reading


def watch(
    source: "int | str | os.PathLike[str] | cv2.VideoCapture | Iterable[Frame]",
    *,
    dice: int | None = 5,
    reader: str = "neural",
    emblem: int | None = None,
    fps: float | None = None,
) -> Iterator["Reading"]:
    """Yield a reading for each throw, with its `time` in seconds. `dice=None` follows however many are thrown.

    `source` is a camera's number, a video file, an MJPEG or RTSP address, a VideoCapture, or frames at `fps` a second
    (30 unless given). Sliding dice or bumping the camera gives no reading, and a throw that repeats the same faces
    does. A lost camera has a minute to come back. `emblem` is the value of a face that shows a picture.
    """
    with missing_libraries():
        from pipsight.library.tracker import Tracker
        from pipsight_vision.sources import shots_of

        tracker = Tracker(dice, reader=reader, emblem=emblem)
        with closing(shots_of(source, fps)) as shots:
            yield from tracker.watch(shots)
