"""How each table is getting on. It holds no points, so that it can be shown to the class."""

from dataclasses import dataclass
from typing import Literal

from pipsight.table.view import TableView
from pipsight_scoring.game.game import Game

STILL_MINUTES = 3  # a story can well take two

Doing = Literal["waiting", "playing", "question", "story", "dice", "finished", "paused", "ended"]


@dataclass(frozen=True, slots=True)
class TableReport:
    id: int
    number: int
    pupils: tuple[tuple[str, bool], ...]  # each with whether they are away
    turn: str | None
    round: int
    rounds: int
    doing: Doing
    still: int  # minutes with no move, once that is long; otherwise 0
    screens: int


def table_report(game: Game, view: TableView, *, screens: int, now: float) -> TableReport:
    assert game.id is not None and game.state.lesson is not None
    present, rounds = [player for player in game.players if not player.left], len(game.rules.boxes)
    doing, minutes = _doing(game, view, screens), int(now - (game.moves[-1].time if game.moves else game.started)) // 60
    return TableReport(
        id=game.id,
        number=game.state.lesson.table,
        pupils=tuple((player.name, player.left) for player in game.players),
        turn=view.card.player if view.card else game.current.name if game.current else None,
        round=min(rounds, 1 + min(len(player.cells) for player in present)),
        rounds=rounds,
        doing=doing,
        still=minutes if minutes >= STILL_MINUTES and doing in ("playing", "question", "story", "dice") else 0,
        screens=screens,
    )


def _doing(game: Game, view: TableView, screens: int) -> Doing:
    if game.finished:
        return "finished"
    if held := game.state.settings.held:
        return held
    if view.card:
        return "story" if view.card.kind == "story" else "question"
    if view.question:
        return "dice"
    return "playing" if game.turns or game.rolls or screens else "waiting"
