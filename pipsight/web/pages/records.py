"""Pages to look back at: a game's review, and statistics."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from pipsight.table.advice import may_see_review
from pipsight.text import coach as coaching
from pipsight.text.rules import game_title
from pipsight.web.context import GameId, Games, Words
from pipsight.web.pages.plots import Plot
from pipsight.web.rendering import page
from pipsight.web.thinking import think
from pipsight_scoring.coach.history import History, history
from pipsight_scoring.coach.review import PlayerReview, review
from pipsight_scoring.coach.stats import PlayerStats
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.players import colours
from pipsight_scoring.storage.store import Store

STEP_SECONDS = 1.0  # of work between two showings of the statistics' progress
PLOTTED_GAMES = 30  # a player's latest

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Reviewed:
    name: str
    colour: int
    review: PlayerReview | None  # None until its player may see it


@dataclass(frozen=True, slots=True)
class Record:
    stats: PlayerStats
    colour: int
    losses: list[float]  # in the plotted games
    plot: Plot

    @classmethod
    def of(cls, stats: PlayerStats, colour: int) -> "Record":
        losses = [result.lost_per_turn for result in stats.results if result.lost_per_turn is not None]
        latest = losses[-PLOTTED_GAMES:]
        return cls(
            stats, colour, latest, Plot.around([0, *latest], len(losses) - len(latest) + 1, len(losses), inset=0.5)
        )


@router.get("/games/{id}/review")
async def review_page(request: Request, id: GameId, store: Games, t: Words) -> Response:
    def drawn() -> Response:
        game = store.load(id)
        about = {"id": id, "title": game_title(t, game.rules)}
        try:
            players = _reviewed(store, game)
        except NotSolved as refusal:
            response = page(request, "review.html", unsolved=t.error(refusal), **about)
            response.status_code = 409
            return response
        plot = _trend_plot(game, [each.review for each in players if each.review])
        return page(
            request,
            "review.html",
            unsolved="",
            rules=game.rules,
            players=players,
            plot=plot,
            coaching=coaching,
            **about,
        )

    return await think(drawn)


def _reviewed(store: Store, game: Game) -> list[Reviewed]:
    seats = zip(game.players, colours(store, [player.name for player in game.players]), review(game), strict=True)
    return [
        Reviewed(player.name, colour, found if may_see_review(game, player) else None)
        for player, colour, found in seats
    ]


def _trend_plot(game: Game, reviews: list[PlayerReview]) -> Plot | None:
    if not reviews:
        return None
    # A box that was reopened makes one more turn than there are boxes.
    turns = max(len(game.rules.boxes), *(len(each.trend) - 1 for each in reviews))
    return Plot.around([score for each in reviews for score in each.trend], 0, turns)


@router.get("/stats")
async def stats_page(request: Request, store: Games, game: int | None = None) -> Response:
    """The first time may take long, so the page shows how far it got, and asks for itself again."""

    def drawn() -> Response:
        found = history(store, seconds=STEP_SECONDS)
        back = game if game in store.ids() else store.current_id()
        figures = _figures(store, found) if found.done == found.total else {}
        response = page(request, "stats.html", found=found, back=back, coaching=coaching, **figures)
        if not figures:
            response.headers["Refresh"] = "0"
        return response

    return await think(drawn)


def _figures(store: Store, found: History) -> dict[str, object]:
    dice, given = found.dice, colours(store, [record.name for record in found.records])
    plot = Plot.around([0, *dice.counts, 1.1 * dice.usual_range[1]], 1, len(dice.counts), inset=0.5)
    return {"records": list(map(Record.of, found.records, given)), "dice": dice, "plot": plot}
