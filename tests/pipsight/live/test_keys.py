"""What each key of the plain window does."""

from pipsight.live.keys import legend
from pipsight.text.translator import Translator


def test_enter_records_nothing_while_the_advice_is_to_throw_or_is_off(sit):
    assert sit().throw("12666").press("enter").game.turns == ()
    assert sit(advice="off").throw("66666").press("enter").game.turns == ()


def test_enter_takes_the_box_that_is_shown_and_arrows_go_through_the_boxes_by_their_points(sit):
    assert sit().throw("66666").press("enter").boxes[0] == {"yatzy": 50}
    sitting = sit(advice="off").throw("12666").press("down")
    assert sitting.view.move_words == "Score 21 in Chance"
    assert sitting.press("down", "enter").boxes[0] == {"sixes": 18}


def test_a_refused_key_is_explained_and_play_goes_on(sit):
    sitting = sit().press("u")
    assert sitting.session.note(Translator()) == "There is no move to undo."
    assert sitting.throw("12666").press("u").rolls == []


def test_space_pauses(sit):
    assert sit().press(" ").throw("12666").press(" ").game.rolls == ()


def test_a_question_shows_its_keys_and_is_answered_by_them(sit):
    sitting = sit().find("12666")
    assert legend(Translator(), sitting.view) == "Y: Yes · N: No"
    assert sitting.press("y").rolls == ["12666"]


def test_a_smart_card_is_answered_by_key(sit):
    sitting = sit(game="smart").throw("66666").press("a", "enter", "p", "escape", "enter", "y")
    assert sitting.game.players[0].total == 50 + 10
