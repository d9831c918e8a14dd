"""Cuts scaled and turned pieces out of a frame. Training cuts its samples the same way."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame

Matrix = NDArray[np.float64]

OUTSIDE = (114, 114, 114)  # what the networks have learned to take for the world beyond the frame


def placing(center: tuple[float, float], zoom: float, side: int, turn: float = 0.0, stretch: float = 1.0) -> Matrix:
    """The 2×3 map from a frame to a square of `side` pixels around `center`.

    `turn` is in radians. `stretch` widens the result, and mirrors it if negative.
    """
    cos, sin, middle = zoom * math.cos(turn), zoom * math.sin(turn), (side - 1) / 2
    rows = ((cos * stretch, -sin * stretch), (sin, cos))
    return np.array([(a, b, middle - a * center[0] - b * center[1]) for a, b in rows])


def cut(frame: Frame, matrix: Matrix, side: int) -> Frame:
    """The square that `matrix` describes. Shrinking averages several samples, so that small pips do not alias."""
    samples = min(4, math.ceil(0.74 / math.hypot(matrix[1, 0], matrix[1, 1])))
    fine = matrix * samples
    fine[:, 2] += (samples - 1) / 2
    piece = cv2.warpAffine(frame, fine, (side * samples, side * samples), borderValue=OUTSIDE)
    if samples > 1:
        piece = cv2.resize(piece, (side, side), interpolation=cv2.INTER_AREA)
    return np.asarray(piece, np.uint8)


def sigmoid(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float64)


def softmax(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    powers = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    shares: NDArray[np.float64] = powers / powers.sum(-1, keepdims=True)
    return shares
