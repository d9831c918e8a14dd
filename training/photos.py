"""Real training photos. Their authors' values are kept, and each cube's geometry comes from our own networks."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from pipsight_models.networks import Network
from pipsight_vision.neural.crops import DIE, Prediction, predict
from pipsight_vision.neural.finder import Place, find
from pipsight_vision.neural.pyramid import Pyramid
from pipsight_vision.reading import Frame
from training.dataset import NO_LABELS, is_a_die
from training.recipe import HELD_OUT_TRAYS, HELD_OUT_WEBCAM, SOURCE_WEIGHTS
from training.render.picture import TRUTH, Picture

UNUSABLE = -1  # as a die's `seen`: it may be there, so it is neither taught nor mined

_DRAWS = 4000  # places in the drawing order for a source of weight one
_BOX_PIXELS = 56  # photos are shrunk until their boxes are about this large, to keep them all in memory


@dataclass(frozen=True, slots=True)
class Photo:
    source: str
    pixels: Frame
    values: list[int]
    boxes: list[Place]  # `edge` is the longer side
    whole: bool  # boxes cover whole dice, not only their tops


def load_photos(folder: Path, most: int | None = None) -> list[Photo]:
    sources = map(json.loads, (folder / "sources.jsonl").read_text("utf-8").splitlines())
    whole = {source["folder"]: source["boxes"] == "whole die" for source in sources}
    rows = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    photos, held_out = [], HELD_OUT_WEBCAM + HELD_OUT_TRAYS
    for row in [row for row in rows if row["dice"] and not row["image"].startswith(held_out)][:most]:
        corners = np.array([die["box"] for die in row["dice"]]).reshape(-1, 2, 2)
        sides = (corners[:, 1] - corners[:, 0]).max(1)
        scale = min(1, _BOX_PIXELS / float(np.median(sides)))
        full = np.asarray(cv2.imread(str(folder / row["image"])))
        pixels = np.asarray(cv2.resize(full, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        boxes = [Place(x, y, side, 0) for x, y, side in (np.column_stack([corners.mean(1), sides]) * scale).tolist()]
        source = row["image"].split("/")[0]
        photos.append(Photo(source, pixels, [die["value"] for die in row["dice"]], boxes, whole[source]))
    return photos


def drawing_order(photos: list[Photo], pictures: list[Picture]) -> list[Picture]:
    """The pictures of those photos, repeated so that each source has its share, and each of its dice an equal part."""
    dice = Counter(photo.source for photo in photos for _ in photo.values)
    return [
        picture
        for photo, picture in zip(photos, pictures, strict=True)
        for _ in range(round(_DRAWS * SOURCE_WEIGHTS.get(photo.source, 1) * len(photo.values) / dice[photo.source]))
    ]


def locate(photo: Photo, finder: Network, reader: Network) -> NDArray[np.void]:
    """A `TRUTH` record for each labelled die, and for each plain die that the labels missed."""
    pyramid = Pyramid(photo.pixels)
    found = predict(reader, pyramid, [place for place in find(finder, pyramid) if place.logit > -1])
    guesses = [Place(box.x, box.y, box.edge * (0.75 if photo.whole else 1), -9) for box in photo.boxes]
    rough = found + predict(reader, pyramid, guesses)
    predictions = predict(reader, pyramid, [seen.place for seen in rough])

    things = []
    for value, box, guess in zip(photo.values, photo.boxes, guesses, strict=True):
        fits = [seen for seen in predictions if seen.answer[DIE] > -2 and _fits(seen, box, photo.whole)]
        if fits:
            best = max(fits, key=lambda seen: float(seen.answer[DIE]))
            things.append(_record(value, best.place, best.top, 1))
        else:
            things.append(_record(value, guess, (guess.x, guess.y - guess.edge / 4), 1 if photo.whole else UNUSABLE))
    labelled = Picture(photo.pixels, NO_LABELS, np.array(things, TRUTH))
    usual = float(np.median(labelled.things["edge"]))
    for seen in predictions:
        place = seen.place
        plain = seen.answer[DIE] > 1 and place.logit > 0 and 0.6 < place.edge / usual < 1.7
        if plain and not is_a_die(labelled, place.x, place.y, place.edge):
            things.append(_record(1, place, seen.top, UNUSABLE))
    return np.array(things, TRUTH)


def _fits(seen: Prediction, box: Place, whole: bool) -> bool:
    ratio = seen.place.edge / box.edge
    if whole:
        return seen.place.apart(box) < 0.25 * box.edge and 0.45 < ratio < 1.1
    return Place(*seen.top, 0, 0).apart(box) < 0.4 * seen.place.edge and 0.5 < ratio < 6


def _record(value: int, place: Place, top: tuple[float, float], seen: float) -> tuple[object, ...]:
    return 0, value, (place.x, place.y), place.edge, top, np.nan, False, 0, False, seen, False
