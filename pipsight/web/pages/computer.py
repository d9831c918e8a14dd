"""What only the person at this computer may do: work its camera, let phones join, and quit."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from pipsight.web.api.shapes import Strict
from pipsight.web.context import OpenRooms, Words
from pipsight.web.lan.network import at_computer
from pipsight.web.rendering import page
from pipsight.web.rooms.room import DEMO_ID
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.game.game import Game
from pipsight_texts.errors import PipsightError
from pipsight_vision.systems import camera_names

if TYPE_CHECKING:
    from pipsight.live.session import Session

PREVIEW_ROOM = 960, 720  # pixels
PREVIEW_QUALITY = 80
FRAME_SECONDS = 1 / 30  # at least, between two of its pictures
STILL_SECONDS = 0.5  # between two of a picture that stands, whose rings may change all the same
GLANCE = 0.005

Share = Annotated[float, Field(ge=0, le=1, strict=False)]


async def _only_here(request: Request) -> None:
    if not at_computer(request.scope):
        raise PipsightError("not_at_computer")


async def _session(rooms: OpenRooms) -> "Session":
    if rooms.session is None:
        raise PipsightError("no_own_camera")
    return rooms.session


router = APIRouter(dependencies=[Depends(_only_here)])


class CameraWish(Strict):
    """What is left out stays as it is."""

    number: int | None = Field(None, ge=0, le=63)
    mirrored: bool | None = None
    area: list[Share] | None = Field(None, min_length=4, max_length=4)  # two corners of the picture as it is shown
    aimed: bool | None = None
    filming: bool | None = None
    game: int | None = None  # to take it to


class Switch(Strict):
    on: bool


@router.post("/camera", status_code=204)
async def set_camera(wish: CameraWish, rooms: OpenRooms) -> None:
    session = await _session(rooms)
    preferences = session.preferences
    if wish.game is not None and wish.game != DEMO_ID:
        room = await rooms.enter(wish.game)
        await asyncio.to_thread(rooms.sit_down, room, after=rooms.current_id)
    if wish.number is not None:
        session.wanted, preferences = wish.number, replace(preferences, camera=wish.number)
    if wish.mirrored is not None:
        preferences = replace(preferences, mirrored=wish.mirrored)
    if wish.area:
        across = [1 - x if preferences.mirrored else x for x in wish.area[::2]]
        area = min(across), min(wish.area[1::2]), max(across), max(wish.area[1::2])
        session.area = None if area == (0, 0, 1, 1) else area
    if wish.aimed is not None:
        session.aimed = wish.aimed
    if wish.filming is not None:
        session.filming = wish.filming
        if wish.filming and rooms.current:
            rooms.current.camera = None
    if preferences != session.preferences:
        await asyncio.to_thread(session.prefer, preferences)


@router.get("/camera")
async def camera_dialog(request: Request, rooms: OpenRooms, t: Words) -> Response:
    camera = (await _session(rooms)).camera_view(t)
    return page(request, "dialogs/camera.html", camera=camera, names=camera_names())


@router.get("/camera/preview")
async def preview(rooms: OpenRooms) -> Response:
    session = await _session(rooms)
    rooms.check_screens()
    return StreamingResponse(_pictures(rooms, session), media_type="multipart/x-mixed-replace; boundary=picture")


def preview_jpeg(session: "Session") -> bytes:
    import cv2

    picture, quality = session.picture(PREVIEW_ROOM), (cv2.IMWRITE_JPEG_QUALITY, PREVIEW_QUALITY)
    return b"" if picture is None else cv2.imencode(".jpg", picture, quality)[1].tobytes()


async def _pictures(rooms: Rooms, session: "Session") -> AsyncIterator[bytes]:
    """Motion JPEG. Each picture ends with the next one's heading, which is what makes a browser show it."""
    heading, clock = b"--picture\r\nContent-Type: image/jpeg\r\n\r\n", asyncio.get_running_loop().time
    rooms.previews += 1
    try:
        yield heading
        while not rooms.closed:
            shown, began = session.frames, clock()
            if jpeg := await asyncio.to_thread(preview_jpeg, session):
                yield jpeg + b"\r\n" + heading
            await asyncio.sleep(began + 0.8 * FRAME_SECONDS - clock())
            while session.frames == shown and clock() < began + STILL_SECONDS:
                await asyncio.sleep(GLANCE)
    finally:
        rooms.previews -= 1


@router.post("/demo")
async def demo(rooms: OpenRooms, t: Words) -> dict[str, str]:
    await _session(rooms)
    await asyncio.to_thread(rooms.start_demo, Game.new([t("live.player")]))
    return {"go": f"/games/{DEMO_ID}"}


@router.post("/phones", status_code=204)
async def let_phones_join(request: Request, switch: Switch, rooms: OpenRooms) -> None:
    listeners = request.app.state.listeners
    if switch.on != bool(listeners.lan):
        await (listeners.let_phones_in() if switch.on else listeners.shut_phones_out())
    if session := rooms.session:
        await asyncio.to_thread(session.prefer, replace(session.preferences, phones=switch.on))


@router.post("/quit", status_code=204)
async def quit_program(request: Request) -> None:
    request.app.state.quit.set()
