"""Starts the camera, the server and the screen that `live` was asked for, and runs them until the end."""

import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache
from time import monotonic
from typing import TYPE_CHECKING, Literal

from pipsight.cli import browser, terminal
from pipsight.cli.commands import serve
from pipsight.hosting import HostedTable
from pipsight.live import loop
from pipsight.live.commentary import Commentary
from pipsight.live.preferences import Preferences
from pipsight.live.recorder import recording
from pipsight.live.session import Session
from pipsight.live.tracked_source import TrackedSource
from pipsight.live.window import Window, check_display
from pipsight.table.auto_mark import AutoMark
from pipsight.table.table import Table
from pipsight_scoring.files import Output
from pipsight_scoring.game.game import Game
from pipsight_scoring.solver.tables import is_quick, solve
from pipsight_scoring.storage.store import Store
from pipsight_vision.readers import open_reader
from pipsight_vision.sources import Source, camera_number, open_source

if TYPE_CHECKING:
    from pipsight.web.server import Site

SCREEN_EXPECTED = 8.0  # seconds for which a video waits for the page to open


@dataclass(frozen=True, slots=True)
class Asked:
    source: str | None
    reader: str
    screen: Literal["page", "window", "none"]
    opens_browser: bool
    game: Game | None  # None for the start page to ask
    solo: Callable[[], Game]  # for where there is no page to ask
    prepare: Callable[[Game], Game]  # gives the options' settings to a game that the page starts
    saves: bool
    marking: AutoMark
    simple: bool
    lan: bool
    port: int | None
    as_json: bool
    record: Output | None

    @property
    def serves(self) -> bool:
        return self.screen == "page" or self.lan or self.port is not None


def run_live(asked: Asked, is_at: Callable[[str], None]) -> None:
    """The game is saved last of all, so that a start that fails leaves the current game current."""
    with ExitStack() as stack:
        # An MP4 that is not closed cannot be played, so being told to stop is treated as Ctrl-C.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        session = stack.enter_context(closing(_session(asked)))
        if asked.source is not None or asked.screen != "page":  # the page can say why there is no camera, and go on
            session.open()
        recorder = stack.enter_context(recording(asked.record, patient=session.is_video)) if asked.record else None
        site = _serve(stack, asked, session) if asked.serves else None
        if site and asked.screen == "page":
            is_at(link := site.link("/live?simple=1" if asked.simple else "/live"))
            if asked.opens_browser and not browser.opens(link):
                asked = replace(asked, screen="window")
        if asked.screen == "window":
            check_display()
        if asked.game or asked.screen != "page":
            _sit_down(asked, asked.game or asked.solo(), session, site)
        window = stack.enter_context(closing(Window())) if asked.screen == "window" else None
        goes_on, paced = _watchman(asked, session, site), asked.screen != "none"
        loop.run(session, goes_on, window=window, recorder=recorder, paced=paced, simple=asked.simple)
    if asked.saves and session.table:
        terminal.tell(session.t("live.saved"))


def _session(asked: Asked) -> Session:
    # One thread, since the other core decodes, records and works out the odds.
    t, reader = terminal.translator(), cache(lambda: open_reader(asked.reader, threads=1))

    def opened(wanted: Source) -> TrackedSource:
        return TrackedSource(open_source(wanted), reader())

    wanted: Source = Preferences.load().camera if asked.source is None else asked.source
    if (number := camera_number(wanted)) is not None:
        terminal.tell(t("live.opening", number=(wanted := number)))
    return Session(t, wanted, opened, aims=asked.screen != "none", auto_mark=asked.marking)


def _serve(stack: ExitStack, asked: Asked, session: Session) -> "Site":
    from pipsight.web.lan import network
    from pipsight.web.server import serving

    store = Store(None if asked.saves else stack.enter_context(tempfile.TemporaryDirectory()))
    port = asked.port if asked.port is not None else 0 if network.is_taken(serve.PORT) else serve.PORT
    lan = asked.lan or (asked.screen == "page" and session.preferences.phones)
    site = stack.enter_context(serving(store, port=port, lan=lan, language=session.t.language, session=session))
    site.rooms.prepare = asked.prepare
    with redirect_stdout(sys.stderr if asked.as_json else sys.stdout):
        serve.announce(site, "/live")
    return site


def _sit_down(asked: Asked, game: Game, session: Session, site: "Site | None") -> None:
    if site:
        site.rooms.start(game)
    else:
        store = Store() if asked.saves else None
        table = Table(store.load(store.save(game)) if store else game, store, odds=False)
        session.table = HostedTable(table, patient=asked.screen == "none" and session.is_video)
    if is_quick(game.rules):  # here, with a progress bar, rather than during the first throw
        with terminal.progress(session.t("solve.progress", game=game.rules.name[session.t.language])) as report:
            solve(game.rules, progress=report)


def _watchman(asked: Asked, session: Session, site: "Site | None") -> Callable[[], bool]:
    """Prints what is new after each frame, and tells whether to go on.

    A video's end ends the program, unless a page is open or may yet be. A camera films for as long as a page is open,
    or for good if it is being recorded or reported.
    """
    commentary, began, paged = Commentary(session), monotonic(), asked.screen == "page"
    ends = session.is_video and not (paged and (asked.game is None or not asked.opens_browser))
    session.playing, session.forgiving = not paged, paged
    session.watched = began if paged and not (asked.as_json or asked.record) else None

    def goes_on() -> bool:
        if commentary.follow():
            _print(commentary, as_json=asked.as_json)
        looking = bool(paged and site and site.rooms.screens)
        if looking and session.watched is not None:
            session.watched = monotonic()
        session.playing |= looking or monotonic() - began > SCREEN_EXPECTED
        return not ((ends and session.over and not looking) or (site and site.quit.is_set()))

    return goes_on


def _print(commentary: Commentary, *, as_json: bool) -> None:
    if as_json:
        for event in commentary.events:
            terminal.show_json(event)
        return
    for line in commentary.results:
        terminal.show(line)
    for line in commentary.messages:
        terminal.tell(line)
