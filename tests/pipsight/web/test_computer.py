"""What the person at the computer may do and others may not, and a table that outlasts its game."""

import socket

import httpx2
import pytest
from playwright.sync_api import expect

from pipsight.web import server
from pipsight.web.lan import network
from pipsight_scoring.game.game import Game
from tests.pipsight.web.browsing import button, cell, tap_faces

LAST_BOX = Game.new(["Aino", "Ola"], game="yacht", advice="off")
for box in LAST_BOX.rules.boxes:
    LAST_BOX = LAST_BOX if box.id == "chance" else LAST_BOX.correct("Aino", box.id, 0).correct("Ola", box.id, 0)
FINISHED = LAST_BOX.mark("chance", points=20).mark("chance", points=10)


@pytest.mark.parametrize(
    ("scheme", "client", "here"),
    [("http", "127.0.0.1", True), ("https", "127.0.0.1", False), ("http", "192.0.2.7", False)],
)
def test_only_plain_http_on_loopback_is_this_computer(scheme, client, here):
    assert network.at_computer({"scheme": scheme, "client": (client, 5), "server": (client, 8356)}) is here


def test_nothing_listens_for_phones_until_they_are_let_in_and_only_the_computer_can_switch_that(store, monkeypatch):
    opened = []

    def listen_at(addresses, port):
        opened.append(socket.create_server(("127.0.0.1", 0)))
        return opened[-1:]

    monkeypatch.setattr(network, "listen_at", listen_at)
    with server.serving(store, port=0) as site, httpx2.Client(trust_env=False, verify=False, timeout=60) as device:
        assert (opened, site.keyed_link()) == ([], None)
        assert device.post(site.link("/phones"), json={"on": True}).status_code == 204
        port, key = opened[0].getsockname()[1], (store.path.parent / "lan" / "key.txt").read_text()
        phone = {"headers": {"Authorization": f"Bearer {key}"}, "json": {"on": False}}
        for path in ("/phones", "/quit", "/camera", "/demo"):
            assert device.post(f"https://127.0.0.1:{port}{path}", **phone).json()["code"] == "not_at_computer"
        assert device.post(site.link("/phones"), json={"on": False}).status_code == 204
        assert not network.is_taken(port)
        assert device.post(site.link("/quit")).status_code == 204 and site.quit.wait(60)


def test_a_phone_that_came_before_the_game_goes_to_it(store, serve, visit):
    with serve(store, lan=True) as address:
        key = (store.path.parent / "lan" / "key.txt").read_text()
        phone = visit(f"{address}/live?key={key}", phone=True, ignore_https_errors=True)
        expect(phone.locator("h1")).to_have_text("You are connected")
        started = {"players": ["Åse"], "advice": {"Åse": "off"}}
        httpx2.post(f"{address.replace('https', 'http')}/games", json=started, trust_env=False, timeout=60)
        expect(phone.locator("h1")).to_have_text("Åse")


def test_an_overlay_follows_its_table_through_a_restart_takes_css_and_is_blank_once_deleted(store, serve, saved, visit):
    game = saved(FINISHED)
    with serve(store) as address:
        overlay = visit(f"{address}{game}/overlay")
        httpx2.post(f"{address}{game}/rematch", trust_env=False, timeout=60)
        expect(overlay.locator("h1 bdi")).to_have_text("Ola")
    with serve(store, port=int(address.rpartition(":")[2])):
        overlay.reload()
        expect(overlay.locator("h1 bdi")).to_have_text("Ola")
        overlay.add_style_tag(content=".totals { display: none }")
        expect(overlay.locator(".totals")).to_be_hidden()
        store.delete(2)
        expect(overlay.locator("body")).to_have_text("")
        overlay.reload()
        assert (overlay.inner_text("body").strip(), overlay.url) == ("", f"{address}{game}/overlay")


@pytest.mark.parametrize("stream", ["hears", "is_down"])
def test_a_tapped_throw_whose_answer_is_lost_is_saved_once(address, saved, store, visit, stream):
    page = visit(address + saved(), script="EventSource = class { close() {} }" if stream == "is_down" else None)
    page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    tap_faces(page, "12256")
    if stream == "is_down":
        expect(page.locator("#toast")).to_contain_text("does not answer")
        tap_faces(page, "6")
    expect(page.locator(".status")).to_have_text("Roll 1 of 3")
    expect(page.locator("#erase")).to_be_disabled()
    assert [roll.faces for roll in store.load().rolls] == [(1, 2, 2, 5, 6)]


def test_enter_does_what_the_screen_says_whatever_was_clicked_last(address, saved, store, visit):
    page = visit(address + saved(Game.new(["Aino"]).mark("ones", points=3).roll("12345")))
    button(page, "Undo").click()
    expect(page.locator(".status")).to_have_text("Throw the dice")
    cell(page, "ones").click()
    page.locator("#dialog[open]").wait_for()
    page.keyboard.press("Escape")
    page.keyboard.type("66666")
    button(page, "Score 50 in Yatzy").wait_for()
    page.keyboard.press("Enter")
    expect(cell(page, "yatzy").locator(".written")).to_have_text("50")
    assert store.load().players[0].boxes == {"ones": 3, "yatzy": 50}


def test_names_are_taken_as_people_type_them_and_the_form_offers_the_last_game(address, store, visit):
    page = visit(address)
    page.locator("[name=game][value=maxi]").check()
    page.locator("[data-game=maxi] [value=saved-rolls]").check()
    page.locator("[data-game=maxi] [name=bonus]").fill("100")
    page.locator("[name=name]").first.fill("Åse, McKay og Saša")
    page.keyboard.press("Enter")
    page.keyboard.type("Emma")
    page.locator("[name=advice]").nth(1).select_option("off")
    page.locator("[name=mark_on_throw]").check()
    assert store.ids() == []
    button(page, "Start a game").click()
    expect(page.locator("h1")).to_have_text("Åse")
    game = store.load()
    assert [(each.name, each.advice == "off") for each in game.players] == [
        ("Åse", False),
        ("McKay", True),
        ("Saša", False),
        ("Emma", False),
    ]
    page.goto(address)
    for ticked in ("[name=game][value=maxi]", "[data-game=maxi] [value=saved-rolls]", "[name=mark_on_throw]"):
        expect(page.locator(ticked)).to_be_checked()
    expect(page.locator("[data-game=maxi] [name=bonus]")).to_have_value("100")


def test_the_game_that_was_played_in_last_comes_first(client, store):
    older = store.save(Game.new(["Aino"]))
    store.save(Game.new(["Ola"]))
    store.save(store.load(older).roll("12345"))
    page = client.get("/").text.partition('id="saved"')[2]
    assert page.index("Aino") < page.index("Ola")


def test_the_end_of_a_rematch_shows_the_evenings_wins(client, saved, store):
    following = client.post(f"{saved(FINISHED)}/rematch").json()["go"]
    game = store.load()
    while not game.finished:
        box = game.current.position.next_boxes[0]
        game = game.mark(box.id, points=game.rules.possible_points(box)[-(game.current.name == "Aino")])
    store.save(game)
    assert "2 wins" in (page := client.get(following).text) and "0 wins" in page
