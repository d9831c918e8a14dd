"""One open game. It has no threads, locks or clock: its host gives it the time, and works out its slow advice."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pipsight.referee.referee import Referee
from pipsight.table import advice, auto_mark, news
from pipsight.table.advice import Advice, ShowProgress
from pipsight.table.auto_mark import AutoMark
from pipsight.table.commands import Command, PlayComputer, See, WriteProposed
from pipsight.table.moment import Moment
from pipsight.table.presenter import view_of
from pipsight.table.view import TableView
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.emblems import last_emblem
from pipsight_scoring.storage.players import seat_colours
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_vision.tracking.events import Settled

COUNTDOWN = 10  # seconds to choose another box in
COMPUTER_PACE = 2.5  # seconds for a person to take in each of a computer's throws
QUICK_RACE = 7  # with no more open boxes each than this, the chances of winning are worth waiting for unasked


class Table:
    """A move is saved before anyone can see it. With no `store`, nothing is saved.

    `auto_mark` holds for this sitting, while marking on the next throw is a setting of the game.
    """

    def __init__(self, game: Game, store: Store | None, *, auto_mark: AutoMark = "never", odds: bool = True) -> None:
        self.id = None if store is None else game.id or store.save(game)
        self.revision = 0  # grows whenever a view may have changed
        self.auto_mark = auto_mark
        self._store, self._odds = store, odds
        self._advised: Game | None = None
        self._views: dict[Translator, TableView] = {}
        self._deadline: float | None = None
        self._reports: deque[See] = deque()
        referee = Referee(game, advice.as_played, earlier_emblem=last_emblem(store) if store else None)
        moment = Moment(referee.tied_anew(), tuple(seat_colours(store, game))).recalling()
        self._moment = replace(moment, proposed=self._proposed(moment))

    @property
    def referee(self) -> Referee:
        return self._moment.referee

    @property
    def game(self) -> Game:
        return self._moment.game

    @property
    def marking(self) -> AutoMark:
        return self._marking(self.game)

    def apply(self, command: Command, *, follows: int | None = None, name: str | None = None) -> None:
        """Carry out a command, unless one with its `name` has been. A refused one changes nothing.

        `follows` is the number of moves in the view that the player saw. If there are more now, it is refused.
        """
        self.refresh()
        before = self.game
        if name and any(move.command == name for move in before.moves):
            return
        if follows not in (None, len(before.moves)) and not command.timeless:
            raise PipsightError("view_stale")
        moment = self._following(command.given_at(self._moment), self._moment)
        if moment.game is not before and not news.was_undone(before, moment.game):
            referee = auto_mark.after_move(moment.referee, self._marking(moment.game), moment.picked)
            moment = self._following(replace(moment, referee=referee), moment)
        game = moment.game._intending(moment.intent)._signed(name, since=before)
        if self._store and len(game.moves) > len(before.moves):
            self._store.save(game)
            if game.finished:
                from pipsight_scoring.coach.history import sum_up  # here, since it loads the solver

                sum_up(self._store, game)
        self._go_on(replace(moment, referee=replace(moment.referee, game=game)))

    def see(self, report: "Settled", *, arranged: bool = False) -> None:
        """Nobody will throw the dice again for us, so a report that cannot be saved now is judged at a later tick."""
        self._reports.append(See(report, arranged))
        self._judge_reports()

    def refresh(self) -> bool:
        """Take in other writers' moves, and tell whether there were any. Cheap enough to call often."""
        if self._store is None or self.id is None or self._store.move_count(self.id) == len(self.game.moves):
            return False
        moment = replace(self._moment, referee=self.referee.follow(self._store.load(self.id)))
        self._go_on(self._following(moment, self._moment).recalling())
        return True

    def tick(self, now: float) -> None:
        """Let time pass, in seconds of any steady clock. Call it a few times a second."""
        self._judge_reports()
        moment, game = self._moment, self.game
        # With throws left, a player means to use them who has picked up dice, or has been shown no box.
        shown = moment.advised or moment.picked or self.referee.choosing
        rethrowing = game.rolls_left and (0 < len(self.referee.in_view) < game.rules.dice or not shown)
        if game.computer_due and not game.paused:
            self._deadline = self._deadline or now + COMPUTER_PACE
            if now >= self._deadline:
                self.play_computer()
        elif moment.proposed is None or rethrowing or not auto_mark.no_throw_follows(game):
            self._deadline = None
            self._show(replace(moment, countdown=None))
        elif self._deadline is None or now < self._deadline:
            self._deadline = self._deadline or now + COUNTDOWN
            self._show(replace(moment, countdown=math.ceil(self._deadline - now)))
        else:
            self._apply_unless_overtaken(WriteProposed())

    def play_computer(self) -> bool:
        """Make a computer's next move, if one is due and no other screen has made it. Tells whether the game moved."""
        game = self.game
        if game.computer_due:
            self._apply_unless_overtaken(PlayComputer())
        return self.game is not game

    def view(self, t: Translator) -> TableView:
        """Never waits for a solve or for odds."""
        if t not in self._views:
            self._views[t] = view_of(t, self._moment)
        return self._views[t]

    def slow_advice(self) -> Iterator[Advice] | None:
        """Once for each position that may be advised on: ever fuller advice, to hand to `take_advice`.

        It touches nothing of the table, so it can be worked out on any thread. What is quick is shown at once.
        """
        game = self.game
        judging = advice.place_to_judge(game)
        if game is self._advised or not (self._moment.advised or judging):
            return None
        self.take_advice(game, quick := advice.at_once(game))
        race = self._odds and game.state.settings.chances
        return (
            advice.in_time(game, bonus=self._odds, race=race) if self._odds or judging or quick.moves is None else None
        )

    def take_advice(self, game: Game, given: Advice) -> bool:
        """False if the game has moved on."""
        if game is self.game:
            self._advised = game
            self._show(replace(self._moment, advice=given))
        return game is self.game

    def wait_for_advice(self, show: ShowProgress | None = None) -> None:
        """For a terminal, which prints once: works out now whatever the current player may see."""
        game, moment = self.game, self._moment
        race = moment.advice_asked or all(player.turns_left <= QUICK_RACE for player in game.players)
        if moment.advised and game.faces:
            *_, fullest = advice.in_time(game, bonus=self._odds, race=self._odds and race, show=show)
            self.take_advice(game, fullest)

    def _apply_unless_overtaken(self, command: Command) -> None:
        try:
            self.apply(command, follows=len(self.game.moves))
        except PipsightError as refusal:
            if refusal.code not in ("view_stale", "game_changed"):
                raise
            self.refresh()

    def _judge_reports(self) -> None:
        while self._reports:
            try:
                self.apply(self._reports[0])
            except PipsightError as refusal:
                if refusal.code == "game_changed" and self.refresh():
                    continue
                if refusal.code != "store_busy":
                    self._reports.popleft()
                raise
            self._reports.popleft()

    def _marking(self, game: Game) -> AutoMark:
        if game.state.undone_turn == len(game.turns):  # whoever undoes a box wants to choose it
            return "never"
        return "on_throw" if game.state.settings.mark_on_throw and self.auto_mark != "always" else self.auto_mark

    def _proposed(self, moment: Moment) -> str | None:
        proposes = self._marking(moment.game) == "on_throw"
        return auto_mark.proposed_box(moment.referee, moment.picked) if proposes else None

    def _following(self, moment: Moment, earlier: Moment) -> Moment:
        """What was picked or asked for one throw does not hold for the next."""
        old, new = (
            (len(each.turns), len(each.rolls), each.current and each.current.seat)
            for each in (earlier.game, moment.game)
        )
        if old != new:
            return replace(moment, advice_asked=False, picked=None)
        return moment if moment.picked in moment.game.pays() else replace(moment, picked=None)

    def _go_on(self, moment: Moment) -> None:
        before, game = self.game, moment.game
        if game is not before or moment.referee.camera != self.referee.camera:  # a video has a clock of its own
            self._deadline = None
        if game is not before:
            if len(game.players) != len(before.players):
                moment = replace(moment, colours=tuple(seat_colours(self._store, game)))
            stale = moment.news and news.was_undone(*moment.news)
            latest = (before, game) if news.is_news(before, game) else None if stale else moment.news
            moment = replace(moment, advice=Advice(()), news=latest, countdown=None, proposed=self._proposed(moment))
        self._show(moment)

    def _show(self, moment: Moment) -> None:
        if moment != self._moment:
            self._moment, self._views = moment, {}
            self.revision += 1
