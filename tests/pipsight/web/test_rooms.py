"""Games that are open in browsers: their cameras, and their clocks."""

import re
from concurrent.futures import ThreadPoolExecutor

from pipsight.table import table
from pipsight.web import limits
from pipsight_scoring.game.game import Game
from tests.pipsight.web.browsing import blank_jpeg, heard


def test_cameras_that_start_at_once_are_held_to_the_limit(client, saved, monkeypatch):
    monkeypatch.setattr(limits, "CAMERAS", 2)
    games = [saved() for _ in range(6)]
    with ThreadPoolExecutor(len(games)) as phones:
        answers = phones.map(lambda game: client.post(f"{game}/frames?camera=a&shot=0", content=blank_jpeg()), games)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 429, 429, 429, 429]


def test_a_computers_turn_is_played_once_for_two_screens(client, saved, store, monkeypatch):
    monkeypatch.setattr(table, "COMPUTER_PACE", 0.01)
    game = saved(Game.new(["Robo", "Aino"], game="smart", advice="off", computers={"Robo": "best"}))
    with ThreadPoolExecutor(2) as screens:
        list(screens.map(lambda _: heard(client, game, "<h1><bdi>Aino"), range(2)))
    assert [turn.after.name for turn in store.load().turns] == ["Robo"]


def test_with_mark_on_throw_a_box_is_proposed_and_a_countdown_writes_the_last(client, saved, store, monkeypatch):
    monkeypatch.setattr(table, "COUNTDOWN", 1)
    game = Game.new(["Aino", "Ola"], game="yacht", advice="off")
    for box in game.rules.boxes:
        game = game if box.id == "chance" else game.correct("Aino", box.id, 0).correct("Ola", box.id, 0)
    path = saved(game.roll("11111").roll("11112").roll("66665"))

    def command(do, **more):
        return client.post(f"{path}/commands", json={"do": do, "follows": len(store.load().moves), **more}).json()

    assert re.search("29 in .*, when the next player throws", command("mark_on_throw", on=True)["html"])
    command("queue", faces=[1, 1, 1, 1, 1]), command("enter", faces=[2] * 5), command("enter", faces=[3] * 5)
    assert heard(client, path, "Aino wins with 29")
    assert store.load().player("Ola").total == 15
    following = client.post(f"{path}/rematch").json()["go"]
    assert re.search(r'aria-pressed="true"[^>]*mark_on_throw', client.get(f"{following}/menu").text)
