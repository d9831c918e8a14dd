"""Commands that list, choose, delete and carry saved games."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.game_output import show_game, show_standing, view_of
from pipsight.cli.options import ForceOption, IdOption
from pipsight.sheets import standing_words
from pipsight.table.table import Table
from pipsight.text.rules import game_title
from pipsight_scoring.storage.backup import back_up, restore
from pipsight_scoring.storage.bin import KEPT_DAYS, deleted_games
from pipsight_scoring.storage.exports import LARGEST_BACKUP, is_backup, read_json
from pipsight_scoring.storage.store import Store, listing

LISTED = 30

IdArgument = Annotated[int, typer.Argument(metavar="ID", help="help.id_argument")]
FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="help.game_file")]


def games(everything: Annotated[bool, typer.Option("--all", help="help.all_games")] = False) -> None:
    t, store = terminal.translator(), Store()
    ids, current = store.ids(), store.current_id()
    if not ids:
        terminal.tell(t("saved.none"))
        return
    found = listing(store, ids if everything else ids[:LISTED])
    table = terminal.table("ID", "", t("saved.started"), t("saved.game"), t("saved.players"), "")
    for game in found.games:
        table.add_row(
            str(game.id),
            "*" if game.id == current else "",
            f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}",
            game_title(t, game.rules),
            ", ".join(f"{player.name} {player.total}" for player in game.players),
            standing_words(t, game),
        )
    terminal.show(table)
    if not everything and len(ids) > LISTED:
        terminal.tell(t("saved.older", number=len(ids) - LISTED))
    name_damaged(found.damaged)
    if found.damaged:
        raise typer.Exit(1)


def name_damaged(ids: Iterable[int]) -> None:
    t = terminal.translator()
    for game_id in ids:
        terminal.complain(f"{t('saved.damaged', id=game_id)} {t('saved.how_to_delete', id=game_id)}")


def resume(game_id: IdArgument) -> None:
    game = Store().resume(game_id)
    show_game(game)
    show_standing(view_of(Table(game, None)))


def delete(game_id: IdArgument, erase: Annotated[bool, typer.Option("--erase", help="help.erase")] = False) -> None:
    t, store = terminal.translator(), Store()
    found = listing(store, [game_id])
    store.delete(game_id, erase=erase)
    for game in found.games:
        show_game(game)
    terminal.show(t("bin.erased", id=game_id) if erase else t("saved.deleted", id=game_id))
    if not erase:
        terminal.tell(t("bin.how_to_undelete", id=game_id, days=KEPT_DAYS))


def undelete(game_id: Annotated[int | None, typer.Argument(metavar="ID", help="help.undelete_id")] = None) -> None:
    t, store = terminal.translator(), Store()
    if game_id is not None:
        store.undelete(game_id)
        return show_game(store.load(game_id))
    table = terminal.table("ID", t("saved.game"), t("saved.players"), "")
    for each in deleted_games(store.path):
        title = game_title(t, each.game.rules) if each.game else t("bin.damaged", id=each.id)
        names = ", ".join(player.name for player in each.game.players) if each.game else ""
        table.add_row(str(each.id), title, names, t("bin.days_left", count=each.days_left))
    return terminal.show(table) if table.row_count else terminal.tell(t("bin.empty"))


def export(
    file: FileArgument,
    everything: Annotated[bool, typer.Option("--all", help="help.export_all")] = False,
    game_id: IdOption = None,
    force: ForceOption = False,
) -> None:
    t, store = terminal.translator(), Store()
    if str(file).isdecimal():
        raise typer.BadParameter(t("saved.id_as_file", id=file), param_hint="FILE")
    if everything and game_id is not None:
        raise typer.BadParameter(t("saved.all_or_one"), param_hint="--all")
    damaged = []
    if everything:
        outcome = back_up(store, file, force=force)
        terminal.tell(t("saved.backed_up", count=outcome.games, file=file))
        damaged = outcome.damaged
    else:
        store.export_game(game_id, file, force=force)
        terminal.tell(t("saved.exported", file=file))
    if file.suffix.lower() not in ("", ".json"):
        terminal.warn(t("saved.is_json", file=file))
    name_damaged(damaged)
    if damaged:
        raise typer.Exit(1)


def import_game(file: FileArgument) -> None:
    t, store = terminal.translator(), Store()
    if not is_backup(data := read_json(file, LARGEST_BACKUP)):
        game = store.load(store.import_game(file))
        show_game(game)
        show_standing(view_of(Table(game, None)))
        return
    with terminal.progress(t("saved.restoring"), quiet_in_pipe=True) as report:
        outcome = restore(store, data, str(file), progress=report)
    terminal.show(t("saved.restored", added=outcome.added, known=outcome.known))
    for refusal in outcome.refusals:
        terminal.complain(t.error(refusal))
    if outcome.refusals:
        raise typer.Exit(1)
