"""The game and the store as programs get them: with the advice and the computer player at hand as methods.

Those are imported when first used, so that recording a game loads no solver.
"""

from dataclasses import fields
from typing import Self

from pipsight_scoring.best_box import box_meant
from pipsight_scoring.game import game as plain
from pipsight_scoring.option import Option
from pipsight_scoring.progress import Progress
from pipsight_scoring.storage import store


class Game(plain.Game):
    """Immutable: each move returns the next game, and a refused one raises PipsightError. Start with `Game.new`."""

    __slots__ = ()

    def advise(self, *, progress: Progress | None = None) -> list[Option]:
        """The current player's legal moves, best first."""
        from pipsight_scoring.advice import game_options

        return game_options(self, progress=progress)

    def mark(
        self,
        box: str,
        *,
        column: int | None = None,
        answered: bool = False,
        points: int | None = None,
        joker: bool = False,
        throws: int | None = None,
        later: bool = False,
        player: str | None = None,
        trait: str | None = None,
        unasked: bool = False,
    ) -> Self:
        """Ends the turn in a box, or in the `"best"` one; `"bonus"` settles a story.

        `points` are written in as on paper, and `joker` says that they came from one.
        `throws` says how many the turn used, if they were not all recorded.
        `later` leaves a story open, and `player` says whose it is.
        """
        box = box_meant(self, box, column, points)
        return super().mark(
            box,
            column=column,
            answered=answered,
            points=points,
            joker=joker,
            throws=throws,
            later=later,
            player=player,
            trait=trait,
            unasked=unasked,
        )

    def computer_step(self) -> Self:
        """The computer's next throw or its box, if it is on turn."""
        from pipsight_scoring.computer.turn import computer_step

        return computer_step(self)

    def computer_turns(self) -> Self:
        """Plays every step, until a person is on turn or the game is over."""
        from pipsight_scoring.computer.turn import computer_turns

        return computer_turns(self)


class Store(store.Store):
    """Every saved game, in one file in `folder`. Any number of threads and programs may use it at once."""

    def save(self, game: plain.Game) -> int:
        """Adds the game's new moves, all or none, and returns its id. A new game becomes the current one.

        Refuses a game that does not follow from the saved one, as when another device moved first.
        """
        game_id = super().save(game)
        if game.finished:
            from pipsight_scoring.coach.history import sum_up

            sum_up(self, game)
        return game_id

    def load(self, game_id: int | None = None) -> Game:
        """The game with that id, or the current one."""
        return _public(super().load(game_id))

    def games(self, *, limit: int | None = None) -> list[Game]:  # type: ignore[override]
        """Newest first. A damaged game is left out, with a warning that names it."""
        return list(map(_public, super().games(limit=limit)))

    def resume(self, game_id: int) -> Game:
        """Makes the game the current one."""
        return _public(super().resume(game_id))


def _public(game: plain.Game) -> Game:
    return Game(*(getattr(game, field.name) for field in fields(game)))
