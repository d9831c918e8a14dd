"""Traces solids into pixels, and their shadows onto the table."""

import math
from typing import Any

from training.render.scene import TOP
from training.render.shapes import (
    MISS,
    Record,
    Vec,
    along,
    clamp,
    distance,
    dot,
    hit,
    kernel,
    local,
    mix,
    normal,
    passing,
    scaled,
    tinted,
    turn,
    unit,
    vec,
)
from training.render.surfaces import body_colour, dented, face_at, ink_at, nearest_pip, seen_through

BODY, TOP_FACE, TOP_PIP = 1, 2, 3  # a label is 4 × the solid's index + one of these; 0 is the table


@kernel
def find_nearest(solids: Any, boxes: Any, eye: Vec, unproject: Any, depth: Any, owner: Any) -> None:
    """For each sample, two to a pixel each way, note the nearest solid and its distance."""
    for index in range(len(solids)):
        solid = solids[index]
        origin = local(solid, eye)
        for y in range(boxes[index, 1], boxes[index, 3]):
            for x in range(boxes[index, 0], boxes[index, 2]):
                ray = unit(turn(unproject, (x / 2 - 0.25, y / 2 - 0.25, 1.0)))
                t = hit(solid, origin, turn(solid.axes, ray))
                if t < MISS and (owner[y, x] < 0 or t < depth[y, x]):
                    depth[y, x], owner[y, x] = t, index


@kernel
def _lamp_share(solids: Any, others: Any, point: Vec, lamp: Record) -> float:
    towards = unit(along(vec(lamp.position), point, -1.0))
    share = 1.0
    for other in range(len(solids)):
        if others[other]:
            share *= passing(solids[other], point, towards, lamp.softness)
    return share


@kernel
def _shade(
    solid: Record, point: Vec, ray: Vec, lamps: Any, shares: Any, ambient: Vec, bounce: Vec, atlas: Any
) -> tuple[Vec, int]:
    """The colour and the part of one sample. `shares` is how much of each lamp reaches it."""
    p, view, up = local(solid, point), turn(solid.axes, ray), turn(solid.axes, (0.0, 0.0, 1.0))
    n = normal(solid, p)
    face, u, v = face_at(solid, p)
    colour, gloss, polish = body_colour(solid, p), solid.gloss, solid.polish
    part = TOP_FACE if face == TOP and n[2] > 0.9 else BODY
    if solid.clarity > 0:
        colour = seen_through(solid, p, view, n, colour)
    ink = ink_at(solid, face, u, v, atlas)
    colour = mix(colour, vec(solid.ink), ink)
    if part == TOP_FACE and ink > 0.5 and solid.pip_count[TOP] == 0:
        part = TOP_PIP
    reach, du, dv = nearest_pip(solid, face, u, v)
    if reach < 1.12:
        n = dented(n, face, du, dv, solid.dent * clamp((1.12 - reach) * 8))
        if solid.pip_hole <= reach < 1:
            colour, gloss, polish = vec(solid.pip_colour[face]), solid.pip_gloss, min(polish, 40.0)
        if face == TOP and reach < 1:
            part = TOP_PIP

    sky = 0.5 + 0.5 * dot(n, up)
    light = scaled(mix(bounce, ambient, sky), 0.55 + 0.45 * clamp(point[2] * 1.6))
    shine = scaled(ambient, gloss * (0.03 + 0.6 * (1 - abs(dot(n, view))) ** 4) * sky)
    for i in range(len(lamps)):
        towards = turn(solid.axes, unit(along(vec(lamps[i].position), point, -1.0)))
        lit = dot(n, towards)
        # Plastic scatters some light round to its dark side.
        light = along(light, vec(lamps[i].colour), shares[i] * max(lit, 0.0) + 0.04 + 0.25 * solid.clarity)
        aligned = (dot(n, unit(along(towards, view, -1.0))) - 1) * polish
        if lit > 0 and aligned > -6:
            shine = along(shine, vec(lamps[i].colour), shares[i] * gloss * (0.1 + polish / 110) * math.exp(aligned))
    return along(tinted(colour, light), shine, 1.0), part


@kernel
def paint_solids(
    solids: Any,
    neighbours: Any,
    eye: Vec,
    unproject: Any,
    depth: Any,
    owner: Any,
    lamps: Any,
    shares: Any,
    ambient: Vec,
    bounce: Vec,
    atlas: Any,
    canvas: Any,
    labels: Any,
) -> None:
    """Paint the solids that `find_nearest` found over the canvas, and label their pixels."""
    for row in range(canvas.shape[0]):
        for column in range(canvas.shape[1]):
            total, samples, shadowed = (0.0, 0.0, 0.0), 0, -1
            for sample in range(4):
                y, x = 2 * row + sample // 2, 2 * column + sample % 2
                index = owner[y, x]
                if index < 0:
                    continue
                ray = unit(turn(unproject, (x / 2 - 0.25, y / 2 - 0.25, 1.0)))
                point = along(eye, ray, depth[y, x])
                if index != shadowed:
                    shadowed = index
                    for i in range(len(lamps)):
                        shares[i] = _lamp_share(solids, neighbours[index], point, lamps[i])
                colour, part = _shade(solids[index], point, ray, lamps, shares, ambient, bounce, atlas)
                total, samples = along(total, colour, 0.25), samples + 1
                if samples == 2:
                    labels[row, column] = 4 * index + part
            if samples:
                for channel in range(3):
                    canvas[row, column, channel] = total[channel] + canvas[row, column, channel] * (1 - samples / 4)


@kernel
def light_table(
    solids: Any, casters: Any, eye: Vec, unproject: Any, lamps: Any, ambient: Vec, contact: float, end: float, out: Any
) -> None:
    """Fill a half-size map with the light on the table, and fourth, the first lamp's glare; -1 past the table's end."""
    for row in range(out.shape[0]):
        for column in range(out.shape[1]):
            ray = unit(turn(unproject, (2 * column + 0.5, 2 * row + 0.5, 1.0)))
            point = along(eye, ray, -eye[2] / min(ray[2], -1e-6))
            if point[1] > end:
                out[row, column, :] = -1.0
                continue
            open_sky = 1.0
            for index in range(len(solids)):
                solid = solids[index]
                offset = along(vec(solid.center), point, -1.0)
                if dot(offset, offset) < 2 * dot(vec(solid.half), vec(solid.half)) + 1:
                    near = clamp(1 - distance(solid, local(solid, point)) / min(1.5 * solid.half[2], 0.7))
                    open_sky *= 1 - contact * near**3 * (1 - 0.5 * solid.clarity)
            light = scaled(ambient, open_sky)
            for i in range(len(lamps)):
                towards = unit(along(vec(lamps[i].position), point, -1.0))
                share = _lamp_share(solids, casters, point, lamps[i])
                light = along(light, vec(lamps[i].colour), share * towards[2] * (0.6 + 0.4 * open_sky))
                if i == 0:
                    out[row, column, 3] = share * math.exp(40 * (unit(along(towards, ray, -1.0))[2] - 1))
            for channel in range(3):
                out[row, column, channel] = light[channel]
