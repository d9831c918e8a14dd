"""Gives a clean picture the faults of real cameras and rooms."""

from functools import cache

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.render.scene import Rng

_LEVELS = np.linspace(0, 1, 256)
_GREY = np.full((3, 1), 1) * (0.11, 0.59, 0.3)
_BANK = 1536  # pixels; the largest picture that can be augmented


def augment(rng: Rng, picture: Frame, edge: float, severity: float = 1.0) -> Frame:
    """`edge` is the size of the dice in pixels. `severity` scales the chance of each fault."""
    shadow, blur, motion, sharpen, dark, noise, jpeg = rng.random(7) / severity
    image: cv2.typing.MatLike = cv2.transform(picture, _colour_matrix(rng))
    if shadow < 0.2:
        shade = _shadows(170 if shadow < 0.06 else 110)
        image = cv2.multiply(image, _piece(rng, shade, picture), scale=1 / 235)
    if blur < 0.4:
        image = cv2.GaussianBlur(image, (0, 0), 0.3 + edge * 0.048 * rng.random() ** 1.6)
    if motion < 0.1:
        image = cv2.filter2D(image, -1, _streak(rng, edge))
    gain = rng.uniform(0.18, 0.55) if dark < 0.18 else rng.triangular(0.6, 1, 1.25)
    image = cv2.LUT(image, _tone_curve(rng, gain))
    if noise < 0.6:
        strength = rng.random() ** 2 * 9 / 32
        image = cv2.addWeighted(image, 1, _piece(rng, _grain(int(rng.integers(3))), picture), strength, -128 * strength)
    if sharpen < 0.25:
        amount = rng.uniform(0.3, 1.4)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (3, 3)), -amount, 0)
    if jpeg < 0.4:
        encoded = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 95))))[1]
        return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
    return np.asarray(image, np.uint8)


def stained(rng: Rng, piece: Frame, photo: Frame) -> Frame:
    """With a faint trace of a real photo laid over it.

    Most dice in training are rendered, and most false ones are real. Without this, the networks learn that difference.
    """
    trace = _piece(rng, photo, piece)
    mean, spread = (float(channels.mean()) for channels in cv2.meanStdDev(trace))
    weight = rng.random() * min(0.5, 14 / (spread + 1))
    return np.asarray(cv2.addWeighted(piece, 1, trace, weight, -weight * mean), np.uint8)


def _colour_matrix(rng: Rng) -> cv2.typing.MatLike:
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.96 else 0
    cast = np.exp(rng.normal(0, 0.1) * np.array([-1, 0, 1]) + rng.normal(0, 0.03, 3))
    matrix = cast[:, None] * (saturation * np.eye(3) + (1 - saturation) * _GREY)
    return np.asarray(matrix[rng.permutation(3)] if rng.random() < 0.25 else matrix, np.float32)


def _tone_curve(rng: Rng, gain: float) -> Frame:
    # Some cameras crush the shadows, and with them a top that the lamp only grazes.
    curve = _LEVELS ** (rng.uniform(1.3, 2) if rng.random() < 0.12 else np.exp(rng.normal(0, 0.2)))
    curve += rng.uniform(-0.2, 0.7) * curve * (1 - curve) * (2 * curve - 1)
    haze = 0.25 * rng.random() ** 4
    return np.asarray(np.minimum(255 * gain * (haze + (1 - haze) * curve) + 0.5, 255), np.uint8)


def _streak(rng: Rng, edge: float) -> cv2.typing.MatLike:
    reach, angle = max(1.0, edge * (0.03 + 0.14 * rng.random() ** 1.5)), rng.uniform(0, np.pi)
    half = int(reach) + 1
    kernel, steps = np.zeros((2 * half + 1, 2 * half + 1), np.float32), np.linspace(-reach, reach, 16)
    np.add.at(kernel, tuple(np.rint(half + steps * f(angle)).astype(int) for f in (np.sin, np.cos)), 1 / 16)
    return kernel


def _piece(rng: Rng, bank: Frame, like: Frame) -> Frame:
    height, width = like.shape[:2]
    top, left = rng.integers(len(bank) - height + 1), rng.integers(bank.shape[1] - width + 1)
    return bank[top : top + height, left : left + width]


@cache
def _grain(kind: int) -> Frame:
    """Noise of deviation 32 about 128: coloured, grey or clumped."""
    noise = np.random.default_rng(kind).standard_normal((_BANK, _BANK, 1 if kind == 1 else 3), np.float32)
    if kind == 2:
        noise = np.asarray(cv2.GaussianBlur(noise, (0, 0), 0.9), np.float32) * 2.2
    return np.asarray(np.clip(128 + 32 * noise * np.ones(3, np.float32), 0, 255), np.uint8)


@cache
def _shadows(depth: int) -> Frame:
    """Patches of shade with soft and sharp borders, as a hand or a window casts."""
    rng = np.random.default_rng(0)
    field, sharpness = (
        cv2.resize(rng.standard_normal((cells, cells)), (_BANK, _BANK), interpolation=cv2.INTER_CUBIC)
        for cells in (20, 9)
    )
    shade = 255 - depth * (1 - np.tanh(field * np.exp(1 + sharpness))) / 2
    return np.asarray(np.dstack([shade] * 3), np.uint8)
