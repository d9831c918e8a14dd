"""The board and the drill."""

import html
import re

import pytest

from pipsight import Game
from pipsight_scoring.storage.rows import renamed

SLIP = Game.new(["Aino"], game="yacht").roll("16666").roll("12345", kept="1").roll("11234", kept="1").mark("yacht")


@pytest.fixture
def close_finish():
    """Only Chance is open. Ola has written 26, and Aino keeps 4 4 5 5 6 for 24, which cannot win."""
    game = Game.new(["Ola", "Aino", "Eero"], game="yacht")
    for box in (box for box in game.rules.boxes if box.id != "chance"):
        game = game.mark(box.id, points=0).mark(box.id, points=0).mark(box.id, points=0)
    return game.mark("chance", points=26).roll("11556").roll("44556", kept="556").mark("chance")


def text_of(response):
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link(response, words):
    links = re.findall(r'<a [^>]*href="([^"]*)"([^>]*>.*?)</a>', response.text, re.DOTALL)
    return html.unescape(next(address for address, rest in links if words in rest))


def test_a_line_of_the_review_opens_that_moment_and_the_game_can_be_stepped_through(client, saved):
    moment = client.get(link(client.get(f"{saved(SLIP)}/review"), "Turn 1, throw 1"))
    assert "Best: Keep 6 6 6 6" in text_of(moment)
    assert "Keep 1 chosen" in text_of(moment)
    last = client.get(link(client.get(link(moment, "Next choice")), "Next choice"))
    assert ("turn 1, throw 3" in text_of(last), "Take 0 in Yacht chosen" in text_of(last)) == (True, True)
    assert client.get("/games/1/board").headers["location"] == moment.url.path


def test_what_if_follows_the_dice_the_boxes_and_the_throws_and_saves_nothing(client, saved, store):
    board = f"{saved(SLIP)}/board/0/1/1"
    sixes = {"die": [6] * 5}
    assert "Best: Score 50 in Yacht" in text_of(client.get(board, params=sixes))
    assert "in Yacht" not in text_of(client.get(board, params=sixes | {"box.yacht": 50}))
    last_throw = text_of(client.get(board, params={"left": 0}))
    assert ("Keep" in last_throw, "What if?" in last_throw) == (False, True)
    assert store.load().moves == SLIP.moves


def test_in_the_last_turns_the_board_leads_with_the_move_that_wins(client, saved, close_finish):
    review = client.get(f"{saved(close_finish)}/review")
    assert re.search(r"“Score 24 in Chance” cut the chance of winning from \d+% to 0%", text_of(review))
    board = text_of(client.get(link(review, "Score 24 in Chance")))
    assert ("Best: Keep 5 5 6" in board, "Score 24 in Chance chosen 0 0%" in board) == (True, True)


def test_the_chart_of_chances_names_its_turning_points(client, saved, close_finish):
    chart = client.get(f"{saved(close_finish)}/review/race")
    assert chart.text.count("<polyline") == 3
    assert "Ola, turn 12: “Score 26 in Chance”" in text_of(chart)


def test_the_empty_board_takes_a_game_and_its_house_rules(client):
    dice = {"die": [2, 3, 4, 5, 5], "left": 0}
    assert "Best: Score 30 in Small straight" in text_of(client.get("/board", params=dice | {"game": "yahtzee"}))
    assert "Best: Take 0 in Ones" in text_of(client.get("/board", params=dice | {"rule.forced": "on"}))
    full = {f"box.{box.id}": 5 * (box.id == "chance") for box in SLIP.rules.boxes}
    assert "Every box is filled" in text_of(client.get("/board", params=full | {"game": "yacht"}))


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/board?die=7", "face_impossible"),
        ("/board?die=1&die=2", "faces_count"),
        ("/board?box.ones=6", "points_impossible"),
        ("/board?box.ones=many", "points_impossible"),
        ("/board?left=-1", "request_invalid"),
        ("/board?game=ours.toml", "game_unknown"),
        ("/games/1/board/0/9/1", "moment_unknown"),
        ("/drill?at=first", "request_invalid"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_its_cause(client, saved, path, code):
    saved(SLIP)
    assert client.get(path).json()["code"] == code


def test_a_player_without_advice_gets_no_board_and_no_drill_before_the_end(client, saved):
    game = saved(SLIP.set_advice("Aino", "off"))
    assert client.get(f"{game}/board/0/1/1").json()["code"] == "moment_unknown"
    assert "Keep" not in text_of(client.get("/drill?at=1-0-1-1&throw=true"))


def test_the_drill_deals_a_position_again_until_it_is_played_right(client, saved):
    saved(SLIP)

    def answer(page, **move):
        assert "Best:" not in text_of(page)
        return client.get(page.url.copy_merge_params(move))

    wrong = answer(client.get("/drill?at=1-0-1-1&at=1-0-1-2"), box="sixes")
    assert ("Not yet" in text_of(wrong), link(wrong, "Next")) == (True, "/drill?at=1-0-1-2&at=1-0-1-1")
    right = answer(client.get(link(wrong, "Next")), box="small_straight")
    right = answer(client.get(link(right, "Next")), keep=[6] * 4, throw=True)
    assert "Right." in text_of(right)
    assert "You got every one right" in text_of(client.get(link(right, "Next")))


def test_the_statistics_deal_a_players_costliest_positions_and_skip_deleted_games(client, saved, store):
    game = SLIP
    while not game.finished:
        box = game.current.position.open_boxes[0]
        game = game.mark(box.id, points=game.rules.possible_points(box)[0])
    saved(game), saved(renamed(game, "copy"))
    drill = link(client.get("/stats"), "Practise these")
    assert "6 positions to go" in text_of(client.get(drill))
    store.delete(1)
    assert "turn 1" in text_of(client.get(drill))
