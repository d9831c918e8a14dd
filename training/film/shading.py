"""Colours what the rays met, by one lamp with hard shadows and the light of the room. Compiled by Numba."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.film.dice import FACE_PIXELS, HALF, NORMALS, Floats, Paint, face_axes
from training.film.rays import DIE, TABLE, normal
from training.film.surfaces import SIDE, SPAN
from training.render.shapes import Record, Vec, along, dot, kernel, local, mix, scaled, tinted, turn, unit, vec

HIGHLIGHT = 0.3
BLURS = 24  # of a die's faces, for pixels that cover up to so many of the paint's
LIFT = 0.012  # off the surface, so that it does not shade itself in the lamp's coarse view

BACKDROP = np.dtype([("colours", "u1", (2, 3)), ("spot", "i4"), ("depth", "f4")], align=True)
"""A pixel's colour in the light and in shadow, and its place and depth as the lamp sees it."""

_FACE_AXES = np.array([face_axes(face) for face in sorted(NORMALS)])


class Studio(NamedTuple):
    """All that stays the same until the camera or the lamp is changed."""

    eye: Vec
    unproject: Floats
    forward: Vec
    focal: float
    lamp: Vec
    lamp_project: Floats
    lamp_side: int
    lamp_colour: Vec
    table: Frame
    faces: Frame  # see `blurred_faces`
    room_light: Vec
    front_light: float  # from behind the camera


def blurred_faces(paint: Paint) -> Frame:
    texture = paint.texture()[..., ::-1].astype(np.uint8)
    return np.array([cv2.GaussianBlur(texture, (0, 0), (1 + blur) / 2) for blur in range(BLURS)], np.uint8)


@kernel
def paint_backdrop(studio: Studio, solids: Any, depths: Any, owners: Any, backdrop: Any) -> None:
    for y in range(owners.shape[0]):
        for x in range(owners.shape[1]):
            if owners[y, x] >= 0:
                pixel = backdrop[y, x]
                lit, dark, pixel.spot, pixel.depth = _shade(studio, solids[owners[y, x]], x, y, depths[y, x])
                for channel in range(3):
                    pixel.colours[0, channel], pixel.colours[1, channel] = lit[channel], dark[channel]


@kernel
def paint(
    studio: Studio, solids: Any, depths: Any, owners: Any, fixed: int, backdrop: Any, lamp: Any, window: Any, out: Any
) -> None:
    """Colour the window. The first `fixed` solids are in the backdrop, and `lamp` has the depths that it sees."""
    for y in range(np.uint64(window[1]), np.uint64(window[3])):
        for x in range(np.uint64(window[0]), np.uint64(window[2])):
            if owners[y, x] < fixed:
                pixel = backdrop[y, x]
                shaded = np.uint64(lamp[np.uint64(pixel.spot)] < pixel.depth)
                for channel in range(3):
                    out[y, x, channel] = pixel.colours[shaded, channel]
            else:
                lit, dark, spot, depth = _shade(studio, solids[owners[y, x]], x, y, depths[y, x])
                out[y, x, 0], out[y, x, 1], out[y, x, 2] = dark if lamp[spot] < depth else lit


@kernel
def _shade(studio: Studio, solid: Record, x: Any, y: Any, depth: float) -> tuple[Vec, Vec, int, float]:
    ray = turn(studio.unproject, (float(x), float(y), 1.0))
    point = along(studio.eye, ray, depth)
    own = local(solid, point)
    a, b, c = normal(solid, own)
    out = along(along(scaled(vec(solid.axes[0]), a), vec(solid.axes[1]), b), vec(solid.axes[2]), c)
    colour = vec(solid.colour)
    if solid.coat == TABLE:
        colour = _table_colour(studio.table, point)
    elif solid.coat == DIE:
        colour = _die_colour(studio.faces, own, depth / studio.focal / max(-dot(out, ray), 0.05))

    front = studio.front_light * max(-dot(out, studio.forward), 0.0)
    dark = studio.room_light[0] + front, studio.room_light[1] + front, studio.room_light[2] + front
    to_lamp = unit(along(studio.lamp, point, -1.0))
    beam = max(dot(to_lamp, vec(studio.lamp_project[2])) * -1, 0.0) ** 3
    lit = along(dark, studio.lamp_colour, beam * max(dot(out, to_lamp), 0.0))
    mirrored = dot(out, unit(along(to_lamp, studio.forward, -1.0)))
    if mirrored > 0.9:
        lit = along(lit, (1.0, 1.0, 1.0), beam * HIGHLIGHT * solid.gloss * mirrored**solid.sharpness)
    lit = min(lit[0], 1.0), min(lit[1], 1.0), min(lit[2], 1.0)

    u, v, reach = turn(studio.lamp_project, along(along(point, out, LIFT), studio.lamp, -1.0))
    column, row = int(u / reach + 0.5), int(v / reach + 0.5)
    inside = min(column, row) >= 0 and max(column, row) < studio.lamp_side
    return tinted(colour, lit), tinted(colour, dark), (row * studio.lamp_side + column) * inside, reach * inside


@kernel
def _table_colour(table: Any, point: Vec) -> Vec:
    u, v = point[0] * SIDE / SPAN - 0.5, -point[1] * SIDE / SPAN - 0.5
    left, top = math.floor(u), math.floor(v)
    upper, lower = table[top % SIDE], table[(top + 1) % SIDE]
    return mix(
        mix(_texel(upper[left % SIDE]), _texel(upper[(left + 1) % SIDE]), u - left),
        mix(_texel(lower[left % SIDE]), _texel(lower[(left + 1) % SIDE]), u - left),
        v - top,
    )


@kernel
def _die_colour(faces: Any, point: Vec, footprint: float) -> Vec:
    """`footprint` is the length of the die's surface that the pixel covers."""
    face = 0
    for other in range(1, 6):
        if dot(vec(_FACE_AXES[other, 2]), point) > dot(vec(_FACE_AXES[face, 2]), point):
            face = other
    scale = (FACE_PIXELS - 1) / (2 * HALF)
    across, up, _ = scaled(turn(_FACE_AXES[face], point), scale)
    blur = min(int(footprint * scale - 0.5), BLURS - 1)
    return _texel(faces[blur, int(FACE_PIXELS / 2 - up), int(FACE_PIXELS * (face + 0.5) + across)])


@kernel
def _texel(colour: Any) -> Vec:
    return float(colour[0]), float(colour[1]), float(colour[2])
