"""`pipsight live` in a real browser, as a family starts it."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from pipsight.cli.app import run
from pipsight.live.preferences import Preferences
from tests.pipsight.web.browsing import button
from tests.sample_game import ROLLS, saved_rolls, stills
from tests.webcam import eventually, serving

FILMS = Path(__file__).parents[2] / "films"

# No real camera is opened and no usual port taken, and the start page offers the films' short game.
STAGED = f"""
import sys
from pipsight.cli.commands import serve
from pipsight_scoring.rules.catalog import load_rules
from pipsight_vision.sources import captures
from pipsight.web.lan import network
from pipsight.web.pages import start
serve.PORT, captures.MOST_CAMERAS, network.is_taken = 0, 0, lambda port: False
if "four-players" in "".join(sys.argv):
    start.chosen_rules = lambda *_: load_rules({str(FILMS / "tiny.toml")!r})
from pipsight.cli.app import run
sys.exit(run(sys.argv[1:]))
"""


@contextmanager
def live(*arguments):
    command = [sys.executable, "-c", STAGED, "live", *map(str, arguments), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            process.link = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()


def shows_picture(page):
    eventually(lambda: page.evaluate("document.getElementById('preview')?.naturalWidth"))


@pytest.mark.replay
def test_a_filmed_game_of_four_goes_from_the_names_to_the_ranking_with_no_touch(visit, store):
    labels = map(json.loads, (FILMS / "games" / "labels.jsonl").read_text().splitlines())
    turns = next(label for label in labels if label["video"] == "four-players.mp4")["turns"]
    names = list(dict.fromkeys(turn["player"] for turn in turns))
    with live(FILMS / "games" / "four-players.mp4") as process:
        page = visit(process.link)
        shows_picture(page)
        page.locator("[name=name]").first.fill(", ".join(names))
        page.get_by_label("Hands-free play").check()
        button(page, "Start a game").click()
        expect(page.locator(".moment:visible").first).to_contain_text(names[0], timeout=120_000)
        expect(page.locator(".standings li")).to_have_count(4, timeout=400_000)
    played = store.load().turns
    assert [(turn.after.name, [list(roll.faces) for roll in turn.rolls]) for turn in played] == [
        (turn["player"], [roll["faces"] for roll in turn["rolls"]]) for turn in turns
    ]
    # Which of the two boxes comes first is the advice's choice.
    for turn, last in zip(played, (turn["rolls"][-1]["faces"] for turn in turns), strict=True):
        assert turn.points == {"chance": sum(last), "sixes": 6 * last.count(6)}[turn.box]


def test_two_new_players_need_three_taps_to_a_recorded_throw_and_can_work_the_camera(visit, store):
    with serving(stills()["empty"]) as webcam, live(webcam.address) as process:
        page = visit(process.link)
        shows_picture(page)
        page.locator("[name=name]").first.click()  # one
        page.keyboard.type("Åse, Ola")
        button(page, "Start a game").click()  # two
        expect(page.locator(".aiming")).to_contain_text("Lay 5 dice")
        webcam.show(stills()["first"])
        page.locator("[data-answer=yes]").click()  # three: dice that were laid out to aim at are only offered
        eventually(lambda: saved_rolls() == ROLLS[:1])
        expect(page.locator("#tray .best")).to_have_text("Keep 5 5 5")

        box = page.locator("#preview").bounding_box()
        page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 0.2 * box["height"])
        page.mouse.down()
        page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + 0.8 * box["height"])
        page.mouse.up()
        button(page, "Menu").click()
        page.get_by_text("More", exact=True).click()
        page.locator("#dialog").get_by_role("button", name="Camera").click()
        button(page, "Mirror").click()
        expect(button(page, "Mirror")).to_have_attribute("aria-pressed", "true")
        button(page, "Watch the whole picture").click()
        expect(button(page, "Watch the whole picture")).to_be_hidden()
    assert Preferences.load().mirrored


@pytest.mark.replay
def test_with_no_camera_the_page_says_so_plays_the_film_is_found_by_a_second_start_and_quits(visit, store, capsys):
    with live() as process:
        page = visit(process.link)
        expect(page.locator("#camera-panel")).to_contain_text("No camera was found")
        assert run(["live", "--no-browser"]) == 0 and process.link in capsys.readouterr().out
        button(page, "Watch a film").click()
        expect(page.locator("#tray .best")).to_have_text("Keep 5 5 5")
        shows_picture(page)
        button(page, "Menu").click()
        button(page, "Quit Pipsight").click()
        expect(page.locator(".farewell")).to_be_visible()
        assert process.wait(60) == 0
    assert store.ids() == []


def test_with_no_save_the_page_plays_and_leaves_no_file(home):
    with serving(stills()["empty"]) as webcam, live(webcam.address, "--no-save", "--player", "Aino") as process:
        eventually(lambda: "<bdi>Aino" in httpx2.get(process.link, trust_env=False, follow_redirects=True).text)
    assert not home.exists()
