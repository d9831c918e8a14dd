"""How Linux, macOS and Windows differ in their cameras and windows. The rest of the code asks here, by the trait."""

import ctypes
import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

LINUX_CAMERAS = Path("/sys/class/video4linux")
CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
AV_FOUNDATION = "/System/Library/Frameworks/AVFoundation.framework/AVFoundation"
OBJECTIVE_C = "/usr/lib/libobjc.A.dylib"


@dataclass(frozen=True, slots=True)
class System:
    always_has_display: bool = False
    tells_window_closed: bool = True  # Cocoa's has no close button, and answers as if it were gone when minimised
    camera_backend: str = "CAP_ANY"  # OpenCV's name for it
    hides_forbidden_cameras: bool = False  # one that the user has not allowed looks as if it were missing
    lists_cameras_in_main_loop: bool = False  # a replugged one stays dead until that loop runs (OpenCV 27294)
    frees_lost_frames_twice: bool = False  # after a read that timed out, another read or a release may crash
    restarts_camera_for_settings: bool = False  # seconds for each, even if nothing changes (OpenCV 26495)


LINUX = System()
MACOS = System(
    always_has_display=True,
    camera_backend="CAP_AVFOUNDATION",  # for a missing camera, OpenCV would go on to a depth camera's driver, and crash
    tells_window_closed=False,
    hides_forbidden_cameras=True,
    lists_cameras_in_main_loop=True,
    frees_lost_frames_twice=True,
)
WINDOWS = System(always_has_display=True, restarts_camera_for_settings=True)


def this_system() -> System:
    return {"darwin": MACOS, "win32": WINDOWS}.get(sys.platform, LINUX)


def has_display() -> bool:
    return this_system().always_has_display or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def prepare_opencv() -> None:
    """On Windows, OpenCV sees the environment as it was when OpenCV was imported."""
    # With these on, some Windows cameras take a minute to open.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    # We say what is wrong with a video. FFmpeg would fill the terminal with its own view of it.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def camera_model(number: int) -> str | None:
    """Its name, then a line that tells one device's outputs apart. Only Linux says."""
    try:
        return "".join((LINUX_CAMERAS / f"video{number}" / part).read_text("utf-8") for part in ("name", "index"))
    except (OSError, ValueError):
        return None


def listed_cameras() -> list[int]:
    """Their numbers, without the further outputs that most cameras have. Only Linux lists them."""
    numbers = sorted(int(device.name.removeprefix("video")) for device in LINUX_CAMERAS.glob("video[0-9]*"))
    return [number for number in numbers if (camera_model(number) or "").split()[-1:] == ["0"]]


def camera_names() -> dict[int, str]:
    """By number. Where the system lists none, the first few are offered with no name: only opening one would tell."""
    if this_system() is not LINUX:
        return dict.fromkeys(range(3), "")
    return {number: (camera_model(number) or "").partition("\n")[0].partition(":")[0] for number in listed_cameras()}


def notice_plugged_cameras() -> None:
    """Lets the system deliver its news of cameras, where that takes a turn of the main thread's event loop."""
    if this_system().lists_cameras_in_main_loop and threading.current_thread() is threading.main_thread():
        with suppress(OSError):  # the cameras that are known already still work
            foundation = ctypes.CDLL(CORE_FOUNDATION)
            mode = ctypes.c_void_p.in_dll(foundation, "kCFRunLoopDefaultMode")
            foundation.CFRunLoopRunInMode(mode, ctypes.c_double(0.01), False)


def awaits_permission() -> bool:
    """Whether the user has yet to say if this program may use cameras."""
    if not this_system().hides_forbidden_cameras:
        return False
    try:
        return _camera_authorisation() == 0  # AVAuthorizationStatusNotDetermined
    except (OSError, ValueError):
        return False


def _camera_authorisation() -> int:
    """[AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo]"""
    pointer, runtime = ctypes.c_void_p, ctypes.CDLL(OBJECTIVE_C)
    video = pointer.in_dll(ctypes.CDLL(AV_FOUNDATION), "AVMediaTypeVideo")
    runtime.objc_getClass.restype = runtime.sel_registerName.restype = pointer
    runtime.objc_msgSend.restype, runtime.objc_msgSend.argtypes = ctypes.c_long, [pointer] * 3
    device = runtime.objc_getClass(b"AVCaptureDevice")
    status: int = runtime.objc_msgSend(device, runtime.sel_registerName(b"authorizationStatusForMediaType:"), video)
    return status


def never_free(thing: object) -> None:
    """Not even as Python exits."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(thing))
