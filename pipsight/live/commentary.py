"""The live table in the terminal: lines of text, or events for a program."""

from collections.abc import Iterator

from pipsight.live.session import Session
from pipsight.table.events import Event, EventLog
from pipsight.table.view import TableView
from pipsight.text.translator import Translator


class Commentary:
    """Each `follow` leaves what is new since the one before."""

    def __init__(self, session: Session) -> None:
        self.results: list[str] = []
        self.messages: list[str] = []
        self.events: list[Event] = []
        self._session, self._table = session, session.table
        self._log = EventLog(session.table.game) if session.table else None
        self._told: TableView | None = None

    def follow(self) -> bool:
        """Whether anything may be new."""
        session, table = self._session, self._session.table
        if table is None or (view := table.view(session.t)) is self._told:
            return False
        if table is not self._table or self._log is None:
            self._table, self._log, self._told = table, EventLog(table.game), None
        self.results, self.messages = list(_results(session.t, self._told, view)), _new_messages(self._told, view)
        time = round(session.time, 3)
        self.events = [{"time": time, **event} for event in self._log.news(table.game, view)]
        self._told = view
        return True


def _results(t: Translator, before: TableView | None, view: TableView) -> Iterator[str]:
    """The boxes, rolls and advice that are new in `view`."""
    if before and before.sheet.names == view.sheet.names:
        for old, row in zip(before.sheet.rows, view.sheet.rows, strict=True):
            for name, old_cell, cell in zip(view.sheet.names, old.cells, row.cells, strict=True):
                if cell.box and cell.text and cell.text != old_cell.text:
                    yield f"{name}: {row.label} {cell.text}"
    new_roll = before is None or _roll(t, before) != _roll(t, view)
    if new_roll:
        yield _roll(t, view)
    if view.advice and (new_roll or before is None or not before.advice):
        yield t("advice.best", move=view.advice[0].words)


def _roll(t: Translator, view: TableView) -> str:
    dice = () if view.waiting else sorted(view.dice, key=lambda die: die.value)
    faces = " ".join(f"{die.value}{'?' * bool(die.problem)}" for die in dice)
    doubt = f" ({t('live.not_sure')})" * any(die.problem for die in dice)
    return f"{view.headline} · {view.status}{faces and ': '}{faces}{doubt}"


def _new_messages(before: TableView | None, view: TableView) -> list[str]:
    said = _messages(before) if before else []
    return [line for line in _messages(view) if line not in said]


def _messages(view: TableView) -> list[str]:
    asked = (f"{each.words} {each.detail}".strip() for each in (view.question, view.card) if each)
    prospect = view.proposal.words if view.proposal else "" if view.advice else view.reason
    return [line for line in (*view.notes, *asked, prospect) if line]
