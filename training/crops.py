"""Samples for the reader network, and its loss."""

import itertools
import math

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from pipsight_vision.neural import looks
from pipsight_vision.neural.finder import Place
from pipsight_vision.neural.looks import CROP, SPAN
from pipsight_vision.neural.warp import Matrix, cut, placing
from pipsight_vision.reading import Frame
from training.networks import MASK, Reader
from training.render.layout import LEAST_TILT
from training.render.picture import Picture
from training.render.scene import Floats, Rng
from training.spoil import spoil
from training.stock import Stock, bounds, framed, is_a_die, squaring_turn, tight_bounds

BATCH = 128
NEGATIVES = 0.27
REAL = 0.08
HARD = 0.18
MORE_COCKED = 0.04  # a tilt is subtle, and is learned slowly from its natural share
MORE_FACE_ON = 0.07  # a die that shows no side is rare in renders, common in photos, and much like a printed one

_MOST_TRIES = 200
_GEOMETRY_WEIGHTS = torch.tensor([1, 1, 1, 2.5, 2.5])  # a lean unlike the others' gives a cocked die away
_SAMPLE = np.dtype(
    [
        ("pixels", "u1", (CROP, CROP, 3)),
        ("parts", "u1", (MASK, MASK)),
        ("die", "f4"),
        ("rendered", "f4"),  # only then are the fields after `value` known
        ("value", "i8"),  # from 0
        ("legible", "f4"),
        ("facing", "f4"),
        ("upper", "f4"),
        ("view", "i8"),
        ("flaws", "f4", 3),
        ("flaws_known", "f4", 3),
        ("geometry", "f4", 5),  # shift, growth and lean
    ],
    align=True,
)


def reader_loss(network: Reader, rng: Rng, stock: Stock) -> dict[str, Tensor]:
    """The parts of the loss on a fresh batch."""
    batch = samples(rng, stock, BATCH)
    true = {name: torch.from_numpy(np.ascontiguousarray(batch[name])) for name in _SAMPLE.names or ()}
    answer, masks = (output.float() for output in network.with_masks(true["pixels"]))

    view = answer[:, looks.VIEW].log_softmax(1)
    facing, upper = (
        -functional.cross_entropy(answer[:, head], true["value"], reduction="none")
        for head in (looks.FACING_VALUE, looks.UPPER_VALUE)
    )
    either = torch.logaddexp(
        view[:, : looks.SLANTED].logsumexp(1) + upper, view[:, looks.SLANTED :].logsumexp(1) + facing
    )
    # Of a real die's view, all that is known is that its top could be read.
    right_view = torch.where(
        true["rendered"] > 0, view.gather(1, true["view"][:, None])[:, 0], view[:, 1:].logsumexp(1)
    )
    parts = torch.stack([true["parts"] >= part for part in (1, 2, 3)], 1).float()
    bits = functional.binary_cross_entropy_with_logits
    misplaced = functional.smooth_l1_loss(answer[:, looks.SHIFT.start :], true["geometry"], reduction="none", beta=0.05)
    return {
        # A die that is hidden or too low to read looks like many other things, so missing it costs less.
        "die": 1.6 * bits(answer[:, looks.DIE], true["die"], 1 - 0.7 * true["die"] * (1 - true["legible"])),
        "value": -(true["legible"] * (0.6 * either + 0.4 * (true["facing"] * facing + true["upper"] * upper))).mean(),
        "view": -0.4 * (true["die"] * right_view).mean(),
        "flaws": 2 * bits(answer[:, looks.FLAWS], true["flaws"], true["flaws_known"]),
        "geometry": 0.6 * (true["rendered"] * (misplaced * _GEOMETRY_WEIGHTS).sum(1)).mean(),
        "masks": 4 * bits(masks, parts, true["rendered"][:, None, None, None]),
    }


def samples(rng: Rng, stock: Stock, count: int) -> NDArray[np.void]:
    batch = np.zeros(count, _SAMPLE)
    for sample, kind in zip(batch, rng.random(count), strict=True):
        if kind < NEGATIVES:
            picture, place = _no_die(rng, stock)
            pixels, matrix = _photograph(rng, picture, place, rng.uniform(0, 7) if kind < NEGATIVES / 3 else 0)
            if kind > NEGATIVES * 0.88:  # or else any blob at the picture's border would pass for a cut-off die
                pixels = framed(pixels, matrix, _border_near(rng, place))
            sample["pixels"] = pixels
            continue
        pictures = stock.photos if stock.photos and kind < NEGATIVES + REAL else stock.renders
        hard = stock.hard if 0 <= kind - NEGATIVES - REAL < HARD else []
        least_tilt = LEAST_TILT / 2 if kind > 1 - MORE_COCKED else 0
        lowest = 82 if 0 < 1 - MORE_COCKED - kind < MORE_FACE_ON else -90
        for tries in itertools.count():
            if _fill(rng, *_some_die(rng, pictures, hard), sample, least_tilt, lowest):
                break
            hard = []
            if tries > _MOST_TRIES:  # a few scenes may hold no such die
                least_tilt, lowest = 0, -90
    return batch


def _some_die(rng: Rng, pictures: list[Picture], hard: list[tuple[Picture, int]]) -> tuple[Picture, int]:
    if hard:
        return hard[rng.integers(len(hard))]
    picture = pictures[rng.integers(len(pictures))]
    # Drawing from a fixed range keeps a die in a sparse picture from being seen more often than one in a crowd.
    return picture, int(rng.integers(max(len(picture.things), 6)))


def _fill(rng: Rng, picture: Picture, index: int, sample: np.void, least_tilt: float, lowest: float) -> bool:
    """Make a sample of that thing, unless it is no die, is hidden, or has too little tilt or elevation."""
    if index >= len(picture.things) or not picture.things["value"][index]:
        return False
    solid, value, center, edge, top, elevation, facing, tilt, stacked, seen = picture.things[index].item()
    rendered = picture.labels.size > 0
    if edge < 17 or seen < 0 or tilt < least_tilt or elevation < lowest:
        return False
    lean = (top - center) / (edge / 2)
    steep = elevation > 58 if rendered else math.hypot(*lean) < 0.45
    turn = rng.uniform(0, 7) if steep and rng.random() < 0.6 else rng.normal(0, 0.09)
    if elevation > 70 and rng.random() < 0.3:
        turn = squaring_turn(rng, picture, solid)
    right, down, growth = np.clip(rng.normal(0, 0.12 if rng.random() < 0.4 else 0.05, 3), -0.3, 0.3)
    place = Place(center[0] + right * edge, center[1] + down * edge, edge * math.exp(growth), 0)
    pixels, matrix = _photograph(rng, picture, place, turn)
    if rng.random() < 0.03:
        pixels = framed(pixels, matrix, tight_bounds(rng, (center + top) / 2, edge))
    if rendered:
        halved = matrix / 2 - ((0, 0, 0.25),) * np.ones((2, 1))
        labels = cv2.warpAffine(picture.labels, halved, (MASK, MASK), flags=cv2.INTER_NEAREST)
        parts = np.where(labels // 4 == solid, labels % 4, 0)
        if np.count_nonzero(parts) < 0.4 * (MASK / SPAN) ** 2:
            return False
        to_crop = matrix[:, :2] / (CROP / SPAN)
        lean = to_crop @ lean * place.edge
        sample["parts"], sample["rendered"], sample["view"] = parts, 1, np.searchsorted(looks.VIEW_LIMITS, elevation)
        sample["geometry"] = (*to_crop @ (-right * edge, -down * edge), -growth, *lean)
        sample["facing"], sample["upper"] = facing and elevation > 38, elevation < 62 and -lean[1] > abs(lean[0])
    sample["pixels"], sample["die"], sample["value"] = pixels, 1, value - 1
    sample["legible"] = 1 if seen > 0.7 and not elevation < 13 and tilt < LEAST_TILT / 2 else 0.15 * (seen > 0.4)
    sample["flaws"] = tilt > LEAST_TILT / 2, stacked, seen < 0.8
    sample["flaws_known"] = 1, 1, not 0.8 <= seen < 0.95
    return True


def _no_die(rng: Rng, stock: Stock) -> tuple[Picture, Place]:
    """A lure, a piece of clutter, a place beside or between dice, a part of one, a group of them, or anywhere."""
    kind = rng.random()
    while True:
        right, down, growth = rng.normal(0, 0.08, 3)
        if kind < 0.65 and stock.lures:
            picture, lure = stock.lures[rng.integers(len(stock.lures))]
            x, y, edge = lure.x, lure.y, lure.edge
        elif kind < 0.68:
            picture = stock.empties[rng.integers(len(stock.empties))]
            x, y, edge = *rng.random(2) * picture.pixels.shape[1::-1], rng.uniform(15, 60)
        else:
            picture = stock.renders[rng.integers(len(stock.renders))]
            things = picture.things[(picture.things["value"] > 0) == (kind > 0.88)]
            if not len(things):
                continue
            thing = things[rng.integers(len(things))]
            (x, y), edge = thing["center"].tolist(), float(np.clip(thing["edge"], 20, 170))
            if kind < 0.8:  # either half of a domino, among other things
                right, down = rng.normal(0, 0.35, 2)
            elif kind > 0.88:
                right, down, growth = rng.normal(0, 0.55, 3)
        place = Place(x + right * edge, y + down * edge, edge * math.exp(growth), 0)
        if place.edge > 8 and not is_a_die(picture, place.x, place.y, place.edge):
            return picture, place


def _border_near(rng: Rng, place: Place) -> Floats:
    reach = np.full((2, 2), 3.0)
    reach.flat[rng.integers(4)] = rng.uniform(0, 0.8)
    corners: Floats = (place.x, place.y) + reach * place.edge * np.array([[-1], [1]])
    return corners


def _photograph(rng: Rng, picture: Picture, place: Place, turn: float) -> tuple[Frame, Matrix]:
    """A crop as some camera would give it, and the map from the picture to it."""
    stretch = math.exp(rng.normal(0, 0.06)) * (1 if rng.random() < 0.5 else -1)
    side = int(rng.integers(30, CROP)) if rng.random() < 0.22 else CROP  # small dice are seen enlarged
    piece = cut(picture.pixels, placing((place.x, place.y), side / SPAN / place.edge, side, turn, stretch), side)
    piece = spoil(rng, piece, side / SPAN, severity=0.8 if side == CROP else 0.6)
    matrix = placing((place.x, place.y), CROP / SPAN / place.edge, CROP, turn, stretch)
    return framed(np.asarray(cv2.resize(piece, (CROP, CROP)), np.uint8), matrix, bounds(picture)), matrix
