"""A Norwegian class of 26, from the pasted list to the printed report."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from pipsight.web.lan import network
from tests.pipsight.web.browsing import button, cell

FIRST = "Emma Emma Åse Ola Noor Jørgen Ingrid Aksel Sofie Håkon Maja Lukas Selma Emil Frida Isak Ella Theo Nora Oskar"
LAST = "Hansen Ødegård Berg Amin Kristoffersen Lie Sæther"
PUPILS = list(zip([*FIRST.split(), "Anne Marie", "Saša", "Ali", "Tuva", "Jakob", "Emma"], cycle(LAST.split())))
PUPILS[-1] = PUPILS[0]
PASTED = "Klasse 5B\t\t\nNr\tEtternavn\tFornavn\n" + "".join(
    f"{number}\t{last}\t{first}\r\n" for number, (first, last) in enumerate(PUPILS, 1)
)
UPPER, LOWER = (
    ("ones", "twos", "threes", "fours", "fives", "sixes"),
    ("one_pair", "three_of_a_kind", "full_house", "yatzy"),
)
# What a tap on the page sends. The first round and every story are tapped; this is for the turns between.
SEND = """async (commands) => {
  const { send } = await import("/static/js/commands.js");
  for (const command of commands) await send(command);
}"""


@pytest.fixture
def school(store, serve, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.LOOPBACK])
    with serve(store) as address:
        yield address


def set_up(teacher):
    teacher.get_by_role("link", name="En klasse").click()
    teacher.fill("[name=title]", "5B – styrker")
    teacher.fill("[name=pupils]", PASTED)
    expect(teacher.locator(".pupil")).to_have_count(26)


def printed_pages(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def play_to_the_end(tablet, pupils, strengths):
    cell(tablet, "ones").get_by_role("button").click()
    button(tablet, "2").and_(tablet.locator("#dialog *")).click()
    expect(cell(tablet, "ones")).to_have_text("2")
    turns = [{"do": "choose", "box": box, "points": 0} for box in UPPER[:5] for _ in range(pupils)]
    tablet.evaluate(SEND, turns[1:])
    for seat in range(pupils):
        tablet.evaluate(SEND, [{"do": "choose", "box": "sixes", "points": 6}])
        button(tablet, next(strengths)).click()
        expect(cell(tablet, "bonus", seat)).to_have_text("50")
    answer = {"do": "answer", "answer": "yes"}
    talks = [
        each for box in LOWER for _ in range(pupils) for each in ({"do": "choose", "box": box, "points": 0}, answer)
    ]
    tablet.evaluate(SEND, talks)
    expect(tablet.locator(".finish")).to_be_visible()


@pytest.mark.replay
def test_a_class_of_26_is_seated_plays_from_its_own_links_and_prints(school, visit):
    teacher = visit(school, locale="nb-NO")
    set_up(teacher)
    tables = teacher.locator(".table")
    assert [table.locator(".pupil").count() for table in tables.all()] == [4, 4, 4, 4, 4, 3, 3]
    button(teacher, "Emma Hansen 1").click()
    tables.nth(6).locator(".place").click()
    button(teacher, "Start timen").click()
    button(teacher, "Slipp inn nettbrettene").click()
    expect(teacher.locator("#phones")).to_have_count(0)
    board = teacher.url
    teacher.get_by_role("link", name="Bordkort").click()
    cards = teacher.locator(".table-cards section")
    expect(cards).to_have_count(7)
    expect(cards.nth(6)).to_contain_text(re.compile("Emma Hansen 2.*Emma Hansen 1"))
    assert [printed_pages(teacher, paper) for paper in ("A4", "Letter")] == [1, 1]

    links, strengths = (
        [card.locator("a").get_attribute("href") for card in cards.all()],
        cycle(["Mot", "Omsorg", "Mot"]),
    )
    teacher.goto(board)
    for number, pupils in ((0, 3), (5, 3), (6, 4)):
        tablet = visit(links[number], locale="nb-NO", ignore_https_errors=True)
        play_to_the_end(tablet, pupils, strengths)
        expect(tablet.locator("[href$=review], [href='/']").filter(visible=True)).to_have_count(0)
    expect(teacher.locator(".table.finished")).to_have_count(3)
    assert tablet.goto(links[0].partition("?")[0]).status == 403

    teacher.get_by_role("link", name="Rapport").click()
    expect(teacher.locator(".chart td:last-child")).to_have_text(["7", "3", "0", "0", "0", "0"])
    assert sum(int(count[1:]) for count in teacher.locator(".questions b").all_inner_texts()) == 40
    expect(teacher.locator(".pupil-cards section")).to_have_count(26)
    assert [printed_pages(teacher, paper) for paper in ("A4", "Letter")] == [2, 2]


def test_the_teacher_pauses_a_table_ends_the_lesson_and_goes_on_without_a_pupil(client, address, visit):
    board = client.post("/lessons", json={"title": "<b>5B", "game": "smart", "tables": [["Emma", "<i>Ola"]]}).json()[
        "go"
    ]
    teacher, tablet = visit(address + board), visit(f"{address}/games/1", phone=True)
    expect(teacher.locator("h1, .pupils li")).to_have_text(["<b>5B", "Emma", "<i>Ola"])
    button(teacher, "Pause all").click()
    expect(tablet.locator("#card")).to_contain_text("Listen to the teacher")
    button(teacher, "End the lesson").click()
    expect(tablet.locator("#card")).to_contain_text("The lesson is over")
    button(teacher, "Go on with the lesson").click()
    teacher.get_by_label("Emma").uncheck()
    button(teacher, "Go on").click()
    expect(tablet.locator("#card-dialog")).to_be_hidden()
    expect(tablet.locator("#turn h1")).to_have_text("<i>Ola")
    expect(teacher.locator(".doing")).to_have_text("<i>Ola is on turn")


def test_a_deleted_lesson_is_brought_back_as_a_whole(client):
    board = client.post("/lessons", json={"title": "5B", "game": "yatzy", "tables": [["A", "B"], ["C", "D"]]}).json()[
        "go"
    ]
    assert "<bdi>A</bdi>" not in client.get("/").text
    assert (client.delete(board).status_code, client.get(board).status_code) == (204, 404)
    assert re.findall('data-ids="(.*)"', client.get("/deleted").text) == ["[2, 1]"]
    client.post("/deleted/bring-back", json={"ids": [2, 1]})
    assert "Table 2" in client.get(board).text
