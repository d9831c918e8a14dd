"""Deleted games. Each waits here for a month with its moves, and is then erased."""

import os
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from pipsight_scoring.errors import DamageError
from pipsight_scoring.files import write_own
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import BUSY_SECONDS, SUMMARIES_FILE, transaction
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

KEPT_DAYS = 30
DAY = 24 * 3600


@dataclass(frozen=True, slots=True)
class Deleted:
    id: int
    game: Game | None  # None if it is damaged
    days_left: int


def throw_away(path: Path, ids: Iterable[int]) -> None:
    with transaction(path, write=True) as database:
        for game_id in [rows.existing(database, str(each)) for each in ids]:
            # Remembered, so that a screen still showing the game cannot bring it back with its next move.
            database.execute("INSERT OR IGNORE INTO deleted SELECT uid FROM games WHERE id = ?", (game_id,))
            database.execute("INSERT INTO bin SELECT *, ? FROM games WHERE id = ?", (time.time(), game_id))
            database.execute("DELETE FROM current WHERE game = ?", (game_id,))
            database.execute("DELETE FROM games WHERE id = ?", (game_id,))


def bring_back(path: Path, ids: Iterable[int]) -> None:
    """Under their old ids."""
    erase_expired(path)
    with transaction(path, write=True) as database:
        for game_id in ids:
            uid = _uid_in_bin(database, game_id)
            database.execute("DELETE FROM deleted WHERE uid = ?", (uid,))
            if rows.id_of(database, uid):  # it has been imported again meanwhile
                uid = os.urandom(16).hex()
            query = "INSERT INTO games SELECT id, ?, start, checksum, move_count FROM bin WHERE id = ?"
            database.execute(query, (uid, game_id))
            database.execute("DELETE FROM bin WHERE id = ?", (game_id,))


def erase(path: Path, ids: Iterable[int]) -> None:
    """Saved or deleted games, for good. Nothing of them is left in any file of the folder."""
    with transaction(path, write=True) as database:
        for game_id in ids:
            uid = _uid_in_bin(database, game_id) if str(game_id) in map(str, _ages(database)) else None
            uid = uid or rows.uid_of(database, rows.existing(database, str(game_id)))
            if rows.id_of(database, str(uid)) in (None, game_id):
                database.execute("INSERT OR IGNORE INTO deleted VALUES (?)", (uid,))
            for table, key in (("moves", "game"), ("current", "game"), ("games", "id"), ("bin", "id")):
                database.execute(f"DELETE FROM {table} WHERE {key} = ?", (game_id,))
    _forget_summaries(path)
    # Deleted rows are overwritten, but older releases left stray copies in the file, which only a rebuild removes.
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database:
        database.execute("VACUUM")


def erase_expired(path: Path) -> None:
    with transaction(path, write=False) as database:
        expired = [game_id for game_id, age in _ages(database).items() if age >= KEPT_DAYS]
    if expired:
        with suppress(PipsightError):  # another program was first, or the next look will do it
            erase(path, expired)


def deleted_games(path: Path) -> list[Deleted]:
    """The last to be deleted first."""
    erase_expired(path)
    with transaction(path, write=False) as database:
        return [Deleted(each, _game(database, each), KEPT_DAYS - int(age)) for each, age in _ages(database).items()]


def is_empty(path: Path) -> bool:
    with transaction(path, write=False) as database:
        return all(age >= KEPT_DAYS for age in _ages(database).values())


def _forget_summaries(path: Path) -> None:
    """All but those of the games that remain, which would take long to make again. Each line names its fingerprint."""
    file = path.with_name(SUMMARIES_FILE)
    lines = file.read_bytes().splitlines() if file.is_file() else []
    file.unlink(missing_ok=True)
    with suppress(PipsightError):
        with transaction(path, write=False) as database:
            remain = {rows.fingerprint(database, game_id).encode() for game_id in rows.ids(database) if lines}
        if kept := [line for line in lines if remain.intersection(line.split(b'"', 2)[1:2])]:
            write_own(file, b"\n".join(kept))


def _ages(database: sqlite3.Connection) -> dict[int, float]:
    """In days, by id. A file of an older format has no bin until it is written to."""
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'bin'").fetchone():
        return {}
    found = database.execute("SELECT id, deleted FROM bin ORDER BY deleted DESC, id DESC").fetchall()
    return {game_id: max(0.0, time.time() - deleted) / DAY for game_id, deleted in found}


def _uid_in_bin(database: sqlite3.Connection, game_id: int) -> str:
    if str(game_id) not in map(str, _ages(database)):
        raise PipsightError("not_in_bin", id=quoted(game_id), days=KEPT_DAYS)
    return str(database.execute("SELECT uid FROM bin WHERE id = ?", (game_id,)).fetchone()[0])


def _game(database: sqlite3.Connection, game_id: int) -> Game | None:
    try:
        return rows.game_of(rows.read(database, game_id, table="bin"), game_id)
    except DamageError:
        return None
