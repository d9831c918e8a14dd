"""Prints a `TableView`: where the game stands, what a move just did, and the advice."""

from functools import partial

from pipsight.cli import terminal
from pipsight.cli.advice_output import show_moves, show_pays, solve_progress
from pipsight.cli.commands.sheet import show_sheet
from pipsight.table.advice import just_chosen
from pipsight.table.advice_views import verdict_view
from pipsight.table.commands import AskAdvice, AskBoxOdds
from pipsight.table.table import Table
from pipsight.table.view import QuestionView, TableView
from pipsight.text.rules import game_title
from pipsight_scoring.faces import spell
from pipsight_scoring.game.game import Game


def view_of(table: Table) -> TableView:
    return table.view(terminal.translator())


def show_game(game: Game) -> None:
    t = terminal.translator()
    names = t.listing(player.name for player in game.players)
    terminal.show(t("game.heading", id=game.id, game=game_title(t, game.rules), players=names), style="bold")


def show_standing(view: TableView) -> None:
    """What must happen next; or, at the end, the whole sheet."""
    if view.finished:
        terminal.show()
        show_sheet(view.sheet)
    elif view.roll:
        _show_throw(view)
    else:
        terminal.show(view.sheet.standing, style="bold")
    if view.card and view.card.traits:
        terminal.show(_detail(view.card))
    if view.question:
        terminal.warn(f"{view.question.words} {view.question.detail}".rstrip())


def show_card(card: QuestionView) -> None:
    terminal.show(card.words, style="bold")
    terminal.show(_detail(card))


def show_news(view: TableView) -> None:
    for news in view.news:
        for line in (news.words, *news.details):
            terminal.show(line)


def show_turn(table: Table, *, asked: bool = False, odds: bool = False) -> None:
    """As much advice as the current player may see."""
    t = terminal.translator()
    if asked:
        table.apply(AskAdvice())
    table.apply(AskBoxOdds(odds))
    table.wait_for_advice(partial(solve_progress, table.game.rules))
    view = view_of(table)
    if not view.dice:
        if not view.finished:
            terminal.tell(t("advice.roll_first"))
        return
    if view.advice:
        show_moves(view.advice, view.reason)
    show_pays(view.pays, view.box_odds)
    for note in view.notes:
        terminal.show(note)
    if view.odds:
        terminal.show("\n" + "\n".join(view.odds))
    if view.unsolved:
        terminal.warn(view.reason)
    elif view.can_ask_advice:
        terminal.tell(t("advice.on_request"))
    elif asked and not view.advice:
        after = view.current is not None and view.players[view.current].advice == "after"
        terminal.tell(t("screen.after" if after else "advice.off", name=view.headline))


def show_verdict(table: Table) -> None:
    """On the keep or the box that was just chosen, if its player's advice comes afterwards."""
    t, game = terminal.translator(), table.game
    if len(game.rolls) != 1:  # a turn's first throw follows no choice
        with solve_progress(game.rules, "solve.progress") as report:
            verdict = verdict_view(t, game, just_chosen(game, report))
        if verdict:
            terminal.show(verdict.words, style="yellow" if verdict.mistake else "green")


def show_computer_turns(table: Table) -> None:
    """Play any that are due, and print each throw and box at once."""
    while table.play_computer():
        view = view_of(table)
        if view.roll and view.computer_plays and view.news_number != view.moves:
            _show_throw(view)
        else:
            show_news(view)


def _show_throw(view: TableView) -> None:
    assert view.roll is not None
    t, number = terminal.translator(), view.roll[0]
    throw = t("game.throw", name=view.headline, number=number, of=max(view.roll), faces=spell(view.faces))
    terminal.show(throw, style="bold")
    if view.waiting:
        terminal.show(view.status)


def _detail(card: QuestionView) -> str:
    return f"{card.detail} ({terminal.translator().listing(card.traits)})" if card.traits else card.detail
