"""What a route may ask for by naming it as a parameter's type."""

from typing import Annotated

from fastapi import Depends, Path, Request

from pipsight.text.translator import Translator
from pipsight.web.language import translator
from pipsight.web.rooms.room import Room
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.storage.store import Store

GameId = Annotated[int, Path()]


# These are coroutines because a plain function would cost each request a trip to another thread.
async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


async def _rooms(request: Request) -> Rooms:
    rooms: Rooms = request.app.state.rooms
    return rooms


async def _room(request: Request, id: GameId) -> Room:
    return await (await _rooms(request)).enter(id)


async def _words(request: Request) -> Translator:
    return translator(request)


Games = Annotated[Store, Depends(_store)]
OpenRooms = Annotated[Rooms, Depends(_rooms)]
InRoom = Annotated[Room, Depends(_room)]
Words = Annotated[Translator, Depends(_words)]
