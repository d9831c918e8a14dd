"""Finds a game's rules: by the name of a game that comes with Pipsight, or in a family's own file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.fields import Field
from pipsight_scoring.files import DATA, FilePath, read_toml
from pipsight_scoring.languages import typed_names
from pipsight_scoring.rules.based_on import inherited, refuse_free_points
from pipsight_scoring.rules.house_rules import HouseRule, apply_house_rules, every_house_rule
from pipsight_scoring.rules.rule_format import FORMAT, GAME_KEYS, parse_rules, rules_to_data
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import fold, nearest_first, quoted

GAMES = ("yatzy", "smart", "yahtzee", "kniffel", "yacht", "maxi", "generala", "triple")
_FILE_KEYS = ("based_on", "without", "aliases", "house_rules", "ask_about")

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
    raise PipsightError(
        "game_unknown",
        "There is no game called '{game}'. Choose one of {games}. "
        "The commands and Python also take a .toml file of your own rules.",
        game=quoted(name),
        games=nearest_first(name, GAMES),
    )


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
    return parse_rules(Field(keys, " ".join(agreed)).table(), agreed)


@cache
def _shipped(game: str) -> _RuleFile:
    return _read(DATA / "games" / f"{game}.toml")


def _read_own(path: Path) -> _RuleFile:
    file = _read(path)
    return replace(file, rules=replace(file.rules, file=str(path)))


def _read(path: Path) -> _RuleFile:
    file = Field(read_toml(path), str(path)).table()
    file.check_format(FORMAT)
    file.allow_only((*GAME_KEYS, *_FILE_KEYS))
    keys = {"id": path.name.partition(".")[0][:60] or "ours"}
    keys |= {key: value for key, value in file.values.items() if key in GAME_KEYS}
    usual = list(every_house_rule())
    if "based_on" in file:
        base = _shipped(_base_id(file.get("based_on")))
        keys = inherited(base.rules, file) | {key: keys[key] for key in keys.keys() - {"boxes", "bonus", "joker"}}
        usual = [rule.id for rule in base.offered]
    else:
        if "without" in file:
            file.get("based_on")
        for _, entry in file.get("boxes").table():
            refuse_free_points(entry)
    rules = parse_rules(Field(keys, file.file).table())
    listed = (entry.choice(every_house_rule()) for entry in file.get("house_rules", usual).entries(0, 20))
    data = rules_to_data(rules)
    return _RuleFile(
        rules,
        aliases=tuple(alias.phrase() for alias in file.get("aliases", []).entries(0, 20)),
        offered=tuple(rule for rule in map(every_house_rule().__getitem__, listed) if rule.fits(rules, data)),
        ask_about=tuple(entry.choice(every_house_rule()) for entry in file.get("ask_about", []).entries(0, 20)),
    )


def _base_id(field: Field) -> str:
    try:
        return game_id(field.phrase())
    except PipsightError:
        return field.choice(GAMES)
