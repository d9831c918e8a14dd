"""The review and the statistics, as pages."""

import html
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from pipsight import Game
from pipsight.web.pages import records
from pipsight_scoring.advice import game_options
from pipsight_scoring.coach.review import review
from tests.playing import play_game, play_turn


def second_best(game):
    return game_options(game)[:2][-1]


@pytest.fixture(scope="module")
def finished():
    return play_game(Game.new(["Aino", "Ola"], game="yacht", advice="off"), Random(1), second_best)


def colours_in(page):
    return dict(re.findall(r'token seat-(\d+)"[^>]*>.</span><bdi>(\w+)', page))


def test_the_review_of_a_player_without_advice_waits_for_the_end(client, saved, finished):
    playing = finished.undo().set_advice("Aino", "ask")
    page = client.get(f"{saved(playing)}/review").text
    assert "Ola plays without advice" in page
    assert (page.count("Better"), page.count("<polyline")) == (len(review(playing)[0].mistakes), 1)
    assert "Better" not in client.get(f"{saved(finished.rematch().roll('66666').mark('ones'))}/review").text


def test_the_review_lists_every_mistake(client, saved, finished):
    page = client.get(f"{saved(finished)}/review").text
    assert page.count("Better") == sum(len(part.mistakes) for part in review(finished)) > 20


def test_a_player_who_left_is_heading_nowhere(client, saved):
    game = Game.new(["Aino", "Ola", "Eero"], game="yacht").mark("ones", points=3).remove_player("Aino")
    aino, ola, _ = client.get(f"{saved(game)}/review").text.split('<dl class="ledger">')[1:]
    assert ("Heading for" in aino, "Dice points</dt><dd>3<" in aino, "Heading for" in ola) == (False, True, True)


def test_changing_the_language_keeps_the_way_back_to_the_game(client, saved):
    first, _ = saved(), saved()
    finnish = re.search(r'href="([^"]*)" lang="fi"', client.get("/stats?game=1&lang=no").text)[1]
    page = client.get(f"/stats{html.unescape(finnish)}").text
    assert (f'href="{first}"' in page, "Tilastot" in page) == (True, True)


def test_a_game_kept_on_paper_is_not_praised(client, saved):
    page = client.get(f"{saved(Game.new(['Aino'], game='yacht', advice='ask').mark('ones', points=3))}/review").text
    assert ("No dice were entered" in page, "mistake" in page.lower()) == (True, False)


def test_the_line_stays_on_the_chart_after_a_box_is_reopened(client, saved, finished):
    game = play_turn(finished.correct("Ola", "ones", None), Random(2))
    lines = re.findall('<polyline points="([^"]*)"', client.get(f"{saved(game)}/review").text)
    assert [len(line.split()) for line in lines] == [13, 14]
    assert max(float(point.split(",")[0]) for line in lines for point in line.split()) <= 400 - 9


def test_statistics_and_a_review_that_cannot_be_given_lead_back_to_the_game(client, saved):
    maxi, newest = saved(Game.new(["Aino"], game="maxi")), saved()
    refused = client.get(f"{maxi}/review")
    assert (refused.status_code, f'href="{maxi}"' in refused.text) == (409, True)
    assert f'href="{maxi}"' in client.get("/stats?game=1").text
    assert f'href="{newest}"' in client.get("/stats").text


def test_a_player_has_one_colour_in_every_review_and_in_the_statistics(client, saved, finished):
    first, second = saved(finished), saved(Game.new(["Eero", "Ola", "Aino"], game="yacht"))
    colours = colours_in(client.get("/stats").text)
    assert sorted(colours.values()) == ["Aino", "Ola"]
    assert colours_in(client.get(f"{first}/review").text) == colours
    assert colours_in(client.get(f"{second}/review").text).items() > colours.items()


def test_statistics_show_progress_until_every_game_is_worked_through(client, saved, finished, monkeypatch):
    monkeypatch.setattr(records, "STEP_SECONDS", 1e-9)
    saved(finished), saved(), saved()
    pages = [client.get("/stats") for _ in range(3)]
    assert ["Refresh" in page.headers for page in pages] == [True, True, False]
    assert ("1 of 3 games" in pages[0].text, "Aino" in pages[0].text, "Aino" in pages[2].text) == (True, False, True)


def test_every_list_skips_a_damaged_game_names_it_and_offers_to_delete_it(client, saved, store, finished):
    saved(Game.new(["Eero"]).roll("12345")), saved(finished)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        connection.execute("UPDATE moves SET move = replace(move, '5]', '6]') WHERE game = 1")
    for path in ("/", "/stats"):
        page = client.get(path)
        assert (page.status_code, "Aino" in page.text, "afresh" in page.text) == (200, True, False)
        assert "Game 1 is damaged" in page.text
        assert "Delete game 1" in page.text
    listed = client.get("/api/v1/games")
    assert ([game["id"] for game in listed.json()], listed.headers["Pipsight-Damaged"]) == ([2], "1")
    assert client.delete("/api/v1/games/1").status_code == 204
    assert "Pipsight-Damaged" not in client.get("/api/v1/games").headers
    assert "damaged" not in client.get("/stats").text
