"""Whole evenings in Chromium, by tapping."""

import json
import re
import shutil

from playwright.sync_api import expect

from pipsight.web.lan import network
from pipsight.web.lan.credentials import open_lan
from pipsight_scoring.game.game import Game
from tests.pipsight.web.browsing import button, cell, tap_faces, totals

# Each of Aino's turns: the faces, the box, and her answer to its card. By the rules they pay 63 + 50 + 102 + 20.
AINO = [
    ("11123", "ones", None),
    ("22213", "twos", None),
    ("33312", "threes", None),
    ("44412", "fours", None),
    ("55512", "fives", None),
    ("66612", "sixes", "Told"),
    ("66123", "one_pair", "Answered"),
    ("44412", "three_of_a_kind", "Pass"),
    ("66655", "full_house", "Answered"),
    ("22222", "yatzy", "Answered"),
]


def test_two_players_tap_through_a_whole_game_of_smart(visit, address, store):
    page = visit(address)
    page.get_by_label("SMART yatzy").check()
    page.get_by_label("Forced (tvungen)").check()
    page.get_by_label("Player 1").fill("Aino")
    page.get_by_label("Player 2").fill("Ola")
    button(page, "Start a game").click()
    page.wait_for_url("**/games/1")
    for faces, box, answer in AINO:
        expect(page.locator("h1")).to_contain_text("Aino")
        tap_faces(page, faces)
        expect(page.locator(".box .pays")).to_have_count(1)
        cell(page, box).locator(".pays").click()
        if answer:
            button(page, answer).click()
        # Ola writes zeros as on paper, passes every task, and saves his story for last.
        expect(page.locator("h1")).to_contain_text("Ola")
        cell(page, box, 1).click()
        page.locator(".scores button").first.click()
        if answer:
            button(page, "Later" if box == "sixes" else "Pass").click()
    expect(page.locator("#card")).to_contain_text("Ola: a story")
    button(page, "Told").click()
    expect(page.locator("h1")).to_contain_text("Aino wins with 235")
    expect(totals(page)).to_have_text(["235", "50"])
    assert store.load().finished and store.load().rules.forced

    expect(page.get_by_role("link", name="Review")).to_have_count(0)  # SMART is not about mistakes
    page.goto(f"{page.url}/review")
    expect(page.locator(".race polyline")).to_have_count(2)
    expect(page.locator("figure > .plot polyline")).to_have_count(2)
    page.go_back()
    button(page, "Rematch").click()
    expect(page).to_have_url(re.compile("/games/2$"))
    expect(page.locator("h1")).to_contain_text("Ola")


def test_a_real_photo_is_read_and_a_tap_corrects_a_die(visit, address, saved, store, shared):
    page = visit(address + saved(), phone=True)
    page.set_input_files("#photos", shared / "photos/check/techdays-yahtzee/000.jpg")
    expect(page.locator(".picture .ring")).to_have_count(5)
    expect(cell(page, "sixes")).to_have_text("18")
    assert (store.load().faces, store.load().rolls[0].source) == ((2, 3, 6, 6, 6), "photo")
    page.locator(".hand .die", has_text="2").tap()
    page.wait_for_timeout(500)  # or the next tap could be the second of a double tap
    button(page.locator("#dialog"), "3").tap()
    expect(cell(page, "full_house")).to_have_text("24")
    assert len(store.load().rolls) == 1


def test_photos_queue_in_name_order_and_the_next_turn_takes_one(visit, address, saved, store, samples, tmp_path):
    names = {"10.jpg": "roll.jpg", "2.jpg": "overhead.jpg", "1.jpg": "roll.jpg"}
    page = visit(address + saved())
    page.set_input_files("#photos", [shutil.copy(samples / photo, tmp_path / name) for name, photo in names.items()])
    expect(page.locator("#queued")).to_have_text("Photos waiting: 2")
    button(page, "Next photo").click()
    expect(cell(page, "full_house")).to_have_text("19")
    expect(page.locator("#queued")).to_have_text("Photos waiting: 1")
    cell(page, "full_house").click()
    expect(cell(page, "twos", 1)).to_have_text("4")
    assert [roll.faces for roll in store.load().turns[0].rolls] == [(1, 2, 2, 5, 6), (3, 3, 3, 5, 5)]


def test_the_sample_photo_gets_advice(visit, address):
    page = visit(address)
    page.get_by_role("link", name="Try a sample photo").click()
    expect(page.locator(".ring text")).to_have_text(["1", "2", "2", "5", "6"])
    expect(page.locator(".advice h2")).to_contain_text("Keep")


def test_two_pages_keep_in_step_and_a_double_tap_is_one_move(visit, address, saved, store):
    game = address + saved()
    laptop, phone, other_table = visit(game), visit(game, phone=True), visit(address + saved())
    tap_faces(laptop, "12")
    tap_faces(phone, "3335")
    phone.locator("[data-face='5']").dblclick(delay=60)
    expect(laptop.locator("#toast")).to_contain_text("your taps were cleared")
    cell(laptop, "full_house").dblclick(delay=60)
    expect(totals(phone)).to_have_text(["19", "0"])
    button(laptop, "Undo").dblclick(delay=60)
    expect(totals(phone)).to_have_text(["0", "0"])
    expect(cell(phone, "threes")).to_have_text("9")
    expect(cell(other_table, "threes")).to_have_text("")
    expect(phone.locator("#typed")).to_be_empty()
    assert len(store.load(1).moves) == 3


def test_an_open_page_survives_a_restart_of_the_server(visit, serve, store, saved, home, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", list)
    lan = open_lan(home / "lan", 0)
    with serve(store, lan=True) as address:
        page = visit(f"{address}{saved()}?key={lan.key}", ignore_https_errors=True)
        assert lan.key not in page.url
        tap_faces(page, "33355")
        expect(cell(page, "full_house")).to_have_text("19")
    expect(page.locator("#offline")).to_be_visible()
    with serve(store, lan=True, port=int(address.rpartition(":")[2])):
        expect(page.locator("#offline")).to_be_hidden()
        cell(page, "full_house").click()
        expect(totals(page)).to_have_text(["19", "0"])
        page.reload()
        expect(totals(page)).to_have_text(["19", "0"])


def test_a_phone_whose_stream_died_silently_is_up_to_date_on_return(visit, address, saved, store):
    remember = "window.EventSource = class extends EventSource { constructor(to) { super(to); window.stream = this } }"
    page = visit(address + saved(), phone=True, script=remember)
    page.evaluate("stream.close()")
    store.save(store.load().mark("chance", points=21))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    # Sooner than the page would notice the silence by itself.
    expect(totals(page)).to_have_text(["21", "0"], timeout=10_000)


def test_markup_in_names_and_a_teachers_texts_stays_text(visit, address):
    name, question = "<img src=x onerror=alert(1)>", "</textarea><b>Why?</b>"
    page = visit(address)
    page.get_by_label("SMART yatzy").check()
    button(page, "Edit traits and questions").click()
    page.locator("[name='traits.ones']").fill("<i>Sisu</i>")
    page.locator("[name='prompts.yatzy']").fill(question)
    button(page, "Save").click()
    expect(page.locator("#dialog")).to_be_hidden()
    page.get_by_label("Player 1").fill(name)
    button(page, "Start a game").click()
    expect(page.locator("#new-game .complaint")).to_contain_text("2 to 6 players")
    page.get_by_label("Player 2").fill("\"'><script>")
    button(page, "Start a game").click()
    page.wait_for_url("**/games/1")
    expect(page.locator("h1 bdi")).to_have_text(name)
    expect(page.locator("[data-box=ones] small")).to_have_text("<i>Sisu</i>")
    tap_faces(page, "11111")
    cell(page, "yatzy").locator(".pays").click()
    expect(page.locator("#card-prompt")).to_have_text(question)
    button(page, "Pass").click()
    expect(page.locator("h1 bdi")).to_have_text("\"'><script>")
    expect(page.locator("main img, main script, main i")).to_have_count(0)


def test_the_keyboard_plays_and_a_voice_on_the_device_calls_it(visit, address, saved):
    voices = [
        {"lang": "en-GB", "localService": False, "default": True},
        {"lang": "en-US", "localService": True, "default": True, "voiceURI": "com.apple.speech.synthesis.voice.Albert"},
        {"lang": "en-IE", "localService": True, "default": True, "voiceURI": "com.apple.voice.compact.en-IE.Moira"},
    ]
    script = f"""speechSynthesis.getVoices = () => {json.dumps(voices)};
        window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text }} }};
        speechSynthesis.speak = (said) => (window.said = [said.voice?.lang, said.text])"""
    page = visit(address + saved(Game.new(["Aino", "Ola"], game="smart")), script=script)
    button(page, "Menu").press("Enter")
    page.get_by_text("More", exact=True).press("Enter")
    button(page, "Call the game aloud").press("Space")
    page.keyboard.press("Escape")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.type("11111")
    expect(button(page, "Ask for advice")).to_be_visible()
    page.keyboard.press("a")
    expect(page.locator("#call")).to_have_text("Aino. Roll 1 of 3. 1, 1, 1, 1, 1. Score 50 in Yatzy.")
    assert page.evaluate("said") == ["en-IE", page.locator("#call").text_content()]
    page.keyboard.press("o")
    expect(page.locator("[data-box=ones] .chip")).to_have_text("100%")
    page.keyboard.press("s")
    assert not re.search(r"%|costs", page.locator("main").inner_text())
    page.keyboard.press("Enter")
    button(page, "Answered").press("Enter")
    expect(totals(page)).to_have_text(["60", "0"])
    assert re.fullmatch(r"Aino.*50.*Yatzy.*60.* Ola\. Throw the dice\.", page.evaluate("said[1]"))

    page.reload()
    page.locator("h1").click()
    assert page.evaluate("said[1]") == ""  # which is what lets iOS speak later
    expect(page.locator("body")).to_have_class(re.compile("simple"))


def test_a_throw_too_many_can_be_the_next_players_and_an_old_cell_can_be_edited(visit, address, saved):
    game = Game.new(["Aino", "Ola"], advice="off").roll("12345").roll("12346").roll("66612")
    page = visit(address + saved(game))
    tap_faces(page, "55512")
    button(page, "The next turn's first throw").click()
    expect(page.locator("#tray")).to_contain_text("Ola has thrown already")
    cell(page, "sixes").click()
    expect(cell(page, "fives", 1)).to_have_text("15")
    cell(page, "sixes").click()
    expect(page.locator(".scores button")).to_have_text(["0", "6", "12", "18", "24", "30"])
    button(page, "24").click()
    expect(totals(page)).to_have_text(["24", "0"])


def test_the_printed_sheet_keeps_its_style_and_breaks_no_name(visit, address, saved):
    names = ["Maximilian", "Mummo", "Kristoffer", "Annabella", "Aleksanteri", "Ola"]
    page = visit(f"{address}{saved(Game.new(names, game='smart'))}/sheet")
    lines = """[...document.querySelectorAll("thead bdi")].map((name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    })"""
    assert page.evaluate(lines) == [1] * len(names)
    assert page.evaluate("document.styleSheets[0].cssRules.length") > 5
