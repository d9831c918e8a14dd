"""Shows a reading network a crop around each place, and puts its answers back in the frame's pixels."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pipsight_models.networks import Network
from pipsight_vision.neural.finder import Place
from pipsight_vision.neural.pyramid import Pyramid
from pipsight_vision.neural.warp import Matrix, placing, softmax
from pipsight_vision.reading import Frame

CROP = 56  # pixels
SPAN = 2.2  # edges
CLOSE = 1.3  # the zoom of a second look

# The network's answer. One cube does not always show which face is up, so it names two: the face that most
# squarely meets the camera, which is the top when seen from above, and the uppermost, which is the top at a slant.
DIE = 0
FACING_VALUE = [*range(1, 7), 25]  # one to six, and an emblem
UPPER_VALUE = [*range(7, 13), 26]
VIEW = slice(13, 17)  # the camera's height above the table, parted at VIEW_LIMITS
FLAWS = slice(17, 20)  # cocked, stacked, top partly hidden
# From the crop's centre to the cube's, in edges; the log of the true edge over the supposed one; and the lean: from
# the cube's centre to the top's, in half edges.
GEOMETRY = slice(20, 25)
NUMERAL = 27  # its faces are figures
ANSWERS = 28

VIEW_LIMITS = (17, 45, 60)  # degrees
SLANTED = 2  # the views below this index take the upper value
_HEADS = (range(ANSWERS)[VIEW], UPPER_VALUE, FACING_VALUE)


@dataclass(frozen=True, slots=True)
class Framing:
    """How to cut a crop. Doubtful dice are seen in several ways."""

    zoom: float = 1.0
    turn: float = 0.0
    mirrored: bool = False

    def matrix(self, place: Place) -> Matrix:
        zoom = self.zoom * CROP / SPAN / place.edge
        return placing((place.x, place.y), zoom, CROP, self.turn, -1 if self.mirrored else 1)

    def undone(self, right: float, down: float) -> complex:
        """A direction in the crop, as it runs in the frame."""
        return complex(-right if self.mirrored else right, down) * cmath.rect(1, -self.turn)


_PLAIN = Framing()


@dataclass(frozen=True, slots=True, eq=False)
class Prediction:
    """What the network makes of one place."""

    place: Place  # corrected, with the finder's logit
    answer: NDArray[np.float32]
    lean: tuple[float, float]
    legible: float  # the chance of its likeliest value
    crop: Frame  # the first
    crops: int = 1  # how many the answer is the mean of
    emblem: float = 0.0  # the chance that its top is a picture
    numeral: float = 0.0  # and that it is a figure

    @property
    def top(self) -> tuple[float, float]:
        place = self.place
        return place.x + self.lean[0] * place.edge / 2, place.y + self.lean[1] * place.edge / 2

    def averaged_with(self, other: "Prediction") -> "Prediction":
        crops = self.crops + other.crops
        own, others = ((one.place.x, one.place.y, one.place.edge, *one.lean) for one in (self, other))
        x, y, edge, *lean = ((a * self.crops + b * other.crops) / crops for a, b in zip(own, others, strict=True))
        answer = (self.answer * self.crops + other.answer * other.crops) / np.float32(crops)
        place = Place(x, y, edge, self.place.logit)
        ((legible, emblem, numeral),) = _looks(answer[None])
        return Prediction(place, answer, (lean[0], lean[1]), legible, self.crop, crops, emblem, numeral)


def predict(
    network: Network, pyramid: Pyramid, places: Sequence[Place], framings: Sequence[Framing] = ()
) -> list[Prediction]:
    """One prediction for each place, all run as one batch."""
    if not places:
        return []
    framed = list(zip(places, framings or [_PLAIN] * len(places), strict=True))
    crops = np.stack([pyramid.cut(framing.matrix(place), CROP) for place, framing in framed])
    answers, predictions = network(crops), []
    for (place, framing), answer, (legible, emblem, numeral), crop in zip(
        framed, answers, _looks(answers), crops, strict=True
    ):
        right, down, larger, *top = answer[GEOMETRY].tolist()
        edge = place.edge / framing.zoom
        shift, lean = framing.undone(right, down) * edge, framing.undone(*top)
        corrected = Place(place.x + shift.real, place.y + shift.imag, edge * math.exp(larger), place.logit)
        predictions.append(Prediction(corrected, answer, (lean.real, lean.imag), legible, crop, 1, emblem, numeral))
    return predictions


def _looks(answers: NDArray[np.float32]) -> list[tuple[float, float, float]]:
    """For each answer, the chances of its likeliest value, of a picture and of a figure."""
    looks = []
    for answer in answers.tolist():  # for so few numbers, NumPy takes longer
        views, upper, facing = (_shares([answer[index] for index in head]) for head in _HEADS)
        slanted = sum(views[:SLANTED])
        chances = [slanted * one + (1 - slanted) * other for one, other in zip(upper, facing, strict=True)]
        looks.append((max(chances), chances[6], 0.5 + 0.5 * math.tanh(answer[NUMERAL] / 2)))
    return looks


def _shares(logits: list[float]) -> list[float]:
    powers = list(map(math.exp, logits))
    total = sum(powers)
    return [power / total for power in powers]


def value_chances(answers: NDArray[np.floating], views: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each die's chances of each value and of an emblem, given its chances of each view."""
    slanted = views[:, :SLANTED].sum(1, keepdims=True)
    upper, facing = softmax(answers[:, UPPER_VALUE]), softmax(answers[:, FACING_VALUE])
    return np.asarray(slanted * upper + (1 - slanted) * facing, np.float64)
