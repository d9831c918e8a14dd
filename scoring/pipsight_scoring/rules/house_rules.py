"""House rules: named changes to the keys of a rule file."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from pipsight_scoring.files import read_data
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import Text, fold, nearest_first, quoted
from pipsight_texts.catalog import typed_names
from pipsight_texts.errors import PipsightError

Setting = tuple[int, ...]  # the numbers after a rule's `=`


@dataclass(frozen=True, slots=True)
class HouseRule:
    """A rule that a table may agree on before the game."""

    id: str
    name: Text
    about: Text
    opposites: tuple[str, ...]  # names for playing without it
    sets: tuple[str, ...]  # the path to the key that `id=N` sets; empty for a rule without a value
    example: str  # of a value; with commas if it is a list
    change: Mapping[str, Any] = field(compare=False)
    adds: Mapping[str, Any] = field(compare=False)  # keys for a game that lacks them

    @property
    def takes_number(self) -> bool:
        return bool(self.sets) and not self.takes_list

    @property
    def takes_list(self) -> bool:
        return "," in self.example

    @property
    def spelling(self) -> str:
        """How it is listed: `forced`, `bonus=N` or `columns=1,2,3`."""
        return f"{self.id}={self.example if self.takes_list else 'N'}" if self.sets else self.id

    def usual(self, rules: Rules) -> str:
        """The value that the game has without this rule."""
        value: Any = rules
        for key in self.sets:
            value = getattr(value, key, 0)
        return ",".join(map(str, value)) if self.takes_list else str(value)

    def fits(self, rules: Rules, keys: Mapping[str, Any]) -> bool:
        """Whether the game, given also as its keys, has the parts that this rule changes."""
        match self.sets:
            case ("bonus", key):
                return key in keys.get("bonus", {})
            case ("joker", _):
                return any(box.alike == (rules.dice,) for box in rules.lines)
            case ("columns",):
                return rules.allows_columns
        return _has_tables(keys, self.change)

    def applied(self, keys: Mapping[str, Any], value: Setting) -> dict[str, Any]:
        keys = _completed(keys, self.adds)
        if not self.sets:
            return _changed(keys, self.change)
        setting: Any = value if self.takes_list else value[0]
        return _changed(keys, reduce(lambda inner, key: {key: inner}, reversed(self.sets), setting))


@cache
def every_house_rule() -> dict[str, HouseRule]:
    return {
        rule_id: HouseRule(
            id=rule_id,
            name=Text(keys["name"]),
            about=Text(keys["about"]),
            opposites=tuple(keys.get("opposites", ())),
            sets=tuple(keys.get("sets", ())),
            example=keys.get("example", ""),
            adds=keys.get("adds", {}),
            change=keys.get("change", {}),
        )
        for rule_id, keys in read_data("house_rules.toml").items()
    }


def apply_house_rules(
    game: Mapping[str, Any], typed: Iterable[str], offered: Sequence[HouseRule], name: Text
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The game's keys once changed, and the house rules in their usual spelling."""
    agreed: dict[HouseRule, Setting | None] = {}
    for entry in typed:
        rule, setting = _parse(entry, offered, name)
        if agreed.setdefault(rule, setting) != setting:
            raise PipsightError("house_rule_twice", rule=rule.id)
    changed, spellings = dict(game), []
    # A number that is given wins over one that a named rule brings, whichever was typed first.
    for rule, setting in sorted(agreed.items(), key=lambda entry: bool(entry[0].sets)):
        if setting is not None:
            changed = rule.applied(changed, setting)
    for rule, setting in agreed.items():
        if setting is not None:
            spellings.append(f"{rule.id}={','.join(map(str, setting))}" if rule.sets else rule.id)
    return changed, tuple(spellings)


def _parse(typed: str, offered: Sequence[HouseRule], game: Text) -> tuple[HouseRule, Setting | None]:
    """The rule and its numbers, or None when it is declined."""
    name, equals, value = unicodedata.normalize("NFKC", str(typed)).partition("=")
    for rule in offered:
        if fold(name) in map(fold, (*rule.opposites, *typed_names("without", rule.id))) and not equals:
            return rule, None
        if fold(name) not in map(fold, (rule.id, *rule.name.spellings(), *typed_names("house_rules", rule.id))):
            continue
        if not rule.sets and equals:
            raise PipsightError("house_rule_no_number", rule=rule.id)
        return rule, _numbers(rule, value) if rule.sets else ()
    raise PipsightError(
        "house_rule_unknown",
        game=game,
        rule=quoted(typed),
        rules=nearest_first(name, (rule.spelling for rule in offered)) or "-",
    )


def _numbers(rule: HouseRule, typed: str) -> Setting:
    numbers = re.split(r"[\s,;]+", typed.strip(" ,;[]()")) if rule.takes_list else [typed.strip()]
    if not all(re.fullmatch(r"[0-9]{1,6}", number) for number in numbers):
        raise PipsightError("house_rule_number", rule=rule.id, example=rule.example)
    return tuple(map(int, numbers))


def _changed(keys: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged and lists are added to, so that two house rules can widen the same box."""
    merged = dict(keys)
    for key, value in change.items():
        if isinstance(value, Mapping):
            merged[key] = _changed(keys[key], value)
        else:
            merged[key] = [*keys[key], *value] if isinstance(value, list) else value
    return merged


def _completed(keys: Mapping[str, Any], adds: Mapping[str, Any]) -> dict[str, Any]:
    """With those of the added keys that were lacking, at any depth. They come last."""
    completed = dict(keys)
    for key, value in adds.items():
        completed[key] = _completed(keys.get(key, {}), value) if isinstance(value, Mapping) else keys.get(key, value)
    return completed


def _has_tables(keys: Mapping[str, Any], change: Mapping[str, Any]) -> bool:
    return all(
        bool(keys.get(key)) and (isinstance(value, list) or _has_tables(keys[key], value))
        for key, value in change.items()
        if isinstance(value, Mapping | list)
    )
