"""A game's page, and all that it sends and hears."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from pipsight.classroom.at_table import AtTable
from pipsight.table.cells import cell_view
from pipsight.table.commands import GoOnTo
from pipsight.table.questions import aiming_words
from pipsight.text.rules import needs_words, pays_words, rule_paragraphs
from pipsight.text.translator import Translator
from pipsight.web.context import Games, InRoom, OpenRooms, Words
from pipsight.web.lan.admission import remember
from pipsight.web.lan.guests import table_tag
from pipsight.web.lan.invitations import guest_of, is_still_welcome, lan_of
from pipsight.web.pages.commands import Tap
from pipsight.web.photos import read_upload
from pipsight.web.rendering import page
from pipsight.web.rooms.pictures import Picture
from pipsight.web.rooms.room import Room
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.faces import parse_keep
from pipsight_scoring.storage.rematch import rematch
from pipsight_scoring.storage.teacher_texts import saved_talk
from pipsight_texts.errors import PipsightError

router = APIRouter(prefix="/games/{id}")

CameraName = Annotated[str, Query(alias="camera", max_length=40)]


@router.get("")
def game_page(request: Request, room: InRoom, t: Words) -> Response:
    room.table.refresh()
    response, lan = page(request, "game.html", scene=room.scene(t)), lan_of(request)
    if lan and guest_of(request):  # whoever came by the computer's code keeps this table when the computer leaves it
        remember(response, lan, lan.guests.key(table_tag(room.table.game)))
    return response


@router.get("/events")
async def events(request: Request, rooms: OpenRooms, room: InRoom, t: Words) -> Response:
    return await event_stream(request, rooms, room, t, "table.html")


async def event_stream(request: Request, rooms: Rooms, room: Room, t: Translator, template: str) -> Response:
    rooms.check_screens()
    await asyncio.to_thread(room.table.refresh)
    updates = room.events(t, template, lambda: is_still_welcome(request))
    return StreamingResponse(updates, media_type="text/event-stream")


@router.post("/commands")
async def command(tap: Tap, room: InRoom, t: Words) -> Response:
    await asyncio.to_thread(room.table.apply, tap.command(), follows=tap.follows, name=tap.id)
    room.announce()
    return Response(await room.update(t), media_type="application/json")


@router.post("/rematch")
async def play_again(rooms: OpenRooms, room: InRoom, store: Games) -> dict[str, str]:
    def saved() -> int:
        room.table.refresh()
        game = room.table.game
        return rematch(store, game, talk=saved_talk(store, game.rules))

    following = await rooms.enter(await asyncio.to_thread(saved))
    if room is rooms.current:
        await asyncio.to_thread(rooms.sit_down, following, after=room.id)
    else:
        await asyncio.to_thread(room.table.apply, GoOnTo(following.table.game))
    return {"go": f"/games/{following.id}"}


@router.post("/photos")
async def photo(
    request: Request,
    room: InRoom,
    t: Words,
    follows: int,
    name: Annotated[str, Query(alias="photo", pattern="^[A-Za-z0-9]{0,40}$")] = "",
    kept: Annotated[str, Query(max_length=40)] = "",
) -> Response:
    view, faces = await asyncio.to_thread(room.table.view, t), parse_keep(kept) if kept else ()
    emblem = room.table.game.state.settings.emblem
    upload = await read_upload(request, dice=view.dice_count, kept=len(faces), emblem=emblem)
    reading, seen = upload.in_frame, len(upload.in_frame.faces)
    if not seen or seen not in (view.dice_count, view.dice_count - len(faces)):
        causes = [t(f"problems.{each.code}") for each in reading.problems if each.code not in ("too_few", "no_dice")]
        way_out = t("web.photos.mark_kept") if seen and view.keepable else t("web.photos.retake")
        raise PipsightError(
            "photo_short",
            seen=seen,
            dice=view.dice_count - len(faces) if seen + len(faces) < view.dice_count else view.dice_count,
            advice=" ".join((*causes, way_out)),
        )
    absent = faces if seen < view.dice_count else ()
    picture = await asyncio.to_thread(Picture.of_photo, upload.photo.frame, reading.dice[:seen], absent)
    await asyncio.to_thread(room.photograph, reading, picture, name=name or None, kept=faces, follows=follows)
    room.announce()
    return Response(await room.update(t), media_type="application/json")


@router.post("/frames")
async def frame(
    request: Request,
    room: InRoom,
    t: Words,
    name: CameraName,
    shot: Annotated[float, Query(ge=0, le=1e10)],
    take_over: bool = False,
    aiming: bool = False,
) -> dict[str, Any]:
    jpeg, camera = await request.body(), room.camera
    if camera is None or camera.name != name:
        camera = await request.app.state.rooms.film(room, name, take_over=take_over)
    seen = await camera.offer(jpeg, shot, aiming=aiming)
    room.announce()
    aim = aiming_words(t, camera.unsure, room.table.game.rules.dice) if camera.unsure else ""
    return {"seen": seen, "places": camera.places, "aim": aim, "aimed": camera.aimed}


@router.delete("/frames", status_code=204)
def stop_filming(room: InRoom, name: CameraName) -> None:
    room.stop_filming(name)


@router.get("/picture")
def picture(room: InRoom, t: Words) -> Response:
    shown = room.scene(t).picture
    return Response(shown.jpeg, media_type="image/jpeg") if shown else Response(status_code=204)


@router.get("/cell")
def cell_dialog(request: Request, room: InRoom, t: Words, seat: int, box: str) -> Response:
    moves = room.table.view(t).moves  # first, so that the dialog is never older than it says
    game = room.table.game
    cell, strengths = cell_view(t, game, seat, box), AtTable.of(t, game).strengths
    return page(request, "dialogs/cell.html", moves=moves, cell=cell, strengths=strengths)


@router.get("/die")
def die_dialog(request: Request, room: InRoom, t: Words, index: int) -> Response:
    return page(request, "dialogs/die.html", index=index, scene=room.scene(t))


@router.get("/menu")
def menu_dialog(request: Request, room: InRoom, t: Words) -> Response:
    return page(request, "dialogs/menu.html", scene=room.scene(t))


@router.get("/players")
def players_dialog(request: Request, room: InRoom, t: Words) -> Response:
    return page(request, "dialogs/players.html", scene=room.scene(t))


@router.get("/rules")
def rules_dialog(request: Request, room: InRoom, t: Words) -> Response:
    rules = room.table.game.rules
    boxes = [(box.name[t.language], needs_words(t, box), pays_words(t, box)) for box in rules.lines]
    view = room.table.view(t)
    paragraphs = [view.reason] * view.unsolved + list(rule_paragraphs(t, rules))
    return page(request, "dialogs/rules.html", paragraphs=paragraphs, boxes=boxes)
