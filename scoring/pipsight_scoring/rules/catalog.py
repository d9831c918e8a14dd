"""Finds a game's rules: by the name of a game that comes with Pipsight, or in a family's own file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from pipsight_scoring.files import FilePath, read_data, read_toml
from pipsight_scoring.rules.based_on import inherited, refuse_free_points
from pipsight_scoring.rules.house_rules import HouseRule, apply_house_rules, every_house_rule
from pipsight_scoring.rules.rule_format import FORMAT, GAME_KEYS, MOST_BOXES, parse_rules, rules_to_data
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.schemas import ANY, Checker, Key, choice, entries, keys_of, of_format, phrase, record
from pipsight_scoring.text import fold, nearest_first, quoted
from pipsight_texts.catalog import typed_names
from pipsight_texts.errors import PipsightError

GAMES = ("yatzy", "smart", "yahtzee", "kniffel", "yacht", "maxi", "generala", "triple")

GameName = FilePath | Rules


@dataclass(frozen=True)
class _RuleFile:
    rules: Rules
    aliases: tuple[str, ...]
    offered: tuple[HouseRule, ...]
    ask_about: tuple[str, ...] = ()


def load_rules(game: GameName = "yatzy", house_rules: Iterable[str] = ()) -> Rules:
    """The rules of a game, named in any language or given as a file, with the house rules applied."""
    if not isinstance(house_rules, Iterable):
        house_rules = [] if house_rules is None else [house_rules]
    typed = (house_rules,) if isinstance(house_rules, str) else tuple(map(str, house_rules))
    if isinstance(game, Rules) and not typed:
        return game
    file = _find(game)
    rules = _with_house_rules(file, typed) if typed else file.rules
    return rules if rules.file == file.rules.file else replace(rules, file=file.rules.file)


def house_rules_of(game: GameName) -> tuple[HouseRule, ...]:
    """The house rules that a table may choose for the game."""
    return _find(game).offered


def rules_to_ask_about(game: GameName) -> tuple[HouseRule, ...]:
    """Those of its house rules on which tables and printed sheets really differ, to be shown with the game."""
    file = _find(game)
    return tuple(rule for asked in file.ask_about for rule in file.offered if rule.id == asked)


def game_id(name: str) -> str:
    """The id of the game of that name among those that come with Pipsight. Opens no file of the user's."""
    if name in GAMES:
        return name
    for game in GAMES:
        file = _shipped(game)
        if fold(name) in map(fold, (game, *file.rules.name.spellings(), *file.aliases, *typed_names("games", game))):
            return game
    raise PipsightError("game_unknown", game=quoted(name), games=nearest_first(name, GAMES))


def _find(game: GameName) -> _RuleFile:
    if isinstance(game, Rules):
        return _RuleFile(game, (), ())
    if isinstance(game, os.PathLike):
        return _read_own(Path(game))
    name = str(game).strip()
    # Notepad likes to add .txt to a name.
    return _read_own(Path(name)) if name.lower().endswith((".toml", ".txt")) else _shipped(game_id(name))


@lru_cache(maxsize=64)
def _with_house_rules(file: _RuleFile, typed: tuple[str, ...]) -> Rules:
    keys, agreed = apply_house_rules(rules_to_data(file.rules), typed, file.offered, file.rules.name)
    return parse_rules(keys, " ".join(agreed), agreed)


@cache
def _shipped(game: str) -> _RuleFile:
    return _parse(read_data(f"games/{game}.toml"), f"{game}.toml")


def _read_own(path: Path) -> _RuleFile:
    file = _parse(read_toml(path), str(path))
    return replace(file, rules=replace(file.rules, file=str(path)))


def _parse(data: object, file: str) -> _RuleFile:
    given = of_format(data, file, FORMAT)
    about = _file_checker()(given, file)
    keys = {"id": Path(file).name.partition(".")[0][:60] or "ours"}
    keys |= {key: value for key, value in given.items() if key in GAME_KEYS}
    usual = list(every_house_rule())
    if about["based_on"] or about["without"]:
        base = _shipped(_base_id(about["based_on"], file))
        own = {key: keys[key] for key in keys.keys() - {"boxes", "bonus", "joker"}}
        keys = inherited(base.rules, keys, about["without"], file) | own
        usual = [rule.id for rule in base.offered]
    else:
        for name, box in keys_of(keys.get("boxes", {}), file, "boxes").items():
            refuse_free_points(box, file, f"boxes.{quoted(name)}")
    rules = parse_rules(keys, file)
    listed, rule_keys = usual if about["house_rules"] is None else about["house_rules"], rules_to_data(rules)
    offered = tuple(rule for rule in map(every_house_rule().__getitem__, listed) if rule.fits(rules, rule_keys))
    return _RuleFile(rules, about["aliases"], offered, about["ask_about"])


@cache
def _file_checker() -> Checker:
    """Of the keys that are about the file and not its rules."""
    names, house_rules = entries(phrase(), 0, MOST_BOXES), entries(choice(every_house_rule()), 0, 20)
    own: dict[str, Key] = {
        "based_on": (phrase(), None),
        "without": (names, ()),
        "aliases": (names, ()),
        "house_rules": (house_rules, None),
        "ask_about": (house_rules, ()),
    }
    return Checker(record(dict.fromkeys(GAME_KEYS, (ANY, None)) | own))


def _base_id(name: str | None, file: str) -> str:
    try:
        return game_id(name or "?")
    except PipsightError:
        return str(Checker(choice(GAMES))(name or "", file, "based_on"))
