"""Where rays meet solids. Everything here is compiled by Numba, so vectors are plain tuples."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from training.render.scene import BOX, DISC, OCTAHEDRON, RING

Vec = tuple[float, float, float]
Record = Any  # one element of a structured array, whose fields Numba exposes as attributes
_F = TypeVar("_F", bound=Callable[..., Any])

MISS = 1e9

_G = (1 + 5**0.5) / 2
_CORNERS = [(1, 1, 1), (1, 1, -1), (1, -1, 1), (-1, 1, 1)]


def _cycled(a: float, b: float) -> list[tuple[float, ...]]:
    return [tuple(np.roll((0, a, sign * b), shift)) for sign in (1, -1) for shift in range(3)]


# One normal for each pair of opposite facets: the octahedron's, the dodecahedron's and the icosahedron's.
_facets = np.array([*_CORNERS, *_cycled(1, _G), *_CORNERS, *_cycled(1 / _G, _G)], float)
FACETS = _facets / np.linalg.norm(_facets, axis=1, keepdims=True)
FACET_STARTS = (0, 4, 10, 20)


def kernel(function: _F) -> _F:
    # The kernels allocate nothing, and counting references would take most of their time.
    options: dict[str, Any] = {"_nrt": False}
    return cast(_F, numba.njit(cache=True, fastmath=True, error_model="numpy", forceinline=True, **options)(function))


@kernel
def vec(a: Any) -> Vec:
    return a[0], a[1], a[2]


@kernel
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def along(a: Vec, b: Vec, t: float) -> Vec:
    return a[0] + t * b[0], a[1] + t * b[1], a[2] + t * b[2]


@kernel
def scaled(a: Vec, t: float) -> Vec:
    return a[0] * t, a[1] * t, a[2] * t


@kernel
def tinted(a: Vec, b: Vec) -> Vec:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@kernel
def mix(a: Vec, b: Vec, t: float) -> Vec:
    return along(scaled(a, 1 - t), b, t)


@kernel
def unit(a: Vec) -> Vec:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-18))


@kernel
def clamp(x: float) -> float:
    return min(max(x, 0.0), 1.0)


@kernel
def turn(m: Any, a: Vec) -> Vec:
    """The matrix times the vector."""
    return (
        m[0, 0] * a[0] + m[0, 1] * a[1] + m[0, 2] * a[2],
        m[1, 0] * a[0] + m[1, 1] * a[1] + m[1, 2] * a[2],
        m[2, 0] * a[0] + m[2, 1] * a[1] + m[2, 2] * a[2],
    )


@kernel
def local(solid: Record, point: Vec) -> Vec:
    return turn(solid.axes, along(point, vec(solid.center), -1.0))


@kernel
def facet(solid: Record, p: Vec) -> tuple[int, float]:
    """The facet of a polyhedron that a point is farthest along, and how far."""
    best, reach = 0, -1.0
    kind = solid["shape"] - OCTAHEDRON
    for i in range(FACET_STARTS[kind], FACET_STARTS[kind + 1]):
        d = abs(FACETS[i, 0] * p[0] + FACETS[i, 1] * p[1] + FACETS[i, 2] * p[2])
        if d > reach:
            best, reach = i, d
    return best, reach


@kernel
def distance(solid: Record, p: Vec) -> float:
    """Signed distance to the surface, from a point in the solid's own axes."""
    r: float = solid.rounding
    z: float = abs(p[2]) - solid.half[2] + r
    if solid["shape"] == BOX:
        x, y = abs(p[0]) - solid.half[0] + r, abs(p[1]) - solid.half[1] + r
    elif solid["shape"] == DISC:
        x, y = math.sqrt(p[0] * p[0] + p[1] * p[1]) - solid.half[0] + r, -MISS
    elif solid["shape"] == RING:
        x, y = abs(math.sqrt(p[0] * p[0] + p[1] * p[1]) - solid.half[0] + solid.wall) - solid.wall + r, -MISS
    else:
        return float(facet(solid, p)[1] - solid.cut)
    outside = (max(x, 0.0), max(y, 0.0), max(z, 0.0))
    rounded = math.sqrt(dot(outside, outside)) + min(max(x, y, z), 0.0) - r
    return float(max(rounded, math.sqrt(dot(p, p)) - solid.cut))


@kernel
def normal(solid: Record, p: Vec) -> Vec:
    here, step = distance(solid, p), 1e-3
    return unit(
        (
            distance(solid, (p[0] + step, p[1], p[2])) - here,
            distance(solid, (p[0], p[1] + step, p[2])) - here,
            distance(solid, (p[0], p[1], p[2] + step)) - here,
        )
    )


@kernel
def span(solid: Record, origin: Vec, ray: Vec) -> tuple[float, float]:
    """Where a ray enters and leaves the solid's bounding box. It misses if it would leave first."""
    near, far = -MISS, MISS
    for i in range(3):
        inverse = 1 / (ray[i] if abs(ray[i]) > 1e-9 else 1e-9)
        middle, reach = -origin[i] * inverse, solid.half[i] * abs(inverse)
        near, far = max(near, middle - reach), min(far, middle + reach)
    return near, far


@kernel
def hit(solid: Record, origin: Vec, ray: Vec) -> float:
    """How far along a unit ray, in the solid's own axes, the surface is."""
    near, far = span(solid, origin, ray)
    t = max(near, 0.0)
    for _ in range(24):
        if t > far:
            return MISS
        gap = distance(solid, along(origin, ray, t))
        if gap < 0.003:
            return t
        t += gap * 1.15
    return MISS


@kernel
def passing(solid: Record, point: Vec, towards: Vec, softness: float) -> float:
    """The share of a lamp's light that gets past a solid."""
    offset = along(vec(solid.center), point, -1.0)
    ahead = dot(offset, towards)
    bound = dot(vec(solid.half), vec(solid.half))
    if dot(offset, offset) - max(ahead, 0.0) ** 2 > 1.6 * bound + 2.6 * (softness * ahead) ** 2:
        return 1.0
    origin, ray = local(solid, point), turn(solid.axes, towards)
    near, far = span(solid, origin, ray)
    light = 1.0
    for share in (0.2, 0.5, 0.8):
        t = near + share * (far - near)
        if t > 0:
            light = min(light, clamp(0.5 + distance(solid, along(origin, ray, t)) / (softness * t + 0.02)))
    return float(1 - (1 - light * light * (3 - 2 * light)) * (1 - 0.6 * solid.clarity))
