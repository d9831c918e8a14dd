"""How a table plays, beside its rules. Settings are saved with the game, but Undo passes over them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    mark_on_throw: bool = False  # the next player's throw writes a finished hand's box
    chances: bool = False  # of winning are shown
    wins: tuple[int, ...] = ()  # by seat, in the games that this one is a rematch of
    next_game: str | None = None  # the uid of the game that the table went on to
