"""A recording, read frame by frame however long that takes."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import cv2

from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Frame
from pipsight_vision.sources.captures import unreadable


class Shot(NamedTuple):
    frame: Frame
    time: float  # seconds since the source began


class Video:
    def __init__(self, capture: cv2.VideoCapture, name: str) -> None:
        self._capture, self.name = capture, name
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / rate if rate > 0 else 1 / 30
        self.seconds = max(0.0, capture.get(cv2.CAP_PROP_FRAME_COUNT)) * self._interval

    def __iter__(self) -> Iterator[Shot]:
        time: float | None = None
        while (read := self._capture.read())[0]:
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            # Stamps, because phones vary their rate. But some files have none, and joined ones start over.
            time = max(stamp, 0.0) if time is None else stamp if stamp > time else time + self._interval
            yield Shot(cast(Frame, read[1]), time)
        if time is None:
            raise unreadable(self.name)
        if time + 1 < 0.8 * self.seconds:
            raise PipsightError("video_cut_short", name=self.name, read=round(time), seconds=round(self.seconds))

    def close(self) -> None:
        self._capture.release()
