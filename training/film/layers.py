"""Dice and hands as layers over the empty table, so that only what moves is drawn anew."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.film.script import Reach
from training.render.picture import render
from training.render.scene import Camera, Floats, Scene, Solid

WINDOW = 2.1  # edges around a die that hold it and its shadow
HAND_HEIGHT = 1.3
HAND_COARSENESS = 4  # a hand is soft and blurred, so it is drawn small and enlarged


@dataclass(frozen=True, slots=True)
class Layer:
    window: tuple[slice, slice]
    shade: Frame  # what it leaves of the light around it, out of 255
    colour: Frame  # already multiplied by its cover
    clear: Frame  # what shows through it, out of 255

    def cast_shadow(self, frame: Frame) -> None:
        frame[self.window] = cv2.multiply(frame[self.window], self.shade, scale=1 / 255)

    def paint(self, frame: Frame) -> None:
        frame[self.window] = cv2.add(cv2.multiply(frame[self.window], self.clear, scale=1 / 255), self.colour)


@dataclass(frozen=True, slots=True)
class _Window(Camera):
    """A part of another camera's picture."""

    whole: Floats

    @property
    def matrix(self) -> Floats:
        return self.whole


def die_layer(scene: Scene, table: Frame, die: Solid, before: Solid) -> Layer | None:
    """Trace one die, smeared along the way from where it was when the shutter opened. None if it is out of view."""
    camera = scene.camera
    (now, then), depths = camera.project(np.array([die["center"], before["center"]]))
    reach = WINDOW * camera.focal / depths[0]
    left, top = (2 * int(at / 2) for at in np.clip(now - reach, 0, (camera.width, camera.height)))
    right, bottom = (2 * int(at / 2) for at in np.clip(now + reach, 0, (camera.width, camera.height)))
    if right <= left or bottom <= top:
        return None
    shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
    part = _Window(camera.position, camera.axes, camera.focal, right - left, bottom - top, shift @ camera.matrix)
    picture = render(replace(scene, camera=part, solids=[die]))

    window = np.s_[top:bottom, left:right]
    body = (picture.labels > 0)[..., None]
    shade = np.minimum((picture.pixels + np.float32(1)) / (table[window] + np.float32(1)), 1)
    fading = np.outer(*(np.clip(np.minimum(ramp, ramp[::-1]) / (reach / 4), 0, 1) for ramp in _ramps(shade)))
    shade = np.where(body, 0.8, 1 - (1 - shade) * fading[..., None])
    planes = (255 * shade, picture.pixels * body, np.broadcast_to(255 * ~body, shade.shape))
    return Layer(window, *(_smeared(plane.astype(np.uint8), now - then) for plane in planes))


def hand_layer(camera: Camera, hand: Reach, before: Reach, skin: Floats) -> Layer | None:
    """An arm with a hand, or with a cup. None if it is out of view."""
    size = (camera.width // HAND_COARSENESS, camera.height // HAND_COARSENESS)
    colour, shadow = np.zeros((size[1], size[0], 4), np.uint8), np.zeros(size[::-1], np.uint8)
    for share, light in ((1, 0.74), (0.8, 0.85), (0.55, 0.94), (0.3, 1)):
        for start, end, width, tint in _limbs(hand, skin):
            ends = np.array([[*(hand.place + np.array(at) * (hand.side, 1)), HAND_HEIGHT] for at in (start, end)])
            _stroke(colour, camera, ends, share * width, (*(255 * light * tint), 255))
            if share == 1:
                _stroke(shadow, camera, ends + np.array([0.8, -0.8, -HAND_HEIGHT]), width, (70,))
    shadow = np.asarray(cv2.blur(shadow, (size[0] // 24, size[0] // 24)), np.uint8)
    x, y, width, height = cv2.boundingRect(shadow | colour[..., 3])
    if not width:
        return None
    now, then = camera.project(np.array([[*reach.place, HAND_HEIGHT] for reach in (hand, before)]))[0]
    colour = _smeared(colour, (now - then) / HAND_COARSENESS)
    planes = (cv2.merge([255 - shadow] * 3), colour[..., :3], cv2.merge([255 - colour[..., 3]] * 3))
    left, top, across, down = (HAND_COARSENESS * length for length in (x, y, width, height))
    enlarged = (cv2.resize(plane[y : y + height, x : x + width], (across, down)) for plane in planes)
    return Layer(np.s_[top : top + down, left : left + across], *(np.asarray(plane, np.uint8) for plane in enlarged))


def _stroke(plane: Frame, camera: Camera, ends: Floats, width: float, colour: tuple[float, ...]) -> None:
    points, depths = camera.project(ends)
    a, b = np.round(points / HAND_COARSENESS).astype(int).tolist()
    cv2.line(plane, a, b, colour, max(1, round(width * camera.focal / depths[0] / HAND_COARSENESS)), cv2.LINE_AA)


def _limbs(hand: Reach, skin: Floats) -> list[tuple[tuple[float, float], tuple[float, float], float, Floats]]:
    """Strokes of an arm from the right: their ends, width and colour."""
    arm = ((2.5, -0.2), (30, -4), 3.0, skin)
    if hand.cup:
        return [arm, ((0, 0), (0.1, 0), 6.6, np.array([0.12, 0.17, 0.28])), ((3, 0), (1.5, 0), 3.0, skin)]
    fingers = [((0, y), (-2.7 + 0.4 * abs(y), 1.15 * y), 0.95, skin) for y in (-1.35, -0.45, 0.45, 1.35)]
    return [arm, *fingers, ((1.5, -1), (-0.4, -2.6), 1.1, skin), ((0, 0), (1.5, 0), 3.9, skin)]


def _ramps(plane: Floats) -> list[Floats]:
    return [np.arange(side, dtype=np.float32) for side in plane.shape[:2]]


def _smeared(plane: Frame, way: Floats) -> Frame:
    x, y = np.clip(np.round(way / 2), -12, 12).astype(int).tolist()
    if not (x or y):
        return plane
    kernel = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.float32)
    cv2.line(kernel, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), (1,))
    return np.asarray(cv2.filter2D(plane, -1, kernel / kernel.sum()), np.uint8)
