"""The see-through page for a stream. Its address names a table, and so shows that table's newest game."""

import asyncio

from fastapi import APIRouter, Request, Response

from pipsight.web.context import GameId, Games, OpenRooms, Words
from pipsight.web.lan.access import POLICY
from pipsight.web.pages.play import event_stream
from pipsight.web.rendering import page
from pipsight_scoring.storage.succession import latest_id
from pipsight_texts.errors import PipsightError

router = APIRouter(prefix="/games/{id}/overlay")


@router.get("")
async def overlay_page(request: Request, id: GameId, store: Games, rooms: OpenRooms, t: Words) -> Response:
    """Blank for a game that is gone, since whatever it shows is on the air."""
    try:
        room = await rooms.enter(await asyncio.to_thread(latest_id, store, id))
        await asyncio.to_thread(room.table.refresh)
        scene = await asyncio.to_thread(room.scene, t)
    except PipsightError:
        scene = None
    response = page(request, "overlay.html", scene=scene)
    response.headers["Content-Security-Policy"] = f"{POLICY} 'unsafe-inline'"  # OBS adds its Custom CSS as a <style>
    return response


@router.get("/events")
async def overlay_events(request: Request, id: GameId, store: Games, rooms: OpenRooms, t: Words) -> Response:
    room = await rooms.enter(await asyncio.to_thread(latest_id, store, id))
    return await event_stream(request, rooms, room, t, "overlay_regions.html")
