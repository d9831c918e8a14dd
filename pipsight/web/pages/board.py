"""The board: one position and the value of every move, to step through a game or ask "what if". It saves nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import QueryParams

from pipsight.table.advice import may_see_review
from pipsight.text.coach import choice_words
from pipsight.text.rules import game_title
from pipsight.web.context import GameId, Games, Words
from pipsight.web.pages.board_view import board_of
from pipsight.web.rendering import page
from pipsight.web.thinking import think
from pipsight_scoring.coach.choices import Choice, Decision
from pipsight_scoring.coach.ledger import choices_of
from pipsight_scoring.faces import FACES
from pipsight_scoring.game.columns import Cell
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_scoring.game.players import Player
from pipsight_scoring.rules.catalog import GAMES, game_id, house_rules_of, load_rules
from pipsight_scoring.storage.players import seat_colours
from pipsight_texts.errors import PipsightError

router = APIRouter()

Left = Annotated[int | None, Query(ge=0)]


@router.get("/board")
async def empty_board(request: Request, t: Words, game: str = "yatzy", left: Left = None) -> Response:
    asked, game = request.query_params, game_id(game)
    offered = house_rules_of(game)
    typed = {rule.id: asked.get(f"rule.{rule.id}", "").strip() for rule in offered}
    agreed = [f"{rule.id}={typed[rule.id]}" if rule.sets else rule.id for rule in offered if typed[rule.id]]
    rules = load_rules(game, agreed)
    player = Player(rules, 0, t("board.you"), "always")
    first = Roll(tuple(sorted(((*FACES[:2], 2, *FACES[-2:]) * 2)[: rules.dice])), (), "typed", 1)

    def drawn() -> Response:
        decision = _what_if(Decision(1, player, [player], first, rules.throws - 1), asked, left)
        return page(
            request,
            "board/empty.html",
            title=game_title(t, rules),
            board=board_of(t, decision, [0], faces=_faces(asked)),
            game=game,
            games={each: load_rules(each).name[t.language] for each in GAMES},
            house_rules=offered,
            typed=typed,
        )

    return await think(drawn)


@router.get("/games/{id}/board")
async def first_moment(id: GameId, store: Games) -> Response:
    choices = await think(lambda: open_choices(store.load(id)))
    return RedirectResponse(board_address(id, choices[0].place) if choices else f"/games/{id}/review", 303)


@router.get("/games/{id}/board/{seat}/{turn}/{throw}")
async def moment(
    request: Request, id: GameId, seat: int, turn: int, throw: int, store: Games, t: Words, left: Left = None
) -> Response:
    def drawn() -> Response:
        game, asked = store.load(id), request.query_params
        choices = open_choices(game)
        played = choice_at(choices, (seat, turn, throw))
        step, decision = choices.index(played), _what_if(played, asked, left)
        changed = (decision.player, decision.roll, decision.rolls_left) != (
            played.player,
            played.roll,
            played.rolls_left,
        )
        shown = decision if changed else played
        return page(
            request,
            "board/moment.html",
            id=id,
            title=game_title(t, game.rules),
            board=board_of(t, shown, seat_colours(store, game), faces=_faces(asked)),
            verdict="" if changed else choice_words(t, played),
            mistaken=not changed and played.is_mistake,
            place=played.place,
            here=board_address(id, played.place),
            earlier=step and board_address(id, choices[step - 1].place),
            later=step + 1 < len(choices) and board_address(id, choices[step + 1].place),
        )

    return await think(drawn)


def board_address(game: int, place: tuple[int, int, int]) -> str:
    return "/games/{}/board/{}/{}/{}".format(game, *place)


def open_choices(game: Game) -> list[Choice]:
    """Of the players whose review may be seen."""
    return [choice for choice in choices_of(game) if may_see_review(game, game.players[choice.player.seat])]


def choice_at(choices: Sequence[Choice], place: tuple[int, ...]) -> Choice:
    if found := next((choice for choice in choices if choice.place == place), None):
        return found
    raise PipsightError("moment_unknown")


def _faces(asked: QueryParams) -> list[int]:
    """In the order that they lie in, so that a die stays in its place when it is changed."""
    return [int(face) for face in asked.getlist("die") if face in map(str, FACES)]


def _what_if(decision: Decision, asked: QueryParams, left: int | None) -> Decision:
    player, roll, rules = decision.player, decision.roll, decision.player.rules
    cells = dict(player.cells)
    for box in rules.boxes:
        if (typed := asked.get(f"box.{box.id}")) == "":
            cells.pop(box.id, None)
        elif typed is not None and (box.id not in cells or typed != str(cells[box.id].points)):
            points = int(typed) if typed.isdecimal() and len(typed) < 10 else typed
            cells[box.id] = Cell(rules.checked_points(box, points))
    if "die" in asked:
        roll = replace(roll, faces=rules.roll(" ".join(asked.getlist("die"))))
    left = decision.rolls_left if left is None else min(left, rules.throws - 1)
    if left != decision.rolls_left:
        roll = replace(roll, number=rules.throws - left)
    player = replace(player, cells=cells)
    table = [player if sheet.seat == player.seat else sheet for sheet in decision.table]
    return Decision(decision.turn, player, table, roll, left)
