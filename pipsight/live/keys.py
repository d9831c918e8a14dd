"""The plain window's keys, as commands."""

from pipsight.table import commands
from pipsight.table.view import TableView
from pipsight.text.translator import Translator

ANSWER_KEYS = {"yes": "y", "no": "n", "next": "e", "throw": "t", "later": "l", "another": "p", "back": "escape"}
STEPS = {"up": -1, "down": 1}


def command_of(key: str, view: TableView) -> commands.Command | None:
    boxes = [pay.box for pay in sorted(view.pays, key=lambda pay: -pay.points)]
    answers = {each: answer for answer, each in _answer_keys(view).items()}
    match key:
        case _ if view.asked and key in answers:
            return commands.Answer(answers[key], view.asked.kind)
        case "enter" if view.card and view.card.blocking:
            return commands.Answer("yes", view.card.kind)
        case "enter" if view.best_box:
            return commands.Mark(view.best_box)
        case "up" | "down" if boxes:
            place = boxes.index(view.best_box) + STEPS[key] if view.best_box in boxes else min(STEPS[key], 0)
            return commands.Pick(boxes[place % len(boxes)])
    return {
        "u": commands.Undo(),
        "x": commands.NotAThrow(),
        "a": commands.AskAdvice(),
        " ": commands.Pause(not view.paused),
    }.get(key)


def legend(t: Translator, view: TableView) -> str:
    """The keys that matter now."""
    if not (view.asked and view.asked.answers):
        return t("live.keys")
    keys = _answer_keys(view)
    return " · ".join(f"{keys[each.answer][:3].title()}: {each.words}" for each in view.asked.answers)


def _answer_keys(view: TableView) -> dict[str, str]:
    """An answer that has no letter has its number."""
    answers = enumerate(view.asked.answers if view.asked else (), 1)
    return {
        each.answer: each.answer if each.answer.isdigit() else ANSWER_KEYS.get(each.answer, str(number))
        for number, each in answers
    }
