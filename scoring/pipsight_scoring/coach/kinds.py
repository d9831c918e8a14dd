"""What kind of mistake a move was, told from the shapes of the boxes, so that it serves any game."""

from collections import Counter
from typing import Literal

from pipsight_scoring.faces import Faces, contains
from pipsight_scoring.option import Play
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.position import Position

Kind = Literal[
    "wrong_zero", "feared_zero", "chance_early", "bonus_neglected", "wrong_box", "stopped_early", "threw_on",
    "chased_straight", "missed_straight", "chased_groups", "wrong_face", "kept_too_many", "kept_too_few", "wrong_keep",
]  # fmt: skip

STRAIGHT_DICE = 3  # so many different faces of a straight are a try for it


def kind_of(position: Position, faces: Faces, chosen: Play, best: Play) -> Kind:
    if isinstance(chosen, str):
        if isinstance(best, str):
            return _of_box(position, faces, position.rules.box(chosen), position.rules.box(best))
        return "stopped_early"
    return "threw_on" if isinstance(best, str) else _of_keep(position, chosen, best)


def _of_box(position: Position, faces: Faces, chosen: Box, best: Box) -> Kind:
    pays = position.pays(faces)
    if chosen.plain_id == best.plain_id:  # in another column
        return "wrong_box"
    if not pays.get(chosen.id):
        return "wrong_zero"
    if not (chosen.upper or chosen.alike or chosen.holds):
        return "chance_early"
    bonus_open = position.merged().needs[chosen.column - 1] > 0
    # Half the dice in each upper box just make the bonus.
    short = chosen.face is not None and 2 * faces.count(chosen.face) < len(faces)
    passed_up = best.face is not None and not chosen.upper and 2 * faces.count(best.face) >= len(faces)
    if bonus_open and (short or passed_up):
        return "bonus_neglected"
    return "wrong_box" if pays[best.id] else "feared_zero"


def _of_keep(position: Position, chosen: Faces, best: Faces) -> Kind:
    if _tries_straight(position, chosen) != _tries_straight(position, best):
        return "chased_straight" if _tries_straight(position, chosen) else "missed_straight"
    if _groups(chosen) > max(1, _groups(best)) and any(len(box.alike) > 1 for box in position.next_boxes):
        return "chased_groups"
    if len(set(chosen)) == len(set(best)) == 1 and chosen[0] != best[0]:
        return "wrong_face"
    if contains(chosen, best):
        return "kept_too_many"
    return "kept_too_few" if contains(best, chosen) else "wrong_keep"


def _tries_straight(position: Position, keep: Faces) -> bool:
    runs = (run for box in position.next_boxes for run in box.holds)
    return len(set(keep)) == len(keep) >= STRAIGHT_DICE and any(len({*run} & {*keep}) >= STRAIGHT_DICE for run in runs)


def _groups(keep: Faces) -> int:
    return sum(count > 1 for count in Counter(keep).values())
