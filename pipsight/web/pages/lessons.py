"""The teacher's pages: setting up a lesson, its board, and what is printed."""

import asyncio
import time
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from pipsight.classroom.board import TableReport, table_report
from pipsight.classroom.class_list import MOST_PUPILS, read_class_list
from pipsight.classroom.lesson import go_on, hold, seated, start_lesson
from pipsight.classroom.report import lesson_report
from pipsight.text.translator import Translator
from pipsight.web.api.shapes import Strict, Word
from pipsight.web.context import Games, OpenRooms, Words
from pipsight.web.lan import network
from pipsight.web.lan.codes import code_image
from pipsight.web.lan.invitations import table_link
from pipsight.web.rendering import page
from pipsight.web.rooms.room import Room
from pipsight.web.rooms.rooms import Rooms
from pipsight_scoring.errors import DamageError
from pipsight_scoring.rules.catalog import GAMES, game_id, load_rules
from pipsight_scoring.storage import bin
from pipsight_scoring.storage.lessons import Lesson, lesson_of, lessons
from pipsight_scoring.storage.store import listing

LISTED_QUESTIONS = 30  # what fits under the chart

router = APIRouter(prefix="/lessons")


def _lesson(uid: str, store: Games) -> Lesson:
    return lesson_of(store, uid)


Saved = Annotated[Lesson, Depends(_lesson)]


class Pasted(Strict):
    pupils: str = Field(max_length=100_000)
    size: int = Field(ge=2, le=6)
    shuffle: bool = False


class NewLesson(Strict):
    title: str = Field(max_length=500)
    game: Word
    forced: bool = False
    tables: list[Annotated[list[Word], Field(max_length=MOST_PUPILS)]] = Field(max_length=MOST_PUPILS)


class Wish(Strict):
    held: Literal["paused", "ended"] | None
    absent: list[Annotated[list[int], Field(min_length=2, max_length=2)]] | None = None  # each a game and a seat


@router.get("")
def setup_page(request: Request, store: Games, t: Words) -> Response:
    games = sorted(map(load_rules, GAMES), key=lambda rules: not rules.talk_points)
    earlier = [(lesson, _day(t, lesson)) for lesson in lessons(store)]
    return page(request, "classroom/setup.html", games=games, earlier=earlier)


@router.post("/seating")
def seating(request: Request, pasted: Pasted) -> Response:
    found = read_class_list(pasted.pupils)
    tables = seated(found.pupils, pasted.size, shuffle=pasted.shuffle) if len(found.pupils) > 1 else []
    return page(request, "classroom/seating.html", found=found, tables=tables)


@router.post("")
def new_lesson(asked: NewLesson, store: Games) -> dict[str, str]:
    rules = load_rules(game_id(asked.game), ["forced"] * asked.forced)
    return {"go": f"/lessons/{start_lesson(store, asked.title, rules, asked.tables)}"}


@router.get("/{uid}")
async def board_page(request: Request, lesson: Saved, rooms: OpenRooms, t: Words) -> Response:
    """The page asks for itself again every second."""
    open_rooms = await _rooms_of(lesson, rooms)

    def report(room: Room) -> TableReport:
        room.table.refresh()
        return table_report(room.table.game, room.table.view(t), screens=room.screens, now=time.time())

    tables = await asyncio.to_thread(lambda: list(map(report, open_rooms)))
    games = [room.table.game for room in open_rooms]
    return page(
        request,
        "classroom/board.html",
        lesson=lesson,
        tables=tables,
        held=next(filter(None, (game.state.settings.held for game in games)), None),
        unfinished=not all(game.finished for game in games),
        phones=bool(request.app.state.listeners.lan),
    )


async def _rooms_of(lesson: Lesson, rooms: Rooms) -> list[Room]:
    found = []
    for playing in lesson.playing.values():
        try:
            found.append(await rooms.enter(playing))
        except DamageError:  # the start page names it, and the other tables play on
            continue
    return found


@router.get("/{uid}/attendance")
def attendance_dialog(request: Request, lesson: Saved, store: Games) -> Response:
    games = [game for game in listing(store, lesson.playing.values()).games if not game.finished]
    return page(request, "classroom/attendance.html", games=games)


@router.post("/{uid}", status_code=204)
def steer(wish: Wish, lesson: Saved, store: Games) -> None:
    if wish.held:
        hold(store, lesson, wish.held)
    else:
        go_on(store, lesson, None if wish.absent is None else {(game, seat) for game, seat in wish.absent})


@router.delete("/{uid}", status_code=204)
def delete_lesson(lesson: Saved, store: Games) -> None:
    bin.throw_away(store.path, lesson.ids)


@router.get("/{uid}/cards")
def cards_page(request: Request, lesson: Saved, store: Games) -> Response:
    links = [(game, table_link(request, game)) for game in listing(store, lesson.playing.values()).games]
    cards = [(game, link, code_image(link)) for game, link in links if link]
    return page(request, "classroom/cards.html", lesson=lesson, cards=cards, offline=not network.lan_addresses())


@router.get("/{uid}/report")
def report_page(request: Request, lesson: Saved, store: Games, t: Words) -> Response:
    report = lesson_report(listing(store, lesson.ids).games, t.language)
    return page(
        request, "classroom/report.html", lesson=lesson, day=_day(t, lesson), report=report, most=LISTED_QUESTIONS
    )


def _day(t: Translator, lesson: Lesson) -> str:
    day = date.fromtimestamp(lesson.started)
    return t("web.day", day=day.day, month=day.month, year=day.year)
