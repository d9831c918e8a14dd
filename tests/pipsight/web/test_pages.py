"""What the server draws, with no browser."""

import asyncio
import re
import threading
from pathlib import Path
from random import Random

import pytest

from pipsight import Game, web
from pipsight.table.view import DieView
from pipsight.text.translator import LANGUAGES, texts
from pipsight.web.pages.plots import Plot
from pipsight.web.rooms import camera
from pipsight.web.rooms.pictures import Picture, badge_spot
from pipsight_scoring.advice import game_options
from pipsight_scoring.rules.catalog import GAMES, load_rules
from pipsight_scoring.rules.talk import load_talk, own_talk
from pipsight_scoring.storage.teacher_texts import saved_talk, talk_file
from pipsight_vision.reading import Die
from tests.pipsight.web.browsing import blank_jpeg, heard
from tests.playing import play_game

WEB = Path(web.__file__).parent
NAME = "<img src=x onerror=alert(1)>"


def test_templates_and_scripts_use_every_text_and_no_missing_one():
    def found(pattern, *globs):
        return {
            key for glob in globs for file in WEB.rglob(glob) for key in re.findall(pattern, file.read_text("utf-8"))
        }

    used = found(r"""\bt\(["']([\w.]+\w)["']""", "*.html", "*.py")
    used |= {f"web.script.{key}" for key in found(r'(?:\btext\(|Error: |\?\? )"(\w+)"', "*.js")}
    known = {re.sub(r"\.(one|other)$", "", key) for key in texts("en")}
    assert used <= known
    chosen_by_value = ("web.games.", "web.level.", "web.die.", "web.refusals.")
    assert {key for key in known if key.startswith("web.") and not key.startswith(chosen_by_value)} <= used


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_drawn_in_each_language_with_names_as_text(client, saved, language):
    game = saved(play_game(Game.new([NAME, "Ola"], game="smart"), Random(1)))
    with_name = ["", "/players", "/cell?seat=0&box=yatzy", "/cell?seat=0&box=bonus", "/review", "/sheet", "/overlay"]
    with_name = ["/", "/stats", *(game + part for part in with_name)]
    for path in [*with_name, "/try", "/talk", "/invite", f"{game}/menu", f"{game}/rules", f"{game}/die?index=0"]:
        page = client.get(path, headers={"Accept-Language": language})
        assert page.status_code == 200, path
        assert NAME not in page.text and ("&lt;img src=x" in page.text) == (path in with_name), path


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_a_page_and_a_blank_sheet(client, saved, name):
    game = Game.new(["Aino", "Ola"], game=name, advice="off")
    page = client.get(saved(game.roll([1] * game.rules.dice))).text
    assert page.count('class="pays') == len(game.rules.boxes)
    assert "Ones" in client.get("/sheet", params={"game": name}).text


def test_a_chosen_language_is_remembered_over_the_browsers(client):
    assert '<html lang="no">' in client.get("/", headers={"Accept-Language": "de, nb-NO;q=0.8"}).text
    client.get("/?lang=fi")
    assert '<html lang="fi">' in client.get("/", headers={"Accept-Language": "nb"}).text


def test_advice_comes_before_the_odds(client, saved):
    game = (
        Game.new(["Aino", "Ola"], game="yatzy", rules=["forced"], advice="always")
        .with_settings(chances=True)
        .roll("11156")
    )
    game_options(game)
    path = saved(game)
    first = client.get(path).text
    assert "Keep 1 1 1" in first and "Chance of winning: …" in first
    assert re.search(r"bonus chance (&lt;)?\d+%", heard(client, path, "Chance of winning: Aino"))


def test_the_last_turn_is_told_how_to_win(client, saved):
    game = Game.new(["Aino", "Ola"], game="yacht", advice="always")
    for box in game.rules.boxes:
        game = game.correct("Ola", box.id, 28 if box.id == "chance" else 5 if box.id == "fives" else 0)
        game = game if box.id == "chance" else game.correct("Aino", box.id, 4 if box.id == "fours" else 0)
    # Aino is 29 behind with Chance left: only sixes are worth keeping, though a five beats the average.
    assert re.search(r'class="best">Keep 6 6<', heard(client, saved(game.roll("55566")), "wins most often"))


@pytest.mark.parametrize(("level", "offered"), [("off", False), ("ask", True)])
def test_a_hidden_advice_hides_the_best_box_and_the_odds_too(client, saved, level, offered):
    game = saved(Game.new(["Aino", "Ola"], game="smart", advice=level).roll("66666"))
    table = client.post(f"{game}/commands", json={"do": "box_odds", "on": True, "follows": 1}).json()["html"]
    assert not re.search(r"best|odds|\d%", table)
    assert ("Ask for advice" in table) == offered


def test_a_move_by_another_program_reaches_the_screens(client, saved, store):
    game = saved()
    client.get(game)
    threading.Timer(0.3, lambda: store.save(store.load().roll("12256"))).start()
    assert "1, 2, 2, 5, 6" in heard(client, game, "Roll 1 of 3")


def test_everyone_who_asks_for_a_rematch_gets_the_same_game(client, saved, store):
    game = saved()
    assert [client.post(f"{game}/rematch").json() for _ in range(2)] == [{"go": "/games/2"}] * 2
    assert [player.name for player in store.load(2).players] == ["Ola", "Aino"]


def test_a_photo_with_too_few_dice_records_nothing(client, saved, store):
    answer = client.post(f"{saved()}/photos?follows=0", content=blank_jpeg())
    assert "0 of 5 dice" in answer.json()["message"]
    assert store.load().moves == ()


def test_a_photo_with_a_spare_die_is_saved_with_its_doubt(client, saved, store, samples):
    answer = client.post(f"{saved()}/photos?follows=0", content=(samples / "six-dice.jpg").read_bytes())
    assert 'class="die doubt"' in answer.json()["html"]
    assert store.load().state.in_doubt


def test_a_corrected_die_is_ringed_where_the_misread_one_lies():
    picture = Picture(b"", 100, 100, (Die(5, 1, (10, 10), 8), Die(2, 1, (50, 50), 8), Die(2, 1, (90, 90), 8)))
    placed = picture.placed([DieView(1, index=0), DieView(2, index=1), DieView(5, index=2)])
    assert [die.center for die in placed] == [(90, 90), (50, 50), (10, 10)]


def test_a_badge_goes_below_its_die_when_another_die_lies_above():
    dice = [DieView(5, (100, 60), 40), DieView(5, (100, 110), 40)]
    assert [badge_spot(die, dice, 45, 14) for die in dice] == [(0, -45), (0, 45)]


def test_one_camera_counts_at_a_time_and_a_silent_one_is_lost(client, saved, monkeypatch):
    game = saved()

    def film(name, **more):
        return client.post(f"{game}/frames", params={"camera": name, "shot": 1, **more}, content=blank_jpeg())

    assert film("phone").status_code == film("laptop", take_over=True).status_code == 200
    assert film("phone").json()["code"] == "camera_taken"
    monkeypatch.setattr(camera, "LOST_AFTER", 0.1)
    assert heard(client, game, "Camera lost")
    monkeypatch.setattr(camera, "LOST_AFTER", 60)
    assert film("laptop").status_code == 200
    assert "Camera lost" not in client.get(game).text


def test_a_frame_that_is_no_picture_is_refused(client, saved):
    assert client.post(f"{saved()}/frames?camera=a&shot=0", content=b"junk").json()["code"] == "not_a_photo"


def test_frames_that_come_too_fast_are_dropped_but_for_the_newest():
    seen = []

    async def flood():
        lens = camera.BrowserCamera("phone", 5, lambda settled, arranged: None)
        seen.extend(await asyncio.gather(*(lens.offer(blank_jpeg(), shot) for shot in (1, 2, 3, 5, 4))))

    # On a thread, as Playwright may have a loop running on this one.
    thread = threading.Thread(target=asyncio.run, args=(flood(),))
    thread.start()
    thread.join()
    assert seen == [True, False, False, True, False]


def test_a_teachers_texts_are_kept_in_a_file_that_the_commands_read(client, store):
    own, prompt = own_talk(), 'Mitä "ystävä" \\ tekee? 😀'
    typed = {
        "story": " ",
        "traits": {"ones": "Sisu", "twos": own.traits["twos"]["fi"]},
        "titles": {},
        "prompts": {"yatzy": f"{prompt}\r\n\r\n{own.task('yatzy').prompts[0]['fi']}\n"},
    }
    assert client.put("/talk?lang=fi", json=typed).status_code == 204
    talk = load_talk(talk_file(store))
    assert (talk.traits["ones"]["en"], talk.traits["twos"], talk.story) == ("Sisu", own.traits["twos"], own.story)
    assert [each["no"] for each in talk.task("yatzy").prompts] == [prompt, own.task("yatzy").prompts[0]["no"]]
    assert client.put("/talk", json=typed | {"story": "x" * 301}).status_code == 422
    assert saved_talk(store, load_rules("smart")) == talk
    client.delete("/talk")
    assert saved_talk(store, load_rules("smart")) == own


def test_a_broken_file_of_texts_is_named_saved_over_and_kept(client, store):
    file = talk_file(store)
    file.parent.mkdir()
    file.write_text('story = "Half an evening', "utf-8")
    assert "cannot be read" in client.post("/games", json={"players": ["A", "B"], "game": "smart"}).json()["message"]
    assert "talk.old-1.toml" in client.get("/talk").text
    assert client.put("/talk", json={"story": "Why?", "traits": {}, "titles": {}, "prompts": {}}).status_code == 204
    assert load_talk(file).story["en"] == "Why?"
    assert "Half an evening" in file.with_name("talk.old-1.toml").read_text("utf-8")


def test_a_smart_rematch_takes_the_teachers_newest_texts(client, saved, store):
    game = saved(Game.new(["Aino", "Ola"], game="smart"))
    client.put("/talk", json={"story": "Why?", "traits": {}, "titles": {}, "prompts": {}})
    client.post(f"{game}/rematch")
    assert store.load(2).talk.story["en"] == "Why?"


def test_a_rule_files_boxes_are_shown_in_its_own_order(client, saved, tmp_path):
    order = ["chance", "ones", "yatzy", "sixes"]
    file = tmp_path / "ours.toml"
    boxes = "chance.pays = 'sum'\nones.face = 1\nyatzy = { alike = [5], pays = 50 }\nsixes.face = 6"
    file.write_text(f"forced = true\n[boxes]\n{boxes}", "utf-8")
    page = client.get(saved(Game.new(["Aino"], game=file, advice="off"))).text
    assert re.findall(r'data-box="(\w+)"', page) == order


def test_a_joker_is_explained_and_cannot_be_written_in_a_shut_box(client, saved):
    game = saved(Game.new(["Aino"], game="yahtzee", advice="off").mark("yahtzee", points=50).roll("44444"))
    assert re.search(r'class="note">[^<]*joker[^<]*100[^<]*Fours', client.get(game).text)
    written = {"do": "choose", "box": "large_straight", "points": 40, "joker": False, "follows": 2}
    assert client.post(f"{game}/commands", json=written).json()["code"] == "joker_misplaced"


def test_a_queued_throw_is_announced_as_that_of_the_player_who_gets_it(client, saved):
    game = Game.new(["Aino", "Eero", "Ola"], game="smart", advice="always").skip_player("Eero").roll("12666")
    table = client.post(f"{saved(game)}/commands", json={"do": "queue", "faces": [1] * 5, "follows": 2}).json()["html"]
    assert "Ola has thrown already" in table and "Keep" not in table


def test_the_sheet_comes_as_a_picture(client, saved):
    answer = client.get(f"{saved()}/sheet.png")
    assert answer.content.startswith(b"\x89PNG") and "attachment" in answer.headers["content-disposition"]


def test_no_refusal_on_the_page_names_a_command(client):
    page = client.get("/games/7", headers={"Accept": "text/html"})
    assert page.status_code == 404 and "has been deleted" in page.text and "pipsight games" not in page.text


def test_a_damaged_store_is_reported_and_left_alone(client, store):
    store.path.parent.mkdir()
    store.path.write_bytes(b"not a database")
    page = client.get("/", headers={"Accept": "text/html"})
    assert page.status_code == 503 and "damaged" in page.text
    assert store.path.read_bytes() == b"not a database"


@pytest.mark.parametrize("values", [[0], [248.4, 248.4], [101.5, 374], [0, 0.3], [0, 60_000]])
def test_a_plot_holds_all_its_values(values):
    plot = Plot.around(values, 0, len(values) - 1)
    assert all(0 < plot.y(value) < plot.height for value in values)
    assert 2 <= len(plot.ticks) <= 8
