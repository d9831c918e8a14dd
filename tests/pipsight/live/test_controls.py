"""What each key and click does."""

import pytest

from pipsight.live.window import Drag
from pipsight.overlay.widgets import Invitation
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store


def test_enter_records_nothing_while_the_advice_is_to_throw_or_is_off(sit):
    assert sit().throw("12666").do("enter").game.turns == ()
    assert sit(advice="off").throw("66666").do("enter").game.turns == ()


def test_enter_takes_the_highlighted_box_and_arrows_move_the_highlight(sit):
    assert sit().throw("66666").do("enter").boxes[0] == {"yatzy": 50}
    assert sit().throw("66666").do("up", "enter").boxes[0] == {"chance": 30}
    sitting = sit().throw("12666").do("down", "down", "enter")
    assert (sitting.boxes[0], sitting.display.view.best_box) == ({"twos": 2}, None)


def test_a_click_takes_a_box_or_corrects_a_die(sit):
    sitting = sit().throw("12666").click("die", index=1).click("die", index=1).click("die", index=2, right=True)
    assert sitting.game.faces == (1, 4, 5, 6, 6)
    assert sitting.click("cell", "ones").boxes[0] == {"ones": 1}


def test_a_click_on_another_players_score_edits_it_and_ends_no_turn(sit):
    sitting = sit().throw("12666").click("cell", "sixes").throw_all("11234").click("cell", "sixes", 0)
    assert (sitting.display.cell.title, sitting.boxes) == ("Aino: Sixes", [{"sixes": 18}, {}])
    sitting.click("points", index=24)
    assert (sitting.boxes, sitting.game.current.name, sitting.rolls) == ([{"sixes": 24}, {}], "Eero", ["11234"])
    assert sitting.click("cell", "sixes", 0).do("escape").boxes == [{"sixes": 24}, {}]
    assert sitting.click("cell", "sixes", 0).click("key", "x").boxes == [{}, {}]


def test_a_box_is_written_in_as_on_paper_when_no_dice_were_seen(sit):
    sitting = sit().click("cell", "fours").click("points", index=12)
    assert (sitting.boxes[0], sitting.game.current.name) == ({"fours": 12}, "Eero")


def test_a_compact_sheet_shows_the_boxes_of_whoever_is_clicked(sit):
    sitting = sit([f"Player {n}" for n in range(12)]).click("player", index=11)
    assert {target.index for target in sitting.targets if target.kind == "cell"} == {11}


def test_a_click_on_a_column_writes_in_that_column(sit):
    assert sit(game="triple").throw("12666").click("cell", "sixes@2").game.turns[0].box == "sixes@2"


def test_a_click_ignores_a_spare_die(sit):
    sitting = sit().throw("126663")
    assert sitting.asks == "spare"
    assert sitting.click("die", index=sitting.index_of(3)).game.faces == (1, 2, 6, 6, 6)


def test_a_drag_over_the_picture_limits_the_view(sit):
    sitting = sit().throw("12666")
    first, fourth = (next(each for each in reversed(sitting.targets) if each.index == n) for n in (0, 3))
    sitting.do(Drag(first.where.center, (fourth.where.center[0], 719)))
    assert sitting.source.area == pytest.approx((100 / 800, 200 / 450, 400 / 800, 1))
    assert sitting.do("w").source.area is None


def test_digits_type_the_faces_and_can_be_taken_back(sit):
    assert sit().do(*"44", "escape", *"1233", "backspace", "7", *"45").game.faces == (1, 2, 3, 4, 5)


def test_a_refused_key_is_explained_for_a_while_and_play_goes_on(sit):
    sitting = sit().do("u")
    assert sitting.display.notes == ("There is no move to undo.",)
    assert sitting.wait(10).display.notes == ()


def test_space_pauses(sit):
    assert sit().do(" ").throw("12666").do(" ").game.rolls == ()


def test_a_question_is_answered_by_its_key_or_its_button(sit):
    assert sit().find("12666").do("y").rolls == ["12666"]
    assert sit().find("12666").click("question", "no").game.state.throws == ()
    assert [roll.faces for roll in sit().throw("12666").throw_all("11234").do("e").game.state.pending] == [
        (1, 1, 2, 3, 4)
    ]


def test_a_smart_card_is_answered_by_key(sit):
    sitting = sit(game="smart").throw("66666").do("a", "enter", "p", "escape", "enter", "y")
    assert sitting.game.players[0].total == 50 + 10


def test_enter_during_the_news_uncovers_a_story_and_does_not_answer_it(sit):
    game = sit(game="smart").game
    for box in ("ones", "twos", "threes", "fours", "fives"):
        game = game.mark(box, points=0).mark(box, points=0)
    sitting = sit(game).throw("12666").click("cell", "sixes").do("enter")
    assert (sitting.display.news, sitting.game.players[0].bonus) == (None, 0)
    assert sitting.do("enter").game.players[0].bonus == 50


def test_a_task_is_ticked_afterwards_in_its_cell(sit):
    sitting = sit(game="smart").throw("66666").do("a", "enter", "n").click("cell", "yatzy", 0).do("y")
    assert sitting.game.players[0].total == 50 + 10


def test_s_switches_the_simple_view_and_any_key_closes_the_help(sit):
    sitting = sit().throw("66666").do("s", "h")
    assert sitting.display.simple and sitting.display.help
    assert (sitting.do("enter").display.help, sitting.game.turns) == ((), ())


def test_the_code_for_phones_shows_until_the_first_box_and_then_on_request(sit):
    sitting = sit(invitation=Invitation("Scan", ((True,),))).throw("66666")
    assert sitting.display.invitation and not sitting.do("enter").display.invitation
    assert sitting.do("i").display.invitation
    assert "--lan" in sit().do("i").display.notes[0]


def test_a_rematch_of_an_unfinished_game_takes_a_second_press(sit):
    sitting = sit().do("r", "h", "r")
    assert len(Store().ids()) == 1
    assert [player.name for player in sitting.do("r").game.players] == ["Eero", "Aino"]


@pytest.mark.parametrize(("shared", "dice"), [(True, 6), (False, 5)])
def test_the_window_follows_a_new_game_only_if_it_shares_its_table_with_phones(sit, shared, dice):
    sitting = sit(shared=shared)
    Store().save(Game.new(["Ola"], game="maxi", advice="off"))
    assert sitting.wait(1).display.view.dice_count == dice
