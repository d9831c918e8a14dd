"""Makes the manual's pictures of the page, by playing a filmed turn through it in Chromium.

python docs/images/pictures.py
"""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from pipsight.live.session import Session
from pipsight.live.tracked_source import TrackedSource
from pipsight.table.commands import Mark
from pipsight.text.translator import Translator
from pipsight.web.server import Site, serving
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store
from pipsight_vision.readers import open_reader
from pipsight_vision.sources import open_source

HERE = Path(__file__).parent
FILM = HERE.parents[1] / "tests" / "films" / "turns" / "showcase.mp4"
LAPTOP, PHONE, SHOWN = (1280, 720), (360, 700), (800, 450)
RATE = 6  # pictures a second
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--no-proxy-server"]


@contextmanager
def table() -> Iterator[tuple[Session, Site, Store]]:
    """Nothing steps the session but this script, so a slow screenshot misses nothing."""
    session = Session(Translator(), FILM, lambda film: TrackedSource(open_source(film), open_reader()))
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(session),
        serving(Store(folder), port=0, session=session) as site,
    ):
        session.step()
        yield session, site, Store(folder)


def visit(browser: Browser, link: str, size: tuple[int, int]) -> Page:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, has_touch=size == PHONE)
    page.goto(link)
    page.wait_for_timeout(1500)
    return page


def shot(page: Page, size: tuple[int, int] = SHOWN) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").resize(size, Image.Resampling.LANCZOS)


def evening(*names: str, game: str = "yatzy") -> Game:
    return Game.new(names, game=game, advice="always").mark("full_house", points=24).mark("fours", points=12)


def moving_picture(browser: Browser) -> None:
    with table() as (session, site, _):
        site.rooms.start(evening("Eero", "Mummo", "Aino"))
        assert session.table is not None
        page, pictures = visit(browser, site.link("/live"), LAPTOP), []
        while not (session.table.game.faces and session.table.game.rolls_left == 0):
            session.step()
            if session.time >= len(pictures) / RATE:
                page.wait_for_timeout(150)
                pictures.append(shot(page))
        page.locator("#tray button.best").wait_for()
        pictures += [shot(page)] * 2 * RATE
        page.keyboard.press("Enter")
        page.wait_for_timeout(1200)
        pictures += [shot(page)] * 2 * RATE
    pictures[0].save(HERE / "live.webp", append_images=pictures[1:], duration=1000 // RATE, quality=55)


def guide(browser: Browser, language: str, names: tuple[str, ...]) -> None:
    with table() as (session, site, _):
        page = visit(browser, site.link(f"/?lang={language}"), LAPTOP)
        for field, name in zip(page.locator("[name=name]").all(), names, strict=False):
            field.fill(name)
        shot(page).save(HERE / f"start-{language}.jpg", quality=85)
        site.rooms.start(evening(*names))
        while not (session.table and session.table.game.faces):
            session.step()
        page = visit(browser, site.link(f"/live?lang={language}"), LAPTOP)
        page.locator("h2.best").wait_for()
        shot(page).save(HERE / f"game-{language}.jpg", quality=85)


def phones(browser: Browser) -> None:
    with table() as (_, site, store):
        rolled, talking = (store.save(evening("Aino", "Ola", game=game).roll("22555")) for game in ("yatzy", "smart"))
        site.rooms.start(store.load(talking))
        assert site.rooms.current is not None
        site.rooms.current.table.apply(Mark("yatzy"))
        paths = f"/games/{rolled}?lang=en", f"/games/{rolled}?lang=fi", f"/games/{talking}?lang=no"
        pages = [visit(browser, (site.link(path)), PHONE) for path in paths]
        pages[1].locator(".total").scroll_into_view_if_needed()
        pages[1].evaluate("document.getElementById('table').scrollTop = 9999")
        row = Image.new("RGB", (3 * PHONE[0] + 40, PHONE[1]), "white")
        for number, page in enumerate(pages):
            row.paste(shot(page, PHONE), (number * (PHONE[0] + 20), 0))
    row.save(HERE / "phones.jpg", quality=85)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        moving_picture(chromium)
        guide(chromium, "fi", ("Aino", "Eero"))
        guide(chromium, "no", ("Åse", "Ola"))
        phones(chromium)
