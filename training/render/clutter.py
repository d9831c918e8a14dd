"""Things that share a table with dice, and are not dice. Each maker returns solids around the origin."""

from collections.abc import Callable

import numpy as np

from training.render import colours, glyphs
from training.render.dice import LAYOUTS, random_style
from training.render.scene import (
    BOX,
    DISC,
    ICOSAHEDRON,
    OCTAHEDRON,
    RING,
    TOP,
    Floats,
    Rng,
    Solid,
    moved,
    rotation,
    solid,
)


def plastic(rng: Rng, shape: int, half: tuple[float, float, float], rounding: float, colour: Floats) -> Solid:
    return solid(
        shape,
        half,
        rounding=min(rounding, *half),
        colour=colour**2,
        ink=colours.standing_out(rng, colour) ** 2,
        gloss=rng.uniform(0.05, 1),
        polish=np.exp(rng.uniform(2.3, 5)),
        dent=rng.uniform(0, 1),
        pip_gloss=rng.random(),
    )


def _drill(thing: Solid, places: list[tuple[float, float]], radius: float, colour: Floats) -> None:
    thing["pip_count"][TOP], thing["pip_colour"][TOP] = len(places), colour
    for index, (u, v) in enumerate(places):
        thing["pips"][TOP, index] = (u, v, radius)


def blank_domino(rng: Rng) -> Solid:
    width = rng.uniform(0.75, 1.3)
    colour = (colours.white, colours.black, colours.anything, colours.vivid)[rng.integers(4)](rng)
    blank = plastic(rng, BOX, (width, width / 2, width * rng.uniform(0.13, 0.26)), rng.uniform(0.02, 0.18), colour)
    blank["glyph"][TOP], blank["glyph_size"] = rng.choice(glyphs.BARS), width * rng.uniform(0.8, 1.1)
    if rng.random() < 0.7:
        blank["ink"] = (colours.white if colours.brightness(colour) < 0.6 else colours.black)(rng) ** 2
    return blank


def dominoes(rng: Rng, blank: Solid | None = None) -> list[Solid]:
    """A chain, a standing row or a scatter."""
    blank = blank_domino(rng) if blank is None else blank
    width, colour = float(blank["half"][0]), np.sqrt(blank["colour"])
    spread, radius = width * rng.uniform(0.22, 0.3), width * rng.uniform(0.065, 0.115)
    count = int(rng.integers(1, 6))
    most, arrangement, x = (9 if rng.random() < 0.15 else 6), rng.random(), -count * width
    tiles = []
    for _ in range(count):
        tile = blank.copy()
        halves = zip((-width / 2, width / 2), rng.integers(0, most + 1, 2), strict=True)
        places = [(middle + v * spread, u * spread) for middle, pips in halves for u, v in LAYOUTS[pips]]
        _drill(tile, places, radius, blank["ink"] if most == 6 else colours.standing_out(rng, colour) ** 2)
        if arrangement > 0.88:
            tile["axes"] = rotation(0, np.pi)
        elif arrangement < 0.3:
            tile["axes"], tile["center"][2] = rotation(0, np.pi / 2), width / 2
        if arrangement < 0.7:
            crosswise = arrangement >= 0.3 and rng.random() < 0.3
            step = width * (0.5 if crosswise else 1) + rng.uniform(0, 0.08)
            tiles.append(moved(tile, x + step, rng.normal(0, 0.06), crosswise * np.pi / 2 + rng.normal(0, 0.05)))
            x += 2 * step
        else:
            tiles.append(moved(tile, x, rng.uniform(-2, 2), rng.uniform(0, 7)))
            x += 1.7 * width
    return tiles


def coins(rng: Rng) -> list[Solid]:
    """A few, or a heap. Some have a hole, or a middle of another metal."""
    made = []
    for level in range(rng.integers(1, 5) if rng.random() < 0.6 else rng.integers(6, 14)):
        radius, colour = rng.uniform(0.45, 0.9), (colours.gold, colours.grey, colours.anything)[rng.integers(3)](rng)
        coin = plastic(rng, DISC, (radius, radius, rng.uniform(0.04, 0.16)), 0.04, colour)
        coin["glyph"][TOP] = rng.choice(glyphs.EMBOSSING if rng.random() < 0.7 else glyphs.NUMERALS)
        coin["glyph_size"], coin["ink"] = 2 * radius, colour**2 * rng.uniform(0.15, 1.5)
        coin["vein"], coin["vein_scale"], coin["vein_colour"] = rng.uniform(0, 6), rng.uniform(3, 12, 3), coin["ink"]
        coin["center"][2] += 0.03 * level
        if rng.random() < 0.25:
            _drill(coin, [(0, 0)], radius * rng.uniform(0.15, 0.7), colours.anything(rng) ** 2)
        made.append(moved(coin, rng.uniform(-1.5, 1.5), rng.uniform(-1.5, 1.5), rng.uniform(0, 7)))
    return made


def button(rng: Rng) -> list[Solid]:
    """A button with holes, or a stack of chips with spots round their rims."""
    radius = rng.uniform(0.4, 1)
    disc = plastic(rng, DISC, (radius, radius, rng.uniform(0.05, 0.18)), 0.08, colours.anything(rng))
    count, reach = ((1, 0.0), (2, 0.25), (4, 0.33), (6, 0.85), (8, 0.85))[rng.integers(5)]
    angles = np.arange(count) * 2 * np.pi / count
    _drill(disc, [(reach * radius * np.cos(a), reach * radius * np.sin(a)) for a in angles], 0.13 * radius, disc["ink"])
    stack = [disc.copy() for _ in range(rng.integers(1, 6) if count > 4 else 1)]
    for level, chip in enumerate(stack):
        chip["center"] += (*rng.normal(0, 0.05, 2), 2 * level * disc["half"][2])
        chip["vein"], chip["vein_scale"], chip["vein_colour"] = 30 * (len(stack) > 1), (3, 3, 6), disc["ink"]
    return stack


def blank_cube(rng: Rng) -> list[Solid]:
    """A lump of sugar, a wooden counter or a toy block."""
    sugar, half = rng.random() < 0.5, rng.uniform(0.35, 0.65) * rng.uniform(0.88, 1.12, 3)
    colour = colours.white(rng) if sugar else colours.anything(rng)
    cube = plastic(rng, BOX, (half[0], half[1], half[2]), rng.uniform(0.02, 0.16), colour)
    cube["vein"], cube["vein_colour"] = rng.uniform(0, 4), cube["colour"] * rng.uniform(0.65, 1)
    cube["vein_scale"] = rng.uniform(15, 30, 3) if sugar else rng.permutation([1.0, 3, 14])
    return [cube]


def polyhedra(rng: Rng) -> list[Solid]:
    """Role-playing dice. Their figures and materials are those of cubes, so only the shape tells them apart."""
    blank, made = random_style(rng, "numerals").blank, []
    for index in range(rng.integers(1, 4)):
        shape = int(rng.integers(OCTAHEDRON, ICOSAHEDRON + 1))
        die = blank.copy()
        die["shape"], die["half"], die["rounding"] = shape, 0.85, 0
        die["cut"] = die["center"][2] = rng.uniform(0.4, 0.48) if shape == OCTAHEDRON else rng.uniform(0.5, 0.65)
        die["axes"] = rotation(0, rng.uniform(0, 7)) @ rotation(1, rng.uniform(0, 7))
        die["glyph"], die["glyph_size"] = rng.choice(glyphs.NUMERALS[: rng.choice((9, 20))], 6), rng.uniform(0.45, 0.8)
        die["glyph_turn"] = rng.integers(4, size=6)
        made.append(moved(die, 1.8 * index, rng.normal(0, 0.5)))
    return made


def keyboard(rng: Rng) -> list[Solid]:
    colour, pitch = (colours.black, colours.white, colours.grey)[rng.integers(3)](rng), rng.uniform(0.9, 1.3)
    half, columns, rows = pitch * rng.uniform(0.38, 0.47), int(rng.integers(3, 7)), int(rng.integers(2, 5))
    blank = plastic(rng, BOX, (half, half, rng.uniform(0.14, 0.42)), rng.uniform(0.03, 0.14), colour)
    blank["glyph_size"] = half * rng.uniform(0.6, 1.7)
    case = colour * rng.uniform(0.5, 1) if rng.random() < 0.6 else colours.anything(rng)
    made = [plastic(rng, BOX, (pitch * (columns + 1) / 2, pitch * (rows + 0.5) / 2, 0.08), 0.05, case)]
    for row, column in np.ndindex(rows, columns):
        key = moved(blank, pitch * (column - columns / 2 + 0.3 + row % 2 * 0.4), pitch * (row - rows / 2 + 0.5))
        key["glyph"][TOP] = rng.integers(glyphs.NUMERALS.start, glyphs.LETTERS.stop)
        made.append(key)
    return made


def pen(rng: Rng) -> list[Solid]:
    radius = rng.uniform(0.12, 0.35)
    return [plastic(rng, BOX, (rng.uniform(1.5, 4), radius, radius), radius, colours.anything(rng))]


def pawn(rng: Rng) -> list[Solid]:
    colour, radius = colours.anything(rng), rng.uniform(0.25, 0.55)
    head = plastic(rng, BOX, (radius, radius, radius), radius, colour)
    if rng.random() < 0.4:
        return [head]
    foot = plastic(rng, DISC, (radius * 1.2, radius * 1.2, 0.3), 0.2, colour)
    head["center"][2] += 0.5
    return [foot, head]


def block(rng: Rng) -> list[Solid]:
    """An eraser, a charger, a sweet or a toy brick."""
    colour = colours.anything(rng)
    half = (rng.uniform(0.5, 1.8), rng.uniform(0.4, 0.9), rng.uniform(0.12, 0.35))
    made = plastic(rng, BOX, half, rng.uniform(0.02, 0.3), colour)
    if rng.random() < 0.25 and half[0] > 1.5 * half[1]:
        studs = [(u * half[0], v * half[1]) for u in (-0.75, -0.25, 0.25, 0.75) for v in (-0.5, 0.5)]
        _drill(made, studs, 0.3 * half[1], colour**2)
    else:
        made["glyph"][TOP], made["glyph_size"] = rng.integers(0, glyphs.EMBOSSING.stop), 2 * half[1]
    return [made]


def fingers(rng: Rng, height: float = 0.5) -> list[Solid]:
    """Fingers with nails, whose tips are near the origin at about the given height."""
    colour, radius, made = colours.skin(rng), rng.uniform(0.42, 0.6), []
    nail = colour * 0.5 + 0.45 if rng.random() < 0.7 else colours.vivid(rng)
    for index in range(rng.integers(1, 5)):
        finger = solid(BOX, (2.5, radius, radius), rounding=radius, colour=colour**2, gloss=0.2, polish=12)
        _drill(finger, [(-2.5 + 1.1 * radius, 0)], 0.6 * radius, nail**2)
        finger["axes"] = rotation(1, -0.25)
        finger["center"] = (2.2 + rng.uniform(0, 0.8) * index, 2.05 * radius * index, height + 0.55)
        made.append(moved(finger, 0, 0, 0.1 * index))
    return made


def tray(rng: Rng, radius: float) -> list[Solid]:
    """The walls of a round or square tray, or of a cup."""
    colour, height, wall = colours.anything(rng), rng.uniform(0.2, 0.7), rng.uniform(0.08, 0.35)
    if rng.random() < 0.5:
        ring = plastic(rng, RING, (radius + 2 * wall, radius + 2 * wall, height), 0.07, colour)
        ring["wall"] = wall
        return [ring]
    side = moved(plastic(rng, BOX, (radius + 2 * wall, wall, height), 0.07, colour), 0, radius + wall)
    return [moved(side, 0, 0, quarter * np.pi / 2) for quarter in range(4)]


_MAKERS: tuple[Callable[[Rng], list[Solid]], ...] = (
    *(dominoes,) * 3,
    *(polyhedra,) * 5,
    *(blank_cube,) * 3,
    *(block,) * 2,
    *(coins,) * 3,
    button,
    *(keyboard,) * 2,
    pen,
    pawn,
    fingers,
)


def random_clutter(rng: Rng) -> list[Solid]:
    return _MAKERS[rng.integers(len(_MAKERS))](rng)
