import pytest

from pipsight import Game

TWO = Game.new(["Aino", "Ola"])
THIRD_THROW = TWO.roll("12256").roll("22346").roll("22235")


def test_a_turn_is_recorded_and_the_old_game_is_unchanged():
    game = TWO.roll("65221").roll("22255", kept="225").mark("full house").roll("12345")
    assert game.sheet() == {
        "game": "yatzy",
        "rules": [],
        "finished": False,
        "turn": {"player": "Ola", "rolls": [[1, 2, 3, 4, 5]]},
        "players": [
            {"name": "Aino", "boxes": {"full_house": 16}, "talk": {}, "bonus": 0, "extra_bonus": 0, "total": 16},
            {"name": "Ola", "boxes": {}, "talk": {}, "bonus": 0, "extra_bonus": 0, "total": 0},
        ],
    }
    assert TWO.moves == ()


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (lambda: THIRD_THROW.roll("22226"), "no_throws_left"),
        (lambda: TWO.mark("ones"), "mark_needs_roll"),
        (lambda: TWO.mark("best"), "roll_first"),
        (lambda: TWO.mark("best", points=5), "points_need_box"),
        (lambda: TWO.mark("twos", points=7), "points_impossible"),
        (lambda: TWO.mark("ones", points=1, answered=True), "no_tasks"),
        (lambda: TWO.mark("ones", points=1, player="Ola"), "only_story_waits"),
        (lambda: TWO.mark("bonus", answered=True), "no_story"),
        (lambda: TWO.mark("ones", points=5, joker=True), "joker_impossible"),
        (lambda: Game.new(["A"]).mark("ones", points=1).roll("11111").mark("ones"), "box_filled"),
        (lambda: Game.new(["A"], rules=["forced"]).roll("22222").mark("twos"), "out_of_order"),
        (lambda: Game.new(["A"], rules=["forced"]).mark("twos", points=2), "out_of_order"),
        (lambda: TWO.roll("122566"), "faces_count"),
        (lambda: TWO.roll("12256", kept="22"), "kept_on_first_throw"),
        (lambda: TWO.roll("12256").roll("33345", kept="33"), "kept_impossible"),
        (lambda: TWO.roll("12256").roll("33345", kept="22"), "kept_impossible"),
        (lambda: TWO.roll("12256").roll("12256", kept="12256"), "kept_all"),
        (lambda: TWO.roll("12256", source="dream"), "source_unknown"),
        (lambda: TWO.roll("12256").hand_over(), "first_throw_stays"),
        (lambda: TWO.queue("12256"), "nothing_waits"),
        (lambda: TWO.amend("12256"), "no_throw"),
        (lambda: TWO.undo(), "nothing_to_undo"),
        (lambda: TWO.correct("Eero", "ones", 1), "player_unknown"),
        (lambda: TWO.correct("Aino", "ones", None), "box_already_open"),
        (lambda: TWO.add_player("AINO "), "name_taken"),
        (lambda: TWO.rename_player("Ola", "aino"), "name_taken"),
        (lambda: TWO.remove_player("Ola").remove_player("Aino"), "last_player"),
        (lambda: TWO.remove_player("Ola").skip_player(), "skip_impossible"),
        (lambda: TWO.set_advice("Ola", "loud"), "advice_unknown"),
        (lambda: Game.new([]), "player_count"),
        (lambda: Game.new(map(str, range(13))), "player_count"),
        (lambda: Game.new(["A"], game="smart"), "player_count"),
        (lambda: Game.new(list("ABCDEF"), game="smart").add_player("G"), "player_count"),
        (lambda: Game.new(["Åse", "A\u030ase"]), "name_taken"),
        (lambda: Game.new([" "]), "name_unusable"),
        (lambda: Game.new(["\x1b[2J"]), "name_unusable"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, code, refused):
    with refused(code):
        move()


def test_names_stay_as_they_were_typed():
    names = ["Åse", "=1+1", "<b>", "[red]", "{name}", "🎲"]
    assert [player.name for player in Game.new(names).players] == names


def test_an_overruled_fourth_throw_is_recorded_as_one():
    game = THIRD_THROW.roll("22226", overrule=True)
    assert [roll.overruled for roll in game.rolls] == [False, False, False, True]
    assert game.mark("twos").player("Aino").total == 8


def test_unused_throws_are_saved_and_spent(refused):
    game = Game.new(["A"], game="maxi", rules=["saved-rolls"]).roll("123456").mark("full_straight")
    assert (game.current.saved_rolls, game.rolls_left) == (2, 5)
    for _ in range(4):
        game = game.roll("112233")
    assert game.mark("three_pairs").current.saved_rolls == 1
    with refused("no_throws_left"):
        game.roll("112233").roll("112233")


def test_best_takes_the_best_box_for_the_dice_as_they_lie():
    assert TWO.roll("23456").mark("best").player("Aino").boxes == {"large_straight": 20}


def test_the_bonus_comes_at_the_threshold_and_follows_a_correction():
    game = Game.new(["A"]).mark("sixes", points=30).mark("fives", points=25)
    assert (game.current.bonus_need, game.current.bonus) == (8, 0)
    game = game.mark("fours", points=8)
    assert (game.current.bonus_need, game.current.total) == (0, 113)
    assert game.correct("a", "Neloset", 4).current.total == 59


def test_a_lost_bonus_is_known_to_be(written):
    assert not written(Game.new(["A"]), but=["sixes"]).current.bonus_possible


def test_a_joker_earns_its_hundred_only_while_the_yahtzee_box_holds_fifty(refused):
    game = Game.new(["A"], game="yahtzee").roll("44444").mark("yahtzee").roll("44444")
    with refused("joker_misplaced", "fours"):
        game.mark("chance")
    game = game.mark("fours").roll("44444").mark("large_straight").mark("sixes", points=30, joker=True)
    assert (game.current.extra_bonus, game.current.total) == (300, 50 + 20 + 40 + 30 + 300)
    assert game.correct("A", "fours", 12).current.extra_bonus == 200
    assert game.correct("A", "yahtzee", 0).current.extra_bonus == 0


def test_the_highest_total_wins_and_a_tie_is_shared(written, refused):
    game = written(TWO)
    assert (game.finished, game.sheet()["turn"], game.winners) == (True, None, game.players)
    assert [player.name for player in game.correct("Ola", "ones", 1).winners] == ["Ola"]
    with refused("game_finished"):
        game.roll("12345")


def test_opening_a_box_of_a_finished_game_gives_its_player_the_turn(written):
    game = written(TWO).correct("Ola", "yatzy", None)
    assert (game.current.name, game.winners) == ("Ola", ())
    assert game.roll("11111").mark("yatzy").finished


def test_undo_goes_back_any_number_of_moves_and_is_itself_a_move():
    game = THIRD_THROW.mark("twos").rename_player("Ola", "Kari").undo().undo()
    assert (game.sheet(), len(game.moves)) == (THIRD_THROW.sheet(), 7)


def test_throws_wait_in_hands_until_the_box_is_chosen():
    game = THIRD_THROW.queue("11234").roll("11134", kept="11").queue("66666")
    assert (game.faces, [roll.number for roll in game.state.pending]) == ((2, 2, 2, 3, 5), [1, 2, 1])
    game = game.mark("twos")
    assert (game.current.name, game.faces, game.rolls_left) == ("Ola", (1, 1, 1, 3, 4), 0)
    assert game.mark("ones").sheet()["turn"] == {"player": "Aino", "rolls": [[6] * 5]}


def test_nothing_can_wait_for_a_turn_that_will_not_come(written, refused):
    with refused("no_next_turn"):
        written(Game.new(["A"]), but=["chance"]).roll("12345").queue("12345")


def test_a_throw_can_be_moved_to_the_next_player():
    game = TWO.roll("12345").roll("66612").hand_over()
    assert game.faces == (1, 2, 3, 4, 5)
    assert game.mark("small_straight").sheet()["turn"] == {"player": "Ola", "rolls": [[1, 2, 6, 6, 6]]}


def test_amending_replaces_the_newest_throw_and_costs_none():
    game = TWO.roll("12256").roll("22346", kept="22", source="camera")
    (_, amended) = game.amend("22246").rolls
    assert (amended.faces, amended.kept, amended.source) == ((2, 2, 2, 4, 6), (2, 2), "camera")
    assert game.amend("23346").rolls[-1].kept is None
    assert game.queue("11111").amend("11112").state.pending[0].faces == (1, 1, 1, 1, 2)
    assert game.queue("11111").retract().retract().faces == (1, 2, 2, 5, 6)


def test_a_latecomer_and_a_skipped_player_catch_up_at_the_end(written):
    game = written(TWO.mark("ones", points=1).skip_player().add_player("Eero"))
    assert game.finished
    assert [turn.before.name for turn in game.turns[:5]] == ["Aino", "Aino", "Ola", "Eero", "Aino"]
    assert [turn.before.name for turn in game.turns[-2:]] == ["Ola", "Eero"]


def test_a_player_can_be_skipped_in_advance():
    game = TWO.skip_player("Ola").mark("ones", points=1)
    assert (game.current.name, game.mark("twos", points=2).current.name) == ("Aino", "Ola")


def test_a_game_finishes_without_a_player_who_left_and_they_cannot_win(written):
    game = TWO.mark("yatzy", points=50).remove_player("Aino")
    assert [player.name for player in written(game).winners] == ["Ola"]
    assert game.add_player("aino").player("Aino").total == 50


def test_a_rematch_starts_with_the_next_player_and_keeps_rules_and_advice():
    game = Game.new(["A", "B", "C"], rules=["forced"], advice={"c": "off"}).mark("ones", points=3).rematch()
    assert [(player.name, player.advice, player.total) for player in game.players] == [
        ("B", "always", 0),
        ("C", "off", 0),
        ("A", "always", 0),
    ]
    assert game.rules.forced
