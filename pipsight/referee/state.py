"""What the referee knows beside the game. All of it can be lost with no harm to the score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self

from pipsight.referee.questions import Task
from pipsight.referee.tracked_roll import Ids, TrackedDie, TrackedRoll
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_scoring.game.throwing import possible_keep
from pipsight_scoring.option import Option

if TYPE_CHECKING:
    from pipsight_vision.tracking.events import RestingDie

CameraStatus = Literal["none", "on", "lost"]


@dataclass(frozen=True, slots=True)
class RefereeState:
    game: Game
    # The current player's moves, best first. They tell what a player probably did where the camera cannot.
    rank: Callable[[Game], Sequence[Option]] = field(default=lambda game: (), compare=False)
    roll: TrackedRoll = TrackedRoll()  # noqa: RUF009
    roll_before: TrackedRoll = TrackedRoll()  # noqa: RUF009
    task: Task | None = None
    teller: int = 0  # which of those who owe a story goes first
    wants_story: bool = False  # to settle one that was left for later
    camera: CameraStatus = "none"
    time: float = 0.0
    in_view: tuple["RestingDie", ...] = ()
    view_problem: str | None = None  # dark, say
    improving: bool = False  # the tracker hopes to read a doubtful die better
    ignored: Ids = frozenset()

    @property
    def newest(self) -> Roll | None:
        """The throw that `roll` ties to the table."""
        return self.game.state.throws[-1] if self.game.state.throws else None

    @property
    def ids(self) -> Ids:
        return frozenset(die.id for die in self.in_view)

    @property
    def roll_lies(self) -> bool:
        """Whether a camera sees that the newest throw has not been picked up."""
        all_there = self.roll.dice and all(die.id in self.ids for die in self.roll.dice)
        return self.camera == "on" and bool(all_there or self.roll.thrown_ids & self.ids)

    @property
    def choosing(self) -> bool:
        """Whether the player has named a box, and is talking before it is written."""
        return self.task is not None and not self.task.written

    def read(self, die: "RestingDie", *, thrown: bool | None) -> TrackedDie:
        return TrackedDie(die.value, die.id, die.problem or self.view_problem, thrown)

    def follow(self, game: Game) -> Self:
        """Go on from a game that was changed by a player or another writer, and not by the camera."""
        followed = replace(self, game=game)
        if self.task and not self.task.fits(self.game, game):
            followed = replace(followed, task=None)
        if _identity(followed.newest) == _identity(self.newest):
            return followed
        return followed.tied_anew()

    def tied_anew(self) -> Self:
        before, newest = (None, None, *self.game.state.hands[-1])[-2:]
        return replace(
            self, roll=TrackedRoll.of(newest, self.in_view), roll_before=TrackedRoll.of(before, self.in_view)
        )

    def amending(self, roll: TrackedRoll) -> Self:
        """Save what is now known of the newest throw, if that is news."""
        game, newest = self.game, self.newest
        if newest and (roll.faces, roll.guessed) != (newest.faces, newest.guessed):
            kept = possible_keep(roll.kept, game.state.throws[-2], roll.faces) if newest.number > 1 else None
            game = game.amend(roll.faces, kept=kept, guessed=roll.guessed)
        return replace(self, game=game, roll=roll)


def _identity(roll: Roll | None) -> object:
    return roll and (roll.time, roll.faces, roll.guessed)
