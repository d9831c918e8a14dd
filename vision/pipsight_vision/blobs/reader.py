"""Chooses the top faces among all that the pips allow."""

import cv2
import numpy as np

from pipsight_vision.blobs.faces import Face, face_of
from pipsight_vision.blobs.layouts import layouts_of
from pipsight_vision.blobs.pips import Pip, find_pips
from pipsight_vision.blobs.trust import candidates_of, compared, likeness
from pipsight_vision.reading import Frame, Survey
from pipsight_vision.verdict import decide

SHORTEST, LONGEST = 480, 1280  # the long side is brought between these
SECOND_SCALE = 0.7  # of the first, for a second opinion on a reading that would be sure
SQUARE_ON = 0.75  # pips rounder than this are not on a die's side
OTHER_SCALE = 2.4  # pips that differ more in size are not on the same die


class BlobReader:
    """Keeps nothing between frames, so any number of threads may share it."""

    def survey(self, frame: Frame, enough: int | None = 0) -> Survey:
        long_side = max(frame.shape[:2])
        scale = min(max(long_side, SHORTEST), LONGEST) / long_side
        survey = _survey(frame, scale)
        count = len(decide(survey).faces)
        if not decide(survey, count or None).sure:
            return survey
        return compared(survey, _survey(frame, scale * SECOND_SCALE))


def _survey(frame: Frame, scale: float) -> Survey:
    picture = _prepared(frame, scale)
    pips = find_pips(picture)
    faces = _without_shared_pips([face for layout in layouts_of(pips) if (face := face_of(layout, picture, pips))])
    tops = [face for face in faces if not any(_hides(other, face) for other in faces if other is not face)]
    return Survey(tuple(candidates_of(tops, pips, scale)))


def _prepared(frame: Frame, scale: float) -> Frame:
    size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
    resized = cv2.resize(frame, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return np.asarray(cv2.GaussianBlur(resized, (0, 0), 0.7), np.uint8)


def _without_shared_pips(faces: list[Face]) -> list[Face]:
    """Each pip goes to the face that explains the most."""
    taken: set[Pip] = set()
    chosen = []
    for face in sorted(faces, key=lambda face: -likeness(face) * face.layout.value * 0.7**face.strays):
        if likeness(face) > 0.1 and taken.isdisjoint(face.layout.pips):
            taken.update(face.layout.pips)
            chosen.append(face)
    return chosen


def _hides(top: Face, face: Face) -> bool:
    """Resting dice cannot overlap, so the lesser of two faces that do is a side, or glints in the other's pips."""
    offset = face.layout.center - top.layout.center
    apart = float(np.hypot(*offset)) / max(top.size, face.size)
    larger = top.layout.radius / face.layout.radius
    if not 1 / OTHER_SCALE < larger < OTHER_SCALE:
        top_weight, weight = (likeness(each) * min(each.layout.value, 2) for each in (top, face))
        return apart < 0.6 and top_weight * (1.5 if larger > 1 else 1 / 1.5) > weight
    if min(top.roundness, face.roundness) > SQUARE_ON:
        return apart < 0.75 and likeness(top) * top.layout.value > likeness(face) * face.layout.value
    # At a slant the top has the rounder pips, and lies higher in the picture.
    higher = float(offset[1] / max(np.hypot(*offset), 1))
    return apart < 1.05 and top.roundness - face.roundness + 0.25 * higher + 0.2 * (likeness(top) - likeness(face)) > 0
