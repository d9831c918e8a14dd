"""The SQLite file: its tables, its version, and what its failures mean to a player."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pipsight_scoring.errors import DamageError
from pipsight_scoring.schemas import refuse_newer
from pipsight_texts.errors import PipsightError

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"PIPS")
BUSY_SECONDS = 15.0
SUMMARIES_FILE = "statistics.cache"  # beside it
IN_LESSON = """start GLOB '{"lesson":*'"""  # a condition on `games`, which has an index
_SMALLEST_FILE = 512
_SCHEMA = (
    # AUTOINCREMENT, so that a link to a deleted game never opens another.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE,
        start TEXT NOT NULL, checksum INTEGER NOT NULL, move_count INTEGER NOT NULL)""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL, follows INTEGER NOT NULL, move TEXT NOT NULL, checksum INTEGER NOT NULL,
        PRIMARY KEY (game, follows)) WITHOUT ROWID""",
    "CREATE TABLE current (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), game INTEGER NOT NULL)",
    "CREATE TABLE deleted (uid TEXT PRIMARY KEY) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
_SINCE_FORMAT_3 = (
    """CREATE TABLE IF NOT EXISTS bin (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL,
        start TEXT NOT NULL, checksum INTEGER NOT NULL, move_count INTEGER NOT NULL, deleted REAL NOT NULL)""",
    f"CREATE INDEX IF NOT EXISTS lessons ON games (id) WHERE {IN_LESSON}",
    f"PRAGMA user_version = {FORMAT}",
)
_LOCKED = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}
_DISK_TROUBLE = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_PERM,
}


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing, on a connection of its own, so that any thread may ask. Reading creates no file."""
    try:
        if write and not path.exists():
            _create(path)
        if exists := path.exists():
            _check_size(path)
        with closing(_begin(path if exists else None, write=write)) as connection:
            yield connection
            connection.execute("COMMIT")
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        raise _refusal(path, error) from error


def is_damage(error: sqlite3.Error) -> bool:
    return _result_code(error) not in _LOCKED | _DISK_TROUBLE


def _damaged(path: Path) -> PipsightError:
    return DamageError("store_damaged", file=path)


def _create(path: Path) -> None:
    """Under another name until it is whole, so that a kill leaves no file that looks damaged."""
    from filelock import FileLock  # here, since it is slow to import and seldom needed

    path.parent.mkdir(parents=True, exist_ok=True)
    lock, draft = path.with_suffix(".lock"), path.with_suffix(".new")
    with FileLock(lock, timeout=BUSY_SECONDS):
        if not path.exists():
            # The journal of a file that was moved away would be played back into the new one.
            for leftover in (draft, Path(f"{draft}-journal"), Path(f"{path}-journal")):
                leftover.unlink(missing_ok=True)
            draft.touch(0o600)
            with closing(_begin(draft, write=True)) as connection:
                connection.execute("COMMIT")
            draft.replace(path)
    with suppress(OSError):
        lock.unlink()


def _check_size(path: Path) -> None:
    """SQLite would take a file that was cut this short for a new one."""
    size = path.stat().st_size
    if size == 0:
        raise DamageError("store_empty", file=path)
    if size < _SMALLEST_FILE:
        raise _damaged(path)


def _begin(path: Path | None, *, write: bool) -> sqlite3.Connection:
    connection = sqlite3.connect(path or ":memory:", timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if path and _has_tables(connection, path):
            # Older formats are read as they are. The number makes an older release refuse the newer moves.
            for statement in _SINCE_FORMAT_3 if write else ():
                connection.execute(statement)
            return connection
        if write or path is None:
            for statement in (*_SCHEMA, *_SINCE_FORMAT_3):
                connection.execute(statement)
            return connection
    except BaseException:
        connection.close()
        raise
    connection.close()
    return _begin(None, write=False)


def _has_tables(connection: sqlite3.Connection, path: Path) -> bool:
    version, application, schema = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("user_version", "application_id", "schema_version")
    )
    if version == application == schema == 0:
        return False
    refuse_newer(path, version, FORMAT)
    if application != APPLICATION_ID or version < 1:
        raise _damaged(path)
    return True


def _refusal(path: Path, error: Exception) -> PipsightError:
    code = _result_code(error)
    if code in _LOCKED or isinstance(error, TimeoutError):
        return PipsightError("store_busy", file=path)
    if code in _DISK_TROUBLE or isinstance(error, OSError):
        return PipsightError("store_unusable", file=path, cause=getattr(error, "strerror", None) or error)
    return _damaged(path)


def _result_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
