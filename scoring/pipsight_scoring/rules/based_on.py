"""A rule file that changes another game: which boxes it means, and the keys that result."""

import difflib
import re
from typing import Any

from pipsight_scoring.rules.rule_format import PATTERN_KEYS, rules_to_data
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.schemas import Checker, by_name, choice, keys_of
from pipsight_scoring.text import fold, quoted
from pipsight_texts.errors import PipsightError

NEAR = 0.75  # how alike two spellings are when one is a slip; yatsy and yatzy are 0.8


def inherited(base: Rules, own: dict[str, Any], without: tuple[str, ...], file: str) -> dict[str, Any]:
    """The base game's keys, with the file's changes to its boxes, bonus and joker."""
    keys, base = rules_to_data(base), base.one_column
    del keys["name"]
    boxes = keys["boxes"]

    def box_id(name: str) -> str:
        """Of the base's box that has the name in any language."""
        return named.id if (named := base.find_box(name)) and named.id in boxes else name

    for left_out in {Checker(choice(boxes))(box_id(name), file, "without") for name in without}:
        del boxes[left_out]
    changes = Checker(by_name(by_name(), box_id))(own.get("boxes", {}), file, "boxes")
    for name in [name for name in changes if name not in boxes]:
        _refuse_misspelt(base, boxes, name, changes[name], file)
        refuse_free_points(changes[name], file, f"boxes.{quoted(name)}")
    boxes |= {name: _overridden(boxes.get(name, {}), box, PATTERN_KEYS) for name, box in changes.items()}
    for key in own.keys() & {"bonus", "joker"}:
        keys[key] = own[key] is not False and _overridden(
            keys.get(key, {}), keys_of(own[key], file, key), ("at", "story")
        )
    return keys


def refuse_free_points(given: object, file: str, key: str) -> None:
    """A new box that pays fixed points for any dice has nearly always lost its pattern."""
    box = keys_of(given, file, key)
    if not box.keys() & PATTERN_KEYS and str(box.get("pays")).strip().isdigit():
        raise PipsightError("rule_box_no_pattern", file=file, key=key)


def _refuse_misspelt(base: Rules, boxes: dict[str, Any], name: str, box: dict[str, Any], file: str) -> None:
    ids = {spelling: known.id for spelling, known in base.boxes_by_name.items() if known.id in boxes}
    for likely in map(ids.__getitem__, difflib.get_close_matches(fold(name), ids, n=1, cutoff=NEAR)):
        is_second_one = re.search(rf"(^|_){re.escape(likely)}(_|[0-9]|$)", name)  # as chance_2 is
        other_pattern = any(_digits(box[key]) != _digits(boxes[likely].get(key)) for key in box.keys() & PATTERN_KEYS)
        if not (is_second_one or other_pattern):
            raise PipsightError(
                "rule_box_misspelt", file=file, key=f"boxes.{quoted(name)}", game=base.name, likely=likely
            )


def _digits(pattern: object) -> list[str]:
    return re.findall("[0-9]+", str(pattern))


def _overridden(base: dict[str, Any], own: dict[str, Any], rivals: tuple[str, ...]) -> dict[str, Any]:
    """The base's keys under the file's own. Of keys that exclude each other, the file's replaces the base's."""
    replaced = rivals if own.keys() & rivals else ()
    return {key: value for key, value in base.items() if key not in replaced} | own
