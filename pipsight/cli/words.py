"""What players type in the middle of a game, in any of the languages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from pipsight.table.commands import Correct, MoveBox
from pipsight.text.translator import LANGUAGES, Translator
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import name_key
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import fold, quoted
from pipsight_texts.errors import PipsightError


def word_meant(typed: str) -> str | None:
    """The key under `words` that was typed: 'undo' for 'Kumoa'."""
    return "hint" if typed.strip() == "?" else _spellings().get(fold(typed))


@cache
def _spellings() -> dict[str, str]:
    sections = (Translator(language).section("words") for language in LANGUAGES)
    spelt = ((key, words) for section in sections for key, words in section.items() if key != "and")  # 'ja' means yes
    return {fold(word): key for key, words in spelt for word in words.split(",")}


def spelling_of(t: Translator, word: str) -> str:
    """How to type that key under `words`."""
    return t(f"words.{word}").partition(",")[0]


def names_among(words: Sequence[str]) -> list[str]:
    """Commas part names too, and so does a small 'and' between two: `Aino, Ola and Eero` as the shell splits it."""
    joining = [word for word in words[1:-1] if word == "&" or (word.islower() and word in _conjunctions())]
    parts = (word.split(",") if "," in word else [word] for word in words if word not in joining)
    return [name.strip() for part in parts for name in part if name.strip() or len(part) == 1]


def names_in_line(line: str) -> list[str]:
    """Where the line has commas, a name may be several words."""
    if "," not in line:
        return names_among(line.split())
    return names_among([re.sub(rf"\s(?:&|{'|'.join(map(re.escape, _conjunctions()))})\s", ",", line)])


def _conjunctions() -> list[str]:
    return [spelling_of(Translator(language), "and") for language in LANGUAGES]


def without_command(line: str) -> str:
    """What `pipsight roll` and `pipsight mark` take needs no command at the prompt, but habit types one."""
    first, _, rest = line.partition(" ")
    return rest.strip() if rest and word_meant(first) in ("roll", "mark") else line


def box_meant(rules: Rules, typed: str) -> str:
    """A box's id, 'best' or 'bonus'."""
    word = None if rules.find_box(typed) else word_meant(typed)
    return word if word in ("best", "bonus") else rules.box(typed).id


def mark_meant(rules: Rules, typed: str) -> tuple[str, int | None]:
    """The box as `box_meant` gives it, and any points after it: 'chance', 'chance 22' or 'chance=22'."""
    parts = None if rules.find_box(typed) else re.fullmatch(r"(.*[^\s=:])[\s=:]+([0-9]{1,9})", typed.strip())
    return (box_meant(rules, parts[1]), int(parts[2])) if parts else (box_meant(rules, typed), None)


def as_points(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None


def corrected(
    game: Game,
    words: Sequence[str],
    *,
    column: int | None = None,
    answered: bool | None = None,
    joker: bool | None = None,
) -> Correct:
    """`words` are a player, a box, and points or 'open'. The name and the box may be several words each."""
    *cell, last = words
    points = as_points(last.strip())
    if points is None and word_meant(last) != "open":
        raise PipsightError("correction_points", typed=quoted(last))
    player, box = _player_and_rest(game, cell)
    return Correct(player, box_meant(game.rules, " ".join(box)), points, column=column, answered=answered, joker=joker)


def moved(game: Game, words: Sequence[str]) -> MoveBox:
    """`words` are a player, a filled box and an open one, and perhaps the points that it gets."""
    player, boxes = _player_and_rest(game, [word for word in words if word != "to"]) if len(words) > 2 else ("", [])
    for split in reversed(range(1, len(boxes))):
        with suppress(PipsightError):
            box, (to, points) = game.rules.box(" ".join(boxes[:split])), mark_meant(game.rules, " ".join(boxes[split:]))
            break
    else:
        raise PipsightError("move_unreadable")
    return MoveBox(player, box.id, to, points=points)


def _player_and_rest(game: Game, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    names = {name_key(player.name) for player in game.players}
    split = max((end for end in range(1, len(words)) if name_key(" ".join(words[:end])) in names), default=1)
    return game.player(" ".join(words[:split])).name, words[split:]
