"""The prompt of `play`: reads a line, and makes the move that it means."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipsight.cli import terminal
from pipsight.cli.commands.sheet import show_sheet
from pipsight.cli.game_output import (
    show_card,
    show_computer_turns,
    show_news,
    show_standing,
    show_turn,
    show_verdict,
    view_of,
)
from pipsight.cli.words import corrected, mark_meant, moved, spelling_of, without_command, word_meant
from pipsight.table import commands
from pipsight.table.table import Table
from pipsight.table.view import QuestionView, TableView
from pipsight_scoring.faces import looks_like_faces
from pipsight_texts.errors import PipsightError


class Prompt:
    """Quitting raises EOFError, as the end of the input does."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def view(self) -> TableView:
        return view_of(self.table)

    def run(self) -> None:
        t, shown = terminal.translator(), None
        show_computer_turns(self.table)
        if not self.view.finished:
            terminal.tell(t("play.intro"))
        while not (view := self.view).finished:
            if view.moves != shown and not view.card:
                self.show()
                shown = view.moves
            with self.forgiving():
                if view.card:
                    self.talk()
                else:
                    self._obey(self.ask(self._question(view)))
        show_standing(self.view)

    def ask(self, question: str) -> str:
        line = terminal.ask(question)
        return line if self.table.game.rules.find_box(line) else without_command(line)

    def show(self) -> None:
        terminal.show()
        show_standing(view := self.view)
        if view.question:
            terminal.tell(_choices(view.question))
        if view.dice:
            show_turn(self.table)

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """A refused move costs nothing. Another screen may have moved first, so its moves are taken in."""
        try:
            yield
        except PipsightError as refusal:
            terminal.complain(terminal.translator().error(refusal))
            self.table.refresh()

    def do(self, command: commands.Command) -> None:
        before = self.view
        self.table.apply(command, follows=before.moves)
        if self.view.news_number > before.news_number:
            show_news(self.view)
        if (self.view.turns, self.view.roll or (0,)) > (before.turns, before.roll or (0,)):
            show_verdict(self.table)
        show_computer_turns(self.table)

    def informs(self, line: str) -> bool:
        """Whether the line asked for something that is no move, which has then been shown."""
        t = terminal.translator()
        first = None if self.table.game.rules.find_box(line) else word_meant(line.partition(" ")[0])
        match word_meant(line):
            case "quit":
                raise EOFError
            case "sheet":
                show_sheet(self.view.sheet)
            case "hint" | "odds" as word:
                show_turn(self.table, asked=True, odds=word == "odds")
            case "help":
                terminal.show(t("play.help"))
            case _ if first == "keep" and not self.view.on_screen:
                terminal.warn(t("play.no_keep"))
            case None if first == "undo":
                terminal.warn(t("play.one_undo"))
            case _:
                return False
        return True

    def mark(self, line: str) -> None:
        """Fill the box that the line names: 'chance', 'best', or 'chance 22' as on paper."""
        box, points = mark_meant(self.table.game.rules, line)
        self.do(commands.Mark(box, points))
        while self.view.card and self.view.card.kind == "task":
            self.talk()

    def talk(self) -> None:
        """Show SMART's card, and take its answer."""
        card = self.view.card
        assert card is not None
        show_card(card)
        while (word := word_meant(line := terminal.ask(_choices(card)))) not in (*_answers(card), "undo"):
            self.informs(line)
        self.do(commands.Undo() if word == "undo" else commands.Answer(word or "", card.kind))

    def _question(self, view: TableView) -> str:
        t = terminal.translator()
        if not view.on_screen:
            return t("play.ask_move") if view.dice else t("play.ask_faces")
        return t("play.ask_throw") if not view.dice else t("play.ask_keep") if view.rolls_left else t("play.ask_box")

    def _obey(self, line: str) -> None:
        first, _, rest = line.partition(" ")
        if not line or self.informs(line):
            return
        match None if self.table.game.rules.find_box(line) else word_meant(first):
            case "undo":
                self.do(commands.Undo())
            case "skip":
                self.do(commands.SkipPlayer(rest or None))
            case "overrule":
                self.do(commands.Enter(rest, overrule=True))
            case "fix" if looks_like_faces(rest):
                self.do(commands.Amend(rest))
            case "fix" if len(rest.split()) >= 3:
                self.do(corrected(self.table.game, rest.split()))
            case "fix":
                self.informs("help")
            case "move":
                self.do(moved(self.table.game, rest.split()))
            case str(word) if self.view.question and word in _answers(self.view.question):
                self.do(commands.Answer(word))
            case "throw" | "keep":
                self.do(commands.Throw(rest or ()))
            case "roll" if not rest:
                self.do(commands.Throw())
            case _ if looks_like_faces(line):
                self.do(commands.Enter(line))
            case _:
                self.mark(line)


def _answers(question: QuestionView) -> list[str]:
    return [each.answer for each in question.answers]


def _choices(question: QuestionView) -> str:
    """'yes (Answered), no (Pass)'."""
    typed = ((spelling_of(terminal.translator(), each.answer), each.words) for each in question.answers)
    return ", ".join(word if word == words.casefold() else f"{word} ({words})" for word, words in typed)
