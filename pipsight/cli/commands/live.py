"""`pipsight live`: this computer's camera referees the game."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pipsight.cli import browser, terminal
from pipsight.cli.options import (
    AdviceOption,
    ComputerOption,
    EmblemOption,
    ForceOption,
    GameOption,
    IdOption,
    ReaderName,
    ReaderOption,
    RuleOption,
    ShuffleOption,
    TalkOption,
    nameless,
    new_game,
)
from pipsight_scoring.files import Output
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import checked_level, name_key
from pipsight_scoring.storage.store import Store, listing


def live(
    source: Annotated[str | None, typer.Argument(metavar="CAMERA|VIDEO|URL", help="help.source")] = None,
    game: GameOption = None,
    rule: RuleOption = None,
    player: Annotated[list[str] | None, typer.Option("--player", metavar="NAME", help="help.player")] = None,
    computer: ComputerOption = None,
    shuffle: ShuffleOption = False,
    advice: AdviceOption = None,
    talk: TalkOption = None,
    reader: ReaderOption = ReaderName.NEURAL,
    emblem: EmblemOption = None,
    game_id: IdOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="help.serve.no_browser")] = False,
    window: Annotated[bool, typer.Option("--window", help="help.window")] = False,
    no_window: Annotated[bool, typer.Option("--no-window", help="help.no_window")] = False,
    no_save: Annotated[bool, typer.Option("--no-save", help="help.no_save")] = False,
    auto_mark: Annotated[bool, typer.Option("--auto-mark", help="help.auto_mark")] = False,
    mark_on_throw: Annotated[bool, typer.Option("--mark-on-throw", help="help.mark_on_throw")] = False,
    simple: Annotated[bool, typer.Option("--simple", help="help.live_simple")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="help.live_lan")] = False,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="help.live_port")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="help.live_json")] = False,
    record: Annotated[Path | None, typer.Option("--record", metavar="FILE", help="help.record")] = None,
    force: ForceOption = False,
) -> None:
    t, store = terminal.translator(), Store()
    wants_new = bool(game or rule or player or computer or shuffle or talk)
    if wants_new and game_id is not None:
        raise typer.BadParameter(t("play.id_or_new"), param_hint="--id")
    if auto_mark and mark_on_throw:
        raise typer.BadParameter(t("live.one_way_to_mark"), param_hint="--mark-on-throw")
    if window and no_window:
        raise typer.BadParameter(t("live.window_or_none"), param_hint="--window")
    output = Output(record, force=force, inputs=[source or "", store.path, game or "", talk or ""]) if record else None

    def prepared(game: Game) -> Game:
        game = _advised(game.with_settings(emblem=emblem) if emblem else game, advice or [])
        return game.with_settings(mark_on_throw=True) if mark_on_throw else game

    chosen: Game | None
    if wants_new:
        chosen = new_game(player or nameless(game, rule), game, rule, advice, talk, computers=computer, shuffle=shuffle)
    elif chosen := _unfinished(store, game_id):
        terminal.tell(t("live.continuing", players=t.listing(each.name for each in chosen.players)))
    for name, named, level in (entry.rpartition("=") for entry in advice or ()):  # refused before anything starts
        checked_level(level)
        if chosen and named:
            chosen.player(name)
    # Started as the app starts it, a second one is not wanted.
    special = source or wants_new or game_id or window or no_window or no_save or as_json or record or lan
    with closing(browser.Running(None if special or port is not None else store.path.parent)) as running:
        if link := running.other_link():
            terminal.show(t("live.running", link=link))
            if not no_browser:
                browser.opens(link)
            return
        from pipsight.cli.live_run import Asked, run_live

        asked = Asked(
            source=source,
            reader=str(reader),
            screen="window" if window else "none" if no_window else "page",
            opens_browser=not no_browser,
            game=chosen and prepared(chosen),
            solo=lambda: prepared(new_game(nameless(), None, None, None)),
            prepare=prepared,
            saves=not no_save,
            marking="always" if auto_mark else "unsaved" if no_save else "never",
            simple=simple,
            lan=lan,
            port=port,
            as_json=as_json,
            record=output,
        )
        run_live(asked, running.is_at)


def _unfinished(store: Store, game_id: int | None) -> Game | None:
    if game_id is not None:
        return store.load(game_id)
    current_id = store.current_id()
    found = listing(store, [current_id] if current_id else []).games  # the start page names a damaged one
    return next((game for game in found if not game.finished), None)


def _advised(game: Game, advice: list[str]) -> Game:
    """A level for all comes first, so that NAME=LEVEL wins wherever it stands."""
    for name, named, level in sorted((entry.rpartition("=") for entry in advice), key=lambda entry: entry[1]):
        for player in game.players:
            meant = name_key(name) == name_key(player.name) if named else not player.computer
            if meant and player.advice != checked_level(level):
                game = game.set_advice(player.name, level, lasting=True)
    return game
