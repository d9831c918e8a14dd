"""Says which dice cannot be recorded as they lie."""

import math
from itertools import compress
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsight_vision.neural.crops import FLAWS, Prediction
from pipsight_vision.reading import ProblemCode

NOT_FLAT = 1.3  # log odds; lower catches more cocked and stacked dice, and doubts more flat ones

_FEWEST_TO_COMPARE = 3
_ALONE = 1.0  # log odds added where there are too few leans to give a tilt away
# How much the lean of a top changes along the picture's long side, through a usual lens and through the widest.
_USUAL_LENS, _WIDEST_LENS = 0.6, 2.2
_LENS_DOUBT = 0.02  # the spread of dice at which their leans say as much about the lens as the usual value does
_USUAL_STRAY, _MOST_STRAY, _MOST_SPREAD = 0.15, 0.45, 0.25  # in half edges
_USUAL_LOGIT = -3.0
# Fitted to rendered cocked dice and real flat ones.
_STRAY_WEIGHT, _SPREAD_WEIGHT, _PEERS_WEIGHT = 14, 12, 0.7


class _Pose(NamedTuple):
    place: complex  # in long sides of the picture
    lean: complex
    legible: float  # if it is unclear which face is the top, so is the lean
    cocked: float  # logits
    stacked: float


def flaws(
    predictions: list[Prediction], presence: NDArray[np.float64], width: int, height: int
) -> list[tuple[tuple[ProblemCode, ...], float]]:
    """Each die's flaws, and its chance of being cocked."""
    poses = [_pose(seen, max(width, height)) for seen in predictions]
    dice = (presence > 0.5).tolist()
    peers = list(compress(poses, dice))
    found = []
    for seen, pose, die in zip(predictions, poses, dice, strict=True):
        if die and len(peers) >= _FEWEST_TO_COMPARE:
            judged = _compared(pose, [peer for peer in peers if peer is not pose])
        else:
            judged = pose._replace(cocked=pose.cocked + _ALONE)
        found.append((_flaws(seen, judged, width, height), 0.5 + 0.5 * math.tanh(judged.cocked / 2)))
    return found


def _pose(seen: Prediction, long_side: int) -> _Pose:
    cocked, stacked, _ = seen.answer[FLAWS].tolist()
    return _Pose(complex(seen.place.x, seen.place.y) / long_side, complex(*seen.lean), seen.legible, cocked, stacked)


def _compared(pose: _Pose, others: list[_Pose]) -> _Pose:
    """Flat dice lean alike, and what makes one look tilted or raised, such as a lack of shadows, affects them all."""
    lens = _lens(others)
    leans = [other.lean + lens * (pose.place - other.place) for other in others]
    flat = complex(median(lean.real for lean in leans), median(lean.imag for lean in leans))
    stray = min(abs(pose.lean - flat), _MOST_STRAY) * pose.legible
    spread = min(median(abs(lean - flat) for lean in leans), _MOST_SPREAD)
    tilt = _STRAY_WEIGHT * (stray - _USUAL_STRAY) - _SPREAD_WEIGHT * spread
    return pose._replace(
        cocked=pose.cocked + tilt - _PEERS_WEIGHT * (median(other.cocked for other in others) - _USUAL_LOGIT),
        stacked=pose.stacked - _PEERS_WEIGHT * (median(other.stacked for other in others) - _USUAL_LOGIT),
    )


def _lens(poses: list[_Pose]) -> float:
    middle = sum(pose.place for pose in poses) / len(poses)
    together = sum(((pose.place - middle).conjugate() * pose.lean).real for pose in poses)
    spread = sum(abs(pose.place - middle) ** 2 for pose in poses)
    return min(max((together + _USUAL_LENS * _LENS_DOUBT) / (spread + _LENS_DOUBT), 0), _WIDEST_LENS)


def _flaws(prediction: Prediction, pose: _Pose, width: int, height: int) -> tuple[ProblemCode, ...]:
    hidden = prediction.answer[FLAWS][2] > 0
    x, y = prediction.top
    room = min(x, y, width - x, height - y) / prediction.place.edge
    found: dict[ProblemCode, bool] = {
        "cocked": pose.cocked > NOT_FLAT,
        "stacked": pose.stacked > NOT_FLAT,
        "cut_off": room < (0.55 if hidden else 0.15),
        "covered": hidden and room >= 0.55,
    }
    return tuple(code for code, present in found.items() if present)
