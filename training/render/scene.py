"""What a scene is made of. The table is the plane z = 0, z points up, and a usual die's edge is 1."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pipsight_vision.reading import Frame

Floats = NDArray[np.floating[Any]]
Rng = np.random.Generator
Solid = NDArray[np.void]
"""An array of `SOLID` records; one solid is such an array of no dimensions."""

BOX, DISC, RING, OCTAHEDRON, DODECAHEDRON, ICOSAHEDRON = range(6)
TOP = 4  # a box's faces are +x, -x, +y, -y, +z, -z
EMBLEM = 7  # the value of a face that shows a picture
MOST_PIPS = 18  # a double-nine domino

# Colours are linear BGR from 0 to 1.
SOLID = np.dtype(
    [
        ("shape", "i4"),
        ("value", "i4"),  # the top face of a die, or EMBLEM, and 0 for anything else
        ("numeral", "i4"),  # whether a die's faces are figures
        ("stacked", "i4"),
        ("center", "f8", 3),
        ("axes", "f8", (3, 3)),  # the solid's own x, y and z, as rows
        ("half", "f8", 3),  # half its extent along each
        ("rounding", "f8"),
        ("cut", "f8"),  # radius of a sphere that trims the corners
        ("wall", "f8"),  # half the thickness of a ring
        ("colour", "f8", 3),
        ("vein_colour", "f8", 3),
        ("vein_scale", "f8", 3),
        ("vein", "f8"),  # how sharply the two colours part; 0 for a plain body
        ("swirl", "f8"),  # how strongly pearly streaks lighten and darken the body
        ("glitter", "f8"),  # the share of the body that sparkles
        ("gloss", "f8"),
        ("polish", "f8"),  # higher gives smaller highlights
        ("clarity", "f8"),  # 0 is opaque
        ("pip_count", "i4", 6),
        ("pips", "f8", (6, MOST_PIPS, 3)),  # u, v and radius
        ("pip_colour", "f8", (6, 3)),
        ("pip_gloss", "f8"),
        ("pip_hole", "f8"),  # the unpainted share of a pip's radius, for bird's-eye pips
        ("dent", "f8"),
        ("glyph", "i4", 6),  # index into the atlas; 0 is blank
        ("glyph_turn", "i4", 6),  # quarter turns
        ("glyph_size", "f8"),
        ("ink", "f8", 3),
    ],
    align=True,
)

LAMP = np.dtype([("position", "f8", 3), ("colour", "f8", 3), ("softness", "f8")], align=True)


def solid(shape: int, half: ArrayLike, **fields: ArrayLike) -> Solid:
    """A solid resting on the table at the origin."""
    made = np.zeros((), SOLID)
    made["shape"], made["half"], made["axes"], made["cut"], made["polish"] = shape, half, np.eye(3), 1e3, 30
    made["center"][2] = made["half"][2]
    for name, value in fields.items():
        made[name] = value
    return made


def rotation(axis: int, angle: float) -> Floats:
    """The matrix that turns row vectors by `angle` radians about the x, y or z axis."""
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[a, a] = matrix[b, b] = np.cos(angle)
    matrix[a, b], matrix[b, a] = np.sin(angle), -np.sin(angle)
    return matrix


def moved(thing: Solid, x: float, y: float, yaw: float = 0.0) -> Solid:
    """A copy, turned about the origin by `yaw` radians and then slid across the table."""
    turn, copy = rotation(2, yaw), thing.copy()
    copy["center"] = thing["center"] @ turn + (x, y, 0)
    copy["axes"] = thing["axes"] @ turn
    return copy


@dataclass(frozen=True, slots=True)
class Pinhole:
    """A pinhole camera. A pixel's centre has whole coordinates."""

    position: Floats
    axes: Floats  # right, down and forward, as rows
    focal: float
    width: int
    height: int
    axis: tuple[float, float] = (0.0, 0.0)  # where the lens points, from the picture's middle

    @classmethod
    def aimed(cls, size: tuple[int, int], elevation: float, distance: float, edge: float, roll: float = 0) -> "Pinhole":
        """Looks at the origin from `elevation` degrees above the table, so that a die there is `edge` pixels."""
        level = np.array([[1.0, 0, 0], [0, 0, -1], [0, 1, 0]])
        axes = rotation(2, np.radians(roll)) @ level @ rotation(0, -np.radians(elevation))
        return cls(np.array([0, 0, 0.5]) - distance * axes[2], axes, edge * distance, *size)

    def off_axis(self, degrees: float, bearing: float) -> "Pinhole":
        """The same view, as a wide lens gives it that far from its own axis."""
        angle = np.radians(degrees)
        axes = rotation(2, -bearing) @ rotation(1, angle) @ rotation(2, bearing) @ self.axes
        focal = self.focal * np.cos(angle)
        right, down, forward = axes @ self.axes[2]
        return replace(self, axes=axes, focal=focal, axis=(-focal * right / forward, -focal * down / forward))

    @property
    def matrix(self) -> Floats:
        """Takes a direction from the camera to homogeneous pixels."""
        x, y = (self.width - 1) / 2 + self.axis[0], (self.height - 1) / 2 + self.axis[1]
        lens = np.array([[self.focal, 0, x], [0, self.focal, y], [0, 0, 1]])
        return np.asarray(lens @ self.axes, float)

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """The pixels of points in space, and their depths."""
        seen = (points - self.position) @ self.matrix.T
        depth = np.maximum(seen[..., 2], 1e-3)
        return seen[..., :2] / depth[..., None], depth

    def point_at(self, x: float, y: float, height: float = 0.5) -> Floats | None:
        """Where a pixel's ray meets a level plane, unless it never does."""
        ray = np.linalg.solve(self.matrix, (x, y, 1))
        reach = (height - self.position[2]) / ray[2] if ray[2] < -1e-6 else -1
        return self.position + reach * ray if reach > 0 else None


@dataclass(frozen=True, slots=True)
class Tabletop:
    """The surface under the dice, and the room behind it."""

    texture: Frame  # centred on the origin, and mirrored beyond its borders
    density: float  # texture pixels to a die's edge
    yaw: float
    backdrop: Frame
    depth: float = 1e3  # the y at which the table ends
    mirror: float = 0.0  # how strongly it reflects what stands on it
    sheen: float = 0.0  # how strongly it reflects the first lamp


@dataclass(frozen=True, slots=True)
class Lighting:
    lamps: NDArray[np.void]  # `LAMP` records
    ambient: Floats
    contact: float  # darkness where a solid meets the table, 0 to 1


@dataclass(frozen=True, slots=True)
class Scene:
    camera: Pinhole
    lighting: Lighting
    table: Tabletop
    solids: list[Solid]
