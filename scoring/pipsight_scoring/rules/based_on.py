"""A rule file that changes another game: which boxes it means, and the keys that result."""

import difflib
import re
from typing import Any

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.fields import Field, Fields
from pipsight_scoring.rules.rule_format import MOST_BOXES, PATTERN_KEYS, rules_to_data
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import fold

NEAR = 0.75  # how alike two spellings are when one is a slip; yatsy and yatzy are 0.8


def inherited(base: Rules, file: Fields) -> dict[str, Any]:
    """The base game's keys, with the file's changes to its boxes, bonus and joker."""
    keys, base = rules_to_data(base), base.one_column
    del keys["name"]
    boxes = keys["boxes"]
    for entry in file.get("without", []).entries(0, MOST_BOXES):
        named = base.find_box(entry.phrase())
        boxes.pop(named.id if named else entry.choice(boxes), None)
    changes = file.get("boxes", {}).table()
    by_id = ((_box_id(base, boxes, name, entry), entry.value) for name, entry in changes)
    for box_id, entry in Fields.of(by_id, changes.file, changes.key):
        boxes[box_id] = _overridden(boxes.get(box_id, {}), entry, PATTERN_KEYS)
    for key in file.values.keys() & {"bonus", "joker"}:
        entry = file.get(key)
        keys[key] = entry.value is not False and _overridden(keys.get(key, {}), entry, ("at", "story"))
    return keys


def refuse_free_points(entry: Field) -> None:
    """A new box that pays fixed points for any dice has nearly always lost its pattern."""
    box = entry.table()
    if not box.values.keys() & PATTERN_KEYS and str(box.values.get("pays")).strip().isdigit():
        raise PipsightError(
            "rule_box_no_pattern",
            "{file}: {key} would pay its points for any dice. Say which, with alike or holds; alike = [1] means any.",
            **entry.where(),
        )


def _box_id(base: Rules, boxes: dict[str, Any], name: str, entry: Field) -> str:
    """Of the base's box that has the name in any language, or else of a new one."""
    if (named := base.find_box(name)) and named.id in boxes:
        return named.id
    names = {spelling: box for spelling, box in base.boxes_by_name.items() if box.id in boxes}
    pattern = {key: value for key, value in entry.table().values.items() if key in PATTERN_KEYS}
    for near in difflib.get_close_matches(fold(name), names, n=1, cutoff=NEAR):
        likely = boxes[names[near].id]
        is_second_one = re.search(rf"(^|_){re.escape(names[near].id)}(_|[0-9]|$)", name)  # as chance_2 is
        if not is_second_one and all(_digits(value) == _digits(likely.get(key)) for key, value in pattern.items()):
            raise PipsightError(
                "rule_box_misspelt",
                "{file}: {key} is not a box of {game}. Is {likely} meant? A new box needs a name less like it.",
                **entry.where(),
                game=base.name,
                likely=names[near].id,
            )
    refuse_free_points(entry)
    return name


def _digits(pattern: object) -> list[str]:
    return re.findall("[0-9]+", str(pattern))


def _overridden(base: dict[str, Any], entry: Field, rivals: tuple[str, ...]) -> dict[str, Any]:
    """The base's keys under the entry's. Of keys that exclude each other, the entry's replaces the base's."""
    own = entry.table().values
    replaced = rivals if own.keys() & rivals else ()
    return {key: value for key, value in base.items() if key not in replaced} | own
