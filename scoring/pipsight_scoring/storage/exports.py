"""The JSON files that carry games: an export holds one, and a backup all."""

import json
from collections.abc import Iterable
from typing import Any

from pipsight_scoring.files import FilePath, Output, read_text
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.game_format import FORMAT, game_from_data, move_to_data, start_to_data
from pipsight_texts.errors import PipsightError

LARGEST_EXPORT = 16 * 1024 * 1024
LARGEST_BACKUP = 256 * 1024 * 1024


def write_export(game: Game, output: Output) -> None:
    data = start_to_data(game) | {"moves": [move_to_data(move) for move in game.moves]}
    output.write(f"{json.dumps(data, ensure_ascii=False, indent=1)}\n".encode())


def read_export(path: FilePath) -> Game:
    data = read_json(path, LARGEST_EXPORT)
    if is_backup(data):
        raise PipsightError("is_a_backup", file=path)
    return game_from_data(data, str(path))


def write_backup(games: Iterable[dict[str, Any]], current_uid: str | None, output: Output) -> None:
    """A line for each game, in the form of an export."""
    lines = ",\n".join(json.dumps(game, separators=(",", ":")) for game in games)
    content = f'{{"format": {FORMAT}, "current": {json.dumps(current_uid)}, "games": [\n{lines}\n]}}\n'.encode()
    if len(content) > LARGEST_BACKUP:
        raise PipsightError("backup_too_large", limit=LARGEST_BACKUP // 1024**2)
    output.write(content)


def read_json(path: FilePath, limit: int) -> dict[str, Any]:
    """An export or a backup, unchecked."""
    try:
        data = json.loads(read_text(path, limit=limit))
    except (ValueError, RecursionError) as error:
        raise PipsightError("file_not_json", file=path, cause=error) from error
    if not isinstance(data, dict) or "format" not in data:
        raise PipsightError("not_an_export", file=path)
    return data


def is_backup(data: dict[str, Any]) -> bool:
    return "games" in data
