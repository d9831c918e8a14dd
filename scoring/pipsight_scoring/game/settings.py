"""How a table plays, beside its rules. Settings are saved with the game, but Undo passes over them."""

from dataclasses import dataclass
from typing import Literal

LONGEST_TITLE = 60

Hold = Literal["paused", "ended"]


@dataclass(frozen=True, slots=True)
class LessonTable:
    """Where in a lesson a game is played. It never changes, and a rematch has it too."""

    uid: str  # the lesson's
    title: str
    table: int  # from 1


@dataclass(frozen=True, slots=True)
class Settings:
    mark_on_throw: bool = False  # the next player's throw writes a finished hand's box
    chances: bool = False  # of winning are shown
    emblem: int | None = None  # the value of a face that shows a picture
    wins: tuple[int, ...] = ()  # by seat, in the games that this one is a rematch of
    next_game: str | None = None  # the uid of the game that the table went on to
    held: Hold | None = None  # by the teacher: until it is lifted, only settings can change
