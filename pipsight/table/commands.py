"""All that can be asked of a table. The page, the API, the prompt and the window's keys only parse into these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

from pipsight.referee.referee import Referee
from pipsight.referee.state import CameraStatus
from pipsight.table import auto_mark
from pipsight.table.advice import best_moves
from pipsight.table.moment import Moment
from pipsight_scoring.best_box import box_meant
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Source
from pipsight_scoring.text import fold

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading
    from pipsight_vision.tracking.events import Settled

Faces = Sequence[int] | str


class Command:
    timeless: ClassVar[bool] = False  # it means the same whatever has happened since, so it cannot come too late

    def given_at(self, moment: Moment) -> Moment:
        return replace(moment, referee=self.given_to(moment.referee))

    def given_to(self, referee: Referee) -> Referee:
        return referee.follow(self.made_in(referee.game))

    def made_in(self, game: Game) -> Game:
        """A command overrides one of these three: the last that has all that it needs."""
        raise NotImplementedError

    @property
    def needs_advice(self) -> bool:
        """Whether it may ask the solver, so that a host should have solved the game first."""
        return False


# Dice


@dataclass(frozen=True)
class Enter(Command):
    """Typed faces, which replace the reading of a throw that is in view or in question."""

    faces: Faces
    kept: Faces | None = None
    overrule: bool = False

    def given_to(self, referee: Referee) -> Referee:
        return referee.enter(self.faces, kept=self.kept, overrule=self.overrule)


@dataclass(frozen=True)
class Roll(Command):
    """Always a new throw."""

    faces: Faces
    kept: Faces | None = None
    overrule: bool = False
    source: Source = "typed"

    def made_in(self, game: Game) -> Game:
        return game.roll(self.faces, kept=self.kept, overrule=self.overrule, source=self.source)


@dataclass(frozen=True)
class Throw(Command):
    """The program throws the dice that are not kept."""

    keep: Faces = ()

    def made_in(self, game: Game) -> Game:
        return game.throw(self.keep)


@dataclass(frozen=True)
class Queue(Command):
    """The next turn's first throw, while this one waits for its box."""

    faces: Faces

    def made_in(self, game: Game) -> Game:
        return game.queue(self.faces)


@dataclass(frozen=True)
class Amend(Command):
    faces: Faces

    def made_in(self, game: Game) -> Game:
        return game.amend(self.faces, source="typed")


@dataclass(frozen=True)
class Photograph(Command):
    reading: "Reading"
    kept: Faces | None = None
    photo: str | None = None
    retake: bool = True

    def given_to(self, referee: Referee) -> Referee:
        return referee.photograph(self.reading, kept=self.kept, photo=self.photo, retake=self.retake)


@dataclass(frozen=True)
class See(Command):
    """A tracker's report. `arranged` dice were laid out by hand, as for aiming the camera."""

    report: "Settled"
    arranged: bool = False
    needs_advice = True

    def given_to(self, referee: Referee) -> Referee:
        return referee.see(self.report, arranged=self.arranged)


@dataclass(frozen=True)
class SetCamera(Command):
    status: CameraStatus

    def given_to(self, referee: Referee) -> Referee:
        return referee.with_camera(self.status)


@dataclass(frozen=True)
class FixDie(Command):
    die: int
    face: int

    def given_to(self, referee: Referee) -> Referee:
        return referee.fix(self.die, self.face)


@dataclass(frozen=True)
class IgnoreDie(Command):
    die: int

    def given_to(self, referee: Referee) -> Referee:
        return referee.ignore(self.die)


@dataclass(frozen=True)
class NotAThrow(Command):
    def given_to(self, referee: Referee) -> Referee:
        return referee.not_a_throw()


@dataclass(frozen=True)
class Recount(Command):
    more: bool

    def given_to(self, referee: Referee) -> Referee:
        return referee.recount(more=self.more)


@dataclass(frozen=True)
class Answer(Command):
    answer: str
    asked: str | None = None  # the question's kind

    def given_to(self, referee: Referee) -> Referee:
        return referee.answer(self.answer, asked=self.asked)


# Boxes


@dataclass(frozen=True)
class Mark(Command):
    """Ends the turn in a box, or in the "best" one. While `answered` is None, a task or a story opens its card."""

    box: str
    points: int | None = None
    answered: bool | None = None
    joker: bool = False
    throws: int | None = None
    column: int | None = None
    later: bool = False
    player: str | None = None

    @property
    def needs_advice(self) -> bool:
        return fold(self.box) == "best"

    def given_to(self, referee: Referee) -> Referee:
        box = self._meant(referee.game)
        if self.answered is None:
            return referee.choose(box, points=self.points, joker=self.joker, throws=self.throws)
        marked = referee.game.mark(
            box,
            column=self.column,
            answered=self.answered,
            points=self.points,
            joker=self.joker,
            throws=self.throws,
            later=self.later,
            player=self.player,
        )
        return referee.follow(marked)

    def _meant(self, game: Game) -> str:
        """The best box is the one that the advice leads with, which in the last turns plays to win."""
        by_points = box_meant(game, self.box, self.column, self.points)
        if by_points == self.box or self.column or len(game.pays()) == 1:
            return by_points
        moves = best_moves(game).moves
        return (moves and moves[0].box_id) or by_points


@dataclass(frozen=True)
class TellStory(Command):
    """A story was told, about the trait of that upper box."""

    player: str
    trait: str

    def given_to(self, referee: Referee) -> Referee:
        told = referee.game.mark("bonus", answered=True, player=self.player, trait=self.trait)
        return replace(referee, teller=0, wants_story=False).follow(told)


@dataclass(frozen=True)
class Pick(Command):
    """Highlights another box for the hand, without writing it yet."""

    box: str

    def given_at(self, moment: Moment) -> Moment:
        referee = moment.referee
        if self.box not in referee.game.pays():
            return moment
        return replace(moment, picked=self.box, referee=referee.undo() if referee.choosing else referee)


@dataclass(frozen=True)
class TakeBest(Command):
    needs_advice = True

    def given_to(self, referee: Referee) -> Referee:
        return auto_mark.take_best(referee)


@dataclass(frozen=True)
class WriteProposed(Command):
    """What a countdown ends in."""

    def given_at(self, moment: Moment) -> Moment:
        box = moment.proposed
        return replace(moment, referee=auto_mark.write(moment.referee, box)) if box else moment


@dataclass(frozen=True)
class Correct(Command):
    player: str
    box: str
    points: int | None = None  # None opens the box again
    answered: bool | None = None
    joker: bool | None = None
    throws: int | None = None
    column: int | None = None

    def made_in(self, game: Game) -> Game:
        return game.correct(
            self.player,
            self.box,
            self.points,
            column=self.column,
            answered=self.answered,
            joker=self.joker,
            throws=self.throws,
        )


@dataclass(frozen=True)
class MoveBox(Command):
    player: str
    box: str
    to: str
    points: int | None = None

    def made_in(self, game: Game) -> Game:
        return game.move_box(self.player, self.box, self.to, points=self.points)


@dataclass(frozen=True)
class Undo(Command):
    def given_to(self, referee: Referee) -> Referee:
        return referee.undo()


@dataclass(frozen=True)
class Adopt(Command):
    """Moves that were tried out on a copy of the game."""

    tried: Game

    def made_in(self, game: Game) -> Game:
        return self.tried


# Players


@dataclass(frozen=True)
class PlayComputer(Command):
    """The next throw or box of the computer that is on turn."""

    needs_advice = True

    def made_in(self, game: Game) -> Game:
        from pipsight_scoring.computer.turn import computer_step  # here, since it loads the solver

        return computer_step(game)


@dataclass(frozen=True)
class AddPlayer(Command):
    name: str
    computer: str | None = None
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.add_player(self.name, computer=self.computer)


@dataclass(frozen=True)
class RenamePlayer(Command):
    player: str
    name: str
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.rename_player(self.player, self.name)


@dataclass(frozen=True)
class SkipPlayer(Command):
    player: str | None = None

    def made_in(self, game: Game) -> Game:
        return game.skip_player(self.player)


@dataclass(frozen=True)
class RemovePlayer(Command):
    player: str

    def made_in(self, game: Game) -> Game:
        return game.remove_player(self.player)


# Settings, which Undo passes over, and what is only shown


@dataclass(frozen=True)
class SetAdvice(Command):
    player: str
    level: str
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.set_advice(self.player, self.level, lasting=True)


@dataclass(frozen=True)
class Pause(Command):
    on: bool
    timeless = True

    def given_to(self, referee: Referee) -> Referee:
        return referee.pause(self.on)


@dataclass(frozen=True)
class MarkOnThrow(Command):
    on: bool
    timeless = needs_advice = True

    def made_in(self, game: Game) -> Game:
        return game.with_settings(mark_on_throw=self.on)


@dataclass(frozen=True)
class ShowChances(Command):
    """Of winning."""

    on: bool
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.with_settings(chances=self.on)


@dataclass(frozen=True)
class SetEmblem(Command):
    """Says which face the picture on the dice stands for."""

    face: int
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.with_settings(emblem=self.face)


@dataclass(frozen=True)
class GoOnTo(Command):
    """Names the game that this table plays next, which its screens follow."""

    game: Game | None
    timeless = True

    def made_in(self, game: Game) -> Game:
        return game.with_settings(next_game=self.game and self.game._uid)


@dataclass(frozen=True)
class AskAdvice(Command):
    """For a player whose advice is on request: shows it for this throw."""

    timeless = True

    def given_at(self, moment: Moment) -> Moment:
        return replace(moment, advice_asked=True)


@dataclass(frozen=True)
class AskBoxOdds(Command):
    on: bool
    timeless = True

    def given_at(self, moment: Moment) -> Moment:
        return replace(moment, box_odds_asked=self.on)
