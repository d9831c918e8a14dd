"""The deleted games, to bring back or to erase. A lesson's are dealt with together."""

from itertools import groupby

from fastapi import APIRouter, Request, Response
from pydantic import Field

from pipsight.text.rules import game_title
from pipsight.text.translator import Translator
from pipsight.web.api.shapes import Strict
from pipsight.web.context import Games, Words
from pipsight.web.rendering import page
from pipsight_scoring.storage import bin
from pipsight_scoring.storage.bin import Deleted

router = APIRouter(prefix="/deleted")


class Chosen(Strict):
    ids: list[int] = Field(max_length=10_000)


@router.get("")
def deleted_page(request: Request, store: Games, t: Words) -> Response:
    groups = (list(group) for _, group in groupby(bin.deleted_games(store.path), _lesson_or_id))
    entries = [([each.id for each in group], *_words(t, group), group[0].days_left) for group in groups]
    return page(request, "deleted.html", entries=entries, days=bin.KEPT_DAYS)


@router.post("/bring-back", status_code=204)
def bring_back(chosen: Chosen, store: Games) -> None:
    bin.bring_back(store.path, chosen.ids)


@router.post("/erase", status_code=204)
def erase(chosen: Chosen, store: Games) -> None:
    bin.erase(store.path, chosen.ids)


def _lesson_or_id(deleted: Deleted) -> str | int:
    lesson = deleted.game and deleted.game.state.lesson
    return lesson.uid if lesson else deleted.id


def _words(t: Translator, group: list[Deleted]) -> tuple[str, str]:
    """What it is called, and what was played."""
    if (game := group[0].game) is None:
        return t("bin.damaged", id=group[0].id), ""
    if game.state.lesson:
        return game.state.lesson.title, f"{game_title(t, game.rules)} · {t('bin.games', count=len(group))}"
    return t.listing(player.name for player in game.players), game_title(t, game.rules)
