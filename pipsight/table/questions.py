"""The referee's questions, in words."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from pipsight.referee.emblems import WhichEmblem
from pipsight.referee.questions import (
    AboutThrow,
    CheckFaces,
    CheckPhoto,
    FewThrown,
    Nudge,
    Question,
    Story,
    TalkingTask,
)
from pipsight.referee.referee import Referee
from pipsight.table.view import AnswerView, QuestionView
from pipsight.text.moves import box_name
from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.game.game import Game

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading


def question_due(referee: Referee, *, scoring: bool) -> Question | None:
    """A guessed face is only a mark on its die until the hand is to be scored, and frames have had their chance."""
    game = referee.game
    faces_matter = game.state.pending or ((scoring or not game.rolls_left) and not referee.improving)
    early = (CheckFaces,) * (not faces_matter) + (FewThrown,) * referee.improving  # the other dice may be on their way
    return next((each for each in referee.questions if not isinstance(each, early)), None)


def question_view(t: Translator, referee: Referee, question: Question) -> QuestionView:
    if isinstance(question, WhichEmblem):
        answers = tuple(AnswerView(face, face) for face in question.answers)
        return QuestionView(question.kind, question.player, t("ask.emblem.words"), emblem_hint(t, referee), answers, ())
    game, fields = referee.game, asdict(question)
    fields |= {"seen": len(referee.in_view), "points": game.rules.story_bonus}
    detail, traits = "", traits_of(t, game) if isinstance(question, Story) else ()
    if isinstance(question, AboutThrow):
        fields["faces"] = spell(question.faces)
    if isinstance(question, Nudge):
        fields["shows"] = spell(question.shows or question.faces)
    if fields.get("next", "") in (None, question.player):
        fields["next"] = t("table.next_turn")
    if isinstance(question, TalkingTask):
        title = game.talk.task(question.box).title[t.language]
        fields |= {"title": title, "points": game.rules.box(question.box).task}
        detail = _prompt(t, game, question)
    elif isinstance(question, Story):
        detail = game.talk.story[t.language]
    elif isinstance(question, CheckFaces | CheckPhoto):
        detail = problem_words(t, (die.problem for die in referee.dice[0]))
    return QuestionView(
        question.kind,
        question.player,
        t(f"ask.{question.kind}.words", **fields),
        detail,
        tuple(AnswerView(answer, t(f"ask.{question.kind}.{answer}", **fields)) for answer in question.answers),
        traits,
        blocking=isinstance(question, Story) or (isinstance(question, TalkingTask) and not question.written),
    )


def emblem_hint(t: Translator, referee: Referee) -> str:
    return t("ask.emblem.earlier", face=referee.earlier_emblem) if referee.earlier_emblem else ""


def task_words(t: Translator, game: Game, box: str) -> str:
    """A task on one line, for a screen that cannot wait for its answer."""
    title, prompt = game.talk.task(box).title[t.language], _prompt(t, game, TalkingTask.of(game, box))
    return t("game.task", box=box_name(t, game.rules, box), title=title, points=game.rules.box(box).task, prompt=prompt)


def traits_of(t: Translator, game: Game) -> tuple[str, ...]:
    return tuple(trait[t.language] for trait in game.talk.traits.values())


def aiming_problems(reading: "Reading") -> list[str]:
    """A picture on a die is no fault of the camera's. It is asked about in play."""
    return [problem.code for problem in reading.problems if problem.code != "emblem"]


def aiming_words(t: Translator, reading: "Reading", dice: int) -> str:
    """What to change until so many dice read surely. Empty once they do."""
    codes = aiming_problems(reading)
    causes = [code for code in codes if code not in ("no_dice", "too_few", "too_many", "doubtful")]
    if causes or not codes:
        return problem_words(t, causes[:2])
    return t(f"aim.{codes[0]}", seen=len(reading.faces), dice=dice)


def problem_words(t: Translator, codes: Iterable[str | None]) -> str:
    """Why faces are guesses, each reason once."""
    return " ".join(t(f"guess.{code}") if f"guess.{code}" in t else t(f"problems.{code}") for code in _once(codes))


def _once(codes: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, codes)))


def _prompt(t: Translator, game: Game, task: TalkingTask) -> str:
    prompts = game.talk.task(task.box).prompts
    return prompts[task.prompt % len(prompts)][t.language]
