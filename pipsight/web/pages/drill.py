"""The drill: deals a player's own mistakes again, until each is played right. Its address holds all that is left."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from pydantic import StringConstraints

from pipsight.text.coach import choice_words
from pipsight.text.rules import game_title
from pipsight.web.context import Games, Words
from pipsight.web.pages.board import board_address, choice_at, open_choices
from pipsight.web.pages.board_view import board_of
from pipsight.web.rendering import page
from pipsight.web.thinking import think
from pipsight_scoring.coach.choices import Choice, Decision
from pipsight_scoring.option import Play
from pipsight_scoring.storage.players import colours
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

DEALT = 10  # positions in one drill

Position = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,9}(-[0-9]{1,5}){3}$")]  # game, seat, turn and throw

router = APIRouter()


def drill_address(positions: Iterable[tuple[int, ...]], back: int | None = None) -> str:
    """Of the first few. With `back`, it deals only that game's, and leads back to its review."""
    return _address(["-".join(map(str, position)) for position in positions][:DEALT], back)


@router.get("/drill")
@router.get("/games/{id}/drill")
async def drill(
    request: Request,
    store: Games,
    t: Words,
    at: Annotated[list[Position], Query(default_factory=list, max_length=DEALT)],
    keep: Annotated[list[int], Query(default_factory=list)],
    box: str | None = None,
    throw: bool = False,
    id: int | None = None,
) -> Response:
    def drawn() -> Response:
        way_back = "/stats" if id is None else f"/games/{id}/review"
        found = _first_that_stands(store, [each for each in at if id is None or each.startswith(f"{id}-")])
        if found is None:
            return page(request, "board/drilled.html", way_back=way_back)
        queue, game, then = found
        decision = Decision(then.turn, then.player, then.table, then.roll, then.rolls_left)
        tried = _tried(decision, box if box is not None else tuple(sorted(keep)) if throw else None)
        wrong = tried is not None and tried.is_mistake
        return page(
            request,
            "board/drill.html",
            title=game_title(t, then.player.rules),
            board=board_of(t, tried or decision, colours(store, [sheet.name for sheet in then.table])),
            queue=queue,
            here=request.url.path,
            way_back=way_back,
            verdict=choice_words(t, tried) if tried else "",
            wrong=wrong,
            kept_all=throw and not tried,
            onwards=_address([*queue[1:], *queue[:wrong]], id),
            explore=board_address(game, then.place),
        )

    return await think(drawn)


def _address(queue: Sequence[str], back: int | None) -> str:
    return f"{'' if back is None else f'/games/{back}'}/drill?{urlencode({'at': queue}, doseq=True)}"


def _first_that_stands(store: Store, queue: Sequence[str]) -> tuple[Sequence[str], int, Choice] | None:
    """A game may have been deleted, or a move undone, since the drill was dealt."""
    for skipped, position in enumerate(queue):
        id, *place = map(int, position.split("-"))
        with suppress(PipsightError):
            return queue[skipped:], id, choice_at(open_choices(store.load(id)), tuple(place))
    return None


def _tried(decision: Decision, play: Play | None) -> Choice | None:
    return next((decision.choose(option) for option in decision.ranked if option.play == play), None)
