"""A lesson is its games: each says at which table of which lesson it is played. So backups and the bin hold lessons."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from pipsight_scoring.game.game import Game
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import IN_LESSON, transaction
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError


@dataclass(frozen=True, slots=True)
class Lesson:
    uid: str
    title: str
    started: float
    tables: dict[int, list[int]] = field(default_factory=dict)  # by number: the ids of its games, oldest first

    @property
    def ids(self) -> list[int]:
        return [game_id for games in self.tables.values() for game_id in games]

    @property
    def playing(self) -> dict[int, int]:
        """Each table's newest game, by its number."""
        return {number: games[-1] for number, games in sorted(self.tables.items())}


def save_lesson(store: Store, games: Iterable[Game]) -> None:
    """All or none. None of them becomes the current game, which is the family's."""
    with transaction(store.path, write=True) as database:
        for game in games:
            rows.append(database, game)


def lessons(store: Store) -> list[Lesson]:
    """Newest first."""
    query = f"""SELECT id, json_extract(start, '$.lesson', '$.started') FROM games
        WHERE {IN_LESSON} AND json_valid(start) ORDER BY id"""
    found: dict[str, Lesson] = {}
    with transaction(store.path, write=False) as database:
        for game_id, keys in database.execute(query).fetchall():
            match json.loads(keys):
                case [{"uid": str(uid), "title": str(title), "table": int(table)}, float(started) | int(started)]:
                    found.setdefault(uid, Lesson(uid, title, started)).tables.setdefault(table, []).append(game_id)
    return sorted(found.values(), key=lambda lesson: -lesson.started)


def lesson_of(store: Store, uid: str) -> Lesson:
    for lesson in lessons(store):
        if lesson.uid == uid:
            return lesson
    raise PipsightError("lesson_missing")
