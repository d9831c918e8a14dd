"""Weighs the predictions for one frame together: dice on one table share a camera, and cannot share a place."""

import math

import numpy as np
from numpy.typing import NDArray

from pipsight_vision.emblems import unknown_emblem
from pipsight_vision.neural.crops import CROP, DIE, FLAWS, VIEW, Prediction, value_chances
from pipsight_vision.neural.flaws import flaws
from pipsight_vision.neural.warp import sigmoid, softmax
from pipsight_vision.reading import Candidate, Survey

Floats = NDArray[np.float64]

# Fitted to renders and real photos that the networks were not trained on, then shifted to miss fewer real dice.
# New weights need a new BIAS.
FINDER_WEIGHT, READER_WEIGHT, LEGIBLE_WEIGHT, BIAS = 0.25, 1.15, 1.4, -1.3
TWIN_WEIGHT = 2.2  # for a likely die that looks the same
# Plates, keys and boxes have pictures and figures too, so such a die needs plainer looks, or a twin.
EMBLEM_WEIGHT, NUMERAL_WEIGHT = 2.8, 1.5
AMONG_PIPS_WEIGHT = 2.5  # against figures where the plain dice have pips: a key, or a role-playing die
STRAY_WEIGHT = 5.0  # against a top that leans unlike the others: a die's side, or something flat
SHARPNESS = 1.2  # fitted so that a face is right as often as its chance says; higher gives more sure readings
LEAST_EVIDENCE = -6.0
LEAST_PRESENCE = 0.01

# The log odds lost at each log ratio to the others' size. One roll may mix sizes two to one, but few do.
_ODD_SIZE = ((0.2, 0.5, 0.7, 2), (0, 1.8, 2.2, 12))
# How much more often than by chance two dice in one picture are seen from each pair of views.
_VIEW_PAIRS = np.array([[8, 0.5, 0.1, 0.1], [0.5, 2.2, 0.7, 0.1], [0.1, 0.7, 2.2, 0.8], [0.1, 0.1, 0.8, 2.2]])
# Resting dice cannot overlap, so anything nearer is the same die again, a part of it, or a group that it is in.
_APART, _BARELY_APART = 0.58, 0.45
_OVERLAP = ((_APART, 0.8), (5, 0))  # the log odds lost that near to a likelier die, whose side it may be
_FIGURE_BESIDE_PIPS = 0.1  # lower reads more emblems, and doubts more figures that are thrown with such dice
_MOST_STRAY = 0.6  # a cocked die strays as well, and must not be lost for it
_BODY = slice(CROP // 2 - 10, CROP // 2 + 11, 2)
_MURK = 12.0  # grey levels below which a colour is mostly noise


def evidence(prediction: Prediction) -> float:
    """The log odds that this is a die."""
    odds = FINDER_WEIGHT * prediction.place.logit + READER_WEIGHT * float(prediction.answer[DIE])
    return odds + LEGIBLE_WEIGHT * math.log(prediction.legible) + BIAS - _unusual(prediction)


def _unusual(prediction: Prediction) -> float:
    return EMBLEM_WEIGHT * prediction.emblem + NUMERAL_WEIGHT * prediction.numeral


def in_doubt(prediction: Prediction) -> bool:
    """Whether more framings could change what is concluded."""
    unsettled = prediction.legible < 0.99 or prediction.answer[FLAWS].max() > -0.5
    return evidence(prediction) > -3 and bool(unsettled or evidence(prediction) < 3)


def one_each(predictions: list[Prediction], *, final: bool) -> list[Prediction]:
    """Until it is `final`, a likely die may overlap another a little, since more crops can place both better."""
    kept: list[Prediction] = []
    for prediction in sorted(predictions, key=evidence, reverse=True):
        odds = evidence(prediction)
        lenient = not final and odds >= 0
        if odds > LEAST_EVIDENCE and not any(_overlaps(prediction, other, lenient=lenient) for other in kept):
            kept.append(prediction)
    return kept


def _overlaps(prediction: Prediction, die: Prediction, *, lenient: bool) -> bool:
    # A round tray with dice for its pips must go at once, or it would push out the dice in it.
    is_group = prediction.place.edge > 2 * die.place.edge
    return _apart(prediction, die) < (_BARELY_APART if lenient and not is_group else _APART)


def _apart(prediction: Prediction, die: Prediction) -> float:
    """In edges, along the table."""
    right, down = prediction.place.x - die.place.x, prediction.place.y - die.place.y
    # At a slant, the table is foreshortened in the direction in which the die's top leans.
    behind = right * die.lean[0] + down * die.lean[1]
    apart = math.sqrt(right**2 + down**2 + behind**2 / max(1 - die.lean[0] ** 2 - die.lean[1] ** 2, 0.4))
    return apart / max(prediction.place.edge, die.place.edge)


def agree(predictions: list[Prediction], width: int, height: int) -> Survey:
    """`predictions` are as `one_each` leaves them, the likeliest first."""
    if not predictions:
        return Survey(())
    answers = np.array([prediction.answer for prediction in predictions], np.float64)
    likeness = _likeness(predictions)
    presence = _presence(predictions, likeness)
    views = _views(answers, presence)
    chances = _as_one_set(predictions, value_chances(SHARPNESS * answers, views), likeness * presence)
    found = flaws(predictions, presence, width, height)
    candidates = tuple(
        unknown_emblem(
            Candidate(seen.top, seen.place.edge, present, tuple(values[:6]), codes, seen.lean, cocked=cocked),
            values[6],
        )
        for seen, present, values, (codes, cocked) in zip(
            predictions, presence.tolist(), chances.tolist(), found, strict=True
        )
        if present >= LEAST_PRESENCE
    )
    too_low = bool(((views[:, 0] > 0.5) & (presence > 0.5)).any())
    return Survey(candidates, ("low_angle",) if too_low else ())


def _presence(predictions: list[Prediction], likeness: Floats) -> Floats:
    odds = np.array([evidence(prediction) for prediction in predictions])
    sizes = np.log([prediction.place.edge for prediction in predictions])
    weights = sigmoid(odds - 3) + 1e-9
    oddness = np.abs(sizes - sizes @ weights / weights.sum())
    others = sigmoid(odds - 2) * (1 - np.eye(len(predictions)))
    twin = (others * likeness).max(1)
    nearest = [min((_apart(one, die) for die in predictions[:rank]), default=1) for rank, one in enumerate(predictions)]
    leans = np.array([complex(*prediction.lean) for prediction in predictions])
    stray = np.minimum(np.abs(leans - others @ leans / (others.sum(1) + 1e-9)), _MOST_STRAY) * others.max(1)
    against = np.interp(oddness, *_ODD_SIZE) + np.interp(nearest, *_OVERLAP) + STRAY_WEIGHT * stray
    numeral, unusual = np.array([(one.numeral, _unusual(one)) for one in predictions]).T
    against += AMONG_PIPS_WEIGHT * numeral * (others @ _pipped(predictions)) / np.maximum(others.sum(1), 1)
    return sigmoid(odds + (TWIN_WEIGHT + unusual) * twin - against)


def _as_one_set(predictions: list[Prediction], chances: Floats, twins: Floats) -> Floats:
    """On a die whose twins have pips, what looks like a figure is far more often a picture."""
    pipped_twin = np.minimum((twins * (1 - np.eye(len(twins)))) @ _pipped(predictions), 1)
    numeral = np.array([one.numeral for one in predictions])
    figure = np.minimum(numeral / (chances[:, :6].sum(1) + 1e-9), 1)
    weighed = chances.copy()
    weighed[:, :6] *= (1 - (1 - _FIGURE_BESIDE_PIPS) * figure * pipped_twin)[:, None]
    return np.asarray(weighed / weighed.sum(1, keepdims=True), np.float64)


def _pipped(predictions: list[Prediction]) -> Floats:
    return np.array([max(0, 1 - one.numeral - one.emblem) for one in predictions])


def _likeness(predictions: list[Prediction]) -> Floats:
    """From 0 to 1, how well each pair matches in hue, brightness and size. Dice mostly come in sets."""
    bodies = np.array([prediction.crop[_BODY, _BODY] for prediction in predictions]).reshape(len(predictions), -1, 3)
    colours = np.log(np.sort(bodies, axis=1, kind="stable")[:, bodies.shape[1] // 2] + _MURK)  # the medians
    brightness = colours.mean(1, keepdims=True)
    sizes = np.log([[prediction.place.edge] for prediction in predictions])
    traits = np.hstack([(colours - brightness) / 0.12, brightness / 0.3, sizes / 0.15])
    return np.asarray(np.exp(-((traits[:, None] - traits) ** 2).sum(2) / 2), np.float64)


def _views(answers: Floats, presence: Floats) -> Floats:
    """Each die's chances of each view, after the others have had their say."""
    own = softmax(answers[:, VIEW])
    votes = np.log(own @ _VIEW_PAIRS) * presence[:, None]
    others = (votes.sum(0) - votes) * min(1, 3 / max(presence.sum() - 1, 1))
    return softmax(answers[:, VIEW] + others)
