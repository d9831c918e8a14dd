"""Which game a table went on to. Its screens follow it there, after a restart too."""

from pipsight_scoring.game.game import Game
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import transaction
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError


def next_id(store: Store, game: Game) -> int | None:
    if (uid := game.state.settings.next_game) is None:
        return None
    with transaction(store.path, write=False) as database:
        return rows.id_of(database, uid)


def latest_id(store: Store, game_id: int) -> int:
    """The game that the table of that one plays now. Refused if that, or one on the way, has been deleted."""
    passed = set()
    while game_id not in passed and (game := store.load(game_id)).state.settings.next_game:
        passed.add(game_id)
        if (following := next_id(store, game)) is None:
            raise PipsightError("game_deleted")
        game_id = following
    return game_id
