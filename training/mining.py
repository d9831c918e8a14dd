"""Collects what the networks wrongly take for dice, to train on."""

from collections.abc import Sequence

from pipsight_models.networks import Network
from pipsight_vision.neural.finder import Place, find
from pipsight_vision.neural.looks import DIE, look
from training.render.picture import Picture
from training.stock import is_a_die

_MOST_IN_A_PICTURE = 12


def mine(pictures: Sequence[Picture], finder: Network, reader: Network) -> list[tuple[int, Place]]:
    """Each false die, with its picture's index. One that fools the reader too is listed several times."""
    lures = []
    for index, picture in enumerate(pictures):
        places = [p for p in find(finder, picture.pixels) if not is_a_die(picture, p.x, p.y, p.edge)]
        places = places[:_MOST_IN_A_PICTURE]
        for place, seen in zip(places, look(reader, picture.pixels, places), strict=True):
            if not is_a_die(picture, seen.place.x, seen.place.y, seen.place.edge):
                lures += [(index, place)] * (4 if seen.answer[DIE] > -2 else 1)
    return lures
