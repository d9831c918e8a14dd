"""What can happen in a game. A move holds its own outcome, so replaying it needs no judgement."""

import time
from dataclasses import dataclass, field
from typing import Literal

from pipsight_scoring.faces import Faces
from pipsight_scoring.game.players import Story
from pipsight_scoring.rules.talk import Talk

Source = Literal["camera", "photo", "typed", "computer", "screen"]  # the program throws the last two

Doubt = Literal["found", "few", "unseen", "late", "nudge", "extra", "whose", "likely"]
"""Why the count is not sure. With any but the last two, the throw is only possible, and uses no roll until confirmed.

found: the dice lay there before the turn's first throw. few: most of the dice of a first throw were not thrown.
unseen: the dice may have been thrown while nobody saw. late: a missing die came alone, long after the others.
nudge: one die turned over. extra: the player had no throws left. whose: the throw may be the next player's.
likely: it was more likely thrown than not.
"""


@dataclass(frozen=True, slots=True)
class Move:
    time: float = field(default_factory=time.time, compare=False, kw_only=True)  # seconds since 1970
    joined: bool = field(default=False, kw_only=True)  # one undo takes it back together with the move before
    # The name of the command that made it, so that none is carried out twice.
    command: str | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Roll(Move):
    """A throw, and the faces that it left on the table."""

    faces: Faces
    kept: Faces | None  # of the roll before; None if nobody saw
    source: Source
    number: int  # 1 for a turn's first throw
    overruled: bool = False  # one more than the rules allow
    pending: bool = False  # made while an earlier hand still waited for its box
    guessed: Faces = ()  # those of the faces that were not read surely
    doubt: Doubt | None = None
    photo: str | None = None  # tells the photo that it came from, so that none is recorded twice

    @property
    def possible(self) -> bool:
        return self.doubt not in (None, "whose", "likely")


@dataclass(frozen=True, slots=True)
class Ruling(Move):
    """Settles something about a throw."""

    turn: int | None = field(default=None, kw_only=True)  # the finished turn, among whose throws the `place` then is


@dataclass(frozen=True, slots=True)
class Amend(Ruling):
    """Replaces what is known of a throw."""

    faces: Faces
    kept: Faces | None
    source: Source
    guessed: Faces = ()
    place: int = -1  # among the throws that have no box yet


@dataclass(frozen=True, slots=True)
class Confirm(Ruling):
    """A throw in doubt counts, and is its player's."""

    place: int = -1


@dataclass(frozen=True, slots=True)
class Retract(Ruling):
    """A throw was not one."""

    place: int = -1


@dataclass(frozen=True, slots=True)
class HandOver(Ruling):
    """A throw was the next player's first."""

    place: int = -1


@dataclass(frozen=True, slots=True)
class Pause(Move):
    """While it is on, no camera's throw counts. Undo passes over it."""

    on: bool


@dataclass(frozen=True, slots=True)
class Setting(Move):
    """Changes one of the table's `Settings` or, with a `seat`, that player's advice level. Undo passes over it."""

    setting: str
    value: object
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Intent(Move):
    """What the players are about to do. Undo passes over it, and it lapses with the next move that is no setting."""

    picked: str | None = None  # the box that a hand will take with no touch
    teller: int = 0  # which of those who owe a story goes first
    wants_story: bool = False  # to settle one that was left for later
    box: str | None = None  # whose talking task is open, with the fields that follow
    seat: int = 0
    points: int | None = None
    prompt: int = 0
    written: bool = False


@dataclass(frozen=True, slots=True)
class Mark(Move):
    seat: int
    box: str
    points: int
    talk: int = 0
    joker: bool = False
    written: bool = False  # the points were given, not paid by a recorded roll
    throws: int | None = None  # that the turn used, if a player said so
    unasked: bool = False  # no player has looked at the hand, so its doubts stay open


@dataclass(frozen=True, slots=True)
class Tell(Move):
    """Settles a story bonus or, with None, leaves it open."""

    seat: int
    story: Story | None
    trait: str | None = None  # the upper box whose trait it was about


@dataclass(frozen=True, slots=True)
class Correct(Move):
    seat: int
    box: str
    points: int | None  # None opens the box again
    talk: int = 0
    joker: bool = False
    throws: int | None = None  # None leaves the cell's own
    moved_from: str | None = None  # the box that this one takes over from, and that opens again


@dataclass(frozen=True, slots=True)
class Undo(Move):
    """Cancels the newest move that still stands."""


@dataclass(frozen=True, slots=True)
class Join(Move):
    """Takes a new seat or, for a player who left, the old one."""

    seat: int
    name: str
    advice: str
    computer: str | None = None


@dataclass(frozen=True, slots=True)
class Rename(Move):
    seat: int
    name: str


@dataclass(frozen=True, slots=True)
class Skip(Move):
    seat: int


@dataclass(frozen=True, slots=True)
class Leave(Move):
    seat: int


@dataclass(frozen=True, slots=True)
class SetAdvice(Move):
    """A program's change, which an undo takes back. A screen's is a `Setting`."""

    seat: int
    advice: str


@dataclass(frozen=True, slots=True)
class SetTalk(Move):
    """Saved games hold it, though no screen makes it."""

    texts: Talk
