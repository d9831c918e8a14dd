"""Saved games."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pipsight_scoring.errors import DamageError
from pipsight_scoring.files import FilePath, Output, checked_path
from pipsight_scoring.game.game import Game, checked_game
from pipsight_scoring.storage import bin, rows
from pipsight_scoring.storage.database import IN_LESSON, transaction
from pipsight_scoring.storage.exports import read_export, write_export
from pipsight_texts.errors import PipsightError

FILE_NAME = "games.sqlite"


def home_folder() -> Path:
    if chosen := os.environ.get("PIPSIGHT_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("pipsight", appauthor=False)


class Store:
    """Every saved game, in one file in `folder`. Any number of threads and programs may use it at once."""

    def __init__(self, folder: FilePath | None = None) -> None:
        self.path = (home_folder() if folder is None else checked_path(folder)).absolute() / FILE_NAME

    def save(self, game: Game) -> int:
        """Adds the game's new moves, all or none, and returns its id. A new game becomes the current one.

        Refuses a game that does not follow from the saved one, as when another device moved first.
        """
        with transaction(self.path, write=True) as database:
            if rows.was_deleted(database, checked_game(game)._uid):
                raise PipsightError("game_deleted")
            is_new = rows.id_of(database, game._uid) is None
            game_id = rows.append(database, game)
            if game_id is None:
                raise PipsightError("game_changed")
            if is_new:
                rows.make_current(database, game_id)
        if is_new:
            bin.erase_expired(self.path)
        return game_id

    def load(self, game_id: int | None = None) -> Game:
        """The game with that id, or the current one."""
        with transaction(self.path, write=False) as database:
            game_id = rows.existing(database, game_id)
            data = rows.read(database, game_id)
        return rows.game_of(data, game_id)

    def move_count(self, game_id: int) -> int:
        """Cheap enough to poll: a number above `len(game.moves)` means that someone else has moved."""
        with transaction(self.path, write=False) as database:
            query = "SELECT move_count FROM games WHERE id = ?"
            return int(database.execute(query, (rows.existing(database, game_id),)).fetchone()[0])

    def current_id(self) -> int | None:
        with transaction(self.path, write=False) as database:
            return rows.current(database)

    def ids(self) -> list[int]:
        """Newest first."""
        with transaction(self.path, write=False) as database:
            return rows.ids(database)

    def games(self, *, limit: int | None = None) -> list[Game]:
        """Newest first. A damaged game is left out, with a warning that names it."""
        found = listing(self, self.ids(), limit=limit)
        for game_id in found.damaged:
            warnings.warn(f"Game {game_id} is damaged, and was left out. delete({game_id}) removes it.", stacklevel=2)
        return found.games

    def resume(self, game_id: int) -> Game:
        """Makes the game the current one."""
        game = self.load(game_id)
        with transaction(self.path, write=True) as database:
            rows.make_current(database, rows.existing(database, game.id))
        return game

    def delete(self, game_id: int, *, erase: bool = False) -> None:
        """For 30 days `undelete` brings it back. With `erase` nothing of it is left, even if it was deleted before."""
        (bin.erase if erase else bin.throw_away)(self.path, [game_id])

    def undelete(self, game_id: int) -> None:
        bin.bring_back(self.path, [game_id])

    def export_game(self, game_id: int | None, path: FilePath, *, force: bool = False) -> None:
        """Writes the whole game, or the current one, as one JSON file. `force` lets it replace one."""
        game = self.load(game_id)
        write_export(game, Output(path, force=force, inputs=[self.path]))

    def import_game(self, path: FilePath) -> int:
        """Saves an exported game and makes it current. It updates an older copy, and never replaces a move."""
        game = read_export(path)
        with transaction(self.path, write=True) as database:
            game_id = rows.Adoption(database, keep_older=True).save(database, game)
            rows.make_current(database, game_id)
            return game_id


@dataclass(frozen=True, slots=True)
class Listing:
    games: list[Game]
    damaged: list[int]  # ids, which a screen names and offers to delete


def ids_by_play(store: Store) -> list[int]:
    """The game that was played in last comes first. Those of lessons are left out."""
    query = f"""SELECT id FROM games WHERE NOT {IN_LESSON} ORDER BY coalesce(
        (SELECT json_extract(move, '$.time') FROM moves WHERE game = id AND json_valid(move)
            AND move NOT GLOB '{{"move":"setting"*' ORDER BY follows DESC LIMIT 1),
        CASE WHEN json_valid(start) THEN json_extract(start, '$.started') END) DESC, id DESC"""
    with transaction(store.path, write=False) as database:
        return [game_id for (game_id,) in database.execute(query)]


def listing(store: Store, ids: Iterable[int], *, limit: int | None = None) -> Listing:
    """Those games in that order, up to `limit`. Neither a damaged one nor one just deleted hides the others."""
    found = Listing([], [])
    for game_id in ids:
        if len(found.games) == limit:
            break
        try:
            found.games.append(store.load(game_id))
        except DamageError:
            found.damaged.append(game_id)
        except PipsightError as refusal:
            if refusal.code != "game_missing":
                raise
    return found
