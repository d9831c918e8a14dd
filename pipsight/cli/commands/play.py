"""`pipsight play`: a whole game at one prompt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.game_output import show_game
from pipsight.cli.options import (
    DEFAULT_GAME,
    AdviceOption,
    ComputerOption,
    EmblemOption,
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
from pipsight.cli.photo_folder import PhotoFolder
from pipsight.cli.prompt import Prompt
from pipsight.cli.words import names_in_line
from pipsight.table.commands import SetEmblem
from pipsight.table.table import Table
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError


def play(
    folder: Annotated[Path | None, typer.Argument(metavar="FOLDER", help="help.folder")] = None,
    game: GameOption = None,
    rule: RuleOption = None,
    player: Annotated[list[str] | None, typer.Option("--player", metavar="NAME", help="help.player")] = None,
    advice: AdviceOption = None,
    talk: TalkOption = None,
    computer: ComputerOption = None,
    shuffle: ShuffleOption = False,
    auto_mark: Annotated[bool, typer.Option("--auto-mark", help="help.play_auto_mark")] = False,
    reader: ReaderOption = ReaderName.NEURAL,
    emblem: EmblemOption = None,
    game_id: IdOption = None,
) -> None:
    t, store = terminal.translator(), Store()
    if folder and not folder.exists():
        terminal.tell(t("play.not_a_folder"))
    photos = PhotoFolder(folder) if folder else None
    wants_new = bool(game or rule or player or advice or talk or computer or shuffle)
    if wants_new and game_id is not None:
        raise typer.BadParameter(t("play.id_or_new"), param_hint="--id")
    if auto_mark and not photos:
        raise typer.BadParameter(t("play.needs_folder"), param_hint="--auto-mark")
    seated = partial(new_game, game=game, rules=rule, advice=advice, talk=talk, computers=computer, shuffle=shuffle)
    try:
        chosen = None if wants_new else _to_continue(store, game_id, photos)
        if chosen is None:
            names = player or (nameless(game, rule) if auto_mark else None)
            title = load_rules(game or DEFAULT_GAME, rule or ()).name[t.language]
            chosen = store.load(store.save(seated(names) if names else _ask_who_plays(title, seated)))
        show_game(chosen)
        table = Table(chosen, store)
        if emblem:
            table.apply(SetEmblem(emblem))
        _play(Prompt(table), photos, reader, auto_mark=auto_mark)
    except EOFError:
        terminal.tell(t("play.stopped"))


def _play(prompt: Prompt, photos: PhotoFolder | None, reader: str, *, auto_mark: bool) -> None:
    if photos and auto_mark:
        from pipsight.cli.photo_game import PhotoGame

        return PhotoGame(prompt.table, photos, reader).run()
    if photos:
        from pipsight.cli.slideshow import Slideshow

        Slideshow(prompt, photos, reader).run()
    return prompt.run()


def _to_continue(store: Store, game_id: int | None, photos: PhotoFolder | None) -> Game | None:
    """A finished game is only shown again if it is asked for, or is that of these photos."""
    if game_id is None and store.current_id() is None:
        return None
    game = store.load(game_id)
    return game if not game.finished or game_id is not None or (photos and photos.next_for(game)) else None


def _ask_who_plays(title: str, seated: Callable[[list[str]], Game]) -> Game:
    t = terminal.translator()
    while True:
        try:
            return seated(names_in_line(terminal.ask(t("play.who", game=title))))
        except PipsightError as refusal:
            if refusal.code not in ("player_count", "name_taken", "name_unusable", "player_unknown"):
                raise
            terminal.complain(t.error(refusal))
