"""Pages to look back at: a game's review, and statistics."""

import math
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from pipsight.table.advice import may_see_review
from pipsight.text import coach as coaching
from pipsight.text.moves import score_words
from pipsight.text.rules import game_title
from pipsight.text.translator import Translator
from pipsight.web.context import GameId, Games, Words
from pipsight.web.pages.board import board_address, open_choices
from pipsight.web.pages.drill import DEALT, drill_address
from pipsight.web.pages.plots import Plot
from pipsight.web.rendering import page
from pipsight.web.thinking import think
from pipsight_scoring.coach.history import History, history
from pipsight_scoring.coach.race import Swing, race_of
from pipsight_scoring.coach.review import Mistake, PlayerReview, review
from pipsight_scoring.coach.stats import Habit, PlayerStats
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.players import colours, seat_colours
from pipsight_scoring.storage.store import Store

STEP_SECONDS = 1.0  # of work between two showings of the statistics' progress
PLOTTED_GAMES = 30  # a player's latest

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Reviewed:
    name: str
    colour: int
    review: PlayerReview | None  # None until its player may see it
    mistakes: list[tuple[Mistake, str]]  # the worst first, each with its board's address
    drill: str


@dataclass(frozen=True, slots=True)
class Record:
    stats: PlayerStats
    colour: int
    losses: list[float]  # in the plotted games
    plot: Plot

    @property
    def drill(self) -> str:
        return self.drill_of(*self.stats.habits)

    def drill_of(self, *habits: Habit) -> str:
        slips = sorted((each for habit in habits for each in habit.slips), key=lambda each: -each[1].cost)
        return drill_address((game or 0, slip.seat, slip.turn, slip.throw) for game, slip in slips[:DEALT])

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
            has_race=len(players) > 1 and bool(game.turns) and all(each.review for each in players),
            coaching=coaching,
            **about,
        )

    return await think(drawn)


def _reviewed(store: Store, game: Game) -> list[Reviewed]:
    seats = zip(game.players, seat_colours(store, game), review(game), strict=True)
    reviewed, id = [], game.id or 0
    for player, colour, found in seats:
        places = {mistake: (player.seat, mistake.turn, mistake.throw) for mistake in coaching.worst_first(found)}
        mistakes = [(mistake, board_address(id, place)) for mistake, place in places.items()]
        drill = drill_address(((id, *place) for place in places.values()), back=id)
        reviewed.append(Reviewed(player.name, colour, found if may_see_review(game, player) else None, mistakes, drill))
    return reviewed


@router.get("/games/{id}/review/race")
async def race_chart(request: Request, id: GameId, store: Games, t: Words) -> Response:
    """A part of the review that comes a moment later."""

    def drawn() -> Response:
        game = store.load(id)
        race, players = race_of(game), game.players
        boxes = {choice.place[:2]: board_address(id, choice.place) for choice in open_choices(game)}
        return page(
            request,
            "board/race.html",
            race=race,
            lines=[[100 * chance for chance in line] for line in race.chances],
            players=players,
            colours=colours(store, [player.name for player in players]),
            plot=Plot.around([0, 100], 0, max(len(game.rules.boxes), math.ceil(len(game.turns) / len(players)))),
            step=1 / len(players),
            swings=[
                (_swing_words(t, game, each), boxes.get((each.turn.seat, each.number))) for each in race.turning_points
            ],
        )

    return await think(drawn)


def _swing_words(t: Translator, game: Game, swing: Swing) -> str:
    turn, (before, after) = swing.turn, coaching.told_apart(t, swing.before, swing.after)
    name, move = game.players[turn.seat].name, score_words(t, game.rules, turn.box, turn.points)
    return t("web.review.swing", name=name, turn=swing.number, move=move, before=before, after=after)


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
