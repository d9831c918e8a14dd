"""The keys of a rule file. A saved game holds its rules in the same form."""

from dataclasses import asdict
from functools import cache
from typing import Any

from pipsight_scoring.faces import SIDES
from pipsight_scoring.rules.box_names import usual_name
from pipsight_scoring.rules.boxes import Box, Pay
from pipsight_scoring.rules.rules import MOST_PLAYERS, Bonus, Joker, Rules
from pipsight_scoring.schemas import (
    ANY,
    Checker,
    Key,
    Schema,
    by_name,
    choice,
    entries,
    flag,
    number,
    of_format,
    or_false,
    phrase,
    table,
    text,
    then,
)
from pipsight_scoring.text import Text, fold, quoted
from pipsight_texts.errors import PipsightError

FORMAT = 1
MOST_DICE = 8
MOST_THROWS = 5
MOST_BOXES = 30
MOST_POINTS = 1000
MOST_COLUMNS = 6
LONGEST_NOTE = 300
HIGHEST_MULTIPLIER = 100
ADVICE_LEVELS = ("always", "ask", "after", "off")
PATTERN_KEYS = ("face", "alike", "holds")
_RESERVED_NAMES = {"best", "bonus", ""}
_CLASHES = (("face", "alike"), ("face", "holds"), ("alike", "holds"), ("face", "pays"), ("face", "first_throw"))

_POINTS = number(0, MOST_POINTS)
# Limits that depend on other keys are checked once those are known.
_BOX_KEYS: dict[str, Key] = {
    "name": (text(), None),
    "aliases": (entries(phrase(), 0, 20), ()),
    "face": (number(1, SIDES), None),
    "alike": (ANY, None),
    "holds": (ANY, None),
    "same_face": (flag(), False),
    "pays": (ANY, None),
    "first_throw": (_POINTS, None),
    "second": (flag(), False),
    "task": (_POINTS, 0),
}
_BONUS_KEYS: dict[str, Key] = {"at": (ANY, None), "points": _POINTS, "story": (flag(), False)}
_JOKER_KEYS: dict[str, Key] = {
    "box": (ANY, None),
    "bonus": (_POINTS, 0),
    "free": (flag(), False),
    "wild": (flag(), True),
    "must_score": (flag(), False),
}
GAME_KEYS: dict[str, Key] = {
    "format": (ANY, FORMAT),
    "id": phrase(),
    "name": (text(), None),
    "note": (text(LONGEST_NOTE), None),
    "dice": (number(2, MOST_DICE), 5),
    "throws": (number(1, MOST_THROWS), 3),
    "min_players": (number(1, MOST_PLAYERS), 1),
    "max_players": (ANY, MOST_PLAYERS),
    "forced": (flag(), False),
    "saved_rolls": (flag(), False),
    "advice": (choice(ADVICE_LEVELS), "always"),
    "bonus": (or_false(table(_BONUS_KEYS)), None),
    "joker": (or_false(table(_JOKER_KEYS)), None),
    "columns": (entries(number(1, HIGHEST_MULTIPLIER), 1, MOST_COLUMNS), (1,)),
    "boxes": by_name(table(_BOX_KEYS)),
}
_game = Checker(table(GAME_KEYS))
_box_id = Checker(phrase())
_paid_dice = Checker(choice(("matched", "sum")))


def parse_rules(data: object, file: str, house_rules: tuple[str, ...] = ()) -> Rules:
    game = _game(of_format(data, file, FORMAT), file)
    boxes = _boxes(game.pop("boxes"), game["dice"], file)
    del game["format"]
    game |= {
        "name": game["name"] or Text(game["id"]),
        "bonus": game["bonus"] and _bonus(game["bonus"], boxes, game["dice"], file),
        "joker": _joker(game["joker"], boxes, game["dice"], file),
        "max_players": _number(game["min_players"], MOST_PLAYERS)(game["max_players"], file, "max_players"),
    }
    rules = Rules(**game, lines=boxes, house_rules=house_rules)
    # Whoever asks for `columns=3` means three of them, not one that counts threefold.
    if not rules.has_columns and rules.columns != (1,):
        raise PipsightError("columns_counted")
    if rules.has_columns and not rules.allows_columns:
        raise PipsightError("columns_impossible")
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


def _boxes(given: dict[str, Any], dice: int, file: str) -> tuple[Box, ...]:
    if not 1 <= len(given) <= MOST_BOXES:
        raise PipsightError("rule_box_count", file=file, key="boxes", most=MOST_BOXES)
    owners: dict[str, str] = {}
    boxes = []
    for name, keys in given.items():
        key = f"boxes.{quoted(name)}"
        box = _box(_box_id(name, file, key), keys, dice, file, key)
        names = {fold(name) for name in (box.id, *box.name.written())}
        if names & _RESERVED_NAMES:
            raise PipsightError("rule_box_reserved", file=file, key=key)
        for mark in (names | {f"face {box.face}"}) if box.face else names:
            if owners.setdefault(mark, key) != key:
                raise PipsightError("rule_box_clash", file=file, key=key, other=owners[mark])
        boxes.append(box)
    return tuple(boxes)


def _box(box_id: str, keys: dict[str, Any], dice: int, file: str, key: str) -> Box:
    box = {name: value for name, value in keys.items() if value is not None}
    for pair in _CLASHES:
        if box.keys() >= set(pair):
            raise _clash(file, key, *pair)
    # A box with no keys at all is far more often a slip than a second Chance.
    if not box.keys() & {*PATTERN_KEYS, "pays"}:
        raise PipsightError("key_missing", file=file, key=f"{key}.pays")
    for name, checker in _patterns(dice).items():
        box[name] = checker(box[name], file, f"{key}.{name}") if name in box else ()
    if sum(box["alike"]) > dice:
        raise PipsightError("rule_too_many_dice", file=file, key=f"{key}.alike", needed=sum(box["alike"]), dice=dice)
    box["pays"], box["plus"] = _pays(box.get("pays", "matched"), file, f"{key}.pays")
    return Box(box_id, box.pop("name", None) or Text(usual_name(box_id)), **box)


def _clash(file: str, table_key: str, key: str, other: str) -> PipsightError:
    return PipsightError("rule_keys_clash", file=file, key=f"{table_key}.{key}", other=f"{table_key}.{other}")


@cache
def _patterns(dice: int) -> dict[str, Checker]:
    return {
        "alike": Checker(entries(number(1, dice), 1, min(dice, 4))),
        "holds": Checker(entries(faces(1, dice), 1, 50)),
    }


def faces(fewest: int, most: int) -> Schema:
    return then(entries(number(1, SIDES), fewest, most), lambda given: tuple(sorted(given)))


@cache
def _number(lowest: int, highest: int) -> Checker:
    return Checker(number(lowest, highest))


def _pays(given: object, file: str, key: str) -> tuple[Pay, int]:
    """What the box pays, and the fixed amount that `"sum+30"` adds to it."""
    if not isinstance(given, str) or given.strip().isdigit():
        return _number(1, MOST_POINTS)(given, file, key), 0
    dice, _, plus = given.partition("+") if "+" in given else (given, "", "0")
    if dice.strip().isdigit():
        dice, plus = plus, dice
    return _paid_dice(dice, file, key), _number(0, MOST_POINTS)(plus, file, key)


def _bonus(bonus: dict[str, Any], boxes: tuple[Box, ...], dice: int, file: str) -> Bonus:
    highest = dice * sum(box.face or 0 for box in boxes)
    if not highest:
        raise PipsightError("rule_bonus_no_upper", file=file, key="bonus")
    if bonus["story"] and bonus["at"] is not None:
        raise _clash(file, "bonus", "at", "story")
    if not bonus["story"] and bonus["at"] is None:
        raise PipsightError("key_missing", file=file, key="bonus.at")
    return Bonus(bonus["points"], None if bonus["story"] else _number(1, highest)(bonus["at"], file, "bonus.at"))


def _joker(joker: dict[str, Any] | None, boxes: tuple[Box, ...], dice: int, file: str) -> Joker | None:
    if joker is None and not any(box.second for box in boxes):
        return None
    all_alike = [box.id for box in boxes if box.alike == (dice,) and not box.second]
    if not all_alike or any(box.second and box.alike != (dice,) for box in boxes):
        key = "joker" if joker else "second"
        raise PipsightError("rule_joker_no_box", file=file, key=key, dice=dice)
    if joker is None:  # a second box waits for the first as a joker does
        return Joker(all_alike[0], bonus=0, free=False, wild=False)
    box = all_alike[0] if joker["box"] is None else Checker(choice(all_alike))(joker["box"], file, "joker.box")
    return Joker(box, **{key: joker[key] for key in joker if key != "box"})
