import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pipsight.web import limits
from pipsight.web.app import create_app
from pipsight.web.pages import commands as page_commands
from pipsight_scoring.game.game import Game

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def api(store, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 10**6)
    with TestClient(create_app(store), base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield client


def test_the_reference_lists_the_public_routes_and_only_those(api):
    paths = api.get("/openapi.json").json()["paths"]
    assert {(method, path.removeprefix("/api/v1")) for path in paths for method in paths[path]} == {
        ("post", "/read"),
        ("post", "/advise"),
        ("get", "/rules"),
        ("get", "/games"),
        ("post", "/games"),
        ("get", "/games/{id}"),
        ("post", "/games/{id}/undelete"),
        ("delete", "/games/{id}"),
        ("post", "/games/{id}/moves"),
    }
    assert all(
        route["description"] and "4XX" in route["responses"] for path in paths.values() for route in path.values()
    )
    assert api.get("/docs").status_code == api.get("/redoc").status_code == 404


def test_a_photo_is_read(api, samples):
    reading = api.post("/api/v1/read?dice=5", content=(samples / "roll.jpg").read_bytes()).json()
    assert (reading["faces"], reading["sure"], reading["problems"]) == ([1, 2, 2, 5, 6], True, [])
    assert set(reading["dice"][0]) == {"value", "confidence", "center", "size"}


def test_a_photo_in_a_form_is_told_how_to_come(api, samples):
    answer = api.post("/api/v1/read", files={"photo": (samples / "roll.jpg").read_bytes()})
    assert (answer.status_code, answer.json()["code"]) == (422, "photo_in_form")


def test_what_is_no_photo_is_refused_by_cause(api, samples):
    whole, giant = (samples / "roll.jpg").read_bytes(), io.BytesIO()
    Image.new("1", (9000, 9000)).save(giant, "PNG")
    for body, status, code in (
        (b"", 422, "photo_empty"),
        (str(samples / "roll.jpg").encode(), 422, "not_a_photo"),
        (whole[: len(whole) // 2], 422, "photo_damaged"),
        (giant.getvalue(), 413, "photo_too_large"),
    ):
        answer = api.post("/api/v1/read", content=body)
        assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_advice_ranks_every_move(api):
    advice = api.post("/api/v1/advise", json={"faces": [6, 6, 6, 6, 6], "game": "smart", "filled": {"ones": 3}}).json()
    assert (advice["options"][0]["box"], advice["options"][0]["points"]) == ("yatzy", 50)
    assert (advice["pays"]["sixes"], advice["pays"]["full_house"], "ones" in advice["pays"]) == (30, 0, False)


def test_no_request_starts_a_solve_of_minutes(api, tmp_path, monkeypatch):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "empty"))
    answer = api.post("/api/v1/advise", json={"faces": [1, 2, 3, 4, 5, 6], "game": "maxi", "rules": ["bonus=99"]})
    assert (answer.status_code, answer.json()["code"]) == (409, "not_solved")


def test_the_games_are_listed_with_their_house_rules(api):
    yatzy = api.get("/api/v1/rules").json()[0]
    assert (yatzy["game"], yatzy["dice"], len(yatzy["boxes"])) == ("yatzy", 5, 15)
    assert {"forced", "bonus-at=N"} <= set(yatzy["rules"])


def test_a_game_is_played_corrected_and_deleted(api):
    sheet = api.post("/api/v1/games", json={"players": ["Åse", "Ola"], "game": "smart"}).json()
    game = f"/api/v1/games/{sheet['id']}"
    totals = []
    for move in (
        {"move": "roll", "faces": [3, 3, 3, 5, 5]},
        {"move": "mark", "box": "full_house", "answered": True},
        {"move": "correct", "player": "Åse", "box": "full_house", "points": 0},
        {"move": "undo"},
    ):
        sheet = api.post(f"{game}/moves", json=move | {"follows": sheet["moves"]}).json()
        totals.append(sheet["players"][0]["total"])
    assert totals == [0, 24, 5, 24]
    assert sheet == api.get(game).json() and sheet["turn"] == {"player": "Ola", "rolls": [], "rolls_left": 3}
    assert api.delete(game).status_code == 204
    assert api.get(game).status_code == 404


def test_a_whole_game_of_smart_is_played_as_the_manual_says(api):
    sheet = api.post("/api/v1/games", json={"players": ["Aino", "Ola"], "game": "smart"}).json()
    boxes = next(rules["boxes"] for rules in api.get("/api/v1/rules").json() if rules["game"] == "smart")
    tasks, put_off = [], False
    while turn := sheet["turn"]:
        filled = next(player["boxes"] for player in sheet["players"] if player["name"] == turn["player"])
        if turn.get("story_due"):
            tasks.append((turn["player"], len(filled)))
            move = {"box": "bonus", "answered": True} if put_off else {"box": "bonus", "later": True}
            put_off = True
        else:
            move = {"box": boxes[len(filled)], "points": 0}
        answer = api.post("/api/v1/games/1/moves", json={"move": "mark", "follows": sheet["moves"], **move})
        assert answer.status_code == 200
        sheet = answer.json()
    assert tasks == [("Aino", 6), ("Ola", 6), ("Aino", 10)]
    assert sheet["finished"] and [player["total"] for player in sheet["players"]] == [50, 50]


def test_only_a_sheet_with_columns_has_their_fields(api):
    plain = api.post("/api/v1/games", json={"players": ["Aino"]}).json()
    assert set(plain["players"][0]) == {"name", "boxes", "talk", "bonus", "extra_bonus", "total"}
    option = api.post("/api/v1/advise", json={"faces": [6] * 5, "game": "smart"}).json()["options"][0]
    assert set(option) == {"keep", "box", "points", "expected_remaining", "cost", "likely_box", "likely_chance"}

    api.post("/api/v1/games", json={"players": ["Aino"], "game": "triple"})
    written = {"move": "mark", "box": "threes", "column": 2, "points": 12, "follows": 0}
    moved = {"move": "move_box", "player": "Aino", "box": "threes@2", "to": "fours@3", "follows": 1}
    players = [api.post("/api/v1/games/2/moves", json=move).json()["players"][0] for move in (written, moved)]
    assert [[column["total"] for column in player["columns"]] for player in players] == [[0, 24, 0], [0, 0, 36]]


def test_a_move_is_followed_by_the_computers_turn_but_a_get_plays_nothing(api, saved, store):
    game = saved(Game.new(["Robo", "Aino"], game="smart", computers={"Robo": "easy"}))
    assert api.get(f"/api/v1{game}").json()["moves"] == 0
    sheet = api.post("/api/v1/games", json={"players": ["Aino"], "game": "smart", "computers": {"Robo": "best"}}).json()
    sheet = api.post("/api/v1/games/2/moves", json={"move": "mark", "box": "ones", "points": 3, "follows": 0}).json()
    assert sheet["turn"]["player"] == "Aino" and [len(player["boxes"]) for player in sheet["players"]] == [1, 1]


def test_the_program_throws_the_dice_that_are_not_kept(client, saved):
    moves = f"/api/v1{saved(Game.new(['Aino']).roll('12566'))}/moves"
    sheet = client.post(moves, json={"move": "throw", "kept": [6, 6], "follows": 1}).json()
    assert (sheet["turn"]["rolls"][1][-2:], sheet["turn"]["rolls_left"], sheet["screen_dice"]) == ([6, 6], 1, "some")


def test_saved_games_come_a_page_at_a_time(api, saved):
    for _ in range(3):
        saved()
    assert [sheet["id"] for sheet in api.get("/api/v1/games?limit=2").json()] == [3, 2]
    assert [sheet["id"] for sheet in api.get("/api/v1/games?before=2").json()] == [1]


def test_the_same_move_from_many_devices_is_recorded_once(api, saved, store):
    game, faces = saved(), [1, 2, 2, 5, 6]
    by_api = f"/api/v1{game}/moves", {"move": "roll", "faces": faces, "follows": 0}
    by_page = f"{game}/commands", {"do": "enter", "faces": faces, "follows": 0}
    with ThreadPoolExecutor(6) as devices:
        answers = devices.map(lambda sent: api.post(sent[0], json=sent[1]).status_code, [by_api, by_page] * 3)
    assert sorted(answers) == [200] + [409] * 5
    assert len(store.load().moves) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "required"),
        (b"{", "JSON"),
        (b"\xff\xfe\xfd", "JSON"),
        pytest.param(b"[" * 100_000, "JSON", id="nested"),
        (b'{"faces": [1, 2, 3]}', "5 dice"),
        (b'{"faces": [1, 2, 3, 4, 7]}', "faces.4"),
        (b'{"faces": [1, 2, 3, 4, NaN]}', "faces.4"),
        (b'{"faces": [1, 2, 3, 4, true]}', "faces.4"),
        (b'{"faces": [1, 2, 3, 4, 5], "roll_left": 1}', "roll_left"),
        (b'{"faces": [1, 2, 3, 4, 5], "rolls_left": 3}', "0 to 2"),
        (b'{"faces": [1, 2, 3, 4, 5], "filled": {"twos": 3}}', "cannot pay 3"),
        (b'{"faces": [1, 2, 3, 4, 5], "game": "\\ud800"}', "game"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(api, body, cause):
    answer = api.post("/api/v1/advise", content=body, headers=JSON)
    assert answer.status_code in (400, 422)
    assert cause in answer.json()["message"]


def test_odd_addresses_are_refused(api, saved):
    game = saved()
    for path in (
        "/api/v1/games/0",
        f"/api/v1/games/{10**30}",
        "/api/v1/games/one",
        "/api/v1/games?limit=0",
        "/api/v1/read",
        "/games/9/events",
        f"{game}/cell?seat=9&box=ones",
        f"{game}/cell?seat=0&box=%00",
        "/sheet?game=yatzy&rule=bonus=-1",
        "/static/%00",
        f"/static/{'x' * 999}",
    ):
        answer = api.get(path)
        assert 400 <= answer.status_code < 500 and answer.json()["message"], path


def test_refusals_are_english_in_the_api_and_translated_on_the_page(api):
    asked = {"json": {"players": ["Aino", "aino"]}, "headers": {"Accept-Language": "fi-FI,en;q=0.5"}}
    english, finnish = (api.post(path, **asked).json() for path in ("/api/v1/games", "/games"))
    assert english["code"] == finnish["code"] == "name_taken"
    assert "already a player" in english["message"] and "Pelissä on jo" in finnish["message"]


WORDS = st.sampled_from(["ones", "yatzy", "bonus", "best", "Aino", "Ola", "yes", "no", "task", "off", "", "\0", "{x}"])
COMMANDS = st.fixed_dictionaries(
    {
        "do": st.sampled_from(list(page_commands.COMMANDS)),
        "faces": st.lists(st.integers(1, 6), min_size=4, max_size=5),
        "box": WORDS,
        "to": WORDS,
        "player": WORDS,
        **dict.fromkeys(("name", "answer", "level"), WORDS),
        **dict.fromkeys(("on", "more"), st.booleans()),
    },
    optional={
        "points": st.integers(-1, 5) | st.just(10**30),
        "throws": st.integers(-1, 4),
        "column": st.integers(-1, 2),
        "asked": WORDS,
        "die": st.integers(-7, 7),
        "face": st.integers(0, 7),
        "joker": st.booleans(),
    },
)


def test_any_command_is_either_obeyed_or_refused_with_nothing_changed(api, saved, store):
    moved = set()

    @settings(max_examples=30)
    @given(st.lists(COMMANDS, min_size=6, max_size=10))
    def check(commands):
        game = saved(Game.new(["Aino", "Ola"], game="smart", advice="off").mark("ones", points=2).roll("22555"))
        for command in commands:
            before = store.move_count(store.current_id())
            answer = api.post(f"{game}/commands", content=json.dumps(command | {"follows": before}), headers=JSON)
            made = store.move_count(store.current_id()) - before
            assert answer.status_code == 200 or (answer.status_code, made) == (422, 0)
            moved.update([command["do"]] * made)

    check()
    assert len(moved) >= 8, "most kinds of command should have been obeyed at least once"
