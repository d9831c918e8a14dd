"""One open game: its referee, its store and its advice, for any number of threads and screens."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pipsight.referee.referee import Referee
from pipsight.table import advice, auto_mark, news
from pipsight.table.advice import Advice, ShowProgress
from pipsight.table.auto_mark import AutoMark
from pipsight.table.cells import cell_view
from pipsight.table.presenter import Moment, view_of
from pipsight.table.view import CellView, TableView
from pipsight.text.translator import Translator
from pipsight_scoring.errors import PipsightError
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage import players
from pipsight_scoring.storage.store import Store

if TYPE_CHECKING:
    from pipsight_vision.tracking.events import Settled

BREAK = 600.0  # seconds with no move, after which the dice may have been tidied or played with
COUNTDOWN = 10  # seconds to choose another box in
COMPUTER_PACE = 2.5  # seconds for a person to take in each of a computer's throws
QUICK_RACE = 7  # with no more open boxes each than this, the chances of winning are worth waiting for unasked

_COACH = threading.Lock()  # a classroom of tables shares one core for its odds


class Table:
    """A move is saved before anyone can see it. With no `store`, nothing is saved.

    Advice that takes time is worked out in the `background`, or else only by `wait_for_advice`.
    A `patient` table does that waiting itself, before each view.
    """

    def __init__(
        self,
        game: Game,
        store: Store | None,
        *,
        auto_mark: AutoMark = "never",
        odds: bool = True,
        background: bool = True,
        patient: bool = False,
    ) -> None:
        self.id = None if store is None else game.id or store.save(game)
        self.revision = 0  # grows whenever a view may have changed
        self._store, self._auto_mark, self._odds, self._background = store, auto_mark, odds, background
        self._patient = patient
        self._lock = threading.RLock()
        self._advised: Game | None = None
        self._views: dict[Translator, TableView] = {}
        self._undone_turn: int | None = None  # whoever undoes a box wants to choose it
        self._deadline: float | None = None
        self._reports: deque[tuple[Settled, bool]] = deque()
        referee = Referee(game, advice.by_points).tied_anew()
        self._moment = Moment(referee, self._colours(game), auto_mark=auto_mark, proposed=self._proposed(referee, None))

    @property
    def referee(self) -> Referee:
        return self._moment.referee

    @property
    def game(self) -> Game:
        return self.referee.game

    def do(self, command: Callable[[Referee], Referee], *, moves: int | None = None) -> None:
        """Carry out a command. `moves` is that of the view that the player saw: if it is stale, nothing happens."""
        with self._lock:
            self.refresh()
            if moves is not None and moves != len(self.game.moves):
                raise PipsightError("view_stale", "The game moved on just before that. Look at the sheet again.")
            referee = command(self.referee)
            game, same_turn = referee.game, len(referee.game.turns) == len(self.game.turns)
            if game is not self.game and not news.was_undone(self.game, game) and self._marks_unasked(game):
                referee = auto_mark.after_move(referee, self._auto_mark, self._moment.picked if same_turn else None)
            if self._store and len(referee.game.moves) > len(self.game.moves):
                self._store.save(referee.game)
            self._go_on(referee)

    def play(self, move: Callable[[Game], Game], *, moves: int | None = None) -> None:
        """Make a move that needs no referee, such as a correction or a change of seats."""
        self.do(lambda referee: referee.follow(move(referee.game)), moves=moves)

    def see(self, event: "Settled", *, arranged: bool = False) -> None:
        """Take the tracker's report. `arranged` dice were laid out by hand, as for aiming the camera."""
        with self._lock:
            self._reports.append((event, arranged))
            self._judge_reports()

    def refresh(self) -> bool:
        """Take in other writers' moves, and tell whether there were any. Cheap enough to call often."""
        with self._lock:
            if self._store is None or self.id is None or self._store.move_count(self.id) == len(self.game.moves):
                return False
            self._go_on(self.referee.follow(self._store.load(self.id)))
            return True

    def tick(self, now: float) -> None:
        """Let time pass, in seconds of any steady clock. Call it a few times a second."""
        with self._lock:
            self._judge_reports()
            moment = self._moment
            game, box = self.game, moment.proposed
            # With throws left, a player means to use them who has picked up dice, or has been shown no box.
            shown = moment.advised or moment.picked or self.referee.choosing
            rethrowing = game.rolls_left and (0 < len(self.referee.in_view) < game.rules.dice or not shown)
            if game.computer_due and not game.paused:
                self._deadline = self._deadline or now + COMPUTER_PACE
                if now >= self._deadline:
                    self.play_computer()
            elif box is None or rethrowing or not auto_mark.no_throw_follows(game):
                self._deadline = None
                self._change(countdown=None)
            elif self._deadline is None or now < self._deadline:
                self._deadline = self._deadline or now + COUNTDOWN
                self._change(countdown=math.ceil(self._deadline - now))
            else:
                self.do(lambda referee: auto_mark.write(referee, box) if referee.game is game else referee)

    def play_computer(self) -> bool:
        """Make a computer's next move, if one is due and no other screen has made it. Tells whether the game moved."""
        with self._lock:
            game = self.game
            if game.computer_due:
                from pipsight_scoring.computer.turn import computer_step  # here, since it loads the solver

                try:
                    self.play(computer_step, moves=len(game.moves))
                except PipsightError as refusal:
                    if refusal.code not in ("view_stale", "game_changed"):
                        raise
                    self.refresh()
            return self.game is not game

    def ask_advice(self) -> None:
        """For a player whose advice is on request: show it for this throw."""
        self._change(advice_asked=True)

    def ask_box_odds(self, asked: bool) -> None:
        self._change(box_odds_asked=asked)

    def mark_on_throw(self, on: bool) -> None:
        """Switch between the "on_throw" and the "never" of `AutoMark`."""
        with self._lock:
            self._auto_mark, self._deadline = "on_throw" if on else "never", None
            self._change(auto_mark=self._auto_mark, proposed=self._proposed(self.referee, self._moment.picked))

    def pick(self, box: str) -> None:
        """Highlight another box for the hand, without writing it yet."""
        with self._lock:
            if box in self.game.pays():
                self._deadline = None
                referee = replace(self.referee, task=None) if self.referee.choosing else self.referee
                self._change(referee=referee, picked=box, proposed=self._proposed(referee, box))

    def view(self, t: Translator) -> TableView:
        """Unless the table is patient, this never waits for a solve or for odds: they come with a later revision."""
        with self._lock:
            if t not in self._views:
                self._consult()
                self._views[t] = view_of(t, self._moment)
            return self._views[t]

    def cell(self, t: Translator, seat: int, box: str) -> CellView:
        return cell_view(t, self.game, seat, box)

    def wait_for_advice(self, show: ShowProgress | None = None) -> None:
        """Work out now whatever the current player may see."""
        game, moment = self.game, self._moment
        race = moment.advice_asked or all(player.turns_left <= QUICK_RACE for player in game.players)
        if moment.advised and game.faces:
            *_, fullest = advice.in_time(game, bonus=self._odds, race=self._odds and race, show=show)
            with self._lock:
                if game is self.game:
                    self._advised = game
                    self._change(advice=fullest)

    def _judge_reports(self) -> None:
        """Nobody will throw the dice again for us, so a report that could not be saved is judged anew."""

        def judged(referee: Referee) -> Referee:
            event, arranged = self._reports[0]
            return referee.see(event, arranged=arranged or _after_break(referee.game))

        while self._reports:
            try:
                self.do(judged)
            except PipsightError as refusal:
                if refusal.code == "game_changed" and self.refresh():
                    continue
                if refusal.code != "store_busy":
                    self._reports.popleft()
                raise
            self._reports.popleft()

    def _colours(self, game: Game) -> tuple[int, ...]:
        return tuple(players.colours(self._store, [player.name for player in game.players]))

    def _marks_unasked(self, game: Game) -> bool:
        return self._undone_turn != len(game.turns)

    def _proposed(self, referee: Referee, picked: str | None) -> str | None:
        proposes = self._auto_mark == "on_throw" and self._marks_unasked(referee.game)
        return auto_mark.proposed_box(referee, picked) if proposes else None

    def _go_on(self, referee: Referee) -> None:
        before, game, moment = self.game, referee.game, self._moment
        if game is not before:
            self._deadline = None
            if [each.name for each in game.players] != [each.name for each in before.players]:
                moment = replace(moment, colours=self._colours(game))
            if news.was_undone(before, game) and len(game.turns) < len(before.turns):
                self._undone_turn = len(game.turns)
            stale = moment.news and news.was_undone(*moment.news)
            latest = (before, game) if news.is_news(before, game) else None if stale else moment.news
            moment = replace(moment, advice=Advice(()), news=latest, countdown=None)
            if (len(game.turns), len(game.rolls), game.current) != (
                len(before.turns),
                len(before.rolls),
                before.current,
            ):
                moment = replace(moment, advice_asked=False, picked=None)
        picked = moment.picked if moment.picked in game.pays() else None
        if game is not before or referee.task != self.referee.task:
            moment = replace(moment, proposed=self._proposed(referee, picked))
        self._show(replace(moment, referee=referee, picked=picked))

    def _change(self, **changes: Any) -> None:
        with self._lock:
            self._show(replace(self._moment, **changes))

    def _show(self, moment: Moment) -> None:
        if moment != self._moment:
            self._moment, self._views = moment, {}
            self.revision += 1

    def _consult(self) -> None:
        game = self.game
        if game is self._advised or not self._moment.advised:
            return
        if self._patient:
            self.wait_for_advice()
        elif self._background:
            self._advised, self._moment = game, replace(self._moment, advice=advice.at_once(game))
            if self._odds or self._moment.advice.moves is None:
                threading.Thread(target=self._coach, args=(game,), name="coach", daemon=True).start()

    def _coach(self, game: Game) -> None:
        # A cache that cannot be written costs the odds, and must not cost the game.
        with _COACH, suppress(PipsightError, OSError):
            steps = advice.in_time(game, bonus=self._odds, race=self._odds)
            while game is self.game and (fuller := next(steps, None)):
                with self._lock:
                    if game is self.game:
                        self._change(advice=fuller)


def _after_break(game: Game) -> bool:
    return time.time() - (game.moves[-1].time if game.moves else game.started) > BREAK
