"""Collects what the networks get wrong, to train on."""

from collections.abc import Sequence

import numpy as np

from pipsight_models.networks import Network
from pipsight_vision.neural.finder import Place, find
from pipsight_vision.neural.looks import DIE, FACING_VALUE, FLAWS, SLANTED, UPPER_VALUE, VIEW_LIMITS, Look, look
from training.render.layout import LEAST_TILT
from training.render.picture import Picture
from training.stock import is_a_die

_MOST_IN_A_PICTURE = 12


def false_dice(pictures: Sequence[Picture], finder: Network, reader: Network) -> list[tuple[int, Place]]:
    """Each false die, with its picture's index. One that fools the reader too is listed several times."""
    lures = []
    for index, picture in enumerate(pictures):
        places = [p for p in find(finder, picture.pixels) if not is_a_die(picture, p.x, p.y, p.edge)]
        places = places[:_MOST_IN_A_PICTURE]
        for place, seen in zip(places, look(reader, picture.pixels, places), strict=True):
            if not is_a_die(picture, seen.place.x, seen.place.y, seen.place.edge):
                lures += [(index, place)] * (4 if seen.answer[DIE] > -2 else 1)
    return lures


def hard_dice(renders: Sequence[Picture], finder: Network, reader: Network) -> list[tuple[int, int]]:
    """Each die in plain view that either network doubts: the index of its render, and its own there."""
    hard = []
    for index, picture in enumerate(renders):
        things = picture.things
        plain = np.flatnonzero((things["value"] > 0) & (things["seen"] > 0.9) & (things["elevation"] > 20)).tolist()
        places = [Place(x, y, things["edge"][die], 0) for die in plain for x, y in [things["center"][die]]]
        found = [place for place in find(finder, picture.pixels) if place.logit > 0]
        for die, place, seen in zip(plain, places, look(reader, picture.pixels, places), strict=True):
            if _doubted(seen, things[die]) or all(place.apart(other) > 0.3 * place.edge for other in found):
                hard.append((index, die))
    return hard


def _doubted(seen: Look, die: np.void) -> bool:
    cocked = seen.answer[FLAWS][0]
    if die["tilt"] > LEAST_TILT / 2:
        return bool(cocked < -1.5)
    values = np.sort(
        logits := seen.answer[UPPER_VALUE if die["elevation"] < VIEW_LIMITS[SLANTED - 1] else FACING_VALUE]
    )
    return bool(logits[die["value"] - 1] - values[-2] < 3.5 or seen.answer[DIE] < 1.5 or cocked > -0.5)
