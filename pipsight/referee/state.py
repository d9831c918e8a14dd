"""What the referee knows beside the game. All of it can be lost with no harm to the score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from pipsight.referee import corrections
from pipsight.referee.questions import TalkingTask
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Amend, Pause, Roll, Source
from pipsight_scoring.option import Option
from pipsight_vision.tracking.events import RestingDie, Settled
from pipsight_vision.tracking.judge import Judge
from pipsight_vision.tracking.throws import Throw, TrackedDie

CameraStatus = Literal["none", "on", "lost"]


@dataclass(frozen=True, slots=True)
class RefereeState:
    game: Game
    # The current player's moves, best first. They tell what a player probably did where the camera cannot.
    rank: Callable[[Game], Sequence[Option]] = field(default=lambda game: (), compare=False)
    judge: Judge = Judge.start(None)  # noqa: RUF009  It follows the dice on the table, whether they count or not
    saved: tuple[
        tuple[int, float], ...
    ] = ()  # those of its throws that do, by number, with the time of each one's move
    task: TalkingTask | None = None
    teller: int = 0  # which of those who owe a story goes first
    wants_story: bool = False  # to settle one that was left for later
    camera: CameraStatus = "none"
    report: Settled = Settled(0.0, ())  # noqa: RUF009
    ignored: frozenset[int] = frozenset()
    earlier_emblem: int | None = None  # what a picture on the dice stood for in an earlier game

    @property
    def newest(self) -> Roll | None:
        return self.game.state.throws[-1] if self.game.state.throws else None

    @property
    def roll(self) -> Throw:
        """The newest throw, with each of its dice tied to one that the tracker follows."""
        for number, throw in self.judge.numbered.items():
            if self.newest and self.place_of(number) == -1 and _reads_as(throw, self.newest):
                return throw
        return tied(self.newest, self.in_view)

    @property
    def in_view(self) -> tuple[RestingDie, ...]:
        """Without what is hardly a die, unless the judge takes it for one."""
        dice = self.judge.throws[-1].ids if self.judge.throws else frozenset()
        return (*self.report.dice, *(die for die in self.report.others if die.in_sight and die.id in dice))

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(die.id for die in self.in_view)

    @property
    def improving(self) -> bool:
        """Whether the tracker hopes to read a doubtful die better."""
        return self.camera == "on" and self.report.improving

    @property
    def roll_lies(self) -> bool:
        """Whether a camera sees that the newest throw has not been picked up."""
        roll = self.roll
        all_there = roll.dice and all(die.id in self.ids for die in roll.dice)
        return self.camera == "on" and bool(all_there or roll.thrown_ids & self.ids)

    @property
    def choosing(self) -> bool:
        """Whether the player has named a box, and is talking before it is written."""
        return self.task is not None and not self.task.written

    def place_of(self, number: int) -> int | None:
        """Where that throw of the judge's is among the game's, counted from their end. None if it is not."""
        time, throws = dict(self.saved).get(number), self.game.state.throws
        later = sum(other > number and at == time for other, at in self.saved)  # a coarse clock gives two one time
        places = [place for place in range(-len(throws), 0) if throws[place].time == time]
        return places[-1 - later] if len(places) > later else None

    def follow(self, game: Game) -> Self:
        """Go on from a game that was changed by a player or another writer, and not by the camera."""
        followed = replace(self, game=game)
        if self.task and not self.task.fits(self.game, game):
            followed = replace(followed, task=None)
        old, new = (each.newest and (each.newest, each.newest.time) for each in (self, followed))
        return followed if old == new else followed.tied_anew()

    def tied_anew(self) -> Self:
        """What the players have ruled is beyond dispute, and so are the dice that lie there, if they differ."""
        newest, count, throws = self.newest, self.game.rules.dice, self.judge.throws
        judge = self.judge if self.judge.count else Judge.start(count)
        state = replace(self, judge=judge)
        for throw in reversed(throws[-2:] if throws and throws[-1].kind == "turned" else throws[-1:]):
            if newest and throw.ids and _reads_as(throw, newest):
                return state.knowing(replace(throw, dice=tuple(replace(die, shows=None) for die in throw.dice)))
        lying = throws[-1] if throws else Throw()
        if lying.kind == "found" and len(lying.ids) < count:
            lying = Throw()
        if lying.ids & self.ids or (lying.ids and not (newest and newest.source != "camera")):
            return replace(state, judge=judge.knowing(lying), saved=())
        last = _last_seen(self.game)
        if newest and last in (None, newest.faces):
            return state.knowing(tied(newest, self.in_view))
        return replace(state, judge=judge.knowing(Throw(tuple(map(TrackedDie, last)))) if last else judge, saved=())

    def knowing(self, throw: Throw) -> Self:
        """That these dice are the game's newest throw."""
        assert self.newest is not None
        judge = self.judge.knowing(throw)
        return replace(self, judge=judge, saved=((judge.number, self.newest.time),))

    def amending(self, throw: Throw, source: Source | None = None) -> Self:
        """With a player's word on the newest throw."""
        amended = replace(self, game=corrections.amended(self.game, -1, throw, source))
        return amended.knowing(throw) if throw.ids or throw.guessed else amended.knowing(tied(amended.newest))


def tied(roll: Roll | None, in_view: Sequence[RestingDie] = ()) -> Throw:
    """A saved throw, tied to the dice in view that show its faces."""
    guessed, kept = (list(faces or ()) for faces in ((roll.guessed, roll.kept) if roll else ((), ())))
    free, dice = list(in_view), []
    for face in roll.faces if roll else ():
        twin = next((die for die in free if die.value == face), None)
        free = [die for die in free if die is not twin]
        dice.append(TrackedDie(face, twin.id if twin else None, thrown=None if roll and roll.kept is None else True))
    # Of two equal faces, the guess is the one that is not in view, or else the one that was thrown.
    for index, die in enumerate(dice):
        if die.face in kept:
            kept.remove(die.face)
            dice[index] = replace(die, thrown=False)
    for index, die in reversed(list(enumerate(dice))):
        if die.face in guessed:
            guessed.remove(die.face)
            dice[index] = replace(die, problem="doubtful")
    return Throw(tuple(dice))


def _reads_as(throw: Throw, roll: Roll) -> bool:
    return (throw.faces, throw.guessed) == (roll.faces, roll.guessed)


def _last_seen(game: Game) -> Faces | None:
    """The faces that lay on the table last, whether they counted or not. Unknown after a pause."""
    for move in reversed(game.moves):
        if isinstance(move, Pause):
            break
        if isinstance(move, Roll) and move.source != "computer":
            return move.faces
        if isinstance(move, Amend) and move.place == -1 and move.turn is None:
            return move.faces
    return None
