"""Opens OpenCV's captures, and says why when it cannot."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2

from pipsight_vision.errors import VisionError
from pipsight_vision.formats import VIDEO, format_of, open_file

SCHEMES = ("http://", "https://", "rtsp://", "rtsps://")
STREAM_TIMEOUT_MS = 5000
MOST_CAMERAS = 64
LINUX_CAMERAS = Path("/sys/class/video4linux")


def open_video(path: Path) -> cv2.VideoCapture:
    name = str(path)
    if path.is_dir():
        raise VisionError("video_is_folder", "{name} is a folder, not a video.", name=name)
    with open_file(path) as file:
        kind = format_of(file)
    if kind not in (VIDEO, None):
        raise VisionError("video_is_photo", "{name} is a photo, not a video. Try: pipsight score {name}", name=name)
    # OpenCV crashes on a name that is not valid Unicode.
    if kind == VIDEO and not re.search("[\ud800-\udfff]", str(path.absolute())):
        capture = _capture(str(path.absolute()), cv2.CAP_FFMPEG)
        if capture.isOpened():
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # the default differs between versions
            return capture
    raise unreadable(name)


def unreadable(name: str) -> VisionError:
    return VisionError("video_unreadable", "{name} cannot be played: it is damaged, or it is not a video.", name=name)


class Stream:
    recognisable = True  # an address always means the same camera

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        self._address = f"{scheme.lower()}://{rest}"
        self.name = re.sub(r"(?<=://)[^/]*@", "", self._address).partition("?")[0]  # without its password
        if not self._address.startswith(SCHEMES) or not address.isprintable():
            raise VisionError(
                "stream_address", "{name} is not a camera's address. It must start with http or rtsp.", name=self.name
            )

    def open(self) -> cv2.VideoCapture:
        timeouts = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STREAM_TIMEOUT_MS,
        ]
        capture = _capture(self._address, cv2.CAP_FFMPEG, timeouts)
        if not capture.isOpened():
            raise VisionError(
                "stream_unreachable",
                "No video came from {name}. Check the address, and that the camera is on the same network.",
                name=self.name,
            )
        return capture


class Camera:
    """Cameras change numbers when they are plugged in again. Linux lets us follow one by its model."""

    def __init__(self, number: int) -> None:
        self._number, self.name = number, str(number)
        self._model = _model_of(number)
        self.recognisable = self._model is not None

    def open(self) -> cv2.VideoCapture:
        numbers = [self._number, *range(MOST_CAMERAS)]
        number = next((n for n in numbers if _model_of(n) == self._model), -1)
        if not 0 <= number < MOST_CAMERAS:
            raise self._missing()
        capture = _capture(number, cv2.CAP_ANY)
        opened = capture.isOpened()
        if opened:
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # USB is too slow for raw 720p
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
            capture.set(cv2.CAP_PROP_FPS, 30)
            if any(capture.read()[0] for _ in range(3)):
                return capture
        capture.release()
        raise self._busy() if opened or self._model else self._missing()

    def _busy(self) -> VisionError:
        return VisionError(
            "camera_busy",
            "Camera {name} gives no picture. Close other programs that use it, and check that Pipsight may use it.",
            name=self.name,
        )

    def _missing(self) -> VisionError:
        if sys.platform == "darwin":
            return VisionError(
                "camera_not_allowed",
                "Camera {name} is missing or not authorised. Allow your terminal under "
                "System Settings, Privacy & Security, Camera, and start it again.",
                name=self.name,
            )
        return VisionError(
            "camera_missing",
            "There is no camera {name}. Plug one in or give another number. To type the faces instead: pipsight play",
            name=self.name,
        )


def _model_of(number: int) -> str | None:
    try:
        return " ".join((LINUX_CAMERAS / f"video{number}" / part).read_text("utf-8") for part in ("name", "index"))
    except (OSError, ValueError):
        return None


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
