"""The keys of a rule file. A saved game holds its rules in the same form."""

import re
from dataclasses import asdict, replace
from typing import Any

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.faces import SIDES, Faces
from pipsight_scoring.fields import Field, Fields
from pipsight_scoring.rules.box_names import usual_name
from pipsight_scoring.rules.boxes import Box, Pay
from pipsight_scoring.rules.rules import MOST_PLAYERS, Bonus, Joker, Rules
from pipsight_scoring.text import fold

FORMAT = 1
MOST_DICE = 8
MOST_THROWS = 5
MOST_BOXES = 30
MOST_POINTS = 1000
MOST_COLUMNS = 6
LONGEST_NOTE = 300
HIGHEST_MULTIPLIER = 100
ADVICE_LEVELS = ("always", "ask", "off")
PATTERN_KEYS = ("face", "alike", "holds")
GAME_KEYS = (
    *("format", "id", "name", "note", "dice", "throws", "min_players", "max_players"),
    *("forced", "saved_rolls", "advice", "bonus", "joker", "columns", "boxes"),
)
_BOX_KEYS = ("name", "aliases", *PATTERN_KEYS, "same_face", "pays", "first_throw", "second", "task")
_RESERVED_NAMES = {"best", "bonus", ""}


def parse_rules(game: Fields, house_rules: tuple[str, ...] = ()) -> Rules:
    game.check_format(FORMAT)
    game.allow_only(GAME_KEYS)
    dice = game.get("dice", 5).number(2, MOST_DICE)
    boxes = _boxes(game.get("boxes"), dice)
    min_players = game.get("min_players", 1).number(1, MOST_PLAYERS)
    rules = Rules(
        id=game.get("id").phrase(),
        name=game.get("name", game.get("id").value).text(),
        lines=boxes,
        dice=dice,
        throws=game.get("throws", 3).number(1, MOST_THROWS),
        bonus=_bonus(game.get("bonus", False), boxes, dice),
        joker=_joker(game.get("joker", False), boxes, dice),
        forced=game.get("forced", False).flag(),
        saved_rolls=game.get("saved_rolls", False).flag(),
        min_players=min_players,
        max_players=game.get("max_players", MOST_PLAYERS).number(min_players, MOST_PLAYERS),
        advice=game.get("advice", "always").choice(ADVICE_LEVELS),
        house_rules=house_rules,
        columns=_columns(game.get("columns", [1])),
        note=game.get("note").text(LONGEST_NOTE) if "note" in game else None,
    )
    if rules.has_columns and not rules.allows_columns:
        raise PipsightError("columns_impossible", "A game with columns cannot have forced order or a story bonus.")
    return rules


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """The keys that `parse_rules` reads back as the same rules, with the house rules already applied."""
    data = {key: value for key, value in asdict(rules).items() if key in GAME_KEYS and value is not None}
    data["name"] = rules.name.to_data()
    data["boxes"] = {box.id: _box_to_data(box) for box in rules.lines}
    if rules.note:
        data["note"] = rules.note.to_data()
    if rules.story_bonus:
        data["bonus"] = {"points": rules.story_bonus, "story": True}
    return {"format": FORMAT, **data}


def _box_to_data(box: Box) -> dict[str, Any]:
    keys = asdict(box) | {"name": box.name.to_data(), "pays": f"{box.pays}+{box.plus}" if box.plus else box.pays}
    return {
        key: value for key, value in keys.items() if key in _BOX_KEYS and value and (key, value) != ("pays", "matched")
    }


def _boxes(field: Field, dice: int) -> tuple[Box, ...]:
    table = field.table()
    if not 1 <= len(table.values) <= MOST_BOXES:
        raise PipsightError(
            "rule_box_count", "{file}: {key} must hold 1 to {most} boxes.", **field.where(), most=MOST_BOXES
        )
    owners: dict[str, str] = {}
    boxes = []
    for key, entry in table:
        box = _box(Field(key, entry.file, entry.key).phrase(), entry.table(_BOX_KEYS), dice)
        names = {fold(name) for name in (box.id, *box.name.written())}
        if names & _RESERVED_NAMES:
            raise PipsightError(
                "rule_box_reserved",
                "{file}: {key} needs another name: one with letters or digits, and neither 'best' nor 'bonus'.",
                **entry.where(),
            )
        for mark in (names | {f"face {box.face}"}) if box.face else names:
            if owners.setdefault(mark, entry.key) != entry.key:
                raise PipsightError(
                    "rule_box_clash",
                    "{file}: {key} has the same name or face as {other}.",
                    **entry.where(),
                    other=owners[mark],
                )
        boxes.append(box)
    return tuple(boxes)


def _box(box_id: str, box: Fields, dice: int) -> Box:
    for pair in (("face", "alike"), ("face", "holds"), ("alike", "holds"), ("face", "pays"), ("face", "first_throw")):
        _refuse_both(box, *pair)
    # A box with no keys at all is far more often a slip than a second Chance.
    pays, plus = _pays(box.get("pays", "matched") if any(key in box for key in PATTERN_KEYS) else box.get("pays"))
    return Box(
        id=box_id,
        name=box.get("name", usual_name(box_id)).text(),
        aliases=tuple(alias.phrase() for alias in box.get("aliases", []).entries(0, 20)),
        face=box.get("face").number(1, SIDES) if "face" in box else None,
        alike=_alike(box.get("alike"), dice) if "alike" in box else (),
        same_face=box.get("same_face", False).flag(),
        holds=tuple(_faces(faces, dice) for faces in box.get("holds").entries(1, 50)) if "holds" in box else (),
        pays=pays,
        plus=plus,
        first_throw=box.get("first_throw", 0).number(0, MOST_POINTS),
        second=box.get("second", False).flag(),
        task=box.get("task", 0).number(0, MOST_POINTS),
    )


def _refuse_both(table: Fields, key: str, other: str) -> None:
    if key in table and other in table:
        raise PipsightError(
            "rule_keys_clash",
            "{file}: {key} cannot be used together with {other}.",
            file=table.file,
            key=table.path(key),
            other=table.path(other),
        )


def _alike(field: Field, dice: int) -> tuple[int, ...]:
    sizes = tuple(size.number(1, dice) for size in field.entries(1, min(dice, 4)))
    if sum(sizes) > dice:
        raise PipsightError(
            "rule_too_many_dice",
            "{file}: {key} needs {needed} dice, but the game has {dice}.",
            **field.where(),
            needed=sum(sizes),
            dice=dice,
        )
    return sizes


def _faces(field: Field, dice: int) -> Faces:
    return tuple(sorted(face.number(1, SIDES) for face in field.entries(1, dice)))


def _pays(field: Field) -> tuple[Pay, int]:
    """What the box pays, and the fixed amount that `"sum+30"` adds to it."""
    if not isinstance(field.value, str) or field.value.strip().isdigit():
        return field.number(1, MOST_POINTS), 0
    parts = re.fullmatch(r"(?P<dice>[^+]*)\+(?P<plus>.*)", field.value)
    dice, plus = (parts["dice"], parts["plus"]) if parts else (field.value, "0")
    if dice.strip().isdigit():
        dice, plus = plus, dice
    pays: Pay = "sum" if replace(field, value=dice).choice(("matched", "sum")) == "sum" else "matched"
    return pays, replace(field, value=plus).number(0, MOST_POINTS)


def _columns(field: Field) -> tuple[int, ...]:
    multipliers = tuple(entry.number(1, HIGHEST_MULTIPLIER) for entry in field.entries(1, MOST_COLUMNS))
    # Whoever asks for `columns=3` means three of them, not one that counts threefold.
    if len(multipliers) == 1 and multipliers != (1,):
        raise PipsightError(
            "columns_counted", "Give the columns by their multipliers: 1,2,3, or 1,1,1 for three plain ones."
        )
    return multipliers


def _bonus(field: Field, boxes: tuple[Box, ...], dice: int) -> Bonus | None:
    if field.value is False:
        return None
    bonus = field.table(("at", "points", "story"))
    highest = dice * sum(box.face or 0 for box in boxes)
    if not highest:
        raise PipsightError("rule_bonus_no_upper", "{file}: {key} needs at least one box with a face.", **field.where())
    if bonus.get("story", False).flag():
        _refuse_both(bonus, "at", "story")
        return Bonus(bonus.get("points").number(0, MOST_POINTS), None)
    return Bonus(bonus.get("points").number(0, MOST_POINTS), bonus.get("at").number(1, highest))


def _joker(field: Field, boxes: tuple[Box, ...], dice: int) -> Joker | None:
    if field.value is False and not any(box.second for box in boxes):
        return None
    # A second box waits for the first as a joker does, so its game has one, if only one that adds nothing.
    given = replace(field, value={"wild": False}) if field.value is False else field
    joker = given.table(("box", "bonus", "free", "wild", "must_score"))
    all_alike = [box.id for box in boxes if box.alike == (dice,) and not box.second]
    if not all_alike or any(box.second and box.alike != (dice,) for box in boxes):
        raise PipsightError(
            "rule_joker_no_box", "{file}: {key} needs a box with alike = [{dice}].", **field.where(), dice=dice
        )
    return Joker(
        box=joker.get("box", all_alike[0]).choice(all_alike),
        bonus=joker.get("bonus", 0).number(0, MOST_POINTS),
        free=joker.get("free", False).flag(),
        wild=joker.get("wild", True).flag(),
        must_score=joker.get("must_score", False).flag(),
    )
