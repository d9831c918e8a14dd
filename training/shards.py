"""Rendered scenes, kept on disk in numbered shards so that they are traced only once."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pipsight_vision.reading import Frame
from training.render.layout import training_scene
from training.render.picture import MOST_SOLIDS, TRUTH, Picture, render

SIDE = 288

_SCENE = np.dtype(
    [
        ("pixels", "u1", (SIDE, SIDE, 3)),
        ("labels", "u1", (SIDE, SIDE)),
        ("count", "i4"),
        ("things", TRUTH, MOST_SOLIDS),
    ]
)


def render_shard(folder: Path, number: int, scenes: int, seed: int, backgrounds: Sequence[Frame]) -> list[Picture]:
    """The shard's scenes, mapped from disk. They are rendered first if they are not there."""
    path = folder / f"{number:03}.npy"
    if not path.exists():
        rng, shard = np.random.default_rng([seed, number]), np.zeros(scenes, _SCENE)
        for scene in shard:
            picture = render(training_scene(rng, SIDE, backgrounds))
            scene["pixels"], scene["labels"], scene["count"] = picture.pixels, picture.labels, len(picture.things)
            scene["things"][: len(picture.things)] = picture.things
        folder.mkdir(parents=True, exist_ok=True)
        np.save(path.with_suffix(".part.npy"), shard)
        path.with_suffix(".part.npy").replace(path)
    shard = np.asarray(np.load(path, mmap_mode="r"))
    return [Picture(scene["pixels"], scene["labels"], scene["things"][: scene["count"]].copy()) for scene in shard]
