"""A guest's key opens its table and nothing else."""

import re
import ssl
from contextlib import ExitStack
from unittest.mock import patch

import httpx2
import pytest
from fastapi import APIRouter

from pipsight.web import app, server
from pipsight.web.lan import network
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.teacher_texts import talk_file

SECRETS = ("Zebulon", "Secret question")


@pytest.fixture
def routes():
    """Every route of the app, and one that nobody has thought about guests for."""
    found = [("GET", "/openapi.json")]
    newcomer = APIRouter()
    newcomer.get("/games/{id}/newcomer")(lambda id: "Zebulon")
    include = app.FastAPI.include_router

    def noting(self, router, **options):
        for each in (router,) if len(found) > 1 else (newcomer, router):
            found.extend((method, route.path) for route in each.routes for method in route.methods)
            include(self, each, **options)

    with patch.object(app.FastAPI, "include_router", noting):
        yield found


@pytest.fixture
def site(store, routes, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.LOOPBACK])
    monkeypatch.setattr(network, "listen_at", lambda *_: [])
    store.save(Game.new(["Aino", "Ola"], advice="off"))
    store.save(Game.new(["Zebulon"], advice="off"))
    talk_file(store).write_text('story = "Secret question"')
    with server.serving(store, port=0, lan=True) as site:
        yield site


@pytest.fixture
def device(site, home):
    """A client that has followed a link. With none, it is the computer's own browser."""

    def opened(link=None):
        trust = ssl.create_default_context(cafile=home / "lan" / "certificate.pem")
        base = site.link().replace("http", "https") if link else site.link()
        client = devices.enter_context(httpx2.Client(base_url=base, verify=trust, trust_env=False, timeout=60))
        if link:
            assert client.get(link, follow_redirects=True).status_code == 200
        return client

    with ExitStack() as devices:
        yield opened


def link_of(device, game):
    return device().get(f"/api/v1/games/{game}").json()["link"]


def walk(guest, routes, game):
    for method, path in routes:
        address = re.sub(r"{\w+}", "1", path.replace("{id}", str(game)))
        query = "?seat=0&box=ones&index=0&camera=a&shot=1&follows=0&game=2&before=3"
        with guest.stream(method, address + query, json=None if method == "GET" else {}) as answer:
            endless = "event-stream" in answer.headers.get("content-type", "")
            text = next(answer.iter_lines()) if endless else answer.read().decode(errors="replace")
        yield method, path, answer.status_code, text


def test_every_route_is_about_the_guests_table_or_refused(device, routes, store, home):
    guest, keys = device(link := link_of(device, 1)), [(home / "lan" / "key.txt").read_text()]
    keys.append(link_of(device, 2).partition("key=")[2])
    assert len(routes) > 50 and ("GET", "/games/{id}/newcomer") in routes
    assert {status for *_, status, _ in walk(guest, routes, 2)} == {403}
    answers = list(walk(guest, routes, 1))
    allowed = {(method, path) for method, path, status, _ in answers if status != 403}
    assert all(re.match(r"(/api/v1)?/games/{id}", path) for _, path in allowed)
    assert {path for method, path in allowed if method == "DELETE"} == {"/games/{id}/frames"}
    assert ("GET", "/games/{id}/newcomer") not in allowed and ("POST", "/games/{id}/commands") in allowed
    assert [(path, secret) for _, path, _, text in answers for secret in (*SECRETS, *keys) if secret in text] == []
    assert guest.get("/api/v1/games/1").json()["link"] == link
    assert {1, 2} <= set(store.ids()) and store.load(2).moves == ()


def test_a_guests_page_leads_nowhere_that_is_refused(device):
    guest = device(link_of(device, 1))
    pages = guest.get("/games/1").text + guest.get("/games/1/menu").text
    ways = set(re.findall(r'(?:href|data-open|data-print|src)="(/[^"]*)"', pages))
    assert len(ways) > 10
    assert [way for way in ways if guest.get(way.replace("&amp;", "&")).status_code != 200] == []


def test_the_key_follows_the_tables_rematches_and_serves_a_program_too(device):
    guest = device(link := link_of(device, 1))
    again = guest.post("/games/1/rematch").json()["go"]
    third = guest.post(f"{again}/rematch").json()["go"]
    guest.cookies.clear()
    bearer = {"Authorization": f"Bearer {link.partition('key=')[2]}"}
    assert [guest.get(path, headers=bearer).status_code for path in (again, third, "/games/2")] == [200, 200, 403]


def test_a_key_with_another_tables_tag_is_no_key(device):
    ours, theirs = (link_of(device, game).partition("key=")[2] for game in (1, 2))
    guest = device(link_of(device, 1))
    guest.cookies.clear()
    assert guest.get("/games/2", params={"key": theirs[:8] + ours[8:]}).status_code == 401


def test_the_computers_code_opens_only_the_game_that_is_played_there(device, site):
    guest, host = device(site.phone_links()[0]), device()
    assert [guest.get(path).status_code for path in ("/live", "/", "/games/1")] == [200, 403, 403]
    game = host.post("/games", json={"players": ["Eero"]}).json()["go"]
    assert "Eero" in guest.get("/live", follow_redirects=True).text
    later = host.post("/games", json={"players": ["Liv"]}).json()["go"]
    assert [guest.get(f"/api/v1{path}").status_code for path in (game, later, "/games/1")] == [200, 200, 403]
    assert guest.get(f"/api/v1{later}").json()["link"] is None
    assert device(site.phone_links()[0]).get(game).status_code == 403
    host.post(f"{later}/shut-out")
    assert [guest.get(path).status_code for path in ("/live", later, game)] == [403, 403, 200]


def test_guests_who_are_shut_out_hear_no_more_even_after_a_restart(device, site, store, serve):
    guest, other, host = device(old := link_of(device, 1)), device(link_of(device, 2)), device()
    with guest.stream("GET", "/games/1/events") as events:
        lines = filter(None, events.iter_lines())
        assert "Aino" in next(lines)
        assert host.post("/games/1/shut-out").status_code == 204
        host.post("/games/1/commands", json={"do": "rename", "player": "Ola", "name": "Later", "follows": 0})
        assert "Later" not in "".join(lines)
    assert (guest.get("/games/1").status_code, other.get("/games/2").status_code) == (401, 200)
    new = link_of(device, 1)
    with serve(store, lan=True) as address:
        asked = [f"{address}/games/1?{link.partition('?')[2]}" for link in (old, new)]
        assert [guest.get(link).status_code for link in asked] == [401, 303]


def test_the_hosts_phone_stays_the_host_when_it_scans_a_guests_code(device, site):
    phone = device(site.keyed_link())
    phone.get(link_of(device, 1))
    assert phone.get("/games/2").status_code == 200


def test_with_phones_off_there_is_no_link(client, saved):
    assert client.get(f"/api/v1{saved()}").json()["link"] is None
