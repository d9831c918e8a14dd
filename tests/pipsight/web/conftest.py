import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import httpx2
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from pipsight.web import server
from pipsight.web.lan import network
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store

SAMPLES = Path(__file__).parents[3] / "sample_images"
PATIENCE = 60  # seconds; a first solve on a busy machine
# A browser draws no page before its scripts have run, so nobody can touch one sooner. Playwright must be made to wait.
MARK_WHEN_DRAWN = "addEventListener('DOMContentLoaded', () => (document.documentElement.dataset.drawn = ''))"


@contextmanager
def serving(store, *, port=0, lan=False):
    """The real server, on loopback whether or not it has a key."""
    with patch.object(network, "listen_at", lambda *_: []), server.serving(store, port=port, lan=lan) as site:
        yield (site.keyed_link() or site.link()).partition("/?")[0].rstrip("/")


@pytest.fixture
def serve():
    return serving


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def two_dice(tmp_path):
    """A photo of a 2 and a 5."""
    with Image.open(SAMPLES / "roll.jpg") as photo:
        photo.crop((0, 0, 0.45 * photo.width, photo.height)).save(tmp_path / "rethrown.jpg")
    return tmp_path / "rethrown.jpg"


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def address(store):
    with serving(store) as address:
        yield address


@pytest.fixture
def client(address):
    with httpx2.Client(base_url=address, trust_env=False, verify=False, timeout=PATIENCE) as client:
        yield client


@pytest.fixture
def saved(store):
    """Saves a game, by default a new one for two with no advice, and gives the path of its page."""
    return lambda game=None: f"/games/{store.save(game or Game.new(['Aino', 'Ola'], advice='off'))}"


@pytest.fixture(scope="package")
def browser(missing):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        missing("Chromium is not on PATH; on Debian: apt install chromium")
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",  # emulating one costs more than all the drawing
        "--disable-software-rasterizer",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
    ]
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. The test fails if a script does, or if the page breaks its policy."""
    faults = []

    def opened(link, *, phone=False, script=None, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1100, "height": 760}
        device = browser.new_context(
            viewport=size, is_mobile=phone, has_touch=phone, reduced_motion="reduce", **options
        )
        devices.callback(device.close)
        page = device.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.add_init_script(MARK_WHEN_DRAWN)
        page.add_locator_handler(page.locator("html:not([data-drawn])"), lambda: None)
        if script:
            page.add_init_script(script)
        page.goto(link)
        return page

    with ExitStack() as devices:
        yield opened
    assert faults == []
