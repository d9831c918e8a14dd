"""Prints the advice for one roll: the best move first, and what takes longer to work out after it."""

from collections.abc import Sequence

from pipsight.cli import terminal
from pipsight.wording import aim_words, box_name, move_words, small_number
from pipsight_scoring.advice import options
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.faces import Faces
from pipsight_scoring.game import Game
from pipsight_scoring.options import Option
from pipsight_scoring.position import Position

SHOWN = 5  # moves, the best among them


def ranked_moves(position: Position, faces: Faces, rolls_left: int) -> list[Option]:
    """Solves the game on first use. For one that would take minutes, says how to, and returns no moves."""
    t = terminal.translator()
    try:
        with terminal.progress(t("solve.progress", game=position.rules.name[t.language])) as report:
            return options(position, faces, rolls_left, progress=report)
    except NotSolved as unsolved:
        terminal.warn(t.error(unsolved))
        return []


def show_turn(game: Game, *, asked: bool = False, odds: bool = False) -> None:
    """As much as the current player has chosen to be told."""
    t, player = terminal.translator(), game.current
    if player is None or game.faces is None:
        terminal.tell(t("advice.roll_first"))
        return
    if player.advice == "always" or (player.advice == "ask" and asked):
        if moves := ranked_moves(player.position, game.faces, game.rolls_left):
            show_best(player.position, moves[0])
            show_alternatives(player.position, moves)
    elif asked:
        terminal.tell(t("advice.off", name=player.name))
    show_pays(player.position, game.faces)
    if player.advice == "ask" and not asked:
        terminal.tell(t("advice.on_request"))


def show_best(position: Position, best: Option) -> None:
    t, rules = terminal.translator(), position.rules
    terminal.show(t("advice.best", move=move_words(t, rules, best)), style="bold green")
    if aim := aim_words(t, rules, best):
        terminal.show(aim)
    if rules.saved_rolls:
        terminal.show(t("advice.ignores_saved_rolls"))


def show_alternatives(position: Position, moves: Sequence[Option]) -> None:
    t, rules = terminal.translator(), position.rules
    table = terminal.table(t("advice.move"), t("advice.to_come"), t("advice.cost"), t("advice.aim"), numeric=(1, 2))
    for move in moves[:SHOWN]:
        aim = move.likely_box and f"{box_name(t, rules, move.likely_box)} {t.percent(move.likely_chance or 0)}"
        cost = small_number(t, move.cost) if move.cost else ""
        table.add_row(move_words(t, rules, move), t.number(move.expected_remaining), cost, aim)
    terminal.show()
    terminal.show(table)


def show_pays(position: Position, faces: Faces) -> None:
    t = terminal.translator()
    table = terminal.table(t("advice.box"), t("advice.pays"), numeric=(1,))
    for box, points in position.pays(faces).items():
        table.add_row(box_name(t, position.rules, box), str(points), style=None if points else "dim")
    terminal.show()
    terminal.show(table)
    if extra := position.extra_bonus(faces):
        terminal.show(t("advice.joker", points=extra))
