"""The start page: a new game, the saved ones, and inviting a phone."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from pipsight.text.rules import game_title
from pipsight.text.translator import LANGUAGES, Translator
from pipsight.web.api.shapes import NewGame
from pipsight.web.context import GameId, Games, InRoom, OpenRooms, Words
from pipsight.web.lan.codes import code_image
from pipsight.web.lan.guests import COMPUTERS_TABLE, table_tag
from pipsight.web.lan.invitations import lan_of
from pipsight.web.lan.network import at_computer
from pipsight.web.rendering import page
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import GAMES, game_id, house_rules_of, load_rules, rules_to_ask_about
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.rules.talk import own_talk
from pipsight_scoring.storage import bin
from pipsight_scoring.storage.players import colours, last_table, recent_players
from pipsight_scoring.storage.store import ids_by_play, listing
from pipsight_scoring.storage.teacher_texts import saved_talk
from pipsight_texts.errors import PipsightError
from pipsight_vision.systems import camera_names

LISTED = 6  # saved games
OFFERED = 12  # recent players

router = APIRouter()


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int | None
    title: str
    day: str
    totals: dict[str, int]
    finished: bool

    @classmethod
    def of(cls, t: Translator, game: Game) -> "SavedGame":
        day = date.fromtimestamp(game.started)
        written = t("web.day", day=day.day, month=day.month, year=day.year)
        totals = {player.name: player.total for player in game.players}
        return cls(game.id, game_title(t, game.rules), written, totals, game.finished)


def _invitation(request: Request, path: str, table: str | None) -> dict[str, str] | None:
    """Each link with its QR code, the likeliest first. None if phones are not let in."""
    lan = lan_of(request)
    return {link: code_image(link) for link in lan.links(path, table=table)} if lan else None


class StartForm(NewGame):
    mark_on_throw: bool = False
    after: int | None = None  # the game whose table this is, if the players said so


@router.get("/live")
def table_of_computer(request: Request, rooms: OpenRooms) -> Response:
    """The computer's QR code leads here, so that it serves for game after game. Before the first, a phone waits."""
    query = f"?{request.url.query}" if request.url.query else ""
    if rooms.current or at_computer(request.scope):
        return RedirectResponse(f"/games/{rooms.current.id}{query}" if rooms.current else f"/{query}", 303)
    return page(request, "waiting.html")


@router.get("/live/game")
async def game_of_computer(rooms: OpenRooms) -> dict[str, int | None]:
    return {"id": rooms.current_id}


@router.get("/")
def start(request: Request, store: Games, rooms: OpenRooms, t: Words, before: int | None = None) -> Response:
    if at_computer(request.scope):
        rooms.end_demo()
    ids, last = ids_by_play(store), last_table(store)
    ids = ids[ids.index(before) + 1 :] if before in ids else ids
    found, recent = listing(store, ids[:LISTED]), recent_players(store)[:OFFERED]
    return page(
        request,
        "start.html",
        games=[(load_rules(name), house_rules_of(name), rules_to_ask_about(name)) for name in GAMES],
        recent=list(zip(recent, colours(store, recent), strict=True)),
        saved=[SavedGame.of(t, game) for game in found.games],
        damaged=found.damaged,
        newer=before is not None,
        older=ids[LISTED - 1] if len(ids) > LISTED else None,
        invitation=_invitation(request, "/live", COMPUTERS_TABLE),
        has_deleted=not bin.is_empty(store.path),
        last=last and {"game": last.rules.id, "rules": last.rules.house_rules},
        conjunctions="|".join(Translator(each)("format.and", first="", last="").strip() for each in LANGUAGES),
        levels_by_name={player.name: player.advice for player in last.players} if last else {},
        marks_on_throw=rooms.prepare(last or Game.new(["A"])).state.settings.mark_on_throw,
        camera=rooms.session and rooms.session.camera_view(t),
        names=camera_names(),
        current=rooms.current_id,
    )


@router.post("/games")
async def new_game(request: Request, asked: StartForm, store: Games, rooms: OpenRooms) -> dict[str, str]:
    def saved() -> tuple[int, int | None]:
        rules = chosen_rules(asked.game, asked.rules)
        talk = saved_talk(store, rules)
        game = asked.game_with(rules, talk=None if talk == own_talk() else talk)
        before = rooms.current.table.game if rooms.current else last_table(store)
        # Without the computer's own camera, several tables may be playing, and a new game need not follow any.
        follows = before and (rooms.session or (before.finished and at_computer(request.scope)))
        after = asked.after or (before.id if before and follows else None)
        return store.save(rooms.prepare(game).with_settings(mark_on_throw=asked.mark_on_throw)), after

    game_id, after = await asyncio.to_thread(saved)
    await asyncio.to_thread(rooms.sit_down, await rooms.enter(game_id), after=after)
    return {"go": f"/games/{game_id}"}


def chosen_rules(game: str, agreed: Sequence[str]) -> Rules:
    """A wrong number is refused by the name that its house rule has on the page."""
    offered = {rule.id: rule for rule in house_rules_of(game_id(game))}
    for each in agreed:
        try:
            load_rules(game_id(game), [each])
        except PipsightError as refusal:
            rule = offered.get(each.partition("=")[0])
            if rule and rule.takes_number and refusal.code == "key_not_number":
                limits = {"lowest": refusal.details["lowest"], "highest": refusal.details["highest"]}
                raise PipsightError("number_out_of_range", rule=rule.name, field=rule.id, **limits) from None
            if rule and rule.takes_number and refusal.code == "house_rule_number":
                raise PipsightError("number_needed", rule=rule.name, field=rule.id) from None
            if rule and rule.takes_list:
                raise PipsightError("numbers_needed", rule=rule.name, example=rule.example, field=rule.id) from None
    return load_rules(game_id(game), agreed)


@router.delete("/games/{id}", status_code=204)
def delete_game(id: GameId, store: Games) -> None:
    """Another screen may have deleted it first, which comes to the same."""
    if id in store.ids():
        store.delete(id)


@router.get("/invite")
def invite(request: Request, store: Games, game: int | None = None) -> Response:
    path, table = (f"/games/{game}", table_tag(store.load(game))) if game else ("/live", COMPUTERS_TABLE)
    return page(request, "dialogs/invite.html", invitation=_invitation(request, path, table), game=game)


@router.get("/invite/host")
def invite_host(request: Request) -> Response:
    """A dialog of its own, so that the host's key is on no page that may be shown to others."""
    return page(request, "dialogs/own_phone.html", invitation=_invitation(request, "/", None) or {})


@router.post("/games/{id}/shut-out", status_code=204)
def shut_guests_out(request: Request, room: InRoom, rooms: OpenRooms) -> None:
    """Whoever came by this computer's code would come straight back by it, so that is made anew too."""
    if (lan := lan_of(request)) is None:
        raise PipsightError("phones_off")
    tag, current = table_tag(room.table.game), rooms.current
    lan.guests.shut_out(tag, *[COMPUTERS_TABLE] * bool(current and table_tag(current.table.game) == tag))
