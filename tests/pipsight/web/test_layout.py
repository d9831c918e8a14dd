"""What must be in view on a phone that nobody scrolls, and on its sheet."""

import pytest
from playwright.sync_api import expect

from pipsight_scoring.game.game import Game
from tests.pipsight.web.browsing import LENS, button

PHONES = [(320, 568), (360, 740), (390, 664), (568, 320), (740, 360)]
NAMES = ["Aino", "Mummo", "Ola", "Eero", "Kristiina-Marjatta", *"BCDEFGH"]
BAR = "#turn h1, .status, #undo"
NO_FRAMES = (
    "const send = fetch; fetch = (to, how) => (`${to}`.includes('/frames') ? new Promise(() => {}) : send(to, how));"
)

# Each element is probed in its middle and near each edge: it must be what a finger would touch there.
OUT_OF_VIEW = """(selectors) => selectors.split(", ").flatMap((selector) => {
  const elements = [...document.querySelectorAll(selector)];
  const shows = (element) => {
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const probes = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return width && height && probes.every((at) => element.contains(document.elementFromPoint(...at)));
  };
  return elements.length && elements.every(shows) ? [] : [selector];
})"""


def out_of_view(page, selectors, sizes=PHONES, *, first="0"):
    """By the size of the screen, those selectors that match nothing, or anything that is cut off or covered."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            f"new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))).then(() => {{ {first} }})"
        )
        found[width, height] = page.evaluate(OUT_OF_VIEW, selectors)
    return {size: hidden for size, hidden in found.items() if hidden}


def test_a_filming_phone_shows_the_move_or_the_question_and_its_video(visit, address, saved, store):
    game = Game.new(NAMES[:4], game="smart", advice="always").roll("12666", source="camera")
    page = visit(address + saved(game), phone=True, script=LENS + NO_FRAMES, locale="fi")
    page.locator("#film").tap()
    expect(page.locator("#keypad")).to_be_hidden()
    expect(page.locator(".advice .best")).to_be_visible()
    assert out_of_view(page, f"{BAR}, #stage, .hand .die, .advice .best") == {}
    assert page.locator("#stage").bounding_box()["height"] > 0.75 * PHONES[-1][1]

    # The longest question, asked while the sheet was left scrolled.
    page.evaluate("table.scrollTop = 9999")
    game = store.load().roll("34666").roll("55666").roll("11223", overrule=True, source="camera", doubt="extra")
    store.save(game)
    expect(page.locator(".question button")).to_have_count(3)
    assert out_of_view(page, f"{BAR}, #stage, .hand .die, .question, .question button") == {}

    page.locator("#unfold").tap()
    assert out_of_view(page, "#keypad button:enabled") == {}


def test_a_tapping_phone_shows_the_dice_the_move_and_the_keypad(visit, address, saved):
    page = visit(address + saved(Game.new(NAMES[:2], game="smart", advice="always").roll("12666")), phone=True)
    expect(page.locator(".advice .best")).to_be_visible()
    sizes = [*PHONES, (820, 1180), (1366, 650)]
    assert out_of_view(page, f"{BAR}, .hand .die, .advice .best, #keypad button:enabled, #draft button", sizes) == {}


def test_a_question_about_a_photo_leaves_room_for_the_sheet(visit, address, saved, store, samples):
    page = visit(address + saved(Game.new(NAMES[:4])), phone=True)
    page.locator("#photos").set_input_files(samples / "roll.jpg")
    expect(page.locator(".picture")).to_be_visible()
    store.save(store.load().amend("12256", guessed=(6,)))
    expect(page.locator(".question")).to_be_visible()
    expect(page.locator("body.settling")).to_have_count(0)
    wanted = ".question button, [data-box=ones] .pays, [data-box=twos] .pays"
    assert out_of_view(page, wanted, [(390, 760)]) == {}


def test_the_smallest_phone_shows_boxes_of_a_sheet_with_columns_after_a_throw(visit, address, saved):
    page = visit(address + saved(Game.new(NAMES[:2], game="triple").roll("12256")), phone=True, locale="fi")
    expect(page.locator(".advice .best")).to_be_visible()
    assert out_of_view(page, ".advice .best, tbody tr:nth-child(-n + 2) .pays", [(320, 568)]) == {}


@pytest.mark.parametrize(("name", "players"), [("yatzy", 4), ("maxi", 12), ("triple", 2)])
def test_the_foot_of_the_sheet_has_its_names_the_turn_and_undo(visit, address, saved, name, players):
    game = Game.new(NAMES[:players], game=name, advice="off")
    for _ in range(players - 1):
        game = game.mark(game.rules.boxes[0].id, points=0)
    page = visit(address + saved(game.roll([2] * game.rules.dice)), phone=True)
    last_box = ".box:nth-last-child(1 of .box)"
    to_foot = f"document.querySelector('{last_box} th').scrollIntoView({{ block: 'center' }})"
    wanted = f"{BAR}, thead [aria-current], thead .faces, {last_box} th, {last_box} .pays"
    assert out_of_view(page, wanted, first=to_foot) == {}
    if name == "yatzy":
        assert out_of_view(page, "thead th, .total td", [*PHONES[:3], PHONES[-1]], first=to_foot) == {}
    if name == "triple":
        assert out_of_view(page, ".total td:last-child", PHONES[:1], first=to_foot) == {}
        label = "const label = sheet.querySelector('th');"
        room = "sheet.querySelector('td[colspan]').getBoundingClientRect().right - label.offsetWidth"
        assert page.evaluate(label + room) < 2  # the other player's total is wholly covered, not in part


def test_smarts_story_card_fits_with_its_answers(visit, address, saved):
    game = Game.new(NAMES[:2], game="smart", advice="off")
    for box in game.rules.upper_boxes[:-1]:
        game = game.mark(box.id, points=0).mark(box.id, points=0)
    page = visit(address + saved(game.mark("sixes", points=0)), phone=True)
    expect(button(page, "Told")).to_be_visible()
    assert out_of_view(page, "#card-title, #card-prompt, .traits li, .answers button") == {}


def test_pages_fit_a_narrow_phone_in_finnish_with_large_targets(visit, address, saved):
    game = saved(Game.new(["W" * 40, *"BCDEF"], game="smart", advice="always").roll("12256"))
    small = """[...document.querySelectorAll("button, a.button, select, summary")]
        .filter((each) => each.offsetWidth && Math.min(each.offsetWidth, each.offsetHeight) < 42)
        .map((each) => each.outerHTML)"""
    page = visit(address, phone=True, locale="fi")
    for path in ("/", game, f"{game}/review", "/stats"):
        page.goto(address + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert page.evaluate(small) == [], path


def test_the_overlay_is_see_through_has_no_buttons_and_follows_the_game(visit, address, saved, store):
    game = Game.new(["Aino", "Ola"], game="smart", advice={"Aino": "always", "Ola": "off"})
    page = visit(f"{address}{saved(game.roll('66666'))}/overlay")
    expect(page.locator(".best")).to_have_text("Score 50 in Yatzy")
    store.save(store.load().mark("yatzy").roll("11111"))
    expect(page.locator(".totals b")).to_have_text(["50", "0"])
    expect(page.locator(".last")).to_contain_text("Yatzy")
    expect(page.locator(".best, .keep, .throw, button, a")).to_have_count(0)
    assert out_of_view(page, "h1, .die, .last, .totals li", [(1920, 1080), (800, 600)]) == {}
    backgrounds = "[document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor)"
    assert page.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2
