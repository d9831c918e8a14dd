"""A game's rows in the database. Everything here works inside the caller's transaction."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from pipsight_scoring.errors import DamageError
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.database import IN_LESSON, is_damage
from pipsight_scoring.storage.game_format import game_from_data, move_to_data, moves_from_data, start_to_data
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

Data = dict[str, Any]


def ids(database: sqlite3.Connection) -> list[int]:
    """Newest first."""
    return [game_id for (game_id,) in database.execute("SELECT id FROM games ORDER BY id DESC")]


def family_ids(database: sqlite3.Connection) -> list[int]:
    """The same without the lessons' games, whose pupils are not the family's players."""
    in_lessons = {game_id for (game_id,) in database.execute(f"SELECT id FROM games WHERE {IN_LESSON}")}
    return [game_id for game_id in ids(database) if game_id not in in_lessons]


def existing(database: sqlite3.Connection, game_id: int | str | None) -> int:
    if game_id is None and (game_id := current(database)) is None:
        raise PipsightError("no_current_game")
    typed = str(game_id).strip()
    is_number = typed.isascii() and typed.isdigit() and len(typed) < 19
    if not is_number or not database.execute("SELECT 1 FROM games WHERE id = ?", (int(typed),)).fetchone():
        raise PipsightError("game_missing", id=quoted(typed))
    return int(typed)


def id_of(database: sqlite3.Connection, uid: str) -> int | None:
    row = database.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
    return int(row[0]) if row else None


def uid_of(database: sqlite3.Connection, game_id: int) -> str | None:
    row = database.execute("SELECT uid FROM games WHERE id = ?", (game_id,)).fetchone()
    return str(row[0]) if row else None


def was_deleted(database: sqlite3.Connection, uid: str) -> bool:
    return bool(database.execute("SELECT 1 FROM deleted WHERE uid = ?", (uid,)).fetchone())


def current(database: sqlite3.Connection) -> int | None:
    row = database.execute("SELECT game FROM current").fetchone()
    return int(row[0]) if row else None


def make_current(database: sqlite3.Connection, game_id: int) -> None:
    database.execute("INSERT OR REPLACE INTO current VALUES (1, ?)", (game_id,))


def read(database: sqlite3.Connection, game_id: int, *, table: Literal["games", "bin"] = "games") -> Data:
    """The game as an export holds it."""
    with _blamed_on(game_id):
        query = f"SELECT CAST(start AS BLOB), checksum, move_count FROM {table} WHERE id = ?"
        *start, count = database.execute(query, (game_id,)).fetchone()
        # All at once, since a cursor that an error leaves half read keeps the file locked.
        query = "SELECT CAST(move AS BLOB), checksum FROM moves WHERE game = ? ORDER BY follows"
        moves = database.execute(query, (game_id,)).fetchall()
        data = _unpacked(*start) | {"moves": [_unpacked(*move) for move in moves]}
    data.pop("rule_file", None)  # format 2 kept the file's path, which is nobody else's business
    if len(data["moves"]) != count:
        raise _damaged(game_id)
    return data


def game_of(data: Data, game_id: int) -> Game:
    """From what `read` gave. It takes far longer than reading, so it is best done after the transaction."""
    try:
        return replace(game_from_data(data, f"Game {game_id}"), id=game_id)
    except PipsightError as refusal:
        if refusal.code == "format_newer":
            raise
        raise _damaged(game_id) from refusal


def fingerprint(database: sqlite3.Connection, game_id: int) -> str:
    """Changes with any byte of the game's rows, by a move or by damage, and is far cheaper than reading them."""
    query = """SELECT CAST(start || checksum || move_count AS BLOB),
        (SELECT CAST(group_concat(move || moves.checksum) AS BLOB) FROM moves WHERE game = id)
        FROM games WHERE id = ?"""
    with _blamed_on(game_id):
        parts = database.execute(query, (game_id,)).fetchone()
    return hashlib.sha256(b"".join(part or b"" for part in parts)).hexdigest()[:24]


def append(database: sqlite3.Connection, game: Game) -> int | None:
    """Adds the game, or its new moves, and returns its id. None if its moves do not follow the saved ones."""
    game_id = id_of(database, game._uid) or _insert(database, game)
    saved = read(database, game_id)["moves"]
    if len(saved) > len(game.moves) or not _agree(saved, game):
        return None
    _extend(database, game_id, game, len(saved))
    return game_id


def _extend(database: sqlite3.Connection, game_id: int, game: Game, saved: int) -> None:
    added = [(game_id, follows, *_packed(move_to_data(move))) for follows, move in enumerate(game.moves[saved:], saved)]
    database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", added)
    database.execute("UPDATE games SET move_count = ? WHERE id = ?", (len(game.moves), game_id))


class Adoption:
    """Saves the games of one file. It never replaces a move, and doing it again adds nothing.

    A game that went another way than every saved copy is saved beside them. With `keep_older`, so is an earlier stage.
    """

    def __init__(self, database: sqlite3.Connection, *, keep_older: bool) -> None:
        self._keep_older = keep_older
        self._taken: set[int] = set()  # two games of one file stay two
        self._by_seed: defaultdict[str, list[int]] = defaultdict(list)  # copies differ in their uid, but not in this
        query = "SELECT id, coalesce(json_extract(start, '$.seed'), uid) FROM games WHERE json_valid(start)"
        for game_id, seed in database.execute(query).fetchall():
            self._by_seed[seed].append(game_id)

    def save(self, database: sqlite3.Connection, game: Game) -> int:
        """Returns the game's id."""
        database.execute("DELETE FROM deleted WHERE uid = ?", (game._uid,))
        lengths = dict(self._agreeing_copies(database, game))
        # One that holds all its moves, and of those the nearest; failing that, the one that lacks the fewest.
        game_id = min(lengths, key=lambda each: _distance(lengths[each], len(game.moves)), default=None)
        if game_id is None:
            while id_of(database, game._uid) or was_deleted(database, game._uid):
                game = renamed(game, "copy")
            game_id = _insert(database, game)
        if lengths.get(game_id, 0) < len(game.moves):
            _extend(database, game_id, game, lengths.get(game_id, 0))
        self._taken.add(game_id)
        return game_id

    def _agreeing_copies(self, database: sqlite3.Connection, game: Game) -> Iterator[tuple[int, int]]:
        """Each one's id and number of moves."""
        for game_id in dict.fromkeys((id_of(database, game._uid), *self._by_seed[game._seed])):
            if game_id is None or game_id in self._taken or uid_of(database, game_id) is None:
                continue
            try:
                saved = read(database, game_id)["moves"]
            except DamageError:
                # The damaged rows stay until their owner deletes them, but no longer stand for this game.
                database.execute("UPDATE games SET uid = ? WHERE id = ?", (os.urandom(16).hex(), game_id))
                continue
            if not (self._keep_older and len(saved) > len(game.moves)) and _agree(saved, game):
                yield game_id, len(saved)


def _distance(saved: int, given: int) -> tuple[bool, int]:
    return saved < given, abs(saved - given)


def renamed(game: Game, purpose: str) -> Game:
    """The game under another identity, which is the same whoever asks for it with that `purpose`."""
    return replace(game, _uid=hashlib.sha256(f"{game._uid} {purpose}".encode()).hexdigest()[:32])


def first_starts(database: sqlite3.Connection, games: int) -> Iterator[Data]:
    """How the oldest `games` began, in order, and each company once. A damaged start is passed over."""
    query = f"""SELECT CAST(start AS BLOB), checksum, min(id) FROM (SELECT * FROM games WHERE NOT {IN_LESSON}
        ORDER BY id LIMIT ?) WHERE json_valid(start) GROUP BY json_extract(start, '$.players') ORDER BY 3"""
    for start, checksum, _ in database.execute(query, (games,)).fetchall():
        with suppress(ValueError):
            yield _unpacked(start, checksum)


def later_names(database: sqlite3.Connection, games: int) -> Iterator[tuple[float, str, str | None]]:
    """Each joining and renaming in the oldest `games`: its time, the name, and the name that it replaced."""
    query = f"""SELECT id, CAST(start AS BLOB), games.checksum, CAST(move AS BLOB), moves.checksum
        FROM (SELECT * FROM games WHERE NOT {IN_LESSON} ORDER BY id LIMIT ?) AS games JOIN moves ON game = id
        WHERE move GLOB '{{"move":"join"*' OR move GLOB '{{"move":"rename"*' ORDER BY id, follows"""
    seated: dict[int, dict[int, str]] = {}
    for game_id, start, start_checksum, text, checksum in database.execute(query, (games,)).fetchall():
        with suppress(ValueError):
            first, move = _unpacked(start, start_checksum)["players"], _unpacked(text, checksum)
            names = seated.setdefault(game_id, {seat: player["name"] for seat, player in enumerate(first)})
            yield move["time"], move["name"], names.get(move["seat"]) if move["move"] == "rename" else None
            names[move["seat"]] = move["name"]


def _insert(database: sqlite3.Connection, game: Game) -> int:
    row = (game._uid, *_packed(start_to_data(game)))
    game_id = database.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, 0)", row).lastrowid
    assert game_id is not None
    return game_id


def _agree(saved: Sequence[Data], game: Game) -> bool:
    """As far as both go. Times tell apart moves that are otherwise alike, and older formats spell them otherwise."""
    moves = moves_from_data(saved, game.rules, "games.sqlite")
    return all((old, old.time) == (new, new.time) for old, new in zip(moves, game.moves, strict=False))


def _packed(data: Data) -> tuple[str, int]:
    text = json.dumps(data, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _unpacked(text: object, checksum: object) -> Data:
    # SQLite checks its own structure, but not what the rows hold.
    if not isinstance(text, bytes) or zlib.crc32(text) != checksum:
        raise ValueError("wrong checksum")
    data: Data = json.loads(text)
    return data


@contextmanager
def _blamed_on(game_id: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and not is_damage(error):
            raise
        raise _damaged(game_id) from error


def _damaged(game_id: int) -> DamageError:
    return DamageError("game_damaged", id=game_id)
