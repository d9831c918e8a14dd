"""Invents scenes: where the camera, the lamps, the dice and the clutter are."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.render import clutter, colours
from training.render.collage import Cutouts, collage
from training.render.dice import Marking, Style, casino_style, random_style
from training.render.lighting import random_lighting
from training.render.scene import BOX, Floats, Pinhole, Rng, Scene, Solid, Tabletop, moved, rotation
from training.render.tables import DENSITY, board, chequers, dots, plaid, random_table, weave

Mishap = Literal["cocked", "stacked", "covered"]
LEAST_TILT = 14  # degrees from which a die counts as cocked
_FACE_ON: tuple[Marking | None, ...] = (None, "pips", "hollows")


def random_camera(rng: Rng, size: tuple[int, int], edge: float, elevation: float) -> Pinhole:
    """People hold a slanted camera upright, but one that looks down can be turned any way."""
    turned = rng.random() < np.interp(elevation, (48, 62), (0, 0.75))
    roll = rng.uniform(0, 360) if turned else rng.normal(0, 3 + elevation / 6)
    nearest = max(3.5, 0.85 * max(size) / edge)  # the widest lens sees about 60°
    return Pinhole.aimed(size, elevation, nearest * np.exp(rng.uniform(0, 1.6)), edge, roll)


def training_camera(rng: Rng, side: int, edge: float, elevation: float) -> Pinhole:
    """Some see the corner of a wide picture. Looking down, such a lens shows a square top, and a side as well."""
    if elevation < 30 or rng.random() < 0.8:
        return random_camera(rng, (side, side), edge, elevation)
    camera = Pinhole.aimed((side, side), elevation, max(5, 2 * side / edge) * rng.uniform(1, 2), edge)
    if elevation < 52:
        return camera.off_axis(rng.uniform(10, 30), rng.uniform(0, 7))
    camera = camera.off_axis(90 - elevation + rng.normal(0, 4), np.pi / 2 + rng.normal(0, 0.3))
    turn = rotation(2, rng.uniform(0, 7))
    x, y = turn[:2, :2] @ camera.axis
    return replace(camera, axes=turn @ camera.axes, axis=(x, y))


class Layout:
    """A table being filled with solids that do not run into each other."""

    def __init__(self, rng: Rng, camera: Pinhole, margin: float = 0.0) -> None:
        """`margin` keeps the centres of dice that many pixels inside the picture."""
        self.rng, self.camera, self.margin = rng, camera, margin
        self.solids: list[Solid] = []
        self._footprints = np.empty((0, 4, 2))

    def add(self, group: list[Solid]) -> bool:
        """Put solids down together, if there is room for all of them."""
        footprints = np.array([_footprint(thing) for thing in group])
        if any(_overlaps(footprint, self._footprints) for footprint in footprints):
            return False
        self.solids += group
        self._footprints = np.concatenate([self._footprints, footprints])
        return True

    def scatter(self, group: list[Solid], *, square: bool = False) -> bool:
        """Put solids down together, anywhere in view: turned any way, or `square` to the camera."""
        for _ in range(12):
            (x, y), yaw = self._spot(), self.rng.normal(0, 0.05) if square else self.rng.uniform(0, 7)
            if self.add([moved(thing, x, y, yaw) for thing in group]):
                return True
        return False

    def nestle(self, die: Solid, in_row: bool) -> bool:
        """Put a die against the last solid, or against any."""
        for _ in range(8):
            other = self.solids[-1 if in_row else self.rng.integers(len(self.solids))]
            yaw = np.arctan2(other["axes"][0, 1], other["axes"][0, 0])
            gap = other["half"][0] + die["half"][0]
            if in_row:
                bearing = yaw + self.rng.choice(4, p=(0.7, 0.1, 0.1, 0.1)) * np.pi / 2 + self.rng.normal(0, 0.05)
                yaw, gap = yaw + self.rng.normal(0, 0.04), gap * self.rng.uniform(1, 1.1)
            else:
                bearing, yaw, gap = self.rng.uniform(0, 7), self.rng.uniform(0, 7), gap * self.rng.uniform(1.05, 1.5)
            x, y = other["center"][:2] + gap * np.array([np.cos(bearing), np.sin(bearing)])
            placed = moved(die, x, y, yaw)
            if self._in_view(placed["center"]) and self.add([placed]):
                return True
        return False

    def _in_view(self, point: Floats) -> bool:
        (x, y), _ = self.camera.project(point)
        return bool(min(x, y, self.camera.width - x, self.camera.height - y) >= self.margin)

    def _spot(self) -> tuple[float, float]:
        camera = self.camera
        reach = 0.3 * float(np.linalg.norm(camera.position))
        half_width = reach / 0.6 * camera.width / camera.focal
        for _ in range(20):
            if camera.axes[2, 2] > -0.35:  # near table level, most pixels' rays miss the table
                point: Floats | None = np.array([*self.rng.uniform(-1, 1, 2) * (half_width, min(reach, 6)), 0.5])
            else:
                point = camera.point_at(self.rng.uniform(0, camera.width), self.rng.uniform(0, camera.height))
            if point is not None and point[1] < max(1.6 * reach, 5) and self._in_view(point):
                return float(point[0]), float(point[1])
        return 0.0, 0.0


def _footprint(thing: Solid) -> Floats:
    """The corners of the rectangle of table under a solid."""
    heading = thing["axes"][0, :2] / (np.hypot(*thing["axes"][0, :2]) + 1e-9)
    sides = np.array([heading, (-heading[1], heading[0])])
    extent = thing["half"] @ np.abs(thing["axes"][:, :2] @ sides.T) * 0.97
    corners: Floats = thing["center"][:2] + (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * extent) @ sides
    return corners


def _overlaps(one: Floats, others: Floats) -> bool:
    """Whether a rectangle overlaps any of the others: two are apart only if some side's direction separates them."""
    own = np.broadcast_to(one[1:3] - one[:2], (len(others), 2, 2))
    directions = np.concatenate([own, others[:, 1:3] - others[:, :2]], axis=1).transpose(0, 2, 1)
    a, b = one @ directions, others @ directions
    return bool((~((a.max(1) < b.min(1)) | (b.max(1) < a.min(1))).any(1)).any())


def mishap(rng: Rng, kind: Mishap, die: Solid, other: Solid | None) -> list[Solid]:
    """A die that cannot be recorded as it lies, with its cause: `other`, if given, or some clutter."""
    edge = 2 * float(die["half"][0])
    if kind == "covered":
        return [die, *(moved(finger, rng.uniform(-0.2, 0.7), 0) for finger in clutter.fingers(rng, edge + 0.45))]
    if kind == "stacked":
        assert other is not None
        x, y = rng.uniform(-0.28, 0.28, 2) * edge
        die = moved(die, x, y, rng.uniform(0, 7))
        die["center"][2] += 2 * other["half"][2]
        die["stacked"] = 1
        return [die, other]
    # The die stands on its edge at x = 0, with its underside rising towards +x.
    tilt = np.radians(rng.uniform(LEAST_TILT, 44))
    die["axes"] = rotation(1, -tilt)
    die["center"] = (die["axes"][0] + die["axes"][2]) * edge / 2
    if other is not None:
        return [die, moved(other, -edge * np.sin(tilt) - other["half"][0], rng.uniform(-0.3, 0.3))]
    if rng.random() < 0.35:  # against a tray's wall or a book
        wall = clutter.plastic(rng, BOX, (0.2, rng.uniform(1, 3), rng.uniform(0.5, 0.8)), 0.07, colours.anything(rng))
        return [die, moved(wall, -edge * np.sin(tilt) - 0.2, 0)]
    height = 0.4 * edge * np.sin(tilt)
    half = (height if rng.random() < 0.4 else rng.uniform(0.5, 1.3), rng.uniform(0.7, 2), height)
    prop = clutter.plastic(rng, BOX, half, rng.uniform(0.02, 0.15), colours.anything(rng))
    return [die, moved(prop, 0.76 * edge * np.cos(tilt) + half[0], 0)]


class DiceBag:
    """Hands out dice: usually a matching set, sometimes a mixture of sets and sizes."""

    def __init__(
        self, rng: Rng, mixed: float = 0.55, style: Callable[[Rng], Style] = random_style, emblems_up: float = 0.4
    ) -> None:
        """An emblem has far more looks than a face of pips, so that share of such dice is turned to show it."""
        self.rng, self.emblems_up = rng, emblems_up
        kinds = int(rng.integers(2, 6)) if rng.random() < mixed else 1
        self.sets: list[tuple[Style, float]] = [
            (style(rng), rng.uniform(0.8, 1.25) if kinds > 1 else 1.0) for _ in range(kinds)
        ]

    def draw(self) -> Solid:
        style, edge = self.sets[self.rng.integers(len(self.sets))]
        value = style.emblem if style.emblem and self.rng.random() < self.emblems_up else self.rng.integers(1, 7)
        return style.die(self.rng, int(value), edge)


def throw(layout: Layout, bag: DiceBag, count: int) -> None:
    """Add up to `count` dice. On half of all tables, many of them touch or stand in rows."""
    rng = layout.rng
    crowding, rows = (rng.uniform(0.3, 0.9) if rng.random() < 0.5 else 0), rng.random() < 0.4
    for index in range(count):
        die = bag.draw()
        if not (index and layout.solids and rng.random() < crowding and layout.nestle(die, rows)):
            layout.scatter([die])


def keep(layout: Layout, count: int) -> None:
    """Add matching dice, pushed together as players keep them. Such a row looks much like dominoes."""
    rng, bag = layout.rng, DiceBag(layout.rng, mixed=0)
    slack, across = rng.choice((0.01, 0.03, 0.08)), count if rng.random() < 0.75 else (count + 1) // 2
    row = []
    for index in range(count):
        behind, beside = np.array(divmod(index, across)) - (0, (across - 1) / 2)
        x, y, yaw = rng.normal(0, slack * np.array([0.2, 1, 0.6]))
        row.append(moved(bag.draw(), beside * (1 + slack) + x, behind * (1 + 2 * slack) + y, yaw))
    layout.scatter(row, square=rng.random() < 0.6)


def training_scene(rng: Rng, side: int, pictures: Sequence[Frame] = ()) -> Scene:
    """A square of some table, crowded with everything that the networks must learn."""
    view = rng.random()
    elevation = float(np.interp(view, (0, 0.08, 0.11, 0.55, 0.85, 1), (0, 11, 20, 58, 83, 90)))
    edge = rng.uniform(60, 170) if rng.random() < 0.04 else rng.uniform(27, 42)
    camera = training_camera(rng, side, edge, elevation)
    layout, bag = Layout(rng, camera, margin=0.25 * edge), DiceBag(rng, mixed=0.8)
    room = (side / edge) ** 2 / 6 * np.interp(elevation, (5, 30), (0.4, 1))
    if rng.random() < 0.07:
        radius, yaw = rng.uniform(2, 4), rng.uniform(0, 7)
        walls = [moved(wall, 0, 0, yaw) for wall in clutter.tray(rng, radius)]
        layout.margin = max(layout.margin, side / 2 - 0.55 * (radius - 0.6) * edge)
    elif rng.random() < 0.09:  # half a domino is the likeliest false die of all
        walls, blank, room = [], clutter.blank_domino(rng), room / 3
        for _ in range(6):
            layout.scatter(clutter.dominoes(rng, blank))
    else:
        walls = []
        for _ in range(rng.choice(4, p=(0.45, 0.25, 0.2, 0.1))):
            layout.scatter(clutter.random_clutter(rng))
    if rng.random() < (0.7 if elevation < 11 else 0.4):
        keep(layout, kept := int(rng.integers(2, 6)))
        room -= kept / 2
    mishaps: tuple[tuple[Mishap, float], ...] = (("cocked", 0.55), ("stacked", 0.25), ("covered", 0.07))
    for kind, chance in mishaps:
        if rng.random() < chance:
            other = bag.draw() if kind == "stacked" or rng.random() < 0.5 else None
            layout.scatter(mishap(rng, kind, bag.draw(), other))
    throw(layout, bag, max(1, round(room * rng.uniform(0.4, 1.3))))
    table = random_table(rng, pictures)
    if elevation < 20 and rng.random() < 0.6:  # the room begins just behind the dice
        table = replace(table, depth=max(float(thing["center"][1]) for thing in layout.solids) + rng.uniform(1, 5))
    return Scene(camera, random_lighting(rng, camera), table, layout.solids + walls)


def busy_scene(rng: Rng, side: int, pictures: Sequence[Frame], cutouts: Cutouts) -> Scene:
    """A few dice among real clutter or dominoes, often from straight above, where only the face tells a die."""
    elevation = rng.uniform(78, 90) if rng.random() < 0.5 else rng.uniform(25, 78)
    edge = rng.uniform(27, 42)
    camera = random_camera(rng, (side, side), edge, elevation)
    layout, bag = Layout(rng, camera, margin=0.6 * edge), DiceBag(rng, mixed=1)
    for _ in range(rng.integers(3, 8)):
        layout.scatter([bag.draw()])
    if rng.random() < 0.35:
        blank = clutter.blank_domino(rng)
        for _ in range(8):
            layout.scatter(clutter.dominoes(rng, blank))
    table = random_table(rng, pictures)
    if rng.random() < 0.55:
        table = replace(table, texture=collage(rng, cutouts), density=DENSITY * rng.uniform(0.8, 1.3))
    else:
        table = _harsh(rng, table, pictures[int(rng.integers(len(pictures)))])
    return Scene(camera, random_lighting(rng, camera), table, layout.solids)


def face_on_scene(rng: Rng, side: int, pictures: Sequence[Frame]) -> Scene:
    """Dice from above on a glaring pattern. With sharp corners and no shadow to be seen, they look much like cards."""
    edge = rng.uniform(30, 48)
    camera = Pinhole.aimed((side, side), rng.triangular(80, 90, 90), rng.uniform(20, 150), edge, rng.uniform(0, 360))
    layout = Layout(rng, camera, margin=0.6 * edge)
    for _ in range(rng.integers(5, 11)):
        marking = _FACE_ON[rng.integers(len(_FACE_ON))]
        style = casino_style(rng) if rng.random() < 0.4 else random_style(rng, marking)
        layout.scatter([style.die(rng, int(rng.integers(1, 7)))])
    table = random_table(rng, pictures)
    pattern = (chequers, plaid, weave, board)[rng.integers(4)](rng)
    table = _harsh(rng, table, pattern if rng.random() < 0.5 else pictures[int(rng.integers(len(pictures)))])
    return Scene(camera, random_lighting(rng, camera), table, layout.solids)


def bare_scene(rng: Rng, side: int) -> Scene:
    """A patterned cloth with nothing on it. With no die to compare it to, a square of gingham can pass for one."""
    elevation = rng.uniform(60, 90) if rng.random() < 0.6 else rng.uniform(25, 60)
    camera = random_camera(rng, (side, side), rng.uniform(20, 45), elevation)
    pattern = (plaid, plaid, plaid, plaid, dots, dots, chequers, weave)[rng.integers(8)](rng)
    return Scene(camera, random_lighting(rng, camera), replace(random_table(rng), texture=pattern), [])


def _harsh(rng: Rng, table: Tabletop, picture: Frame) -> Tabletop:
    contrast = rng.uniform(1, 3)
    harsh = cv2.addWeighted(picture, contrast, picture, 0, rng.uniform(90, 170) - contrast * float(picture.mean()))
    return replace(table, texture=np.asarray(harsh, np.uint8), density=np.exp(rng.uniform(2.5, 4.4)))
