"""Hosts a table for many threads: it holds the lock, reads the clock, and works out slow advice beside the play."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from pipsight.table.advice import Advice
from pipsight.table.auto_mark import AutoMark
from pipsight.table.commands import Command
from pipsight.table.table import Table
from pipsight.table.view import TableView
from pipsight.text.translator import Translator
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Setting
from pipsight_scoring.game.players import Player
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_vision.tracking.events import Settled

BREAK = 600.0  # seconds with no move, after which the dice may have been tidied or played with

_COACH = threading.Lock()  # a classroom of tables shares one core for its odds


class HostedTable:
    """A `patient` host waits for each throw's advice, which a video at full speed would otherwise outrun."""

    def __init__(self, table: Table, *, patient: bool = False) -> None:
        self.id = table.id
        self._table, self._patient = table, patient
        self._lock = threading.RLock()
        self._solved_for: Player | None = None

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def revision(self) -> int:
        return self._table.revision

    @property
    def camera(self) -> str:
        return self._table.referee.camera

    @property
    def idle_seconds(self) -> float:
        game = self.game
        played = (move.time for move in reversed(game.moves) if not isinstance(move, Setting))
        return time.time() - next(played, game.started)

    def mark_unasked(self, mode: AutoMark) -> None:
        self._table.auto_mark = mode

    def apply(self, command: Command, *, follows: int | None = None, name: str | None = None) -> Game:
        """Gives the game as that command left it."""
        with self._held(solved=command.needs_advice):
            self._table.apply(command, follows=follows, name=name)
            return self.game

    def see(self, report: "Settled", *, arranged: bool = False) -> None:
        with self._held(solved=True):
            self._table.see(report, arranged=arranged or self.idle_seconds > BREAK)

    def refresh(self) -> None:
        with self._held():
            self._table.refresh()

    def tick(self, now: float) -> None:
        with self._held(solved=self.game.computer_due):
            self._table.tick(now)

    def play_computers(self) -> Game:
        """All their turns that are due, at once."""
        with self._held(solved=self.game.computer_due):
            while self._table.play_computer():
                pass
            return self.game

    def view(self, t: Translator) -> TableView:
        with self._lock:
            game, steps = self.game, self._table.slow_advice()
            if steps and self._patient:
                self._advise(game, steps)
            elif steps:
                threading.Thread(target=self._advise, args=(game, steps), name="coach", daemon=True).start()
            return self._table.view(t)

    @contextmanager
    def _held(self, *, solved: bool = False) -> Iterator[None]:
        """A game's first solve takes seconds, so it comes before the lock, and no screen waits for it."""
        player = self.game.current
        if player and player is not self._solved_for and (solved or self._table.marking != "never"):
            from pipsight_scoring.solver.tables import table_for

            with suppress(NotSolved):
                table_for(player.position)
            self._solved_for = player
        with self._lock:
            yield

    def _advise(self, game: Game, steps: Iterator[Advice]) -> None:
        # A cache that cannot be written costs the odds, and must not cost the game.
        with _COACH, suppress(PipsightError, OSError):
            while game is self.game and (fuller := next(steps, None)):
                with self._lock:
                    self._table.take_advice(game, fuller)
