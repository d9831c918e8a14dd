"""How a command sits down at a saved game, and gets up again."""

from pipsight.cli import terminal
from pipsight.cli.game_output import show_computer_turns, show_news, show_standing, show_verdict, view_of
from pipsight.table.commands import Command
from pipsight.table.table import Table
from pipsight_scoring.storage.store import Store


def open_table(game_id: int | None) -> Table:
    store = Store()
    return Table(store.load(game_id), store)


def ready_table(game_id: int | None, *, quiet: bool) -> Table:
    """With a person on turn, should another program have left a computer there."""
    table = open_table(game_id)
    let_computers_play(table, quiet=quiet)
    return table


def let_computers_play(table: Table, *, quiet: bool) -> None:
    while quiet and table.play_computer():
        pass
    show_computer_turns(table)


def make_move(table: Table, command: Command, done: str = "") -> None:
    """Save the move, and print what it did and what comes next."""
    table.apply(command)
    if done:
        terminal.show(done)
    show_aftermath(table)


def show_aftermath(table: Table) -> None:
    if (view := view_of(table)).news_number == view.moves:
        show_news(view)
        show_verdict(table)
    show_computer_turns(table)
    show_standing(view := view_of(table))
    if view.card:
        terminal.tell(terminal.translator()("game.how_to_tell"))
