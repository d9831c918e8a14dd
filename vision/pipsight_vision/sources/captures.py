"""Opens OpenCV's captures, and says why when it cannot."""

import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import cv2

from pipsight_texts.errors import PipsightError
from pipsight_vision.formats import VIDEO, format_of, open_file
from pipsight_vision.systems import (
    awaits_permission,
    camera_model,
    listed_cameras,
    never_free,
    notice_plugged_cameras,
    this_system,
)

SCHEMES = ("http://", "https://", "rtsp://", "rtsps://")
STREAM_TIMEOUT_MS = 5000
MOST_CAMERAS = 64
PERMISSION_SECONDS = 120.0  # to read the prompt and answer it


def open_video(path: Path) -> cv2.VideoCapture:
    name = str(path)
    if path.is_dir():
        raise PipsightError("video_is_folder", name=name)
    with open_file(path) as file:
        kind = format_of(file)
    if kind not in (VIDEO, None):
        raise PipsightError("video_is_photo", name=name)
    # OpenCV crashes on a name that is not valid Unicode.
    if kind == VIDEO and not re.search("[\ud800-\udfff]", str(path.absolute())):
        capture = _capture(str(path.absolute()), _video_backend())
        if capture.isOpened():
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # the default differs between versions
            return capture
    raise unreadable(name)


def has_ffmpeg() -> bool:
    """OpenCV's wheel for Windows on Arm has none."""
    return cv2.videoio_registry.hasBackend(cast(Any, cv2.CAP_FFMPEG))


def _video_backend() -> int:
    return cv2.CAP_FFMPEG if has_ffmpeg() else cv2.CAP_ANY


def unreadable(name: str) -> PipsightError:
    if not has_ffmpeg():
        return PipsightError("video_no_decoder", name=name)
    return PipsightError("video_unreadable", name=name)


def without_secrets(address: str) -> str:
    """Fit to show: a password may stand before the host, or in the query."""
    return re.sub(r"(?<=://)[^/]*@", "", address).partition("?")[0]


class Stream:
    recognisable = True  # an address always means the same camera

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        self._address = f"{scheme.lower()}://{rest}"
        self.name = without_secrets(self._address)
        if not self._address.startswith(SCHEMES) or not address.isprintable():
            raise PipsightError("stream_address", name=self.name)

    def open(self) -> cv2.VideoCapture:
        timeouts = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
        ]
        capture = _capture(self._address, _video_backend(), timeouts if has_ffmpeg() else ())
        if not capture.isOpened():
            raise PipsightError("stream_unreachable", name=self.name)
        return capture

    def give_up(self, capture: cv2.VideoCapture) -> None:
        capture.release()


class Camera:
    """A camera of this computer. They change numbers when they are plugged in again. Linux tells their models."""

    def __init__(self, number: int) -> None:
        self._number, self.name = number, str(number)
        self._model = camera_model(number)
        self.recognisable = self._model is not None

    def open(self) -> cv2.VideoCapture:
        numbers = [self._number, *range(MOST_CAMERAS)]
        number = next((n for n in numbers if camera_model(n) == self._model), -1)
        if not 0 <= number < MOST_CAMERAS:
            raise self._missing()
        notice_plugged_cameras()
        backend = getattr(cv2, this_system().camera_backend)
        capture = _capture(number, backend)
        if not capture.isOpened() and awaits_permission():
            # OpenCV has opened the system's prompt, and has given up without waiting for the answer.
            deadline = time.monotonic() + PERMISSION_SECONDS
            while awaits_permission() and time.monotonic() < deadline:
                time.sleep(0.1)
            notice_plugged_cameras()
            capture = _capture(number, backend)
        opened = capture.isOpened()
        if opened:
            _ask_for_720p(capture)
            if any(capture.read()[0] for _ in range(3)):
                return capture
        capture.release()
        raise self._busy() if opened or self._model else self._missing()

    def give_up(self, capture: cv2.VideoCapture) -> None:
        if this_system().frees_lost_frames_twice:
            never_free(capture)
        else:
            capture.release()

    def _busy(self) -> PipsightError:
        return PipsightError("camera_busy", name=self.name)

    def _missing(self) -> PipsightError:
        if this_system().hides_forbidden_cameras:
            return PipsightError("camera_not_allowed", name=self.name)
        return PipsightError("camera_missing", name=self.name)


def tried_cameras() -> Iterator[tuple[int, tuple[int, int] | PipsightError]]:
    """Each camera's number, with the size of its picture or why it gives none. With no camera, why 0 is missing."""
    listed = listed_cameras()
    for number in listed or range(MOST_CAMERAS):
        try:
            capture = Camera(number).open()
        except PipsightError as error:
            past_the_last = not listed and error.code != "camera_busy"
            if number == 0 or not past_the_last:
                yield number, error
            if past_the_last:
                return
        else:
            size = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
            capture.release()
            yield number, size


def _ask_for_720p(capture: cv2.VideoCapture) -> None:
    """Settings that match already are left alone."""
    size = {cv2.CAP_PROP_FRAME_WIDTH: 1280, cv2.CAP_PROP_FRAME_HEIGHT: 720}
    if this_system().restarts_camera_for_settings:
        # It picks the format itself, and the width alone often brings the height.
        groups = [{name: value} for name, value in size.items()]
    else:
        # USB is too slow for raw 720p, and a size takes effect only once both sides are given.
        groups = [{cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG")}, size]
    for settings in (*groups, {cv2.CAP_PROP_FPS: 30}):
        if not all(abs(capture.get(name) - value) < 0.5 for name, value in settings.items()):
            for name, value in settings.items():
                capture.set(name, value)


def _capture(source: int | str, backend: int, settings: Sequence[int] = ()) -> cv2.VideoCapture:
    """Open without OpenCV's own complaints, which name no cause that a player could mend."""
    # The functions moved in OpenCV 4.13.
    logging = getattr(cv2.utils, "logging", cv2)
    level = logging.getLogLevel()
    logging.setLogLevel(0)
    try:
        return cv2.VideoCapture(source, backend, settings)
    finally:
        logging.setLogLevel(level)
