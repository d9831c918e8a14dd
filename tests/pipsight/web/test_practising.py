"""An evening with no dice, on a phone."""

from dataclasses import replace

from playwright.sync_api import expect

from pipsight import Game, review
from tests.pipsight.web.browsing import button, cell


def test_a_game_is_played_with_screen_dice_and_its_worst_mistake_is_explored_and_drilled(visit, address, saved, store):
    start = replace(Game.new(["Aino"], game="yacht", advice="after"), _seed="evening")
    page = visit(address + saved(start), phone=True)
    dice, state = page.locator(".hand .die"), page.locator("#state")

    def press(target, **changes):
        """As the keyboard does: a finger that is this quick would be taken for a double tap."""
        target.dispatch_event("click")
        for name, value in changes.items():
            expect(state).to_have_attribute(f"data-{name}", str(value))

    button(page, "Throw").tap()
    expect(state).to_have_attribute("data-roll", "1")
    dice.nth(4).tap()
    button(page, "Throw the rest").tap()
    expect(page.locator(".told.note")).to_contain_text(f"“Keep {start.throw().faces[4]}”")
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(1)
    for turn, box in enumerate(start.rules.boxes):
        if turn:
            press(page.locator("#throw"), roll=1)
        press(cell(page, box.id).locator("button"), turns=turn + 1)
    expect(page.locator("#sheet")).to_contain_text("Played with dice on the screen.")
    game = store.load()
    worst = review(game)[0].mistakes[0]

    page.get_by_role("link", name="Review").tap()
    page.locator(".mistakes a").first.tap()
    expect(page.locator(".steps")).to_contain_text(f"turn {worst.turn}, throw {worst.throw}")
    values = page.locator("#moves").inner_text()
    page.get_by_label("Die 1").select_option(str(worst.roll[0] % 6 + 1))
    expect(page.locator(".verdict")).to_contain_text("What if?")
    assert (page.locator("#moves").inner_text() != values, store.load().moves) == (True, game.moves)

    def answer(option):
        for place, face in enumerate(option.keep or ()):
            page.get_by_label(f"Keep the {face}").nth(option.keep[:place].count(face)).tap()
        page.locator(f"[value={option.box}]" if option.box else "[name=throw]").tap()

    page.get_by_role("link", name="As it was played").tap()
    page.get_by_role("link", name="Practise this").tap()
    for option, said in ((worst.chosen, "Not yet"), (worst.best, "Right.")):
        answer(option)
        expect(page.locator(".verdict")).to_contain_text(said)
        page.get_by_role("link", name="Next").tap()
    expect(page.get_by_role("heading")).to_have_text("You got every one right.")
