"""Nothing changes on the sheet without a word."""

from pipsight import Game
from pipsight.sheets import sheet_of
from pipsight.table.cells import cell_view
from pipsight.table.news import is_news, news_of
from pipsight.text.translator import Translator

T = Translator()
JOKER = Game.new(["Aino"], game="yahtzee").roll("66666").mark("yahtzee").roll("66666").mark("sixes")
THROWN = Game.new(["Aino", "Ola", "Eero"]).roll("33344")


def said(before, after):
    assert is_news(before, after)
    return " ".join(news.words for news in news_of(T, before, after))


def test_any_change_to_a_bonus_is_told():
    assert "Joker bonus: 0, in place of 100." in said(JOKER, lost := JOKER.correct("Aino", "sixes", 6))
    assert "Joker bonus: 100, in place of 0." in said(lost, lost.undo())
    assert "Joker bonus: 0, in place of 100." in said(JOKER, JOKER.move_box("Aino", "yahtzee", "chance"))
    upper = JOKER.mark("fives", points=25).mark("fours", points=8)
    assert "Bonus: 0, in place of 35." in said(upper, upper.correct("Aino", "fours", 4))


def test_whoever_is_skipped_or_leaves_is_named_with_any_dice_that_they_lose():
    assert said(THROWN, THROWN.skip_player()) == (
        "Aino is skipped, and makes up the turn at the end. The dice 3 3 3 4 4 were not written. Undo brings them back."
    )
    assert "3 3 3 4 4" in said(THROWN, THROWN.remove_player("Aino"))
    assert (
        said(THROWN, later := THROWN.skip_player("Eero"))
        == "Eero sits out their next turn, and makes it up at the end."
    )
    assert sheet_of(T, later).names == ("Aino", "Ola", "Eero (sits out)")


def test_in_forced_order_only_the_box_that_is_due_is_offered():
    game = Game.new(["Aino"], rules=["forced"]).mark("ones", points=3)
    assert [row.cells[0].box for row in sheet_of(T, game).rows if row.kind == "box" and not row.cells[0].shut] == [
        "ones",
        "twos",
    ]
    shut = cell_view(T, game, 0, "chance")
    assert (shut.choices, shut.detail) == ((), "The order is forced, and Twos comes first.")
    assert cell_view(T, game, 0, "ones").targets == ()


def test_a_joker_is_offered_no_box_that_it_may_not_take():
    assert cell_view(T, JOKER, 0, "sixes").targets == ()
