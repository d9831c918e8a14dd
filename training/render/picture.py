"""Renders a scene, and says what is true of each die in it."""

import itertools
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame
from training.render import tracer
from training.render.glyphs import atlas
from training.render.scene import SOLID, Floats, Pinhole, Scene, Solid, rotation

MOST_SOLIDS = 63  # so that a label fits a byte

TRUTH = np.dtype(
    [
        ("solid", "i4"),
        ("value", "i4"),  # 0 for a thing that is no die
        ("center", "f4", 2),  # of the whole cube, in pixels
        ("edge", "f4"),
        ("top", "f4", 2),
        ("elevation", "f4"),  # degrees of the camera above the table, as seen from this die
        ("facing", "?"),  # the top faces the camera more squarely than any side
        ("tilt", "f4"),  # degrees
        ("stacked", "?"),
        ("seen", "f4"),  # the share of the top's pip area that is in frame and not covered
        ("numeral", "?"),
    ]
)

_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))
_PIP_AREA = np.array([(u, v, 1) for u in np.linspace(-0.6, 0.6, 5) for v in np.linspace(-0.6, 0.6, 5)])


@dataclass(frozen=True, slots=True)
class Picture:
    pixels: Frame
    labels: NDArray[np.uint8]  # see `tracer.BODY`
    things: NDArray[np.void]  # a `TRUTH` record for each solid

    @property
    def dice(self) -> NDArray[np.void]:
        return self.things[self.things["value"] > 0]


def render(scene: Scene) -> Picture:
    """Trace the scene, with none of a real camera's faults. Width and height must be even."""
    camera = scene.camera
    solids = np.zeros(min(len(scene.solids), MOST_SOLIDS), SOLID)
    for index in range(len(solids)):
        solids[index] = scene.solids[index]
    canvas = _table(scene, solids)
    if scene.table.mirror:
        flip = np.array([1, 1, -1])
        reflection = canvas.copy()
        _paint(scene, replace(camera, position=camera.position * flip, axes=camera.axes * flip), solids, reflection)
        canvas += scene.table.mirror * cv2.GaussianBlur(reflection - canvas, (0, 0), 1.2)
    labels = _paint(scene, camera, solids, canvas)
    pixels = cv2.convertScaleAbs(np.sqrt(np.maximum(canvas, 0)), alpha=255)
    return Picture(np.asarray(pixels, np.uint8), labels, _truth(camera, solids, labels))


def _table(scene: Scene, solids: Solid) -> Floats:
    """The lit table and the room behind it, in linear light."""
    camera, table, lighting = scene.camera, scene.table, scene.lighting
    size = (camera.width, camera.height)
    turn = rotation(2, table.yaw) / table.density
    origin = -turn[0] * table.texture.shape[1] / 2 + turn[1] * table.texture.shape[0] / 2
    to_pixels = camera.matrix @ np.column_stack([turn[0], -turn[1], origin - camera.position])
    light = np.empty((camera.height // 2, camera.width // 2, 4), np.float32)
    tracer.light_table(
        solids,
        np.ones(len(solids), bool),
        tuple(camera.position),
        np.linalg.inv(camera.matrix),
        lighting.lamps,
        tuple(lighting.ambient),
        lighting.contact,
        table.depth,
        light,
    )
    beyond = light[..., 0] < 0
    light[beyond] = (*lighting.ambient, 0)
    surface = _tiled(table.texture, to_pixels, size)
    if beyond.any():
        room = beyond.repeat(2, 0).repeat(2, 1)
        surface[room] = cv2.resize(table.backdrop, size)[room]
    lit = cv2.resize(light, size)
    canvas: Floats = np.square(surface * np.float32(1 / 255)) * cv2.cvtColor(lit, cv2.COLOR_BGRA2BGR)
    if table.sheen:
        canvas += np.float32(table.sheen) * lit[..., 3:]
    return canvas


def _tiled(texture: Frame, to_pixels: Floats, size: tuple[int, int]) -> Frame:
    """The texture in perspective. OpenCV's own mirroring takes forever near the horizon, so it is folded here."""
    inverse = np.linalg.inv(to_pixels).astype(np.float32)
    x, y = np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]
    u, v, w = (row[0] * x + (row[1] * y + row[2]) for row in inverse)
    w = np.maximum(w, 1e-6)
    maps = []
    for place, extent in ((u / w, texture.shape[1] - 1), (v / w, texture.shape[0] - 1)):
        maps.append(np.abs(place - 2 * extent * np.rint(place / (2 * extent))))
    return np.asarray(cv2.remap(texture, maps[0], maps[1], cv2.INTER_LINEAR), np.uint8)


def _corners(solids: Solid, corners: Floats) -> Floats:
    points: Floats = solids["center"][:, None] + (corners * solids["half"][:, None]) @ solids["axes"]
    return points


def _paint(scene: Scene, camera: Pinhole, solids: Solid, canvas: Floats) -> NDArray[np.uint8]:
    eye, unproject = tuple(camera.position), np.linalg.inv(camera.matrix)
    outline = 2 * camera.project(_corners(solids, _CORNERS))[0]
    limit = (2 * camera.width, 2 * camera.height)
    boxes = np.hstack([np.clip(outline.min(1), 0, limit), np.clip(outline.max(1) + 2, 0, limit)]).astype(np.int64)
    depth, owner = np.empty(limit[::-1], np.float32), np.full(limit[::-1], -1, np.int8)
    tracer.find_nearest(solids, boxes, eye, unproject, depth, owner)

    radii = np.linalg.norm(solids["half"], axis=1)
    gaps = np.linalg.norm(solids["center"][:, None] - solids["center"], axis=2) - radii[:, None] - radii
    neighbours = (gaps < 0.6) & ~np.eye(len(solids), dtype=bool)
    lamps, ambient = scene.lighting.lamps, scene.lighting.ambient
    bounce = 0.3 * ambient + 0.6 * np.array(cv2.mean(canvas)[:3])
    labels = np.zeros(canvas.shape[:2], np.uint8)
    light = (lamps, np.empty(len(lamps)), tuple(ambient), tuple(bounce))
    tracer.paint_solids(solids, neighbours, eye, unproject, depth, owner, *light, atlas(), canvas, labels)
    return labels


def _truth(camera: Pinhole, solids: Solid, labels: NDArray[np.uint8]) -> NDArray[np.void]:
    truth = np.zeros(len(solids), TRUTH)
    truth["solid"], truth["value"], truth["stacked"] = np.arange(len(solids)), solids["value"], solids["stacked"]
    truth["numeral"] = solids["numeral"]
    truth["center"], depth = camera.project(solids["center"])
    truth["edge"] = 2 * solids["half"][:, 1] * camera.focal / depth
    truth["top"] = camera.project(solids["center"] + solids["axes"][:, 2] * solids["half"][:, 2:])[0]
    view = camera.position - solids["center"]
    view /= np.linalg.norm(view, axis=1, keepdims=True)
    truth["elevation"] = np.degrees(np.arcsin(view[:, 2]))
    truth["facing"] = np.abs(np.einsum("nij,nj->ni", solids["axes"], view)).argmax(1) == 2
    truth["tilt"] = np.degrees(np.arccos(np.clip(solids["axes"][:, 2, 2], -1, 1)))

    spots = np.rint(camera.project(_corners(solids, _PIP_AREA))[0]).astype(np.int64)
    x, y = np.clip(spots[..., 0], 0, camera.width - 1), np.clip(spots[..., 1], 0, camera.height - 1)
    found = labels[y, x]
    own = (found // 4 == truth["solid"][:, None]) | (found == 0)
    truth["seen"] = (own & (x == spots[..., 0]) & (y == spots[..., 1])).mean(1)
    return truth
