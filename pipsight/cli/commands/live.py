"""`pipsight live`: this computer's camera referees the game."""

import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import browser, terminal
from pipsight.cli.commands.serve import PORT, announce
from pipsight.cli.options import (
    AdviceOption,
    ComputerOption,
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
from pipsight_scoring.storage.store import Store, listing

if TYPE_CHECKING:
    from pipsight.live.session import Session
    from pipsight.live.tracked_source import TrackedSource
    from pipsight.table.auto_mark import AutoMark
    from pipsight.web.server import Site
    from pipsight_vision.sources import Source

SCREEN_EXPECTED = 8.0  # seconds for which a video waits for the page to open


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
    wants_new, paged = bool(game or rule or player or computer or shuffle or talk), not (window or no_window)
    serves = paged or lan or port is not None
    if wants_new and game_id is not None:
        raise typer.BadParameter(t("play.id_or_new"), param_hint="--id")
    if auto_mark and mark_on_throw:
        raise typer.BadParameter(t("live.one_way_to_mark"), param_hint="--mark-on-throw")
    if window and no_window:
        raise typer.BadParameter(t("live.window_or_none"), param_hint="--window")
    output = record and Output(record, force=force, inputs=[source or "", store.path, game or "", talk or ""])
    chosen = going_on = None if wants_new else _unfinished(store, game_id)
    if wants_new:
        chosen = new_game(player or nameless(game, rule), game, rule, advice, talk, computers=computer, shuffle=shuffle)

    def prepared(game: Game) -> Game:
        game = game if wants_new else _advised(game, advice or [])
        return game.with_settings(mark_on_throw=True) if mark_on_throw else game

    chosen = chosen and prepared(chosen)  # a wrong name is refused before anything starts
    # The game is saved last of all, so that a start that fails leaves the current game current.
    with ExitStack() as stack, suppress(*[KeyboardInterrupt] * paged):
        # An MP4 that is not closed cannot be played, so being told to stop is treated as Ctrl-C.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        plain = paged and not (source or wants_new or game_id or no_save or as_json or record or lan) and port is None
        running = stack.enter_context(closing(browser.Running(store.path.parent))) if plain else None
        if running and (link := running.other_link()):
            terminal.show(t("live.running", link=link))
            if not no_browser:
                browser.opens(link)
            return

        from pipsight.live.loop import run
        from pipsight.live.recorder import recording
        from pipsight.live.window import Window, check_display

        marking: AutoMark = "always" if auto_mark else "unsaved" if no_save else "never"
        session = stack.enter_context(closing(_session(source, str(reader), marking, aims=not no_window)))
        if source is not None or not paged:  # the page can say why there is no camera, and go on without one
            session.open()
        recorder = stack.enter_context(recording(output, patient=session.is_video)) if output else None
        saved: Store | None = store
        if no_save:
            saved = Store(stack.enter_context(tempfile.TemporaryDirectory())) if serves else None
        site = None
        if serves and saved:
            lan |= paged and session.preferences.phones
            site = _serve(stack, saved, session, port, lan=lan, quiet=as_json)
            site.rooms.marks_on_throw = mark_on_throw
        link = site.link("/live?simple=1" if simple else "/live") if site else ""
        if running:
            running.is_at(link)
        if paged and not no_browser and not browser.opens(link):
            paged, window = False, True
        if window:
            check_display()
        if not (chosen or paged):
            chosen = prepared(new_game(nameless(), None, None, None))
        if chosen:
            _sit_down(
                session, chosen, saved, site, odds=serves or window or bool(record), quick=no_window and not serves
            )
        if going_on:
            terminal.tell(t("live.continuing", players=t.listing(each.name for each in going_on.players)))
        session.forgiving = paged
        goes_on = _watchman(
            session, site, as_json=as_json, paged=paged, stays=no_browser or not chosen, needed=as_json or bool(record)
        )
        shown = stack.enter_context(closing(Window())) if window else None
        run(session, goes_on, window=shown, recorder=recorder, paced=not no_window, simple=simple)
    if not no_save and session.table:
        terminal.tell(t("live.saved"))


def _session(source: str | None, reader: str, marking: "AutoMark", *, aims: bool) -> "Session":
    from pipsight.live.preferences import Preferences
    from pipsight.live.session import Session
    from pipsight.live.tracked_source import TrackedSource
    from pipsight_vision.readers import open_reader
    from pipsight_vision.sources import camera_number, open_source

    t = terminal.translator()
    looking = cache(lambda: open_reader(reader, threads=1))  # the other core decodes, records and works out the odds

    def opened(wanted: "Source") -> "TrackedSource":
        return TrackedSource(open_source(wanted), looking())

    number = Preferences.load().camera if source is None else camera_number(source)
    if number is not None:
        terminal.tell(t("live.opening", number=number))
    return Session(t, source or "" if number is None else number, opened, aims=aims, auto_mark=marking)


def _serve(stack: ExitStack, store: Store, session: "Session", port: int | None, *, lan: bool, quiet: bool) -> "Site":
    """If `quiet`, its addresses stay out of the standard output."""
    from pipsight.web.lan.network import is_taken
    from pipsight.web.server import serving

    if port is None:
        port = 0 if is_taken(PORT) else PORT
    site = stack.enter_context(serving(store, port=port, lan=lan, language=session.t.language, session=session))
    with redirect_stdout(sys.stderr if quiet else sys.stdout):
        announce(site, "/live")
    return site


def _sit_down(
    session: "Session", game: Game, store: Store | None, site: "Site | None", *, odds: bool, quick: bool
) -> None:
    from pipsight.hosting import HostedTable
    from pipsight.table.table import Table
    from pipsight_scoring.solver.tables import is_quick, solve

    if site and store:
        site.rooms.start(game)
    else:
        saved = store.load(store.save(game)) if store else game
        session.table = HostedTable(Table(saved, store, odds=odds), patient=quick and session.is_video)
    if is_quick(game.rules):  # here, with a progress bar, rather than during the first throw
        with terminal.progress(session.t("solve.progress", game=game.rules.name[session.t.language])) as report:
            solve(game.rules, progress=report)


def _unfinished(store: Store, game_id: int | None) -> Game | None:
    if game_id is not None:
        return store.load(game_id)
    current_id = store.current_id()
    found = listing(store, [current_id] if current_id else []).games  # the start page names a damaged one
    return next((game for game in found if not game.finished), None)


def _advised(game: Game, advice: list[str]) -> Game:
    """A level for all comes first, so that NAME=LEVEL wins wherever it stands."""
    for name, named, level in sorted((entry.rpartition("=") for entry in advice), key=lambda entry: entry[1]):
        for player in [game.player(name)] if named else [each for each in game.players if not each.computer]:
            game = game if player.advice == level else game.set_advice(player.name, level, lasting=True)
    return game


def _watchman(
    session: "Session", site: "Site | None", *, as_json: bool, paged: bool, stays: bool, needed: bool
) -> Callable[[], bool]:
    """Prints what is new after each frame, and tells whether to go on.

    A page that `stays` outlasts its video. A camera that is `needed` films though no screen is looking.
    """
    from time import monotonic

    from pipsight.live.commentary import Commentary

    commentary, began, watched = Commentary(session), monotonic(), session.is_video
    session.playing = not paged
    session.watched = began if paged and not needed else None

    def goes_on() -> bool:
        if commentary.follow():
            for event in commentary.events if as_json else ():
                terminal.show_json(event)
            for line in () if as_json else commentary.results:
                terminal.show(line)
            for line in () if as_json else commentary.messages:
                terminal.tell(line)
        looking = bool(paged and site and site.rooms.screens)
        if looking and session.watched is not None:
            session.watched = monotonic()
        session.playing |= looking or monotonic() - began > SCREEN_EXPECTED
        ended = watched and session.over and not (looking or (paged and stays))
        return not (ended or (site and site.quit.is_set()))

    return goes_on
