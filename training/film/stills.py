"""Labelled stills for training the reader: dice in huddles, leaning on things, under fingers and in a palm."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.reading import Frame
from training.film import physics
from training.film.dice import (
    AWAY,
    FACE_PIXELS,
    HALF,
    Floats,
    Paint,
    Rng,
    axes_of,
    face_axes,
    face_of,
    put_away,
    square_die,
    tilt_of,
    turned,
)
from training.film.renderer import Renderer, Sight
from training.film.scenarios import STAND, SURFACES, Light, Scenario, pick
from training.film.throwing import in_palm
from training.film.timeline import UP
from training.film.world import Pose, World
from training.render.picture import TRUTH, Picture
from training.render.tracer import BODY, TOP_FACE, TOP_PIP

PER_TABLE = 4  # setting a table up costs as much as a few stills
_PIP_AREA = np.array([(u, v, 1) for u in np.linspace(-0.6, 0.6, 5) for v in np.linspace(-0.6, 0.6, 5)])


def stills(rng: Rng, side: int = 288, edges: tuple[float, float] = (27, 42)) -> Iterator[Picture]:
    """Endless square pictures with none of a camera's faults, in which a die's edge is about `edges` pixels.

    A die in a palm counts as stacked, since it does not lie on the table either.
    """
    view = replace(STAND, size=(2 * side, 2 * side))
    while True:
        surface = pick(rng, (*SURFACES, "checked", "dotted"))
        scenario = Scenario(view, surface=surface, dice=7, light=pick(rng, (*get_args(Light), "low", "low")))
        scenario = replace(scenario, mishaps=("cocked",) if rng.random() < 0.4 else ())
        world = World(rng, scenario, Paint.usual(rng) if rng.random() < 0.5 else Paint.odd(rng))
        # Dice that grip, and fall as through treacle, do not bounce apart.
        world.model.geom_friction[:, 0], world.model.opt.noslip_iterations = 0.9, 1
        world.model.dof_damping[:] = np.tile([0.08] * 3 + [0.00008] * 3, scenario.dice)
        renderer = Renderer(world)
        for _ in range(PER_TABLE):
            yield _still(rng, world, renderer, 2 * rng.uniform(*edges))


def _still(rng: Rng, world: World, renderer: Renderer, edge: float) -> Picture:
    count, middle = int(rng.integers(3, world.scenario.dice + 1)), np.array([*rng.uniform(-0.6, 0.6, 2), 0])
    if world.scenario.mishaps:
        middle[1] = 0.4  # where the pencil lies
    pose = _pose(rng, world, count, middle)
    distance = rng.uniform(2.8, 5)
    field = 2 * np.degrees(np.arctan(world.size[1] / edge * HALF / distance))
    target = np.median(pose.dice[:count, :3], axis=0) + np.array([*rng.normal(0, 0.12, 2), 0])
    elevation = rng.uniform(25, 42) if rng.random() < 0.65 else rng.uniform(42, 88)
    (x, y, _), _ = world.lamp(pose)
    before_lamp = np.degrees(np.arctan2(x, -y)) + rng.normal(0, 30)  # so that the dice's fronts outshine their tops
    world.aim(target, elevation, distance, field, before_lamp if rng.random() < 0.6 else rng.uniform(0, 360))
    pixels = cv2.resize(renderer.draw(pose), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return Picture(np.asarray(pixels, np.uint8), *_truth(world, renderer.camera, pose, count))


def _pose(rng: Rng, world: World, count: int, middle: Floats) -> Pose:
    dice, bearing, kind = put_away(world.scenario.dice), rng.uniform(0, 2 * np.pi), rng.random()
    if kind < 0.15:
        dice[:count] = in_palm(rng, middle + 0.45 * UP, count)
        return Pose(dice, middle + 0.45 * UP, bearing, palm_up=True)
    dice = _dropped(rng, world, dice, count, middle)
    if kind > 0.6:
        dice = _with_one_leaning(rng, world, dice, count)
    outward = np.array([-np.sin(bearing), np.cos(bearing), 0])
    nearest = dice[np.argmax(dice[:count, :3] @ outward), :3]
    hand = nearest + rng.uniform(0, 0.25) * outward if kind < 0.3 else AWAY
    return Pose(dice, hand, bearing, other_lamp=rng.random() < 0.1)


def _dropped(rng: Rng, world: World, dice: Floats, count: int, middle: Floats) -> Floats:
    """Dice that were let fall towards one spot, and so lie against and upon each other."""
    start = dice.copy()
    for die in range(count):
        offset, spin = rng.normal(0, 0.13, 2), rng.normal(size=4)
        start[die] = *(middle[:2] + offset), 0.14 + 0.22 * die, *(spin / np.linalg.norm(spin))
    return _settled(world, start)


def _with_one_leaning(rng: Rng, world: World, dice: Floats, count: int) -> Floats:
    """Prop the last die against the outermost one. Chance alone leaves only one die in thirty so."""
    others, way = dice[: count - 1], np.array([*rng.normal(size=2), 0])
    prop = others[np.argmax(others[:, :3] @ way)]
    side = max((*axes_of(prop).T, *-axes_of(prop).T), key=lambda axis: float(axis @ way))
    tilt, heading = np.radians(rng.uniform(16, 40)), np.arctan2(side[1], side[0])
    reach = HALF * (np.cos(tilt) + np.sin(tilt))
    place = (*(prop[:2] + (HALF + reach) * side[:2]), reach)
    start = dice.copy()
    start[count - 1] = turned(turned(square_die(place, int(rng.integers(1, 7))), (0, 1, 0), tilt), UP, heading)
    return _settled(world, start)


def _settled(world: World, dice: Floats) -> Floats:
    resting: Floats = physics.fall(world, dice, np.zeros((len(dice), 6)))[-1]
    return resting


def _truth(world: World, camera: Sight, pose: Pose, count: int) -> tuple[Frame, NDArray[np.void]]:
    """The label of each pixel and the facts of each die, at half of the renderer's size."""
    owners = camera.owners[::2, ::2] - (world.model.ngeom - len(pose.dice))
    labels, things, pips = np.zeros(owners.shape, np.uint8), np.zeros(count, TRUTH), world.paint.pip_mask()
    for number, die in enumerate(pose.dice[:count]):
        face = face_of(die)
        axes = face_axes(face) @ axes_of(die).T
        rows, columns = np.nonzero(owners == number)
        u, v, up = axes @ (camera.points(2 * columns, 2 * rows) - die[:3]).T / HALF
        on_top = (up > 0) & (np.maximum(abs(u), abs(v)) < 1 - world.rounding / 2)
        across, down = (np.clip((1 + way) / 2 * FACE_PIXELS, 0, FACE_PIXELS - 1).astype(int) for way in (u, -v))
        on_pip = pips[down, across + (face - 1) * FACE_PIXELS] > 127
        labels[rows, columns] = 4 * number + np.where(on_top, np.where(on_pip, TOP_PIP, TOP_FACE), BODY)

        points, depths = camera.pixels(die[:3] + HALF * np.vstack([(0, 0, 0), (0, 0, 1), _PIP_AREA]) @ axes)
        centre, top, *spots = points / 2 - 0.25
        view = (camera.eye - die[:3]) / np.linalg.norm(camera.eye - die[:3])
        inside = [(int(y), int(x)) for x, y in np.rint(spots) if min(x, y) >= 0 and max(x, y) < len(owners)]
        things[number] = (
            *(number, face, centre, HALF * camera.focal / depths[0], top),
            np.degrees(np.arcsin(view[2])),
            abs(axes @ view).argmax() == 2,
            tilt_of(die),
            die[2] > 2.2 * HALF,
            sum(owners[spot] == number for spot in inside) / len(spots),
            False,
        )
    return labels, things
