"""The colour of a point on a solid before it is lit: veins, glyphs, dented pips and what shows through."""

import math
from typing import Any

import numpy as np

from training.render.scene import OCTAHEDRON
from training.render.shapes import (
    FACETS,
    Record,
    Vec,
    along,
    clamp,
    dot,
    facet,
    kernel,
    mix,
    scaled,
    span,
    tinted,
    unit,
    vec,
)

_NOISE = np.random.default_rng(0).random((16, 16, 16))


@kernel
def _noise(p: Vec) -> float:
    x, y, z = math.floor(p[0]), math.floor(p[1]), math.floor(p[2])
    total = 0.0
    for i in range(2):
        for j in range(2):
            for k in range(2):
                weight = abs(1 - i - p[0] + x) * abs(1 - j - p[1] + y) * abs(1 - k - p[2] + z)
                total += weight * _NOISE[(x + i) & 15, (y + j) & 15, (z + k) & 15]
    return total


@kernel
def face_at(solid: Record, p: Vec) -> tuple[int, float, float]:
    """The face that a point is on, and its place on that face."""
    if solid["shape"] >= OCTAHEDRON:
        index = facet(solid, p)[0]
        n = (FACETS[index, 0], FACETS[index, 1], FACETS[index, 2])
        u = unit((-n[1], n[0], 0.0))
        return index % 6, dot(p, u), dot(p, (-n[2] * u[1], n[2] * u[0], n[0] * u[1] - n[1] * u[0]))
    x, y, z = abs(p[0]) - solid.half[0], abs(p[1]) - solid.half[1], abs(p[2]) - solid.half[2]
    if z >= x and z >= y:
        return 4 + (p[2] < 0), p[0], p[1]
    if x >= y:
        return 0 + (p[0] < 0), p[1], p[2]
    return 2 + (p[1] < 0), p[0], p[2]


@kernel
def nearest_pip(solid: Record, face: int, u: float, v: float) -> tuple[float, float, float]:
    """The distance and the offset from the nearest pip's centre, in pip radii."""
    best, best_u, best_v = 1e3, 0.0, 0.0
    for i in range(solid.pip_count[face]):
        inverse = 1 / solid.pips[face, i, 2]
        du, dv = (u - solid.pips[face, i, 0]) * inverse, (v - solid.pips[face, i, 1]) * inverse
        if du * du + dv * dv < best:
            best, best_u, best_v = du * du + dv * dv, du, dv
    return math.sqrt(best), best_u, best_v


@kernel
def dented(n: Vec, face: int, du: float, dv: float, depth: float) -> Vec:
    slope = (0.0, du, dv) if face < 2 else (du, 0.0, dv) if face < 4 else (du, dv, 0.0)
    return unit(along(n, slope, -depth))


@kernel
def body_colour(solid: Record, p: Vec) -> Vec:
    colour = vec(solid.colour)
    if solid.vein > 0:
        q = along(tinted(p, vec(solid.vein_scale)), vec(solid.vein_colour), 50.0)
        grain = 0.7 * _noise(q) + 0.3 * _noise(scaled(q, 2.7))
        colour = mix(colour, vec(solid.vein_colour), clamp(0.4 + (grain - 0.53) * solid.vein))
    if solid.swirl > 0:
        q = along(scaled(p, 3.0), vec(solid.vein_scale), 9.0)
        colour = scaled(colour, math.exp(solid.swirl * math.sin(14 * _noise(q) + 4 * p[0])))
    if solid.glitter > 0:
        sparkle = _noise(along(scaled(p, 19.0), vec(solid.vein_scale), 9.0))
        colour = mix(colour, along((0.3, 0.3, 0.3), colour, 1.5), clamp((sparkle - 0.85 + solid.glitter) * 9))
    return colour


@kernel
def ink_at(solid: Record, face: int, u: float, v: float, atlas: Any) -> float:
    """How much of a glyph's ink covers that place, from 0 to 1."""
    if solid.glyph[face] == 0:
        return 0.0
    if face in (1, 2, 5):  # or else it would be seen from behind
        u = -u
    for _ in range(solid.glyph_turn[face]):
        u, v = v, -u
    side = atlas.shape[1]
    column, row = (0.5 + u / solid.glyph_size) * side, (0.5 - v / solid.glyph_size) * side
    return atlas[solid.glyph[face], int(row), int(column)] / 255 if 0 <= column < side and 0 <= row < side else 0.0


@kernel
def seen_through(solid: Record, p: Vec, ray: Vec, n: Vec, colour: Vec) -> Vec:
    """A translucent body's colour: light from the far faces, their pips, and one reflection inside."""
    cosine, ratio = -dot(ray, n), 1 / 1.5
    inner = along(scaled(ray, ratio), n, ratio * cosine - math.sqrt(1 - ratio * ratio * (1 - cosine * cosine)))
    light = 1.0
    for _ in range(2):
        p = along(p, inner, span(solid, p, inner)[1])
        face, u, v = face_at(solid, p)
        if nearest_pip(solid, face, u, v)[0] < 1:
            paint = tinted(vec(solid.pip_colour[face]), mix(colour, (1.0, 1.0, 1.0), 0.25))
            return mix(colour, scaled(paint, 1.7 * light), solid.clarity)
        if face >= 4:
            break
        inner = (-inner[0], inner[1], inner[2]) if face < 2 else (inner[0], -inner[1], inner[2])
        light *= 0.5 + 0.12 * face
    rim = max(abs(u), abs(v)) / solid.half[0]
    return mix(colour, scaled(colour, light * (1.1 - 0.8 * rim**4)), solid.clarity)
