"""The routes of `/api/v1`. Their docstrings are its reference."""

import asyncio
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from pipsight.hosting import HostedTable
from pipsight.library.json_output import reading_json
from pipsight.referee.referee import Referee
from pipsight.web.api import shapes
from pipsight.web.context import GameId, Games, InRoom, OpenRooms
from pipsight.web.lan.invitations import table_link
from pipsight.web.photos import read_upload
from pipsight.web.thinking import think
from pipsight_scoring.advice import options
from pipsight_scoring.computer.turn import computer_turns
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import GAMES, game_id, house_rules_of, load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.storage.store import listing
from pipsight_texts.errors import PipsightError

router = APIRouter(
    prefix="/api/v1",
    responses={"4XX": {"model": shapes.Refusal, "description": "Refused"}},
    generate_unique_id_function=lambda route: route.name,
)

_PHOTO = {"requestBody": {"required": True, "content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}}


@router.post("/read", openapi_extra=_PHOTO)
async def read_photo(
    request: Request,
    dice: Annotated[int | None, Query(ge=1, le=100, description="How many are on the table, if known.")] = None,
    reader: Literal["neural", "blobs"] = "neural",
    emblem: Annotated[int | None, Query(ge=1, le=6, description="The value of a face that shows a picture.")] = None,
) -> shapes.Reading:
    """Reads the dice in a photo. The body is the file itself, not a form. Nothing is saved."""
    upload = await read_upload(request, dice=dice, reader=reader, emblem=emblem)
    return shapes.Reading.model_validate(reading_json(upload.reading))


@router.post("/advise", response_model_exclude_unset=True)
async def advise(asked: shapes.Position) -> shapes.Advice:
    """Ranks every legal move. Early in Maxi Yatzy, it answers 409 until `pipsight solve maxi` has been run."""
    position = Position.of(load_rules(game_id(asked.game), asked.rules), asked.filled)
    faces = position.rules.roll(asked.faces)
    ranked = await think(lambda: options(position, faces, asked.rolls_left))
    pays = position.pays(faces, first_throw=position.rules.is_first_throw(asked.rolls_left))
    return shapes.Advice(faces=list(faces), pays=pays, options=[shapes.Option(**each.to_data()) for each in ranked])


@router.get("/rules")
def list_rules() -> list[shapes.Rules]:
    """The games that can be played, with their boxes and house rules."""
    return [
        shapes.Rules(
            game=rules.id,
            dice=rules.dice,
            boxes=[box.id for box in rules.boxes],
            rules=[rule.spelling for rule in house_rules_of(rules.id)],
        )
        for rules in map(load_rules, GAMES)
    ]


@router.get("/games", response_model_exclude_unset=True)
def list_games(
    request: Request,
    store: Games,
    response: Response,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    before: Annotated[int | None, Query(description="Only games with a lower id: the next page.")] = None,
) -> list[shapes.Sheet]:
    """The saved games, newest first. The header `Pipsight-Damaged` gives the ids of damaged ones that were skipped."""
    ids = [each for each in store.ids() if before is None or each < before]
    found = listing(store, ids, limit=limit)
    if found.damaged:
        response.headers["Pipsight-Damaged"] = ", ".join(map(str, found.damaged))
    return [_sheet(request, game) for game in found.games]


@router.post("/games", status_code=201, response_model_exclude_unset=True)
async def start_game(request: Request, asked: shapes.NewGame, store: Games, rooms: OpenRooms) -> shapes.Sheet:
    """Starts and saves a game. Its page is `/games/{id}`."""

    def saved() -> Game:
        game = computer_turns(asked.game_with(load_rules(game_id(asked.game), asked.rules)))
        return replace(game, id=store.save(game))

    game, before = await asyncio.to_thread(saved), rooms.current
    if game.id and rooms.session and (before is None or before.table.game.finished):  # the camera is free
        await asyncio.to_thread(rooms.sit_down, await rooms.enter(game.id), after=rooms.current_id)
    return _sheet(request, game)


@router.get("/games/{id}", response_model_exclude_unset=True)
def get_game(request: Request, id: GameId, store: Games) -> shapes.Sheet:
    """One saved game."""
    return _sheet(request, store.load(id))


@router.delete("/games/{id}", status_code=204)
def delete_game(id: GameId, store: Games, erase: bool = False) -> None:
    """Deletes a game, which can be brought back for 30 days. With `erase`, it is gone for good at once."""
    store.delete(id, erase=erase)


@router.post("/games/{id}/undelete", response_model_exclude_unset=True)
def undelete_game(request: Request, id: GameId, store: Games) -> shapes.Sheet:
    """Brings back a deleted game."""
    store.undelete(id)
    return _sheet(request, store.load(id))


@router.post("/games/{id}/moves", response_model_exclude_unset=True)
def make_move(request: Request, move: shapes.Move, room: InRoom) -> shapes.Sheet:
    """Makes and saves one move, and any computers' turns after it. Every page that shows the game follows."""
    try:
        return _sheet(request, _played(room.table, move))
    except PipsightError as refusal:
        if refusal.code != "view_stale":
            raise
        raise PipsightError("game_changed") from None


def _sheet(request: Request, game: Game) -> shapes.Sheet:
    return shapes.Sheet.of(game, table_link(request, game))


def _played(table: HostedTable, move: shapes.Move) -> Game:
    table.refresh()
    command, follows = move.command(), move.follows
    if table.game.computer_due and follows == len(table.game.moves):
        command.given_to(Referee(computer_turns(table.game)))  # if it is refused, nothing has changed
        follows = len(table.play_computers().moves)
    table.apply(command, follows=follows)
    return table.play_computers()
