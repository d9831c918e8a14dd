"""Samples for the finder network, and its loss."""

import math
from dataclasses import replace

import numpy as np
from torch import Tensor
from torch.nn import functional

from pipsight_vision.neural.finder import EDGES, STRIDE, USUAL_EDGE
from pipsight_vision.neural.warp import Matrix, placing
from pipsight_vision.reading import Frame
from training.augment import augment
from training.dataset import Dataset, bounds, cut, framed, squaring_turn, tight_bounds
from training.networks import Finder, fed
from training.render.picture import Picture
from training.render.scene import Floats, Rng

BATCH = 48
PATCH = 96
_CELLS = PATCH // STRIDE
_CENTRES = (np.stack(np.meshgrid(range(_CELLS), range(_CELLS)), -1).reshape(-1, 1, 2) + 0.5) * STRIDE - 0.5


def finder_loss(network: Finder, rng: Rng, dataset: Dataset) -> dict[str, Tensor]:
    """The parts of the loss on a fresh batch."""
    patches, targets = samples(rng, dataset)
    answer = network(fed(network, patches)).float().flatten(2).transpose(1, 2)
    true = fed(network, targets)
    die, counted, placed = true[..., 0], true[..., 1], true[..., 2]
    wrong = functional.binary_cross_entropy_with_logits(answer[..., 0], die, reduction="none")
    # Weighting by the error keeps thousands of easy empty cells from drowning the few hard ones.
    error = (answer[..., 0].detach().sigmoid() - die).abs()
    misplaced = functional.smooth_l1_loss(answer[..., 1:], true[..., 3:], reduction="none", beta=0.1)
    return {
        "die": (wrong * counted * (0.1 + error) * (1 + die)).sum() / (4 * BATCH),
        "geometry": (misplaced * placed[..., None] * answer.new_tensor([0.5, 0.5, 1.5])).sum() / (16 * BATCH),
    }


def samples(rng: Rng, dataset: Dataset) -> tuple[Frame, Floats]:
    patches, targets = [], []
    for _ in range(BATCH):
        picture, matrix, edge = _framing(rng, dataset)
        patch = dataset.sometimes_stained(rng, cut(picture.pixels, matrix, PATCH))
        patch = augment(rng, patch, min(edge, 30), severity=0.7)
        patch = framed(patch, matrix, bounds(picture))
        if len(dice := picture.dice) and rng.random() < 0.05:
            die = dice[[np.abs(dice["center"] @ matrix[:, :2].T + matrix[:, 2] - PATCH / 2).sum(1).argmin()]]
            patch = framed(patch, matrix, tight_bounds(rng, die["center"][0], die["edge"][0]))
            picture = replace(picture, things=die)
        patches.append(patch)
        targets.append(_targets(picture, matrix))
    return np.stack(patches), np.stack(targets)


def _framing(rng: Rng, dataset: Dataset) -> tuple[Picture, Matrix, float]:
    """A picture, the map from it to a patch, and the size of its subject there."""
    kind, edge = rng.random(), math.exp(rng.uniform(math.log(EDGES[0]), math.log(EDGES[1])))
    turn = int(rng.integers(4)) * math.pi / 2 if rng.random() < 0.15 else 0
    if kind < 0.27 and dataset.hard_negatives:
        picture, negative = dataset.hard_negatives[rng.integers(len(dataset.hard_negatives))]
        center, size = np.array([negative.x, negative.y]), negative.edge
    elif kind > 0.8 and dataset.hard_dice:
        picture, die, _ = dataset.hard_dice[rng.integers(len(dataset.hard_dice))]
        center, size = picture.things[die]["center"], float(picture.things[die]["edge"])
    else:
        pictures = (
            dataset.backgrounds if kind < 0.31 else dataset.photos if kind < 0.5 and dataset.photos else dataset.renders
        )
        picture = pictures[rng.integers(len(pictures))]
        center, size = rng.random(2) * picture.pixels.shape[1::-1], rng.uniform(20, 60)
        if len(picture.things) and rng.random() < 0.9:
            thing = picture.things[rng.integers(len(picture.things))]
            center, size = thing["center"], float(thing["edge"])
            if thing["elevation"] > 70 and rng.random() < 0.3:
                turn = squaring_turn(rng, picture, thing["solid"])
            if rng.random() < 0.1:  # a pip of a die that is too large for this level is no die
                edge = rng.uniform(60, 150)
    zoom = min(max(edge / size, 0.12), 3)
    # A patch that hangs far over the picture's border is mostly wasted.
    extent = np.array(picture.pixels.shape[1::-1])
    inset = np.minimum(0.4 * PATCH / zoom, extent / 2)
    x, y = np.clip(center + rng.uniform(-0.38, 0.38, 2) * PATCH / zoom, inset, extent - inset)
    return picture, placing((x, y), zoom, PATCH, turn, math.exp(rng.normal(0, 0.06)) * rng.choice((-1, 1))), edge


def _targets(picture: Picture, matrix: Matrix) -> Floats:
    """For each cell: is it a die, does that count, does its place count, and the die's offset and size."""
    targets, dice = np.zeros((_CELLS * _CELLS, 6), np.float32), picture.dice
    targets[:, 1] = 1
    edges = dice["edge"] * math.sqrt(abs(np.linalg.det(matrix[:, :2])))
    in_range = (edges > 0.6 * EDGES[0]) & (edges < 1.45 * EDGES[1])
    if not in_range.any():
        return targets
    dice, edges = dice[in_range], edges[in_range]
    offsets = dice["center"] @ matrix[:, :2].T + matrix[:, 2] - _CENTRES
    distances = np.hypot(offsets[..., 0], offsets[..., 1])
    nearest, cells = distances.argmin(1), np.arange(len(targets))
    offset, distance, edge = offsets[cells, nearest], distances[cells, nearest], edges[nearest]
    plain = (dice["seen"][nearest] > 0.3) & (edge > 0.9 * EDGES[0]) & (edge < 1.1 * EDGES[1])
    on = plain & ((np.abs(offset).max(1) <= STRIDE / 2) | (distance < 0.22 * edge))
    near = distance < np.maximum(0.42 * edge, 0.9 * STRIDE)
    targets[:, 0], targets[:, 1], targets[:, 2] = on, on | ~near, near & (dice["seen"][nearest] >= 0)
    targets[:, 3:5], targets[:, 5] = offset / STRIDE, np.log(edge / USUAL_EDGE)
    return targets
