"""The referee's face to the table: the tracker's reports and the players' commands go in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pipsight.referee import corrections, emblems, judging, questions
from pipsight.referee.judging import one_move
from pipsight.referee.questions import AboutThrow, Question, SpareDie, Story, TalkingTask
from pipsight.referee.state import CameraStatus, RefereeState, tied
from pipsight_scoring.faces import TypedFaces, parse_faces
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import to_score
from pipsight_scoring.game.moves import Source
from pipsight_scoring.game.throwing import at_turn
from pipsight_texts.errors import PipsightError
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.throws import CROWDED, Throw, TrackedDie

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading


@dataclass(frozen=True, slots=True)
class Referee(RefereeState):
    """A pure state machine. Each method returns the next referee, whose `game` has any new moves."""

    @property
    def card(self) -> TalkingTask | Story | None:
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
        faces = emblems.question(self) or questions.about_faces(game)
        return tuple(filter(None, (spare, *counts, faces, *questions.about_finished_turns(game))))

    @property
    def dice(self) -> tuple[tuple[TrackedDie, ...], tuple[TrackedDie, ...]]:
        """Those that a box would take, and the others on the table. Commands name a die by its index in the two."""
        spares = (TrackedDie(die.value, die.id) for die in self.in_view if die.id not in self.roll.ids)
        others = (*self.roll.dice, *spares) if self.newest else ()
        if self.game.state.to_score is self.newest:
            return self.roll.dice, others[len(self.roll.dice) :]
        unmoved = [die for die in self.in_view if die.id in self.roll.ids - self.roll.thrown_ids]
        hand = tied(self.game.state.to_score, unmoved if len(self.game.state.hands) == 1 else ())
        return hand.dice, tuple(die for die in others if die.id not in hand.ids)

    def see(self, event: Settled, *, arranged: bool = False) -> "Referee":
        return judging.see(self if self.judge.count else self.tied_anew(), event, arranged=arranged)

    def with_camera(self, camera: CameraStatus) -> "Referee":
        """A lost camera is expected back, so its dice are remembered. With none, they are forgotten."""
        return replace(self, camera=camera, report=Settled(0.0, ()) if camera == "none" else self.report)

    def enter(self, faces: TypedFaces, *, kept: TypedFaces | None = None, overrule: bool = False) -> "Referee":
        """Typed faces. They replace the reading of a throw that is in view or in question; else they are a new one."""
        if kept is None and self._is_open_to_another_reading:
            return self._read_anew(corrections.overruled(self.roll, self.game.rules.roll(faces)), "typed")
        if not (kept or overrule) and judging.ends_turn(self):
            return self._next_turn(Throw(tuple(TrackedDie(face, thrown=True) for face in self.game.rules.roll(faces))))
        return self.follow(self.game.roll(faces, kept=kept, overrule=overrule))

    def photograph(
        self, reading: "Reading", *, kept: TypedFaces | None = None, photo: str | None = None, retake: bool = True
    ) -> "Referee":
        """A photo of all the dice, or of those that were not `kept`. Like any throw, it is saved with its doubts.

        A `photo` id that the game already holds changes nothing. Unless `retake` is off, it replaces a doubtful one.
        """
        game, newest = self.game, self.newest
        if photo in game.state.photos:
            return self
        # A spare die casts doubt on them all, since any of them may be the one that is not in play.
        of_all = next((each.code for each in reading.problems if each.die not in range(len(reading.faces))), None)
        of_die = {problem.die: problem.code for problem in reversed(reading.problems)}
        seen = reading.dice[: len(reading.faces)]
        read = Throw(tuple(TrackedDie(die.value, None, of_die.get(n, of_all)) for n, die in enumerate(seen)))
        if retake and newest and newest.source == "photo" and newest.guessed:
            partial = kept is None and len(read.dice) < game.rules.dice
            earlier = replace(self, game=game.retract()).tied_anew()
            again = earlier.photograph(reading, kept=newest.kept if partial else kept, photo=photo, retake=False)
            return one_move(self, again)
        if kept is None and newest and self.roll_lies:
            game.rules.roll(read.faces)
            mended = corrections.overruled(self.roll, read.faces)
            problems = sorted(read.dice, key=lambda die: die.face)
            order = sorted(range(len(mended.dice)), key=lambda n: mended.dice[n].face)
            for index, die in zip(order, problems, strict=True):
                mended = mended.with_die(index, replace(mended.dice[index], problem=die.problem))
            return self._read_anew(mended, "photo")
        if not kept and judging.ends_turn(self):
            thrown = replace(read, dice=tuple(replace(die, thrown=True) for die in read.dice))
            return self._next_turn(thrown, "photo", photo)
        entered = self.follow(game.roll(read.faces, kept=kept, source="photo", guessed=read.guessed, photo=photo))
        return entered.knowing(read) if read.guessed and read.faces == entered.roll.faces else entered

    def choose(
        self,
        box: str,
        *,
        points: int | None = None,
        answered: bool | None = None,
        joker: bool = False,
        throws: int | None = None,
        unasked: bool = False,
    ) -> "Referee":
        """Fill a box, which confirms the hand unless it is `unasked`.

        A task or a story opens its card first, unless `answered` is given.
        """
        game = self.game
        marked = game.mark(box, points=points, answered=bool(answered), joker=joker, throws=throws, unasked=unasked)
        if answered is None and box == "bonus":
            return replace(self, wants_story=True)
        filled = marked.turns[-1].box if len(marked.turns) > len(game.turns) else None
        if answered is None and filled and game.rules.box(filled).task:
            return replace(self, task=TalkingTask.of(game, filled, points=points))
        return replace(self, task=None).follow(marked)

    def answer(self, answer: str, *, asked: str | None = None) -> "Referee":
        """Answer the question of that kind, or else the card or the most pressing one."""
        question = next((each for each in (self.card, *self.questions) if each and asked in (None, each.kind)), None)
        if question is None or answer not in question.answers:
            raise PipsightError("not_asked")
        if isinstance(question, TalkingTask):
            return self._answer_task(question, answer)
        if isinstance(question, emblems.WhichEmblem):
            return emblems.answered(self, int(answer))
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
            fixed = Throw(hand).with_die(die, replace(chosen, face=face, problem=None))
            place = questions.place_to_score(self.game) - len(self.game.state.throws)
            return self.follow(corrections.amended(self.game, place, fixed))
        roll = self.roll
        index = die if die < len(hand) else next((n for n, each in enumerate(roll.dice) if each == chosen), -1)
        mended = self.amending(roll.with_die(index, replace(_die_at(roll.dice, index), face=face, problem=None)))
        return emblems.taught(mended, chosen.id, face)

    def ignore(self, die: int) -> "Referee":
        """One of the `dice` is a spare, or no die at all."""
        hand, others = self.dice
        spare = _die_at(hand + others, die)
        if spare.id is None or spare.id not in self.ids or len(self.in_view) <= self.game.rules.dice:
            raise _no_such_die()
        return replace(self, ignored=self.ignored | {spare.id}).see(self.report)

    def not_a_throw(self) -> "Referee":
        return self.follow(self.game.retract())

    def recount(self, *, more: bool) -> "Referee":
        """The same dice, after one throw more or one fewer. With no throw yet, more counts the dice in view."""
        game, newest = self.game, self.newest
        if newest is None and more and len(self.in_view) >= game.rules.dice:
            dice = (TrackedDie(die.value, die.id, die.problem, True) for die in self.in_view[: game.rules.dice])
            throw = Throw(tuple(dice))
            return replace(self, game=judging.with_throw(self, throw, "camera")).knowing(throw)
        if newest is None or (not more and (newest.possible or newest.number == 1)):
            return self.not_a_throw()
        if newest.possible:
            return self.follow(game.confirm())
        if more:
            game = game.roll(newest.faces, overrule=True, source=newest.source, guessed=newest.guessed)
            return self.follow(game)
        game = game.retract(_counted_before(game)).amend(newest.faces, guessed=newest.guessed)
        return one_move(self, self.follow(game))

    def undo(self) -> "Referee":
        if self.choosing or self.wants_story:
            return replace(self, task=None, wants_story=False)
        return self.follow(self.game.undo())

    def pause(self, on: bool) -> "Referee":
        return self.follow(self.game.pause(on))

    def _answer_task(self, task: TalkingTask, answer: str) -> "Referee":
        if answer == "another":
            return replace(self, task=replace(task, prompt=task.prompt + 1))
        if answer == "back" or (task.written and answer == "no"):
            return replace(self, task=None)
        if task.written:
            points = self.game.player(task.player).cells[task.box].points
            return self.follow(self.game.correct(task.player, task.box, points, answered=True))
        return self.choose(task.box, points=task.points, answered=answer == "yes")

    def _answer_about_throw(self, question: AboutThrow, answer: str) -> "Referee":
        game, place, turn = self.game, question.place, question.turn
        match question, answer:
            case _, "next":
                return self.follow(game.hand_over(place, turn))
            case _, "no":
                game = game.retract(place, turn)
            case questions.CheckFaces() | questions.CheckPhoto(), _ if place == len(game.state.throws) - 1:
                return self.amending(corrections.overruled(self.roll, question.faces))
            case questions.CheckFaces() | questions.CheckPhoto() | questions.CheckWritten(), _:
                game = game.amend(question.faces, place=place, turn=turn)
            case questions.Nudge(), "yes":
                guessed = at_turn(game.state, turn).throws[place].guessed
                game = game.amend(question.faces, guessed=guessed, place=place - 1, turn=turn).retract(place, turn)
            case _:
                game = game.confirm(place, turn)
        return self.follow(game if turn is None else corrections.repriced(self.game, game, turn))

    @property
    def _is_open_to_another_reading(self) -> bool:
        newest = self.newest
        offered = newest and newest.possible and newest is to_score(self.game.state.hands[-1])
        return bool(newest and (self.roll_lies or offered or (newest.source == "photo" and newest.guessed)))

    def _read_anew(self, throw: Throw, source: Source) -> "Referee":
        """Whoever gives the faces of an offered throw means it to count."""
        amended = self.amending(throw, source)
        offered = self.newest and self.newest.possible and self.newest is to_score(self.game.state.hands[-1])
        return one_move(self, replace(amended, game=amended.game.confirm()) if offered else amended)

    def _next_turn(self, throw: Throw, source: Source = "typed", photo: str | None = None) -> "Referee":
        """As with a camera, which sees all the dice thrown."""
        game = judging.with_throw(self, throw, source, None, photo)
        return one_move(self, self.follow(game).knowing(throw) if throw.guessed else self.follow(game))


def _counted_before(game: Game) -> int:
    """The place of the last throw before the newest that uses a roll."""
    return max(place for place, roll in enumerate(game.state.throws[:-1]) if not roll.possible)


def _die_at(dice: tuple[TrackedDie, ...], index: int) -> TrackedDie:
    if not 0 <= index < len(dice):
        raise _no_such_die()
    return dice[index]


def _no_such_die() -> PipsightError:
    return PipsightError("no_such_die")
