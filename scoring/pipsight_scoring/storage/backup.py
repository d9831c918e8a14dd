"""Every saved game to one file, and back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pipsight_scoring.errors import DamageError
from pipsight_scoring.files import FilePath, Output
from pipsight_scoring.progress import Progress
from pipsight_scoring.schemas import ANY, Checker, entries, of_format, record
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import transaction
from pipsight_scoring.storage.exports import write_backup
from pipsight_scoring.storage.game_format import FORMAT, game_from_data
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

MOST_GAMES = 100_000

_backup = Checker(record({"format": ANY, "current": (ANY, None), "games": entries(ANY, 0, MOST_GAMES)}))


@dataclass(slots=True)
class BackedUp:
    games: int = 0
    damaged: list[int] = field(default_factory=list)  # the ids of those left out


@dataclass(slots=True)
class Restored:
    added: int = 0
    known: int = 0  # were saved already, and got any moves that they lacked
    refusals: list[PipsightError] = field(default_factory=list)  # one for each game that could not be read


def back_up(store: Store, path: FilePath, *, force: bool = False) -> BackedUp:
    """Oldest first, so that restored games are listed in the same order."""
    outcome = BackedUp()
    with transaction(store.path, write=False) as database:
        ids = rows.ids(database)
        current = database.execute("SELECT uid FROM games JOIN current ON game = id").fetchone()
    if not ids:
        # It could replace last week's backup, on the very day that one is needed.
        raise PipsightError("nothing_to_back_up", file=path)

    def sound_games() -> Iterator[rows.Data]:
        for game_id in reversed(ids):
            try:
                # A transaction for each game, so that a table in play never waits long.
                with transaction(store.path, write=False) as database:
                    data = rows.read(database, rows.existing(database, game_id))
            except DamageError:
                outcome.damaged.append(game_id)
            else:
                outcome.games += 1
                yield data

    write_backup(sound_games(), current and current[0], Output(path, force=force, inputs=[store.path]))
    return outcome


def restore(store: Store, backup: dict[str, Any], name: str, *, progress: Progress | None = None) -> Restored:
    """Game by game, so it may be stopped and run again. A game that is current here stays so."""
    saved = _backup(of_format(backup, name, FORMAT), name)["games"]
    outcome, known = Restored(), set(store.ids())
    with transaction(store.path, write=False) as database:
        adoption = rows.Adoption(database, keep_older=False)
    for done, entry in enumerate(saved):
        if progress:
            progress(done, len(saved))
        try:
            game = game_from_data(entry, f"{name} ({done + 1})")
        except PipsightError as refusal:
            outcome.refusals.append(refusal)
            continue
        with transaction(store.path, write=True) as database:
            game_id = adoption.save(database, game)
            if game._uid == backup.get("current") and rows.current(database) is None:
                rows.make_current(database, game_id)
        outcome.known += game_id in known
        outcome.added += game_id not in known
        known.add(game_id)
    return outcome
