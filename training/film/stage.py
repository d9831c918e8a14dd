"""The table, the dice, the lamp and the camera of one filmed game. Lengths are in dice edges."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from training.render import colours, tables
from training.render.dice import Style, random_style
from training.render.layout import random_lighting
from training.render.scene import Camera, Floats, Rng, Scene

View = Literal["laptop", "stand", "handheld"]

LAPTOP_HEIGHT = 20 / 1.6  # 20 cm, with dice of 16 mm
LAPTOP_FOCAL = 0.8  # of the picture's width: a lens of 64°
LEAST_CONTRAST = 0.35  # in brightness, between a die and its pips
MOST_CLARITY = 0.6  # in a clearer die, the far pips are as bright as the near ones


@dataclass(frozen=True, slots=True)
class Stage:
    view: View
    scene: Scene  # with no dice yet
    style: Style
    rate: float  # frames a second
    exposure: float
    noise: float  # grey levels
    flicker: float  # share of the exposure
    skin: Floats


def random_stage(rng: Rng, view: View, size: tuple[int, int] | None = None) -> Stage:
    """A laptop's view is low, dim and slow. The others look down at 50° or more, at 10 to 60 frames a second."""
    if view == "laptop":
        size = size or (1280, 720)
        elevation = rng.uniform(25, 40)
        distance = LAPTOP_HEIGHT / np.sin(np.radians(elevation))
        camera = Camera.aimed(size, elevation, distance, LAPTOP_FOCAL * size[0] / distance, rng.normal(0, 2))
        rate, exposure, noise = 15.0, rng.uniform(0.45, 0.65), rng.uniform(3, 5)
    else:
        size = size or (640, 360)
        edge = size[1] / rng.uniform(11, 14)
        camera = Camera.aimed(size, rng.uniform(50, 88), rng.uniform(22, 34), edge, rng.normal(0, 4))
        rate, exposure, noise = rng.choice([10.0, 24.0, 30.0, 30.0, 60.0]), rng.uniform(0.85, 1), rng.uniform(1, 3)
    lighting = random_lighting(rng, camera)
    # Each die is traced in a small window of its own, which a long shadow would not fit.
    lamps = lighting.lamps["position"]
    lamps[:, 2] = np.maximum(lamps[:, 2], 1.2 * np.hypot(lamps[:, 0], lamps[:, 1]))
    lighting.lamps["colour"] *= 0.85
    surface = (tables.plain, tables.grain, tables.grain, tables.speckle, tables.weave)[rng.integers(5)]
    table = replace(tables.random_table(rng), texture=surface(rng), depth=1e3, mirror=0.0)
    skin = np.array([0.55, 0.67, 0.88]) ** rng.uniform(0.8, 2) * rng.uniform(0.55, 1)
    flicker = rng.uniform(0.02, 0.06) if rng.random() < 0.4 else 0.0
    return Stage(view, Scene(camera, lighting, table, []), _legible_style(rng), rate, exposure, noise, flicker, skin)


def _legible_style(rng: Rng) -> Style:
    """Dice that the players themselves could read across a dim table."""
    while True:
        style = random_style(rng)
        body, *pips = (colours.brightness(np.sqrt(c)) for c in (style.blank["colour"], *style.paint.values()))
        if min(abs(body - pip) for pip in pips) >= LEAST_CONTRAST and style.blank["clarity"] <= MOST_CLARITY:
            return style
