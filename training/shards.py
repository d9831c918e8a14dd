"""Rendered scenes, kept on disk in shards, so that a stopped run need not trace them again."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from pipsight_vision.reading import Frame
from training.backgrounds import load_cutouts
from training.render.layout import bare_scene, busy_scene, face_on_scene, training_scene
from training.render.picture import MOST_SOLIDS, TRUTH, Picture, render
from training.render.scene import Rng

Kind = Literal["traced", "busy", "face_on", "dropped", "bare"]

SIDE = 288
# Of a round's scenes. The commonest kind comes in parts, for several cores to share.
_TRACED: tuple[Kind, float] = ("traced", 0.15)
SHARES: tuple[tuple[Kind, float], ...] = (
    *(_TRACED,) * 4,
    ("busy", 0.11),
    ("face_on", 0.11),
    ("dropped", 0.18),
    ("bare", 0.2),  # on top of the others, which have dice
)

_SCENE = np.dtype(
    [
        ("pixels", "u1", (SIDE, SIDE, 3)),
        ("labels", "u1", (SIDE, SIDE)),
        ("count", "i4"),
        ("things", TRUTH, MOST_SOLIDS),
    ]
)


def traced(rng: Rng, backgrounds: Sequence[Frame]) -> Iterator[Picture]:
    """Ray-traced scenes, with every kind of die and clutter."""
    while True:
        yield render(training_scene(rng, SIDE, backgrounds))


def busy(rng: Rng, backgrounds: Sequence[Frame], cutouts_folder: Path) -> Iterator[Picture]:
    """Ray-traced dice on tables that are full of real things."""
    cutouts = load_cutouts(cutouts_folder)
    while True:
        yield render(busy_scene(rng, SIDE, backgrounds, cutouts))


def face_on(rng: Rng, backgrounds: Sequence[Frame]) -> Iterator[Picture]:
    """Ray-traced dice that show little but their tops."""
    while True:
        yield render(face_on_scene(rng, SIDE, backgrounds))


def bare(rng: Rng) -> Iterator[Picture]:
    while True:
        yield render(bare_scene(rng, SIDE))


def dropped(rng: Rng) -> Iterator[Picture]:
    """Scenes from the film maker's physics: another look, with true huddles, hands and hard shadows."""
    from training.film.stills import stills  # MuJoCo is slow to load

    yield from stills(rng, SIDE)


def render_shard(path: Path, kind: Kind, size: int, rng: Rng, backgrounds: Sequence[Frame], cutouts: Path) -> None:
    sources = {
        "traced": traced(rng, backgrounds),
        "busy": busy(rng, backgrounds, cutouts),
        "face_on": face_on(rng, backgrounds),
        "dropped": dropped(rng),
        "bare": bare(rng),
    }
    shard = np.zeros(size, _SCENE)
    for scene, picture in zip(shard, sources[kind], strict=False):
        scene["pixels"], scene["labels"], scene["count"] = picture.pixels, picture.labels, len(picture.things)
        scene["things"][: len(picture.things)] = picture.things
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path.with_suffix(".part.npy"), shard)
    path.with_suffix(".part.npy").replace(path)


def load_shard(path: Path) -> list[Picture]:
    """The scenes, mapped from disk."""
    shard = np.asarray(np.load(path, mmap_mode="r"))
    return [Picture(scene["pixels"], scene["labels"], scene["things"][: scene["count"]].copy()) for scene in shard]
