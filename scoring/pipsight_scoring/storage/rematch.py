"""The next game of the same table."""

from dataclasses import replace
from itertools import count

from pipsight_scoring.errors import DamageError
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.talk import Talk, own_talk
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import transaction
from pipsight_scoring.storage.store import Store


def rematch(store: Store, game: Game, *, talk: Talk | None = None) -> int:
    """The id of the game's rematch, which becomes current unless it is a lesson's.

    Everyone who asks gets the same one, until it is finished or deleted. `talk` replaces SMART's texts in a new one.
    """
    fresh = game.rematch()
    if talk is not None and game.rules.talk_points:
        fresh = replace(fresh, _states=(replace(fresh.state, talk=None if talk == own_talk() else talk),))
    with transaction(store.path, write=True) as database:
        for number in count(1):
            uid = rows.renamed(game, f"rematch {number}")._uid
            game_id = rows.id_of(database, uid)
            if game_id is None and not rows.was_deleted(database, uid):
                game_id = rows.append(database, replace(fresh, _uid=uid))
                break
            try:
                if game_id is not None and not rows.game_of(rows.read(database, game_id), game_id).finished:
                    break
            except DamageError:
                continue
        assert game_id is not None
        if not game.state.lesson:
            rows.make_current(database, game_id)
        return game_id
