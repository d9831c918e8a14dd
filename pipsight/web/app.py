"""Puts the routes together behind one door."""

import mimetypes
import threading
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from pipsight.web.api import routes as api
from pipsight.web.lan.access import Doorkeeper
from pipsight.web.lan.listeners import Listeners
from pipsight.web.pages import (
    board,
    computer,
    deleted,
    drill,
    lessons,
    overlay,
    play,
    records,
    sheets,
    start,
    teacher,
    try_photo,
)
from pipsight.web.refusals import answer_refusals
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.storage.store import Store

if TYPE_CHECKING:
    from pipsight.live.session import Session

FOLDER = Path(__file__).parent
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(store: Store, *, port: int = 0, language: str = "en", session: "Session | None" = None) -> FastAPI:
    app = FastAPI(
        title="Pipsight",
        version=metadata.version("pipsight"),
        description="Reads dice, ranks moves and keeps games. With `--lan`, send `Authorization: Bearer KEY`.",
        docs_url=None,  # both load scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
    )
    listeners = Listeners(app, store.path.parent / "lan", port)
    app.state.store, app.state.rooms, app.state.listeners = store, Rooms(store, session), listeners
    app.state.language, app.state.quit = language, threading.Event()
    app.include_router(api.router)
    for pages in (lessons, deleted, start, computer, overlay, teacher, try_photo, play, sheets, records, board, drill):
        app.include_router(pages.router, include_in_schema=False)
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)  # Windows may say that scripts are plain text, and browsers then refuse them
    app.mount("/static", StaticFiles(directory=FOLDER / "static"))
    app.mount("/font", StaticFiles(directory=FOLDER.parent / "overlay" / "font"))
    answer_refusals(app)
    app.add_middleware(Doorkeeper, listeners=listeners)
    return app
