"""Whole pictures of five-dice rolls with known faces, to judge a reader by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pipsight_vision.reading import Frame
from training.augment import augment
from training.render import clutter
from training.render.dice import Style, random_style
from training.render.layout import DiceBag, Layout, mishap, random_camera, throw
from training.render.lighting import random_lighting
from training.render.picture import Picture, render
from training.render.scene import Lighting, Pinhole, Rng, Scene, moved
from training.render.tables import random_table

Trouble = Literal["cocked", "stacked", "cut_off", "low_angle"]

DICE = 5
SIZE = (512, 384)
LEAST_EDGE = 24
WITH_PIPS = partial(random_style, marking="pips")


@dataclass(frozen=True, slots=True)
class Roll:
    pixels: Frame
    truth: Picture

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(self.truth.dice["value"].tolist()))


def random_roll(
    rng: Rng,
    backgrounds: Sequence[Frame] = (),
    trouble: Trouble | None = None,
    *,
    style: Callable[[Rng], Style] = WITH_PIPS,
    lighting: Callable[[Rng, Pinhole], Lighting] = random_lighting,
) -> Roll:
    """With no `trouble`, the camera is 25° or more above the table, and every top is in plain view."""
    while True:
        layout = _layout(rng, trouble, style)
        if sum(int(thing["value"]) > 0 for thing in layout.solids) != DICE:
            continue
        table = replace(random_table(rng, backgrounds), depth=40)
        picture = render(Scene(layout.camera, lighting(rng, layout.camera), table, layout.solids))
        dice = picture.dice
        hidden = int((dice["seen"] < 1).sum())
        allowed = {None: 0, "cocked": 1, "stacked": 1, "cut_off": 1, "low_angle": DICE}[trouble]
        if len(dice) == DICE and hidden <= allowed and dice["edge"].min() >= LEAST_EDGE:
            return Roll(augment(rng, picture.pixels, float(dice["edge"].min()), severity=0.8), picture)


def _layout(rng: Rng, trouble: Trouble | None, style: Callable[[Rng], Style]) -> Layout:
    edge = rng.uniform(26, 60)
    camera = random_camera(rng, SIZE, edge, rng.uniform(2, 12) if trouble == "low_angle" else rng.uniform(25, 90))
    layout, bag = Layout(rng, camera, margin=1.1 * edge), DiceBag(rng, style=style, emblems_up=0)
    if trouble in ("cocked", "stacked"):
        other = bag.draw() if trouble == "stacked" or rng.random() < 0.5 else None
        layout.scatter(mishap(rng, trouble, bag.draw(), other))
    elif trouble == "cut_off":
        border = rng.random(2) * SIZE
        axis = rng.integers(2)
        border[axis] = rng.integers(2) * SIZE[axis]
        if (spot := camera.point_at(border[0], border[1], height=1)) is None:
            return _layout(rng, trouble, style)
        layout.add([moved(bag.draw(), spot[0], spot[1], rng.uniform(0, 7))])
    throw(layout, bag, DICE - sum(int(thing["value"]) > 0 for thing in layout.solids))
    for _ in range(rng.choice(4, p=(0.45, 0.25, 0.2, 0.1))):
        layout.scatter(clutter.random_clutter(rng))
    return layout
