"""Samples for the reading network."""

import itertools
import math

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_vision.neural import crops
from pipsight_vision.neural.crops import CLOSE, CROP, SPAN
from pipsight_vision.neural.finder import Place
from pipsight_vision.neural.warp import Matrix, placing
from pipsight_vision.reading import Frame
from training.augment import augment
from training.dataset import Dataset, bounds, cut, framed, is_a_die, squaring_turn, tight_bounds
from training.networks import MASK
from training.render.layout import LEAST_TILT
from training.render.picture import Picture
from training.render.scene import EMBLEM, Floats, Rng

SECOND_LOOKS = 0.4  # nearer, and better centred, since the first look has placed them
NEGATIVES = 0.26
REAL = 0.18
HARD = 0.22
MORE_COCKED = 0.06  # a tilt is subtle, and is learned slowly from its natural share
MORE_FACE_ON = 0.08  # a die that shows no side is rare in renders, common in photos, and much like a printed one
MORE_ONES = 0.03  # face-on as well: a lone spot is the commonest of false dice
MORE_NUMERALS = 0.09  # a figure has to be learned in every turn and typeface
MIRRORED_NUMERALS = 0.12  # some cameras mirror their picture, but most often a mirrored five is a two

_MOST_TRIES = 600
_SAMPLE = np.dtype(
    [
        ("pixels", "u1", (CROP, CROP, 3)),
        ("parts", "u1", (MASK, MASK)),
        ("die", "f4"),
        ("rendered", "f4"),  # only then are the fields after `value` known
        ("value", "i8"),  # from 0
        ("numeral", "f4"),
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


def samples(rng: Rng, dataset: Dataset, count: int) -> NDArray[np.void]:
    batch = np.zeros(count, _SAMPLE)
    for sample, kind in zip(batch, rng.random(count), strict=True):
        zoom = CLOSE if rng.random() < SECOND_LOOKS else 1
        if kind < NEGATIVES:
            picture, place = _no_die(rng, dataset)
            turn = rng.uniform(0, 7) if kind < NEGATIVES / 3 else 0
            pixels, matrix = _photograph(rng, dataset, picture, place, turn, zoom)
            if kind > NEGATIVES * 0.88:  # or else any blob at the picture's border would pass for a cut-off die
                pixels = framed(pixels, matrix, _border_near(rng, place))
            sample["pixels"] = pixels
            continue
        pictures = dataset.photos if dataset.photos and kind < NEGATIVES + REAL else dataset.renders
        hard = dataset.hard_dice if 0 <= kind - NEGATIVES - REAL < HARD else []
        least_tilt = LEAST_TILT / 2 if kind > 1 - MORE_COCKED else 0
        lowest = 78 if 0 < 1 - MORE_COCKED - kind < MORE_FACE_ON + MORE_ONES else -90
        highest_value = 1 if 0 < 1 - MORE_COCKED - kind < MORE_ONES else EMBLEM
        figures = 0 <= kind - NEGATIVES - REAL - HARD < MORE_NUMERALS
        for tries in itertools.count():
            picture, index, proposal = hard[rng.integers(len(hard))] if hard else _some_thing(rng, pictures)
            thing, hard = picture.things[index], []
            wanted = thing["tilt"] >= least_tilt and not thing["elevation"] < lowest and thing["value"] <= highest_value
            wanted &= thing["numeral"] >= figures
            # A few scenes may hold no such die.
            if (wanted or tries > _MOST_TRIES) and _fill(rng, dataset, picture, thing, proposal, zoom, sample):
                break
    return batch


def _some_thing(rng: Rng, pictures: list[Picture]) -> tuple[Picture, int, Place | None]:
    while True:
        picture = pictures[rng.integers(len(pictures))]
        # Drawing from a fixed range keeps a die in a sparse render from being seen more often than one in a crowd.
        index = int(rng.integers(max(len(picture.things), 6 if picture.labels.size else 1)))
        if index < len(picture.things):
            return picture, index, None


def _fill(
    rng: Rng, dataset: Dataset, picture: Picture, thing: np.void, proposal: Place | None, zoom: float, sample: np.void
) -> bool:
    """Make a sample of that thing, unless it is no die or is hidden. `proposal` is where the finder put it."""
    solid, value, _, edge, _, elevation, facing, tilt, stacked, seen, numeral = thing.item()
    center, top = np.asarray(thing["center"]), np.asarray(thing["top"])
    rendered = picture.labels.size > 0
    if not value or edge < (17 if rendered else 13) or seen < 0:
        return False
    lean = (top - center) / (edge / 2)
    steep = elevation > 58 if rendered else math.hypot(*_mean_lean(picture)) < 0.45
    turn = rng.uniform(0, 7) if steep and rng.random() < 0.6 else rng.normal(0, 0.09)
    if elevation > 70 and rng.random() < 0.3:
        turn = squaring_turn(rng, picture, solid)
    right, down, growth = np.clip(rng.normal(0, 0.13 if rng.random() < 0.4 else 0.05, 3), -0.3, 0.3)
    if zoom > 1:
        right, down, growth = right / 2, down / 2, growth / 2
    elif proposal and rng.random() < 0.5:
        error = (proposal.x - center[0]) / edge, (proposal.y - center[1]) / edge, math.log(proposal.edge / edge)
        right, down, growth = error + rng.normal(0, 0.03, 3)
    place = Place(center[0] + right * edge, center[1] + down * edge, edge * math.exp(growth), 0)
    pixels, matrix = _photograph(rng, dataset, picture, place, turn, zoom, MIRRORED_NUMERALS if numeral else 0.5)
    if rng.random() < 0.03:
        pixels = framed(pixels, matrix, tight_bounds(rng, (center + top) / 2, edge))
    if rendered:
        halved = matrix / 2 - ((0, 0, 0.25),) * np.ones((2, 1))
        labels = cv2.warpAffine(picture.labels, halved, (MASK, MASK), flags=cv2.INTER_NEAREST)
        parts = np.where(labels // 4 == solid, labels % 4, 0)
        if np.count_nonzero(parts) < 0.4 * (zoom * MASK / SPAN) ** 2:
            return False
        to_crop = matrix[:, :2] / (CROP / SPAN)
        lean = to_crop @ lean * place.edge / zoom
        sample["parts"], sample["rendered"], sample["view"] = parts, 1, np.searchsorted(crops.VIEW_LIMITS, elevation)
        sample["geometry"] = (*to_crop @ (-right * edge, -down * edge), math.log(zoom) - growth, *lean)
        sample["facing"], sample["upper"] = facing and elevation > 38, elevation < 62 and -lean[1] > abs(lean[0])
    sample["pixels"], sample["die"], sample["value"], sample["numeral"] = pixels, 1, value - 1, numeral
    sample["legible"] = 1 if seen > 0.7 and not elevation < 13 and tilt < LEAST_TILT / 2 else 0.15 * (seen > 0.4)
    sample["flaws"] = tilt > LEAST_TILT / 2, stacked, seen < 0.8
    sample["flaws_known"] = (1, 1, not 0.8 <= seen < 0.95) if rendered else 0.5  # real dice are only presumed flawless
    return True


def _mean_lean(picture: Picture) -> Floats:
    """Through a wide lens that looks straight down, the dice lean outwards, and the leans cancel."""
    things = picture.things
    mean: Floats = ((things["top"] - things["center"]) / (things["edge"][:, None] / 2)).mean(0)
    return mean


def _no_die(rng: Rng, dataset: Dataset) -> tuple[Picture, Place]:
    """A mined false die, clutter, a place beside or between dice, a part of one, a group of them, or anywhere."""
    kind = rng.random()
    while True:
        right, down, growth = rng.normal(0, 0.08, 3)
        if kind < 0.65 and dataset.hard_negatives:
            picture, negative = dataset.hard_negatives[rng.integers(len(dataset.hard_negatives))]
            x, y, edge = negative.x, negative.y, negative.edge
        elif kind < 0.68:
            picture = dataset.backgrounds[rng.integers(len(dataset.backgrounds))]
            x, y, edge = *rng.random(2) * picture.pixels.shape[1::-1], rng.uniform(15, 60)
        else:
            picture = dataset.renders[rng.integers(len(dataset.renders))]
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


def _photograph(
    rng: Rng, dataset: Dataset, picture: Picture, place: Place, turn: float, zoom: float, mirrored: float = 0.5
) -> tuple[Frame, Matrix]:
    """A crop as some camera would give it, and the map from the picture to it."""
    stretch = math.exp(rng.normal(0, 0.06)) * (-1 if rng.random() < mirrored else 1)
    span = SPAN / zoom
    small = rng.random() < 0.26 * zoom  # such dice are seen enlarged
    side = int(rng.integers(int(13 * span), CROP)) if small else CROP
    piece = cut(picture.pixels, placing((place.x, place.y), side / span / place.edge, side, turn, stretch), side)
    severity = (0.8 if side == CROP else 0.6) * (1 if picture.labels.size else 0.7)  # photos have faults already
    piece = augment(rng, dataset.sometimes_stained(rng, piece), side / span, severity)
    matrix = placing((place.x, place.y), CROP / span / place.edge, CROP, turn, stretch)
    return framed(np.asarray(cv2.resize(piece, (CROP, CROP)), np.uint8), matrix, bounds(picture)), matrix
