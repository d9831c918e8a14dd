"""How a terminal finds out what the picture on a die stands for."""

from typing import TYPE_CHECKING

from pipsight.cli import terminal

if TYPE_CHECKING:
    from pipsight.table.table import Table
    from pipsight_vision.reading import Reading


def shows_emblem(reading: "Reading") -> bool:
    return any(problem.code == "emblem" for problem in reading.problems)


def tell_of_emblem(reading: "Reading") -> None:
    if shows_emblem(reading):
        terminal.tell(terminal.translator()("ask.emblem.option"))


def ask_emblem(table: "Table") -> bool:
    """Saves the answer with the game, and tells whether there was one."""
    from pipsight.table.commands import SetEmblem
    from pipsight.table.questions import emblem_hint

    t = terminal.translator()
    answer = terminal.ask(f"{t('ask.emblem.words')} {emblem_hint(t, table.referee)}".strip())
    if known := answer in tuple("123456"):
        table.apply(SetEmblem(int(answer)))
    return known
