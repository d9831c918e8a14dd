"""Collects what the networks get wrong, to train on."""

import numpy as np

from pipsight_models.networks import Network
from pipsight_vision.neural.crops import (
    DIE,
    FACING_VALUE,
    FLAWS,
    SLANTED,
    UPPER_VALUE,
    VIEW_LIMITS,
    Prediction,
    predict,
)
from pipsight_vision.neural.finder import Place, find
from pipsight_vision.neural.pyramid import Pyramid
from training.dataset import is_a_die
from training.render.layout import LEAST_TILT
from training.render.picture import Picture

_MOST_NEGATIVES = 12  # in a picture

Mined = tuple[list[Place], list[tuple[int, Place]]]


def mine(picture: Picture, finder: Network, reader: Network) -> Mined:
    """A picture's false dice, and its hard ones by index. Each comes with the place that the finder gave it."""
    places = find(finder, Pyramid(picture.pixels))
    return _hard_negatives(picture, places, reader), _hard_dice(picture, places, reader)


def _hard_negatives(picture: Picture, places: list[Place], reader: Network) -> list[Place]:
    """One that fools the reader too is listed several times, also as the reader places it."""
    places = [place for place in places if not is_a_die(picture, place.x, place.y, place.edge)][:_MOST_NEGATIVES]
    negatives = []
    for place, seen in zip(places, predict(reader, Pyramid(picture.pixels), places), strict=True):
        if not is_a_die(picture, seen.place.x, seen.place.y, seen.place.edge):
            negatives += [place, seen.place] * 3 if seen.answer[DIE] > -2 else [place]
    return negatives


def _hard_dice(picture: Picture, places: list[Place], reader: Network) -> list[tuple[int, Place]]:
    """Each rendered die in plain view that either network doubts."""
    things = picture.things
    plain = np.flatnonzero((things["value"] > 0) & (things["seen"] > 0.9) & (things["elevation"] > 20)).tolist()
    proposals = [_proposal(things[die], places) for die in plain]
    predictions = predict(reader, Pyramid(picture.pixels), proposals)
    return [
        (die, place)
        for die, place, seen in zip(plain, proposals, predictions, strict=True)
        if place.logit < 0 or _doubted(seen, things[die])
    ]


def _proposal(die: np.void, places: list[Place]) -> Place:
    """The finder's best place for the die, or else its true one."""
    x, y = die["center"].tolist()
    true = Place(x, y, float(die["edge"]), -9)
    return next((p for p in places if p.apart(true) < 0.4 * true.edge and 0.65 < p.edge / true.edge < 1.55), true)


def _doubted(seen: Prediction, die: np.void) -> bool:
    cocked = seen.answer[FLAWS][0]
    if die["tilt"] > LEAST_TILT / 2:
        return bool(cocked < -1.5)
    logits = seen.answer[UPPER_VALUE if die["elevation"] < VIEW_LIMITS[SLANTED - 1] else FACING_VALUE]
    return bool(logits[die["value"] - 1] - np.sort(logits)[-2] < 3.5 or seen.answer[DIE] < 1.5 or cocked > -0.5)
