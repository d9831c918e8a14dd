"""Which key a device has, and whether it opens what is asked for."""

import asyncio
import secrets
from functools import lru_cache
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from pipsight.web.lan.credentials import Lan
from pipsight.web.lan.guests import COMPUTERS_TABLE, game_asked_about, is_about_no_game, table_tag
from pipsight.web.lan.invitations import Guest
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

# One of each kind, so that scanning a table's code takes nothing from the host's phone.
HOST_COOKIE, TABLE_COOKIE, COMPUTER_COOKIE = "__Host-pipsight", "__Host-pipsight-table", "__Host-pipsight-computer"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


async def admit(request: Request, lan: Lan) -> Response | None:
    """None lets the request in, with a guest noted in its scope. A link's key is first swapped for a cookie."""
    linked = request.query_params.get("key", "") if request.method == "GET" else ""
    if _is_hosts(linked, lan) or lan.guests.tag_of(linked):
        return _swap(request, lan, linked)
    keys = [request.cookies.get(name, "") for name in (HOST_COOKIE, TABLE_COOKIE, COMPUTER_COOKIE)]
    keys.append(request.headers.get("authorization", "").removeprefix("Bearer "))
    if any(_is_hosts(key, lan) for key in keys):
        return None
    guests = [Guest(key, tag) for key in keys if (tag := lan.guests.tag_of(key))]
    if not guests:
        raise PipsightError("key_needed")
    for guest in guests:
        if await _opens(request, guest.tag):
            request.scope["pipsight.guest"] = guest
            return None
    raise PipsightError("host_only")


def remember(response: Response, lan: Lan, key: str) -> None:
    kind = COMPUTER_COOKIE if lan.guests.tag_of(key) == COMPUTERS_TABLE else TABLE_COOKIE
    name = HOST_COOKIE if _is_hosts(key, lan) else kind
    response.set_cookie(name, key, COOKIE_SECONDS, secure=True, httponly=True, samesite="lax")


def _is_hosts(offered: str, lan: Lan) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), lan.key.encode())


def _swap(request: Request, lan: Lan, key: str) -> Response:
    rest = request.url.remove_query_params("key").query
    response = RedirectResponse(f"/{quote(request.scope['path'].lstrip('/'))}{rest and '?'}{rest}", 303)
    remember(response, lan, key)
    return response


async def _opens(request: Request, tag: str) -> bool:
    method, path, current = request.method, request.scope["path"], request.app.state.rooms.current
    if (asked := game_asked_about(method, path)) is None:
        return is_about_no_game(method, path, tag)
    game_id, for_pupils = asked
    try:
        table, in_lesson = await asyncio.to_thread(_table_of, request.app.state.store, game_id)
    except PipsightError as refusal:
        if refusal.code not in ("game_missing", "store_damaged"):
            raise
        return False
    if tag == COMPUTERS_TABLE and current:
        tag = table_tag(current.table.game)
    return tag == table and (for_pupils or not in_lesson)


@lru_cache(maxsize=512)
def _table_of(store: Store, game_id: int) -> tuple[str, bool]:
    """Its tag, and whether it is in a lesson. Neither ever changes, and an id is never used again."""
    game = store.load(game_id)
    return table_tag(game), game.state.lesson is not None
