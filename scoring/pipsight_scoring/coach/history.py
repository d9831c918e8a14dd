"""The statistics of all saved games. Each game is summed up once, as a rule when it ends, in a line of a file."""

import json
import os
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Any

from pipsight_scoring.coach.fairness import Fairness
from pipsight_scoring.coach.stats import PlayerStats, records_of
from pipsight_scoring.coach.summary import Outcome, Slip, Summary, summary_of
from pipsight_scoring.errors import DamageError
from pipsight_scoring.faces import SIDES
from pipsight_scoring.files import write_own
from pipsight_scoring.game.game import Game
from pipsight_scoring.progress import Progress
from pipsight_scoring.solver.tables import is_quick, is_solved
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import SUMMARIES_FILE, transaction
from pipsight_scoring.storage.store import Store, listing
from pipsight_scoring.text import Text
from pipsight_texts.errors import PipsightError

METHOD = 2  # raise it whenever a summary of the same game would come out otherwise
SAVE_SECONDS = 5.0  # so that stopping loses little


@dataclass(frozen=True, slots=True)
class History:
    records: list[PlayerStats]
    dice: Fairness
    damaged: list[int]  # the ids of games that were left out
    done: int  # games
    total: int


def history(store: Store, *, progress: Progress | None = None, seconds: float | None = None) -> History:
    """`progress` counts games. With `seconds`, it may stop after that long: call again until all are done."""
    file = store.path.with_name(SUMMARIES_FILE)
    fingerprints, damaged = _fingerprints(store)
    kept = _load(file)
    summaries = {game_id: kept[mark] for game_id, mark in fingerprints.items() if mark in kept}
    _forget_newly_solved(store, summaries)
    missing = [game_id for game_id in fingerprints if game_id not in summaries]
    new, waiting, since = 0, 0, time.monotonic()
    for done, game_id in enumerate(missing):
        if new and time.monotonic() - since >= (seconds or SAVE_SECONDS):
            since = time.monotonic()
            # Without the file, a next call would only begin again.
            if _save(file, fingerprints, summaries) and seconds:
                waiting = len(missing) - done
                break
        found = listing(store, [game_id])
        damaged += found.damaged
        for game in found.games:
            if progress:
                progress(done, len(missing))
            summaries[game_id] = summary_of(game)
            new += 1
    if not waiting and (new or len(kept) != len(summaries)):
        _save(file, fingerprints, summaries)
    counts = tuple(sum(summary.counts[face] for summary in summaries.values()) for face in range(SIDES))
    total = len(fingerprints)
    return History(records_of(summaries.items()), Fairness(counts), sorted(damaged), total - waiting, total)


def sum_up(store: Store, game: Game) -> None:
    """For a game that has just been saved as finished, so that the statistics need not wait for it.

    It solves no table, and refuses nothing: what is not done here, `history` does.
    """
    with suppress(PipsightError, OSError):
        with transaction(store.path, write=False) as database:
            game_id = rows.existing(database, rows.id_of(database, game._uid) or 0)
            fingerprint = rows.fingerprint(database, game_id)
        would_solve = is_quick(game.rules) and not is_solved(game.rules) and any(turn.rolls for turn in game.turns)
        if store.move_count(game_id) == len(game.moves) and not (would_solve or game.state.lesson):
            line = _line(fingerprint, summary_of(game))
            with open(store.path.with_name(SUMMARIES_FILE), "ab", opener=partial(os.open, mode=0o600)) as file:
                file.write(line)


def _fingerprints(store: Store) -> tuple[dict[int, str], list[int]]:
    """By id, and the ids of the games that cannot even be read."""
    fingerprints, damaged = {}, []
    with transaction(store.path, write=False) as database:
        for game_id in rows.family_ids(database):
            try:
                fingerprints[game_id] = rows.fingerprint(database, game_id)
            except DamageError:
                damaged.append(game_id)
    return fingerprints, damaged


def _forget_newly_solved(store: Store, summaries: dict[int, Summary]) -> None:
    """One game of a kind tells for all of them."""
    unsolved = {game_id: summary.kind for game_id, summary in summaries.items() if summary.unsolved}
    samples = listing(store, {kind: game_id for game_id, kind in unsolved.items()}.values()).games
    solved = {summary.kind for summary in map(summary_of, samples) if not summary.unsolved}
    for game_id, kind in unsolved.items():
        if kind in solved:
            del summaries[game_id]


def _load(file: Path) -> dict[str, Summary]:
    """By fingerprint. Whatever is wrong with a line, its game can be worked through again."""
    try:
        lines = [line.partition(b"\t") for line in file.read_bytes().splitlines()]
    except OSError:
        return {}
    sound = (json.loads(content) for seal, _, content in lines if seal == _seal(content))
    return {mark: _summary(data) for mark, data in sound}


def _save(file: Path, fingerprints: dict[int, str], summaries: dict[int, Summary]) -> bool:
    try:
        write_own(
            file, b"".join(_line(fingerprints[game_id], summary) for game_id, summary in summaries.items()) + b"\n"
        )
    except PipsightError:
        return False
    return True


def _line(fingerprint: str, summary: Summary) -> bytes:
    """It begins with the line break, so that a line which was cut short spoils no other."""
    content = json.dumps([fingerprint, summary], default=_fields).encode()
    return b"\n" + _seal(content) + b"\t" + content


def _fields(record: Summary | Outcome | Text) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _seal(content: bytes) -> bytes:
    return f"{METHOD} {zlib.crc32(content)}".encode()


def _summary(data: dict[str, Any]) -> Summary:
    return replace(
        Summary(**data),
        game_name=Text(data["game_name"]["english"], tuple(map(tuple, data["game_name"]["given"]))),
        house_rules=tuple(data["house_rules"]),
        counts=tuple(data["counts"]),
        outcomes=tuple(Outcome(**each | {"slips": tuple(starmap(Slip, each["slips"]))}) for each in data["outcomes"]),
    )
