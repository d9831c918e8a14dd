"""Boxes that are written with no touch."""

from pipsight.table.commands import Pick
from pipsight.table.table import COUNTDOWN
from pipsight_scoring.game.game import Game
from tests.evening import Evening


def untouched(players=("Aino", "Eero"), **options):
    return Evening(players, auto_mark="on_throw", **options)


def only_open(boxes, **options):
    game = Game.new(["Aino", "Eero"], **options)
    for box in [box for box in game.rules.boxes if box.id not in boxes]:
        for player in game.players:
            game = game.correct(player.name, box.id, game.rules.possible_points(box)[0])
    return game


def test_auto_mark_takes_the_best_box_once_the_hand_is_done():
    table = Evening(auto_mark="always").straight().pick_up().throw("66666")
    assert table.boxes == [{"large_straight": 20}, {"yatzy": 50}]


def test_a_doubt_blocks_automatic_marking_until_it_is_answered():
    table = Evening(auto_mark="always").lay("6666").throw("6", sure=False)
    assert (table.boxes[0], table.asks) == ({}, "faces")
    assert table.answer("yes").boxes[0] == {"yatzy": 50}


def test_the_next_throw_confirms_the_box_that_is_shown():
    table = untouched().straight()
    assert (table.view.proposal.box, table.boxes[0]) == ("large_straight", {})
    table.pick_up().throw("11345")
    assert (table.boxes[0], table.rolls) == ({"large_straight": 20}, ["11345"])
    assert table.view.news[0].label == "Large straight"


def test_another_box_can_be_picked_first():
    table = untouched().straight()
    table.table.apply(Pick("chance"))
    assert table.pick_up().throw("11345").boxes[0] == {"chance": 20}


def test_advice_to_score_does_not_end_the_turn_of_a_player_who_throws_on():
    table = untouched().throw("23456").rethrow("2", "6")
    assert (table.boxes[0], table.rolls) == ({}, ["23456", "34566"])


def test_all_five_dice_after_advice_to_score_start_the_next_turn_and_undo_gives_them_back():
    table = untouched().throw("23456").pick_up().throw("11345")
    assert (table.boxes[0], table.game.current.name, table.asks) == ({"large_straight": 20}, "Eero", None)
    table.undo().rethrow("34", "11")
    assert (table.boxes[0], table.rolls) == ({}, ["23456", "11345", "11115"])


def test_all_five_dice_after_advice_to_keep_are_asked_about():
    table = untouched().throw("12666").pick_up().throw("11345")
    assert (table.boxes[0], table.asks) == ({}, "whose")
    assert (len(table.answer("next").boxes[0]), table.rolls) == (1, ["11345"])


def test_a_player_without_advice_sees_the_box_only_once_it_is_written():
    table = untouched(advice="off").straight()
    assert (table.view.proposal.box, table.view.best_box, "straight" in table.view.call) == (None, None, False)
    assert table.pick_up().throw("11345").boxes[0] == {"large_straight": 20}


def test_a_countdown_writes_the_last_hand_of_the_game():
    table = untouched(only_open(["yatzy"])).throw("66666")
    for second in (1, 100):
        table.table.tick(second)
    assert table.view.proposal.countdown is None
    table.pick_up().throw("55555").table.tick(200)
    assert table.view.proposal.countdown == COUNTDOWN
    table.table.tick(200 + COUNTDOWN)
    assert [player.place for player in table.view.ranking] == [1, 1]


def test_a_task_can_be_ticked_after_its_box_is_written():
    table = untouched(game="smart").three_throws().pick_up().throw("11345")
    assert (table.view.card.player, table.view.card.blocking, table.game.players[0].talk_total) == ("Aino", False, 0)
    table.rethrow("34", "11").answer("yes")
    assert table.game.players[0].talk_total == table.game.rules.box("full_house").task > 0
    assert (table.view.card, table.rolls) == (None, ["11345", "11115"])


def test_stories_wait_and_leave_the_ranking_provisional_and_either_pupil_may_go_first():
    table = untouched(only_open(["sixes"], game="smart")).three_throws().pick_up().three_throws()
    for second in (1, 100):
        table.table.tick(second)
    assert (
        bool(table.view.ranking) and not table.view.finished,
        [each.answer for each in table.view.card.answers],
    ) == (True, ["yes", "no", "next"])
    table.answer("next").answer("yes").answer("no")
    assert [(player.name, player.won) for player in table.view.ranking] == [("Eero", True), ("Aino", False)]


def test_no_countdown_ends_the_turn_of_a_player_with_throws_left_who_was_shown_no_box():
    table = untouched(["Aino"], computers={"Robo": "best"}, advice="off").throw("66666")
    for second in (1, 100):
        table.table.tick(second)
    assert (table.view.proposal, table.boxes) == (None, [{}, {}])


def test_picking_another_box_closes_the_card_of_the_first():
    table = untouched(game="smart", advice="always").three_throws()
    assert table.view.card.kind == "task"
    table.table.apply(Pick("sixes"))
    assert table.pick_up().throw("11345").boxes[0] == {"sixes": 0}


def test_a_story_does_not_hold_up_a_computers_last_turn():
    table = untouched(only_open(["sixes"], game="smart", computers={"Eero": "best"})).three_throws()
    for second in range(1, 200, 20):
        table.table.tick(second)
    assert (len(table.view.ranking), table.view.card.player) == (2, "Aino")


def test_dice_thrown_during_a_computers_last_turn_are_nobodys():
    table = Evening(only_open(["chance"], computers={"Eero": "best"})).throw("12345").choose("chance")
    moves = table.game.moves
    assert table.pick_up().throw("66666").game.moves == moves
