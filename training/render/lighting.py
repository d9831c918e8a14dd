"""Invents the light of a scene."""

import numpy as np

from training.render import colours
from training.render.scene import LAMP, Floats, Lighting, Pinhole, Rng

LOW, LOW_AT_A_SLANT = 0.25, 0.5  # shares of scenes under one low lamp; only a low camera can mistake the front


def random_lighting(rng: Rng, camera: Pinhole) -> Lighting:
    slanted = camera.position[2] < np.hypot(*camera.position[:2])
    return (
        low_lighting(rng, camera) if rng.random() < (LOW_AT_A_SLANT if slanted else LOW) else room_lighting(rng, camera)
    )


def room_lighting(rng: Rng, camera: Pinhole) -> Lighting:
    """Two lamps well above the table."""
    lamps = np.array([_lamp(rng, rng.uniform(22, 88), rng.uniform(0, 7)) for _ in range(2)], LAMP)
    placing = rng.random()
    if placing < 0.12:  # a phone's own light
        lamps["position"][0] = camera.position + rng.normal(0, 0.6, 3)
    elif placing < 0.26:  # glare off the tops
        lamps["position"][0] = camera.position * (-1, -1, 1) + rng.normal(0, 0.2, 3) * np.linalg.norm(camera.position)
    lamps["position"][:, 2] = np.maximum(lamps["position"][:, 2], 4)
    lamps["colour"] *= np.array([rng.uniform(0.15, 1.2), rng.uniform(0, 0.7) ** 2])[:, None]
    return _exposed(rng, lamps, rng.uniform(0.12, 0.7), rng.triangular(0.45, 0.95, 1.6))


def low_lighting(rng: Rng, camera: Pinhole) -> Lighting:
    """A desk lamp, a window or a laptop's screen, most often on the camera's side: a die's front outshines its top."""
    behind_camera = np.arctan2(camera.position[1], camera.position[0])
    bearing = behind_camera + rng.normal(0, 0.7) if rng.random() < 0.7 else rng.uniform(0, 7)
    lamps = np.array(
        [_lamp(rng, rng.uniform(8, 35), bearing), _lamp(rng, rng.uniform(22, 88), rng.uniform(0, 7))], LAMP
    )
    kind = rng.random()
    if kind < 0.15:  # a screen is near, wide and bluish
        lamps["position"][0] *= rng.uniform(12, 18) / np.linalg.norm(lamps["position"][0])
        lamps["colour"][0], lamps["softness"][0] = _tint(rng.uniform(-0.4, -0.05)), rng.uniform(0.5, 1)
    elif kind < 0.25:  # a coloured bulb or shade
        lamps["colour"][0] = 0.35 + colours.vivid(rng)
    elif kind < 0.6:
        lamps["colour"][0] = _tint(rng.uniform(0.15, 0.55))
    lamps["colour"][1] *= rng.uniform(0, 0.35) ** 2
    return _exposed(rng, lamps, np.exp(rng.uniform(-3.4, -1.3)), rng.triangular(0.18, 0.5, 1.1))


def _lamp(rng: Rng, degrees: float, bearing: float) -> tuple[Floats, Floats, float]:
    height = np.radians(degrees)
    towards = np.array([np.cos(height) * np.cos(bearing), np.cos(height) * np.sin(bearing), np.sin(height)])
    return towards * rng.uniform(14, 60), _tint(rng.normal(0.03, 0.14)), np.exp(rng.uniform(-2.8, 0))


def _tint(warmth: float) -> Floats:
    return np.asarray(np.exp([-warmth, 0, warmth]))


def _exposed(rng: Rng, lamps: np.typing.NDArray[np.void], room: float, on_table: float) -> Lighting:
    """Those lamps and that much of the room's own light, scaled so that `on_table` falls on the table."""
    ambient = room * _tint(rng.normal(0, 0.1))
    steepness = lamps["position"][:, 2] / np.linalg.norm(lamps["position"], axis=1)
    exposure = on_table / (ambient.mean() + lamps["colour"].mean(1) @ steepness)
    lamps["colour"] *= exposure
    return Lighting(lamps, ambient * exposure, rng.uniform(0.25, 0.95))
