"""A guest's key opens one table: a game and its rematches. Whatever is not listed here is the host's alone."""

import base64
import hashlib
import hmac
import re
import threading
from collections import Counter
from pathlib import Path

from pipsight_scoring.files import write_own
from pipsight_scoring.game.game import Game

COMPUTERS_TABLE = "computer"  # in place of a table's tag: whichever table is being played at this computer
TAG_LENGTH = 8

# What a guest may ask about a game of their table, by method.
_AT_TABLE = {
    "GET": (
        *("/games/{id}", "/games/{id}/events", "/games/{id}/picture"),
        *("/games/{id}/cell", "/games/{id}/die", "/games/{id}/menu", "/games/{id}/players", "/games/{id}/rules"),
        *("/games/{id}/sheet", "/games/{id}/sheet.png", "/api/v1/games/{id}"),
    ),
    "POST": (
        *("/games/{id}/commands", "/games/{id}/rematch", "/games/{id}/photos", "/games/{id}/frames"),
        "/api/v1/games/{id}/moves",
    ),
    "DELETE": ("/games/{id}/frames",),
}
# These name each player's mistakes, so pupils do not get them.
_OF_REVIEW = re.compile(r"/review(/race)?|/drill|/board(/[0-9]+/[0-9]+/[0-9]+)?")
_AT_COMPUTERS_TABLE = ("/live", "/live/game")
_FURNITURE = ("/static/", "/font/")


def game_asked_about(method: str, path: str) -> tuple[int, bool] | None:
    """If a guest at its table may make the request: the game's id, and whether a pupil may too."""
    if parts := re.fullmatch(r"((?:/api/v1)?/games/)([0-9]{1,18})(.*)", path, re.DOTALL):
        if f"{parts[1]}{{id}}{parts[3]}" in _AT_TABLE.get(method, ()):
            return int(parts[2]), True
        if (method, parts[1]) == ("GET", "/games/") and _OF_REVIEW.fullmatch(parts[3]):
            return int(parts[2]), False
    return None


def is_about_no_game(method: str, path: str, tag: str) -> bool:
    """Whether it is one of the few other requests that a guest may make."""
    return method == "GET" and (path.startswith(_FURNITURE) or (tag == COMPUTERS_TABLE and path in _AT_COMPUTERS_TABLE))


def table_tag(game: Game) -> str:
    return _letters(hashlib.sha256((game.state.first_game or game._uid).encode()).digest(), TAG_LENGTH)


class GuestKeys:
    """Each is its table's tag, signed with the host's key. Only how often its guests were shut out is stored."""

    def __init__(self, host_key: str, file: Path) -> None:
        self._host_key, self._file = host_key, file
        self._shut_out = Counter(file.read_text("ascii", "replace").split() if file.exists() else ())
        self._changing = threading.Lock()

    def key(self, tag: str) -> str:
        signed = f"{tag} {self._shut_out[tag]}".encode(errors="replace")
        return tag + _letters(hmac.digest(self._host_key.encode(), signed, "sha256"), 22)

    def tag_of(self, offered: str) -> str | None:
        """None unless the key is a good one."""
        tag = offered[:TAG_LENGTH]
        fits = hmac.compare_digest(offered.encode(errors="replace"), self.key(tag).encode(errors="replace"))
        return tag if fits else None

    def shut_out(self, *tags: str) -> None:
        with self._changing:
            counts = self._shut_out + Counter(tags)
            write_own(self._file, "\n".join(counts.elements()).encode("ascii", "replace"))
            self._shut_out = counts


def _letters(digest: bytes, count: int) -> str:
    return base64.urlsafe_b64encode(digest).decode()[:count]
