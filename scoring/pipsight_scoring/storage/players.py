"""What the saved games tell of the people who play here: who they are, and the colour of each."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from pathlib import Path

from pipsight_scoring.errors import DamageError
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import name_key
from pipsight_scoring.rules.rules import MOST_PLAYERS
from pipsight_scoring.storage import rows
from pipsight_scoring.storage.database import transaction
from pipsight_scoring.storage.store import Store, listing

RECENT_GAMES = 10
COLOUR_GAMES = 1000  # the oldest; every command asks for colours, and must not slow down as games pile up
COLOURS = MOST_PLAYERS
_CLEAREST = 6  # a screen gives its most distinct colours the lowest numbers


def family_ids(store: Store) -> list[int]:
    with transaction(store.path, write=False) as database:
        return rows.family_ids(database)


def last_table(store: Store) -> Game | None:
    """The newest game that opens, for its players and its rules."""
    return next(iter(listing(store, family_ids(store), limit=1).games), None)


def recent_players(store: Store) -> list[str]:
    """People only: the newest game's first, each in its latest spelling."""
    names: dict[str, str] = {}
    for game in listing(store, family_ids(store), limit=RECENT_GAMES).games:
        for player in game.players:
            if not player.computer:
                names.setdefault(name_key(player.name), player.name)
    return list(names.values())


def seat_colours(store: Store | None, game: Game) -> list[int]:
    """By the name that each player sat down with, so that a rename changes none."""
    names = {player.seat: player.name for player in game._states[0].players}
    for state in game._states:
        names |= {player.seat: player.name for player in state.players[len(names) :]}
    alike = Counter(map(name_key, names.values()))  # a latecomer may have taken a name that another gave up
    return colours(store, [name if alike[name_key(name)] == 1 else f"{name} {seat}" for seat, name in names.items()])


def colours(store: Store | None, names: Sequence[str]) -> list[int]:
    """A number below COLOURS for each name: the same in every game, and no two alike among these.

    The first twelve people to play here get one each, but a small table uses only the clearest. Whoever shares a colour
    gives way to the elder at the same table.
    """
    known = dict(_known(store.path, _extent(store))) if store else {}
    keys = list(map(name_key, names))
    _add_newcomers(known, keys)
    chosen: dict[str, int] = {}
    for key in filter(set(keys).__contains__, known):
        taken, own = Counter(chosen.values()), known[key] % (_CLEAREST if len(keys) <= _CLEAREST else COLOURS)
        chosen[key] = _freest(key, taken) if taken[own] else own
    return [chosen[key] for key in keys]


def _extent(store: Store) -> tuple[object, ...]:
    """Changes when a game is added, played or deleted."""
    with transaction(store.path, write=False) as database:
        query = "SELECT count(*), total(move_count), (SELECT uid FROM games ORDER BY id DESC LIMIT 1) FROM games"
        return tuple(database.execute(query))


@lru_cache(maxsize=4)
def _known(path: Path, extent: tuple[object, ...]) -> dict[str, int]:
    """Colours by name, in the order that people first sat down. A new name takes over the old one's colour."""
    known: dict[str, int] = {}
    with suppress(DamageError), transaction(path, write=False) as database:
        starts = [
            (start["started"], [player["name"] for player in start["players"]], None)
            for start in rows.first_starts(database, COLOUR_GAMES)
        ]
        changes = [(time, [name], old) for time, name, old in rows.later_names(database, COLOUR_GAMES)]
        for _, names, old in heapq.merge(starts, sorted(changes, key=itemgetter(0)), key=itemgetter(0)):
            if old and name_key(old) in known:
                known.setdefault(name_key(names[0]), known[name_key(old)])
            _add_newcomers(known, map(name_key, names))
    return known


def _add_newcomers(known: dict[str, int], keys: Iterable[str]) -> None:
    # Sorted, so that drawing lots for the seats changes no colour.
    for key in sorted(key for key in keys if key not in known):
        known[key] = _freest(key, Counter(known.values()))


def _freest(key: str, used: Counter[int]) -> int:
    """Among equals the name decides, so that deleting other people's games seldom changes it."""
    liked = zlib.crc32(key.encode())
    return min(range(COLOURS), key=lambda colour: (used[colour], colour >= _CLEAREST, (colour - liked) % _CLEAREST))
