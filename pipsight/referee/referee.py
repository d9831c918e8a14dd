"""The referee's face to the table: the tracker's reports and the players' commands go in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pipsight.referee import judging, questions
from pipsight.referee.judging import one_move
from pipsight.referee.questions import AboutThrow, Question, SpareDie, Story, Task
from pipsight.referee.state import CameraStatus, RefereeState
from pipsight.referee.tracked_roll import CROWDED, TrackedDie, TrackedRoll
from pipsight_scoring.errors import PipsightError
from pipsight_scoring.faces import TypedFaces, parse_faces
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import to_score

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading
    from pipsight_vision.tracking.events import Settled


@dataclass(frozen=True, slots=True)
class Referee(RefereeState):
    """A pure state machine. Each method returns the next referee, whose `game` has any new moves."""

    @property
    def card(self) -> Task | Story | None:
        """SMART's conversation."""
        story = questions.about_story(self.game, self.teller, wanted=self.wants_story)
        return self.task or story

    @property
    def questions(self) -> tuple[Question, ...]:
        """All that is open about the dice, the most pressing first."""
        game = self.game
        crowded = len(self.in_view) > game.rules.dice and any(die.problem == CROWDED for die in self.roll.dice)
        spare = SpareDie(game.current.name) if crowded and game.current else None
        counts = (questions.about_count(game, place) for place in game.state.count_doubts)
        return tuple(filter(None, (spare, *counts, questions.about_faces(game))))

    @property
    def dice(self) -> tuple[tuple[TrackedDie, ...], tuple[TrackedDie, ...]]:
        """Those that a box would take, and the others on the table. Commands name a die by its index in the two."""
        spares = (TrackedDie(die.value, die.id) for die in self.in_view if die.id not in self.roll.ids)
        others = (*self.roll.dice, *spares) if self.newest else ()
        if self.game.state.to_score is self.newest:
            return self.roll.dice, others[len(self.roll.dice) :]
        unmoved = [die for die in self.in_view if die.id in self.roll.ids - self.roll.thrown_ids]
        hand = TrackedRoll.of(self.game.state.to_score, unmoved if len(self.game.state.hands) == 1 else ())
        return hand.dice, tuple(die for die in others if die.id not in hand.ids)

    def see(self, event: "Settled", *, arranged: bool = False) -> "Referee":
        return judging.see(self, event, arranged=arranged)

    def with_camera(self, camera: CameraStatus) -> "Referee":
        """A lost camera is expected back, so its dice are remembered. With none, they are forgotten."""
        in_view = () if camera == "none" else self.in_view
        return replace(self, camera=camera, in_view=in_view, improving=self.improving and camera == "on")

    def enter(self, faces: TypedFaces, *, kept: TypedFaces | None = None, overrule: bool = False) -> "Referee":
        """Typed faces. They replace the reading of a throw that is in view or in question; else they are a new one."""
        game, newest = self.game, self.newest
        offered = newest and newest.possible and newest is to_score(game.state.hands[-1])
        if newest and kept is None and (self.roll_lies or offered or (newest.source == "photo" and newest.guessed)):
            roll = self.roll.overruled(game.rules.roll(faces))
            game = game.amend(roll.faces, source="typed")
            return one_move(self, replace(self, game=game.confirm() if offered else game, roll=roll))
        return self.follow(game.roll(faces, kept=kept, overrule=overrule))

    def photograph(self, reading: "Reading", *, kept: TypedFaces | None = None, photo: str | None = None) -> "Referee":
        """A photo of all the dice, or of those that were not `kept`. Like any throw, it is saved with its doubts.

        A `photo` id that the game already holds changes nothing.
        """
        if photo in self.game.state.photos:
            return self
        # A spare die casts doubt on them all, since any of them may be the one that is not in play.
        of_all = next((each.code for each in reading.problems if each.die not in range(len(reading.faces))), None)
        of_die = {problem.die: problem.code for problem in reading.problems}
        seen = reading.dice[: len(reading.faces)]
        read = TrackedRoll(tuple(TrackedDie(die.value, None, of_die.get(n, of_all)) for n, die in enumerate(seen)))
        game, newest = self.game, self.newest
        if newest and self.roll_lies and kept is None:
            game = game.amend(read.faces, source="photo", guessed=read.guessed)
            game = game.confirm() if newest.possible else game
        else:
            game = game.roll(read.faces, kept=kept, source="photo", guessed=read.guessed, photo=photo)
        entered = one_move(self, self.follow(game))
        return replace(entered, roll=read) if read.guessed and read.faces == entered.roll.faces else entered

    def choose(
        self,
        box: str,
        *,
        points: int | None = None,
        answered: bool | None = None,
        joker: bool = False,
        throws: int | None = None,
    ) -> "Referee":
        """Fill a box, which confirms the hand. A task or a story opens its card first, unless `answered` is given."""
        game = self.game
        marked = game.mark(box, points=points, answered=bool(answered), joker=joker, throws=throws)
        if answered is None and box == "bonus":
            return replace(self, wants_story=True)
        filled = marked.turns[-1].box if len(marked.turns) > len(game.turns) else None
        if answered is None and filled and game.rules.box(filled).task:
            return replace(self, task=Task.of(game, filled, points=points))
        return replace(self, task=None).follow(marked)

    def answer(self, answer: str, *, asked: str | None = None) -> "Referee":
        """Answer the question of that kind, or else the card or the most pressing one."""
        question = next((each for each in (self.card, *self.questions) if each and asked in (None, each.kind)), None)
        if question is None or answer not in question.answers:
            raise PipsightError("not_asked", "That is no answer to what is asked now.")
        if isinstance(question, Task):
            return self._answer_task(question, answer)
        if isinstance(question, AboutThrow):
            return one_move(self, self._answer_about_throw(question, answer))
        if answer == "next":
            return replace(self, teller=self.teller + 1)
        told = self.game.mark("bonus", answered=answer == "yes", later=answer == "later", player=question.player)
        return replace(self, teller=0, wants_story=False).follow(told)

    def fix(self, die: int, face: int) -> "Referee":
        """Give the face of one of the `dice`. Later frames do not change it."""
        (face,), (hand, others) = parse_faces([face]), self.dice
        chosen = _die_at(hand + others, die)
        if die < len(hand) and self.game.computer_due:
            raise _no_such_die()
        if die < len(hand) and self.game.state.to_score is not self.newest:
            fixed = TrackedRoll(hand).with_die(die, TrackedDie(face))
            place = questions.place_to_score(self.game)
            return self.follow(self.game.amend(fixed.faces, guessed=fixed.guessed, place=place))
        index = next((index for index, each in enumerate(self.roll.dice) if each is chosen), -1)
        return self.amending(
            self.roll.with_die(index, replace(_die_at(self.roll.dice, index), face=face, problem=None))
        )

    def ignore(self, die: int) -> "Referee":
        """One of the `dice` is a spare, or no die at all."""
        hand, others = self.dice
        spare = _die_at(hand + others, die)
        in_view = tuple(each for each in self.in_view if each.id != spare.id)
        if spare.id is None or len(self.in_view) <= max(self.game.rules.dice, len(in_view)):
            raise _no_such_die()
        dice = tuple(replace(each, problem=CROWDED) if each.id == spare.id else each for each in self.roll.dice)
        without = replace(self, in_view=in_view, ignored=self.ignored | {spare.id}, roll=replace(self.roll, dice=dice))
        return judging.amended(without, frozenset())

    def not_a_throw(self) -> "Referee":
        return self.follow(self.game.retract())

    def recount(self, *, more: bool) -> "Referee":
        """The same dice, after one throw more or one fewer. With no throw yet, more counts the dice in view."""
        game, newest = self.game, self.newest
        if newest is None and more and len(self.in_view) >= game.rules.dice:
            return judging.record(self, self.ids)
        if newest is None or (not more and (newest.possible or newest.number == 1)):
            return self.not_a_throw()
        if newest.possible:
            return self.follow(game.confirm())
        if more:
            game = game.roll(newest.faces, overrule=True, source=newest.source, guessed=newest.guessed)
            return replace(self, game=game, roll_before=self.roll)
        game = game.retract(_counted_before(game)).amend(newest.faces, guessed=newest.guessed)
        return one_move(self, replace(self, game=game))

    def undo(self) -> "Referee":
        if self.choosing or self.wants_story:
            return replace(self, task=None, wants_story=False)
        return self.follow(self.game.undo())

    def pause(self, on: bool) -> "Referee":
        return self.follow(self.game.pause(on))

    def _answer_task(self, task: Task, answer: str) -> "Referee":
        if answer == "another":
            return replace(self, task=replace(task, prompt=task.prompt + 1))
        if answer == "back" or (task.written and answer == "no"):
            return replace(self, task=None)
        if task.written:
            points = self.game.player(task.player).cells[task.box].points
            return self.follow(self.game.correct(task.player, task.box, points, answered=True))
        return self.choose(task.box, points=task.points, answered=answer == "yes")

    def _answer_about_throw(self, question: AboutThrow, answer: str) -> "Referee":
        game, place = self.game, question.place
        is_newest = place == len(game.state.throws) - 1
        match question, answer:
            case _, "next":
                return self.follow(game.hand_over(place))
            case questions.Nudge(), "no" if is_newest and self.roll_before.ids:
                return replace(self, game=game.retract(), roll=self.roll_before)  # that die counts as it lay
            case _, "no":
                return self.follow(game.retract(place))
            case questions.CheckFaces() | questions.CheckPhoto(), _:
                game = game.amend(question.faces, place=place)
                return replace(self, game=game, roll=self.roll.overruled(self.roll.faces) if is_newest else self.roll)
            case questions.Nudge() | questions.LateDie(), "yes":
                guessed = game.state.throws[place].guessed
                return replace(self, game=game.retract(place).amend(question.faces, guessed=guessed, place=place - 1))
        return self.follow(game.confirm(place))


def _counted_before(game: Game) -> int:
    """The place of the last throw before the newest that uses a roll."""
    return max(place for place, roll in enumerate(game.state.throws[:-1]) if not roll.possible)


def _die_at(dice: tuple[TrackedDie, ...], index: int) -> TrackedDie:
    if not 0 <= index < len(dice):
        raise _no_such_die()
    return dice[index]


def _no_such_die() -> PipsightError:
    return PipsightError("no_such_die", "That die cannot be changed now.")
