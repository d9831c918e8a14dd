"""Options that several commands share, and how their values are read."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import terminal
from pipsight_scoring.faces import looks_like_faces
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_scoring.game.game import Game


class ReaderName(StrEnum):
    NEURAL = "neural"
    BLOBS = "blobs"


GameOption = Annotated[str | None, typer.Option("--game", metavar="GAME", help="help.game")]
RuleOption = Annotated[list[str] | None, typer.Option("--rule", metavar="RULE", help="help.rule")]
AdviceOption = Annotated[list[str] | None, typer.Option("--advice", metavar="[NAME=]LEVEL", help="help.advice")]
IdOption = Annotated[int | None, typer.Option("--id", metavar="ID", help="help.id")]
TalkOption = Annotated[Path | None, typer.Option("--talk", metavar="FILE", help="help.talk")]
ComputerOption = Annotated[list[str] | None, typer.Option("--computer", metavar="NAME=LEVEL", help="help.computer")]
ShuffleOption = Annotated[bool, typer.Option("--shuffle", help="help.shuffle")]
JsonOption = Annotated[bool, typer.Option("--json", help="help.json")]
ForceOption = Annotated[bool, typer.Option("--force", help="help.force")]
OddsOption = Annotated[bool, typer.Option("--odds", help="help.odds")]
EmblemOption = Annotated[int | None, typer.Option("--emblem", metavar="N", min=1, max=6, help="help.emblem")]
ReaderOption = Annotated[ReaderName, typer.Option("--reader", case_sensitive=False, help="help.reader")]

DEFAULT_GAME = "yatzy"


def new_game(
    players: Sequence[str],
    game: str | None,
    rules: Sequence[str] | None,
    advice: Sequence[str] | None,
    talk: Path | None = None,
    *,
    computers: Sequence[str] | None = None,
    shuffle: bool = False,
) -> "Game":
    """From the options as typed. Each `advice` is a level for all or NAME=LEVEL, which wins wherever it stands."""
    from pipsight.cli.words import names_among
    from pipsight_scoring.game.game import Game

    players, robots = names_among(players), dict(map(_computer, computers or ()))
    entries = [entry.rpartition("=") for entry in advice or ()]
    levels = {player: level for _, named, level in entries if not named for player in players}
    levels |= {name: level for name, named, level in entries if named}
    return Game.new(
        players,
        game=game or DEFAULT_GAME,
        rules=rules or (),
        advice=levels,
        talk=talk,
        computers=robots,
        shuffle=shuffle,
    )


def nameless(game: str | None = None, rules: Sequence[str] | None = None) -> list[str]:
    """As few players as the game allows, for when nobody can be asked."""
    name, fewest = terminal.translator()("live.player"), load_rules(game or DEFAULT_GAME, rules or ()).min_players
    return [name] if fewest == 1 else [f"{name} {number}" for number in range(1, fewest + 1)]


def _computer(typed: str) -> tuple[str, str]:
    name, named, level = typed.rpartition("=")
    if not named:
        raise PipsightError("computer_unreadable", typed=quoted(typed))
    return name.strip(), level.strip()


def are_typed_faces(words: Sequence[str]) -> bool:
    """Whether arguments such as `1 2 2 5 6` are meant as faces, even if mistyped, and not as files."""
    exist = [_exists(word) for word in words]
    numeric = [looks_like_faces(word) for word in words]
    return (all(numeric) and not all(exist)) or (any(numeric) and not any(exist))


def _exists(word: str) -> bool:
    try:
        return Path(word).exists()
    except OSError:
        return False


def parse_filled(rules: Rules, typed: Iterable[str]) -> dict[str, int]:
    """Points by box id, from lists such as `ones=3,full house=19`."""
    filled: dict[str, int] = {}
    for entry in filter(str.strip, re.split(r"[,;\n]|(?<=[=:][0-9])\s|(?<=[=:][0-9]{2})\s", ",".join(typed))):
        parts = re.fullmatch(r"([^=:]+)[=:]\s*(-?[0-9]{1,6})\s*", entry)
        if parts is None:
            raise PipsightError("filled_unreadable", entry=quoted(entry.strip()))
        box = rules.box(parts[1].strip())
        if box.id in filled:
            raise PipsightError("box_twice", box=box.name)
        filled[box.id] = int(parts[2])
    return filled
