"""What the players last said that the picture on their dice stands for."""

from pipsight_scoring.faces import FACES
from pipsight_scoring.storage.database import transaction
from pipsight_scoring.storage.store import Store

_RECENT_GAMES = 50


def last_emblem(store: Store) -> int | None:
    """It is only offered, so a damaged row is not checked for."""
    query = """SELECT json_extract(move, '$.value') FROM moves
        WHERE game > (SELECT max(id) FROM games) - ? AND move LIKE '%"setting":"emblem"%' AND json_valid(move)
        ORDER BY game DESC, follows DESC LIMIT 1"""
    with transaction(store.path, write=False) as database:
        found = database.execute(query, (_RECENT_GAMES,)).fetchone()
    return int(found[0]) if found and found[0] in FACES else None
