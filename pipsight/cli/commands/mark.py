"""`pipsight mark`, `correct`, `move` and `undo`: the commands that write on the sheet."""

from typing import Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.open_table import let_computers_play, make_move, open_table, ready_table, show_aftermath
from pipsight.cli.options import IdOption, JsonOption
from pipsight.cli.words import corrected, mark_meant, moved
from pipsight.table.commands import Mark, Undo

AnsweredOption = Annotated[bool, typer.Option("--answered", help="help.answered")]
PassOption = Annotated[bool, typer.Option("--pass", help="help.pass")]
ColumnOption = Annotated[int | None, typer.Option("--column", metavar="N", help="help.column")]


def mark(
    box: Annotated[list[str], typer.Argument(metavar="BOX|best|bonus", help="help.box")],
    column: ColumnOption = None,
    answered: AnsweredOption = False,
    passed: PassOption = False,
    later: Annotated[bool, typer.Option("--later", help="help.later")] = False,
    player: Annotated[str | None, typer.Option("--player", metavar="NAME", help="help.teller")] = None,
    points: Annotated[int | None, typer.Option("--points", metavar="N", help="help.points")] = None,
    joker: Annotated[bool, typer.Option("--joker", help="help.joker")] = False,
    throws: Annotated[int | None, typer.Option("--throws", metavar="N", help="help.throws")] = None,
    as_json: JsonOption = False,
    game_id: IdOption = None,
) -> None:
    t, table = terminal.translator(), ready_table(game_id, quiet=as_json)
    rules = table.game.rules
    name, typed_points = mark_meant(rules, " ".join(box))
    if typed_points is not None:
        if points not in (None, typed_points):
            raise typer.BadParameter(t("game.points_twice"), param_hint="--points")
        points = typed_points
    choices = answered + passed + later
    # Fifty points are too many to pass up by leaving out a flag.
    if choices > 1 or (name == "bonus" and rules.story_bonus and not choices):
        raise typer.BadParameter(t("game.one_answer"))
    table.apply(Mark(name, points, answered, joker, throws, column=column, later=later, player=player))
    if answered and name != "bonus" and not (marked := rules.box(table.game.turns[-1].box)).task:
        terminal.warn(t("game.no_task", box=marked.name[t.language]))
    if as_json:
        let_computers_play(table, quiet=True)
        terminal.show_json(table.game.sheet())
    else:
        show_aftermath(table)


def undo(game_id: IdOption = None) -> None:
    make_move(open_table(game_id), Undo())


def correct(
    words: Annotated[list[str], typer.Argument(metavar="PLAYER BOX POINTS|open", help="help.correction")],
    column: ColumnOption = None,
    answered: AnsweredOption = False,
    passed: PassOption = False,
    joker: Annotated[bool | None, typer.Option("--joker/--no-joker", help="help.joker")] = None,
    game_id: IdOption = None,
) -> None:
    t = terminal.translator()
    if len(words) < 3:
        raise typer.BadParameter(t("game.how_to_correct"))
    if answered and passed:
        raise typer.BadParameter(t("game.one_answer"))
    task = answered if answered or passed else None
    table = open_table(game_id)
    make_move(table, corrected(table.game, words, column=column, answered=task, joker=joker))


def move(
    words: Annotated[list[str], typer.Argument(metavar="PLAYER BOX BOX [POINTS]", help="help.moved")],
    game_id: IdOption = None,
) -> None:
    table = open_table(game_id)
    make_move(table, moved(table.game, words))
