"""`pipsight player`: people come, go, sit out and change their names in the middle of a game."""

from typing import Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.open_table import make_move, open_table
from pipsight.cli.options import IdOption
from pipsight.table import commands

Name = Annotated[str, typer.Argument(metavar="NAME", help="help.name")]

player = typer.Typer(no_args_is_help=True)


@player.command()
def add(name: Name, game_id: IdOption = None) -> None:
    t = terminal.translator()
    make_move(open_table(game_id), commands.AddPlayer(name), t("game.joined", name=name))


@player.command()
def rename(
    name: Name, new: Annotated[str, typer.Argument(metavar="NEW", help="help.new_name")], game_id: IdOption = None
) -> None:
    t = terminal.translator()
    make_move(open_table(game_id), commands.RenamePlayer(name, new), t("game.renamed", old=name, new=new))


@player.command()
def skip(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="help.skipped")] = None, game_id: IdOption = None
) -> None:
    make_move(open_table(game_id), commands.SkipPlayer(name))


@player.command()
def leave(name: Name, game_id: IdOption = None) -> None:
    make_move(open_table(game_id), commands.RemovePlayer(name))


@player.command()
def advice(
    name: Name, level: Annotated[str, typer.Argument(metavar="always|ask|after|off")], game_id: IdOption = None
) -> None:
    t = terminal.translator()
    make_move(open_table(game_id), commands.SetAdvice(name, level), t("game.advice_set", name=name, level=level))
