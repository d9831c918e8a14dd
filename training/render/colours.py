"""Random colours, as BGR from 0 to 1 on a display's scale. Square one to get linear light."""

import colorsys

import numpy as np

from training.render.scene import Floats, Rng


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1])


def white(rng: Rng) -> Floats:
    return hsv(rng.normal(0.12, 0.03), rng.uniform(0, 0.55) ** 2, rng.uniform(0.82, 0.98))


def black(rng: Rng) -> Floats:
    return hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.04, 0.24))


def red(rng: Rng) -> Floats:
    return hsv(rng.normal(0, 0.015), rng.uniform(0.75, 0.97), rng.uniform(0.5, 0.95))


def vivid(rng: Rng) -> Floats:
    return hsv(rng.random(), rng.uniform(0.5, 0.97), rng.uniform(0.35, 0.98))


def pastel(rng: Rng) -> Floats:
    return hsv(rng.random(), rng.uniform(0.15, 0.5), rng.uniform(0.7, 0.98))


def wood(rng: Rng) -> Floats:
    value = rng.uniform(0.25, 0.9)
    return hsv(0.02 + 0.09 * value + rng.normal(0, 0.012), rng.uniform(0.3, 0.8) * (1.25 - 0.6 * value) / 1.1, value)


def gold(rng: Rng) -> Floats:
    return hsv(rng.uniform(0.08, 0.15), rng.uniform(0.25, 0.75), rng.uniform(0.5, 0.9))


def grey(rng: Rng) -> Floats:
    return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.25, 0.8))


def skin(rng: Rng) -> Floats:
    return hsv(rng.uniform(0.02, 0.08), rng.uniform(0.25, 0.55), rng.uniform(0.4, 0.95))


def anything(rng: Rng) -> Floats:
    return (white, black, red, vivid, vivid, pastel, wood, grey)[rng.integers(8)](rng)


def brightness(colour: Floats) -> float:
    return float(colour @ (0.11, 0.59, 0.3))


def standing_out(rng: Rng, ground: Floats) -> Floats:
    """A colour for marks that can be told from their ground, if at times only just."""
    while True:
        mark = (white, white, white, black, black, black, gold, anything)[rng.integers(8)](rng)
        if abs(brightness(mark) - brightness(ground)) > rng.uniform(0.13, 0.4):
            return mark
