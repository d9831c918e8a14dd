import pytest

from pipsight import Game
from pipsight_scoring.rules.catalog import load_rules

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


def triple(**filled):
    """With those boxes filled in every column."""
    game = Game.new(["Aino"], game="triple")
    for box, points in filled.items():
        for column, paid in enumerate(points, 1):
            game = game.correct("Aino", box, paid, column=column)
    return game


def test_triple_yahtzee_has_39_turns_and_2250_points_without_jokers():
    rules = load_rules("triple")
    assert (len(rules.boxes), rules.maximum_without_jokers) == (39, 2250)


def test_each_column_earns_its_own_bonus_and_is_then_multiplied():
    game = triple(**{box: (3 * face, 3 * face - (face == 1), 3 * face) for face, box in enumerate(UPPER, 1)})
    (player,) = game.sheet()["players"]
    assert [(column["bonus"], column["total"]) for column in player["columns"]] == [(35, 98), (0, 124), (35, 294)]
    assert (player["total"], player["columns"][1]["boxes"]["ones"]) == (516, 2)


def test_a_game_of_one_column_has_no_word_of_columns_in_its_json():
    game = Game.new(["Aino"], rules=["forced"]).roll("11111")
    assert list(game.sheet()["players"][0]) == ["name", "boxes", "talk", "bonus", "extra_bonus", "total"]
    assert "column" not in str(game.advise()[0].to_data())


@pytest.mark.parametrize(("box", "column"), [("fours", 2), ("fours@2", None), ("Neloset ×2", None), ("4 x2", None)])
def test_a_column_can_be_said_in_several_ways(box, column):
    assert triple().roll("44412").mark(box, column=column).players[0].boxes == {"fours@2": 12}


def test_the_column_may_go_unsaid_only_where_one_is_left(refused):
    with refused("column_needed", "fours@2, fours@3"):
        triple(fours=[4]).roll("44412").mark("fours")
    assert triple(fours=[4, 4]).roll("44412").mark("fours").players[0].total == 4 + 8 + 36
    with refused("box_filled"):
        triple(fours=[4, 4, 4]).roll("44412").mark("fours")
    with refused("column_unknown", "1, 2, 3"):
        triple().roll("44412").mark("fours", column=4)
    with refused("column_unknown"):
        Game.new(["Aino"]).roll("44412").mark("fours", column=2)


def test_advice_names_the_column_and_says_that_it_is_an_estimate():
    game = triple().roll("66666")
    best = game.advise()[0]
    assert (best.box, best.column, best.points, best.estimate) == ("yahtzee", 3, 50, True)
    assert game.mark("best").players[0].total == 150
    assert game.mark("best", column=1).turns[0].box.endswith("@1")


def test_five_alike_are_a_joker_only_once_every_yahtzee_box_is_filled():
    game = triple(yahtzee=[50, 50], fours=[4, 4, 4]).roll("44444")
    assert game.pays()["large_straight@1"] == 0
    assert game.mark("chance", column=3).players[0].extra_bonus == 0


def test_a_joker_takes_any_box_and_is_wild_once_its_upper_boxes_are_all_filled():
    tame = triple(yahtzee=[50] * 3, fours=[4, 4]).roll("44444").pays()
    wild = triple(yahtzee=[50] * 3, fours=[4] * 3).roll("44444").pays()
    assert (tame["large_straight@1"], tame["ones@1"], wild["large_straight@1"], wild["ones@1"]) == (0, 0, 40, 0)


@pytest.mark.parametrize(("yahtzees", "gain"), [([50, 50, 50], 2 * 120), ([50, 0, 50], 2 * 20)])
def test_a_joker_adds_its_columns_hundreds_if_every_yahtzee_holds_fifty(yahtzees, gain):
    game = triple(yahtzee=yahtzees)
    assert game.roll("44444").mark("chance", column=2).players[0].total - game.players[0].total == gain


def test_a_box_moves_to_another_column():
    game = triple().roll("44412").mark("fours", column=1).move_box("Aino", "fours", "fours@3")
    assert (game.players[0].boxes, game.players[0].total) == ({"fours@3": 12}, 36)


@pytest.mark.parametrize(
    ("game", "rules", "code", "words"),
    [
        ("yatzy", ["columns=1,2", "forced"], "columns_impossible", "forced order"),
        ("smart", ["columns=1,2"], "house_rule_unknown", "columns"),
        ("yatzy", ["columns=1,1,1,1,1,1,1"], "key_not_list", "columns"),
        ("yatzy", ["columns=1,0"], "key_not_number", "columns"),
        ("yatzy", ["columns=3"], "columns_counted", "1,1,1"),
        ("yatzy", ["columns"], "house_rule_number", "columns=1,2,3"),
        ("yatzy", ["extra-yatzy=-5"], "house_rule_number", "extra-yatzy=50"),
    ],
)
def test_impossible_settings_are_refused_by_name(game, rules, code, words, refused):
    with refused(code, words):
        load_rules(game, rules)
