"""Ways to make a good photo worse. Each takes the frame and the edge of its dice in pixels."""

from collections.abc import Callable

import cv2
import numpy as np

from pipsight_vision.reading import Frame


def turned_90(frame: Frame, edge: float) -> Frame:
    return np.ascontiguousarray(np.rot90(frame))


def turned_180(frame: Frame, edge: float) -> Frame:
    return np.ascontiguousarray(np.rot90(frame, 2))


def darkened(frame: Frame, edge: float) -> Frame:
    noise = np.random.default_rng(0).standard_normal(frame.shape, np.float32)
    return np.asarray(np.clip(frame * np.float32(0.35) + 5 * noise + 0.5, 0, 255), np.uint8)


def blurred(frame: Frame, edge: float) -> Frame:
    return np.asarray(cv2.GaussianBlur(frame, (0, 0), 0.03 * edge), np.uint8)


def shaken(frame: Frame, edge: float) -> Frame:
    return np.asarray(cv2.blur(frame, (max(1, round(0.2 * edge)), 1)), np.uint8)


def compressed(frame: Frame, edge: float) -> Frame:
    encoded = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 30))[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)


def shrunk(frame: Frame, edge: float) -> Frame:
    scale = min(1, 640 / max(frame.shape))
    return np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)


DEGRADATIONS: dict[str, Callable[[Frame, float], Frame]] = {
    "turned 90°": turned_90,
    "turned 180°": turned_180,
    "darkened to 35%, noise σ 5": darkened,
    "blurred, σ 3% of an edge": blurred,
    "shaken by 20% of an edge": shaken,
    "JPEG quality 30": compressed,
    "shrunk to 640 px": shrunk,
}
