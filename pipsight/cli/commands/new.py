"""`pipsight new`."""

from contextlib import suppress
from typing import Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.game_output import show_computer_turns, show_game, show_standing, view_of
from pipsight.cli.options import (
    AdviceOption,
    ComputerOption,
    GameOption,
    IdOption,
    RuleOption,
    ShuffleOption,
    TalkOption,
    new_game,
)
from pipsight.table.table import Table
from pipsight_scoring.rules import catalog
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError


def new(
    players: Annotated[list[str] | None, typer.Argument(metavar="PLAYER", help="help.players")] = None,
    game: GameOption = None,
    rule: RuleOption = None,
    advice: AdviceOption = None,
    talk: TalkOption = None,
    computer: ComputerOption = None,
    shuffle: ShuffleOption = False,
    again: Annotated[bool, typer.Option("--again", help="help.again")] = False,
    game_id: IdOption = None,
) -> None:
    t, store = terminal.translator(), Store()
    if again and (players or game or rule or advice or talk or computer or shuffle):
        raise typer.BadParameter(t("game.again_alone"), param_hint="--again")
    if not again and not players:
        raise typer.BadParameter(t("game.needs_players"), param_hint="PLAYER")
    if again:
        fresh = store.load(game_id).rematch()
    else:
        fresh = new_game(players or [], game, rule, advice, talk, computers=computer, shuffle=shuffle)
    table = Table(store.load(store.save(fresh)), store)
    show_game(table.game)
    show_computer_turns(table)
    show_standing(view_of(table))
    terminal.tell(t("game.how_to_roll"))
    if players and not game:
        _warn_of_game_as_player(players[0])


def _warn_of_game_as_player(name: str) -> None:
    """Only a warning, since Maxi is also a person's name."""
    with suppress(PipsightError):
        terminal.warn(terminal.translator()("game.game_as_player", name=name, game=catalog.game_id(name)))
