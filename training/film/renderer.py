"""Draws a world's poses, each time only the part of the picture in which something has moved.

MuJoCo's own renderer needs OpenGL, and without a graphics card it is several times slower.
"""

import itertools
import math
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame
from training.film import rays, shading
from training.film.dice import HALF, Floats
from training.film.world import Pose, World
from training.render.shapes import Vec

Boxes = NDArray[np.int64]
"""Left, top, right and bottom, in pixels."""

UNSEEN_MOVE = 1e-3  # a quarter of a pixel
SLICE = 0.5  # a long, slanting arm is bounded slice by slice, since one box around it would fill the picture
LAMP_SIDE = 1024  # pixels of the lamp's view, which says what is in shadow
LAMP_FIELD = 60  # degrees
SHADOW_EDGE = 0.025  # how far past its true outline such a coarse shadow can reach, under a lamp overhead

_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))
_FORMS = {
    int(mujoco.mjtGeom.mjGEOM_PLANE): rays.BOX,
    int(mujoco.mjtGeom.mjGEOM_BOX): rays.BOX,
    int(mujoco.mjtGeom.mjGEOM_CYLINDER): rays.CYLINDER,
    int(mujoco.mjtGeom.mjGEOM_CAPSULE): rays.CAPSULE,
    int(mujoco.mjtGeom.mjGEOM_ELLIPSOID): rays.ELLIPSOID,
}


@dataclass(frozen=True, slots=True)
class Slices:
    """Boxes in space, which together hold some of the solids."""

    solids: NDArray[np.intp]
    corners: Floats


class Sight:
    """The nearest solid in each pixel, and its depth, as the camera or the lamp sees it."""

    def __init__(self, eye: Floats, axes: Floats, size: tuple[int, int], field: float) -> None:
        """`axes` has the rightward, downward and forward directions as rows. `field` is in degrees, top to bottom."""
        self.size = width, height = size
        self.eye, self.focal = _vec(eye), height / 2 / math.tan(math.radians(field / 2))
        self.project = np.array([[self.focal, 0, (width - 1) / 2], [0, self.focal, (height - 1) / 2], [0, 0, 1]]) @ axes
        self.unproject = np.linalg.inv(self.project)
        self.depths, self.owners = np.full((height, width), rays.FAR), np.full((height, width), -1, np.int8)
        self._fixed = self.depths, self.owners

    def fix(self, solids: NDArray[np.void], slices: Slices) -> None:
        """Take in the solids that never move."""
        self._cast(solids, slices, np.array([0, 0, *self.size]))
        self._fixed = self.depths.copy(), self.owners.copy()

    def look(self, solids: NDArray[np.void], slices: Slices, window: Boxes) -> None:
        """Take in the other solids afresh, within the window."""
        part = np.s_[window[1] : window[3], window[0] : window[2]]
        self.depths[part], self.owners[part] = self._fixed[0][part], self._fixed[1][part]
        self._cast(solids, slices, window)

    def window(self, corners: Floats) -> Boxes:
        """The one box of pixels that holds what is in view of these boxes in space."""
        boxes = self._outlines(corners)
        seen = boxes[(boxes[:, 2:] > boxes[:, :2]).all(axis=1)]
        return np.array([*seen[:, :2].min(axis=0), *seen[:, 2:].max(axis=0)] if len(seen) else [0, 0, 0, 0])

    def pixels(self, points: Floats) -> tuple[Floats, Floats]:
        """Where points in space are seen, and their depths."""
        seen = (points - self.eye) @ self.project.T
        return seen[..., :2] / seen[..., 2:], seen[..., 2]

    def points(self, columns: NDArray[np.intp], rows: NDArray[np.intp]) -> Floats:
        """The points in space that these pixels show."""
        ways = np.column_stack([columns, rows, np.ones(len(rows))]) @ self.unproject.T
        return np.asarray(self.eye + ways * self.depths[rows, columns, None])

    def _outlines(self, corners: Floats) -> Boxes:
        boxes = np.empty((len(corners), 4), np.int64)
        rays.outline(corners, self.eye, self.project, *self.size, boxes)
        return boxes

    def _cast(self, solids: NDArray[np.void], slices: Slices, window: Boxes) -> None:
        boxes = self._outlines(slices.corners).clip(window[[0, 1, 0, 1]], window[[2, 3, 2, 3]])
        rays.cast(solids, slices.solids, boxes, self.eye, self.unproject, self.depths, self.owners)


def camera_of(world: World) -> Sight:
    """As the world was last arranged."""
    axes = world.data.cam_xmat[0].reshape(3, 3).T * [[1], [-1], [-1]]
    return Sight(world.data.cam_xpos[0], axes, world.size, world.model.cam_fovy[0])


class Renderer:
    """Its solids are the model's geoms, of which the first is the table and the last are the dice."""

    camera: Sight

    def __init__(self, world: World) -> None:
        self._world, self._solids, self._faces = world, _solids(world), shading.blurred_faces(world.paint)
        slices = [(number, box) for number, half in enumerate(self._solids["half"]) for box in _sliced(half)]
        self._numbers, self._corners = np.array([n for n, _ in slices]), np.array([box for _, box in slices])
        self._moves = world.model.geom_bodyid[self._numbers] > 0
        self._fixed_solids = int(self._numbers[self._moves][0])
        self._pose: Pose | None = None
        self._outlook: list[float] = []

    def draw(self, pose: Pose) -> Frame:
        """The picture, in BGR. It is the very same array as last time if nothing in view has moved."""
        model, solids = self._world.model, self._solids
        outlook = [*model.cam_pos[0], *model.cam_quat[0], model.cam_fovy[0], pose.other_lamp]
        if pose is self._pose and outlook == self._outlook:
            return self._picture
        self._pose, data = pose, self._world.arrange(pose)
        solids["center"], solids["axes"] = data.geom_xpos, data.geom_xmat.reshape(-1, 3, 3).transpose(0, 2, 1)
        corners = self._corners @ solids["axes"][self._numbers] + data.geom_xpos[self._numbers, None]
        moving = Slices(self._numbers[self._moves], corners[self._moves])
        if outlook != self._outlook:
            self._outlook, self._drawn = outlook, moving.corners
            self._set_up(pose, Slices(self._numbers[~self._moves], corners[~self._moves]))
            self._paint(moving, np.array([0, 0, *self.camera.size]), self._lamp.window(moving.corners))
        elif (moved := np.abs(moving.corners - self._drawn).max(axis=(1, 2)) > UNSEEN_MOVE).any():
            changed = np.concatenate([moving.corners[moved], self._drawn[moved]])
            self._drawn[moved] = moving.corners[moved]
            self._paint(moving, self.camera.window(self._with_shadows(changed)), self._lamp.window(changed))
        return self._picture

    def _set_up(self, pose: Pose, fixed: Slices) -> None:
        world, (lamp, lamp_colour) = self._world, self._world.lamp(pose)
        self.camera = camera = camera_of(world)
        self._lamp = Sight(lamp, _facing_the_middle(lamp), (LAMP_SIDE, LAMP_SIDE), LAMP_FIELD)
        camera.fix(self._solids, fixed)
        self._lamp.fix(self._solids, Slices(fixed.solids[1:], fixed.corners[1:]))  # the table shades nothing
        self._studio = shading.Studio(
            *(camera.eye, camera.unproject, _vec(camera.project[2]), camera.focal),
            *(self._lamp.eye, self._lamp.project, LAMP_SIDE, lamp_colour),
            *(world.table, self._faces),
            room_light=world.room_light,
            front_light=world.front_light,
        )
        self._backdrop = np.zeros(camera.owners.shape, shading.BACKDROP)
        shading.paint_backdrop(self._studio, self._solids, camera.depths, camera.owners, self._backdrop)
        self._picture: Frame = np.empty((*camera.owners.shape, 3), np.uint8)

    def _paint(self, moving: Slices, window: Boxes, lamp_window: Boxes) -> None:
        self._lamp.look(self._solids, moving, lamp_window)
        if window.any():
            self.camera.look(self._solids, moving, window)
            self._picture = self._picture.copy()
            seen = self._solids, self.camera.depths, self.camera.owners, self._fixed_solids
            shading.paint(self._studio, *seen, self._backdrop, self._lamp.depths.ravel(), window, self._picture)

    def _with_shadows(self, corners: Floats) -> Floats:
        lamp = np.array(self._lamp.eye)
        shadows = lamp + (corners - lamp) * lamp[2] / (lamp[2] - corners[..., 2:].clip(min=0))
        shadows += SHADOW_EDGE * np.linalg.norm(lamp) / lamp[2] * np.sign(shadows - shadows.mean(axis=1, keepdims=True))
        return np.concatenate([corners, shadows], axis=1)


def _solids(world: World) -> NDArray[np.void]:
    model = world.model
    solids = np.zeros(model.ngeom, rays.SOLID)
    solids["form"] = [_FORMS[kind] for kind in model.geom_type]
    solids["half"], solids["rounding"] = model.geom_aabb[:, 3:], 4 * rays.TOUCH
    solids["colour"] = 255 * model.geom_rgba[:, 2::-1]
    solids["gloss"] = np.append(model.mat_specular, 0.5)[model.geom_matid]  # -1 is no material
    solids["sharpness"] = 128 * np.append(model.mat_shininess, 0.5)[model.geom_matid]
    table, dice = solids[:1], solids[-world.scenario.dice :]
    table["coat"], table["half"] = rays.TABLE, (*model.geom_size[0, :2], 5 * rays.TOUCH)
    dice["coat"], dice["rounding"] = rays.DIE, world.rounding * HALF
    return solids


def _sliced(half: Floats) -> list[Floats]:
    """The corners of a solid's bounding box, cut across its z axis."""
    count = math.ceil(2 * half[2] / SLICE)
    return [half * (_CORNERS + np.array([0, 0, 2 * n + 1 - count])) / (1, 1, count) for n in range(count)]


def _facing_the_middle(eye: Floats) -> Floats:
    forward = -eye / np.linalg.norm(eye)
    right = np.array([-forward[2], 0, forward[0]]) / np.hypot(forward[0], forward[2])
    return np.array([right, np.cross(forward, right), forward])


def _vec(array: Floats) -> Vec:
    return float(array[0]), float(array[1]), float(array[2])
