"""Makes dice, in the variety that homes have them."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from training.render import colours, glyphs
from training.render.scene import BOX, EMBLEM, Floats, Rng, Solid, solid

Marking = Literal["pips", "hollows", "numerals", "emblem"]
MARKINGS: dict[Marking, float] = {"pips": 0.61, "hollows": 0.09, "numerals": 0.14, "emblem": 0.16}  # shares of sets

_LEAST_RADIUS = 0.055  # of a pip
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
LAYOUTS: dict[int, list[tuple[int, int]]] = {
    0: [],
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, 0)],
    8: [*_SIX, (0, -1), (0, 1)],
    9: [*_SIX, (0, -1), (0, 1), (0, 0)],
}


@dataclass(frozen=True, slots=True)
class Style:
    """What the dice of one set share."""

    blank: Solid  # a die of edge 1 with no pips
    pips: dict[int, Floats]  # for each value, rows of u, v and radius
    paint: dict[int, Floats]
    lettering: int = 0
    figures: int = 0  # the glyph of the one, if the faces are numerals
    emblem: int = 0  # the value whose face is a picture

    def die(self, rng: Rng, value: int, edge: float = 1.0) -> Solid:
        """A die resting at the origin with `value` up."""
        die = self.blank.copy()
        for field in ("center", "half", "rounding", "cut"):
            die[field] *= edge
        die["value"], die["numeral"] = EMBLEM if value == self.emblem else value, self.figures > 0
        die["glyph_size"], die["glyph_turn"] = edge * (die["glyph_size"] or 0.8), rng.integers(4, size=6)
        die["vein_scale"] *= rng.uniform(0.8, 1.25, 3)
        a, b = rng.permutation([side for side in (1, 2, 3) if side not in (value, 7 - value)])
        a, b = (int(7 - side if rng.random() < 0.5 else side) for side in (a, b))
        sides = [a, 7 - a, b, 7 - b]
        if rng.random() < 0.1:  # cheap dice do not always have opposite faces adding up to seven
            sides = list(rng.permutation([side for side in range(1, 7) if side != value])[:4])
        for face, number in enumerate([*sides, value, 7 - value]):
            if self.figures or number == self.emblem:
                die["glyph"][face] = self.figures + number - 1 if self.figures else rng.choice(glyphs.EMBLEMS)
                continue
            pips = self.pips[number] * edge
            die["pips"][face, :number] = pips[:, [1, 0, 2]] * (1, -1, 1) if rng.random() < 0.5 else pips
            die["pip_count"][face], die["pip_colour"][face] = number, self.paint[number]
            die["glyph"][face] = self.lettering if number <= 2 or rng.random() < 0.3 else 0
        return die


def random_style(rng: Rng, marking: Marking | None = None) -> Style:
    marking = marking or list(MARKINGS)[rng.choice(len(MARKINGS), p=list(MARKINGS.values()))]
    if marking == "hollows":
        return _unpainted(rng)
    style = _with_pips(rng, hobby=rng.random() < (0.28 if marking == "pips" else 0.18))
    if marking == "pips":
        return style
    style.blank["ink"] = style.paint[6]
    if marking == "numerals":
        style.blank["glyph_size"] = rng.uniform(0.66, 0.95)
        return replace(style, figures=int(rng.choice(glyphs.FIGURES)))
    style.blank["glyph_size"] = rng.uniform(0.58, 0.86)
    if rng.random() < 0.25:
        style.blank["ink"] = colours.standing_out(rng, np.sqrt(style.blank["colour"])) ** 2
    return replace(style, emblem=int(rng.choice((1, 6))), lettering=0)


def plain_style(rng: Rng) -> Style:
    """An opaque die in one colour, with clear pips, as most games have them."""
    while True:
        style = _with_pips(rng, hobby=False)
        body, paint = (colours.brightness(np.sqrt(colour)) for colour in (style.blank["colour"], style.paint[6]))
        if not style.blank["clarity"] and not style.blank["vein"] and abs(body - paint) > 0.4:
            return style


def _unpainted(rng: Rng) -> Style:
    """Wood, bone or plastic, whose pips are only hollows: a little darker for the light that they keep out."""
    style = _with_pips(rng, hobby=False, least=0.07)
    body = (colours.white, colours.white, colours.wood, colours.pastel, colours.vivid)[rng.integers(5)](rng)
    body = (body * max(1, 0.55 / body.max())) ** 2
    blank = style.blank
    if rng.random() < 0.5:
        style.pips[1][:, 2] = rng.uniform(0.14, 0.24)
    blank["colour"], blank["clarity"], blank["pip_hole"], blank["dent"] = body, 0, 0, rng.uniform(0.9, 2.2)
    blank["vein_colour"], blank["pip_gloss"] = body * rng.uniform(0.7, 0.95), blank["gloss"]
    return replace(style, paint=dict.fromkeys(style.paint, body * rng.uniform(0.55, 0.97)), lettering=0)


def _with_pips(rng: Rng, *, hobby: bool, least: float = _LEAST_RADIUS) -> Style:
    body, paint, finish = _hobby_material(rng) if hobby else _material(rng)
    roundness = rng.uniform(0.4 if hobby else 0, 1)
    rounding = rng.uniform(0.01, 0.2) if roundness < 0.5 else rng.uniform(0.01, 0.08)
    cut = 1.0 if roundness < 0.5 else rng.triangular(0.645, 0.69, 0.82)
    blank = solid(
        BOX,
        (0.5, 0.5, 0.5),
        rounding=rounding,
        cut=cut,
        colour=body**2,
        gloss=rng.uniform(0.05, 1),
        polish=np.exp(rng.uniform(2.3, 5.5)),
        pip_gloss=rng.uniform(0, 1.3),
        pip_hole=rng.uniform(0.3, 0.6) if rng.random() < 0.02 else 0,
        dent=rng.uniform(0.15, 1.1) if rng.random() < 0.85 else 0,
        ink=(colours.gold(rng) if rng.random() < 0.6 else paint) ** 2,
    )
    for field, value in finish.items():
        blank[field] = value

    asian = not hobby and colours.brightness(body) > 0.6 and rng.random() < 0.3
    paints = dict.fromkeys(range(1, 7), paint)
    if asian:
        paints = dict.fromkeys(paints, paint if rng.random() < 0.5 else colours.hsv(0.63, 0.85, rng.uniform(0.3, 0.7)))
        paints[1] = paints[4] = colours.red(rng)
    elif rng.random() < 0.06:
        paints[1] = colours.red(rng) if colours.brightness(body) > 0.55 else paint
    elif rng.random() < 0.03:
        paints = {value: colours.standing_out(rng, body) for value in paints}
    flat = min(0.5 - rounding * 0.6, np.sqrt(cut**2 - 0.25) / 1.25)
    lettering = int(rng.choice(glyphs.LETTERING)) if rng.random() < 0.04 else 0
    return Style(
        blank, _pips(rng, flat, asian, least), {value: colour**2 for value, colour in paints.items()}, lettering
    )


def casino_style(rng: Rng) -> Style:
    """Sharp-cornered and deeply coloured, with large, flush pips and often a serial number."""
    body = (colours.red, colours.vivid)[rng.integers(2)](rng) * rng.uniform(0.55, 1)
    white, cut = colours.white(rng) ** 2, rng.uniform(0.7, 0.95)
    blank = solid(
        BOX,
        (0.5, 0.5, 0.5),
        rounding=rng.uniform(0.004, 0.03),
        cut=cut,
        colour=body**2,
        gloss=rng.uniform(0.3, 1.1),
        polish=np.exp(rng.uniform(3, 5.5)),
        clarity=rng.uniform(0, 0.7),
        pip_hole=rng.uniform(0.3, 0.6) if rng.random() < 0.1 else 0,
        ink=colours.gold(rng) ** 2 if rng.random() < 0.7 else white,
    )
    lettering = int(rng.choice(glyphs.LETTERING)) if rng.random() < 0.4 else 0
    pips = _pips(rng, min(0.5, np.sqrt(cut**2 - 0.25) / 1.2), asian=False, least=0.085)
    return Style(blank, pips, dict.fromkeys(range(1, 7), white), lettering)


def _material(rng: Rng) -> tuple[Floats, Floats, dict[str, Floats | float]]:
    """A body colour, a pip colour, and the fields that set this material apart."""
    kind = rng.random()
    if kind < 0.3:
        return colours.white(rng), colours.black(rng), {}
    if kind < 0.45:
        body = (colours.red, colours.vivid, colours.vivid, colours.pastel)[rng.integers(4)](rng)
        paint = colours.white(rng) if rng.random() < 0.8 else colours.standing_out(rng, body)
        return body, paint, {"clarity": rng.uniform(0.3, 1), "gloss": rng.uniform(0.5, 1.1)}
    if kind < 0.56:  # dark, with small metallic pips that fade at a slant
        body = (colours.wood, colours.wood, colours.vivid)[rng.integers(3)](rng)
        body *= rng.uniform(0.2, 0.48) / body.max()
        paint = colours.gold(rng)
        paint *= min(0.9, colours.brightness(body) + rng.uniform(0.12, 0.4)) / colours.brightness(paint)
        return body, paint, {"pip_gloss": rng.uniform(0.2, 2), "polish": rng.uniform(10, 70)}
    if kind < 0.61:
        body = colours.wood(rng)
        grain = {"vein_colour": (body * rng.uniform(0.6, 0.9)) ** 2, "vein_scale": rng.permutation([1.0, 3, 14])}
        return body, colours.standing_out(rng, body), {**grain, "vein": rng.uniform(1, 4)}
    body = colours.anything(rng)
    paint = colours.standing_out(rng, body)
    if kind < 0.72:  # marbled or speckled
        second = body + (colours.anything(rng) - body) * rng.uniform(0.2, 0.8)
        veins = {"vein_colour": second**2, "vein_scale": np.exp(rng.uniform(0.5, 3)) * rng.uniform(0.6, 1.4, 3)}
        return body, paint, {**veins, "vein": rng.uniform(1, 7)}
    return body, paint, {}


def _hobby_material(rng: Rng) -> tuple[Floats, Floats, dict[str, Floats | float]]:
    """Two-tone, pearly, glittering or see-through, often with metallic pips."""
    body = (colours.vivid, colours.vivid, colours.anything)[rng.integers(3)](rng)
    second = colours.anything(rng) if rng.random() < 0.5 else body * rng.uniform(0.4, 1)
    paint = (colours.gold, colours.gold, colours.white, colours.white, colours.anything)[rng.integers(5)](rng)
    while min(np.linalg.norm(paint - body), 1.5 * np.linalg.norm(paint - second)) < 0.4:
        paint = (colours.white, colours.black, colours.anything)[rng.integers(3)](rng)
    finish: dict[str, Floats | float] = {
        "vein_colour": second**2,
        "vein_scale": np.exp(rng.uniform(0.2, 2.2)) * rng.uniform(0.6, 1.4, 3),
        "vein": rng.uniform(2, 14),
        "swirl": rng.uniform(0.15, 0.8) if rng.random() < 0.55 else 0,
        "glitter": rng.uniform(0.08, 0.3) if rng.random() < 0.25 else 0,
        "clarity": rng.uniform(0.2, 0.9) if rng.random() < 0.3 else 0,
        "gloss": rng.uniform(0.4, 1.4),
        "pip_gloss": rng.uniform(0.3, 2.5),
    }
    return body, paint, finish


def _pips(rng: Rng, flat: float, asian: bool, least: float) -> dict[int, Floats]:
    """Each value's pips, within `flat` of the face's centre."""
    radius = (
        rng.uniform(0.085, 0.12) if asian else rng.triangular(least, least + 0.04, 0.125 + (least - _LEAST_RADIUS) / 3)
    )
    widest = max(flat - radius * 0.9, 0.2)
    spread = rng.uniform(0.19, min(widest, 0.24) + 0.01) if asian else rng.uniform(0.19, min(widest, 0.31))
    radius = min(radius, spread * 0.5)
    pips = {}
    for value in range(1, 7):
        places = np.array(LAYOUTS[value], float) * spread
        if value == 6:
            places *= (rng.uniform(0.72, 1), rng.uniform(1, 1.15))
        if value in (2, 4) and rng.random() < 0.4:
            places *= rng.uniform(0.75, 1)
        if value == 2 and rng.random() < (0.7 if asian else 0.03):
            places[:, 0] = 0
        size = radius
        if value == 1 and rng.random() < (0.9 if asian else 0.25):
            size = rng.uniform(0.15, 0.25) if asian else radius * rng.uniform(1.1, 1.7)
        elif value in (2, 4) and asian:
            size = radius * rng.uniform(1, 1.2)
        pips[value] = np.column_stack([places + rng.normal(0, 0.004, places.shape), np.full(value, size)])
    return pips
