from collections import Counter
from dataclasses import replace

from pipsight import Game, Store, fairness, review
from pipsight_scoring.coach.fairness import Fairness
from pipsight_scoring.faces import contains

TWO = replace(Game.new(["Aino", "Ola"]), _seed="seed")


def test_the_kept_dice_stay_and_the_others_are_thrown():
    game = TWO.roll("12566").throw(keep=[6, 6])
    assert (contains(game.faces, (6, 6)), game.rolls[-1].kept, game.rolls_left) == (True, (6, 6), 1)


def test_undo_and_a_saved_game_bring_the_same_dice_again():
    first = TWO.throw()
    second = first.throw(first.faces[:2])
    saved = Store().load(Store().save(second.undo().undo()))
    assert saved.throw().throw(first.faces[:2]).rolls == second.rolls


def test_each_throw_turn_player_and_game_has_dice_of_its_own_and_they_are_fair():
    game, thrown = TWO, []
    while not game.finished:
        game = game.throw().throw().throw()
        thrown += [roll.faces for roll in game.rolls]
        game = game.mark(next(iter(game.pays())))
    counts = Counter(face for faces in thrown for face in faces)
    assert len(set(thrown)) > 50
    assert Fairness(tuple(counts.values())).p_value > 0.01
    assert replace(TWO, _seed="other").throw().throw().rolls != TWO.throw().throw().rolls


def test_each_new_game_has_dice_of_its_own(monkeypatch):
    monkeypatch.undo()  # the tests' own luck
    assert len({Game.new(["Aino"]).throw().faces for _ in range(30)}) > 1


def test_they_stay_out_of_the_dice_test_but_are_reviewed():
    game = TWO.throw().mark("yatzy").roll("11223").throw("22")
    assert fairness([game]).counts == (2, 2, 1, 0, 0, 0)
    assert (review(game)[0].unjudged_turns, len(review(game)[0].mistakes)) == (0, 1)


def test_the_sheet_says_whether_real_dice_were_mixed_in():
    on_screen = TWO.throw().mark("chance")
    games = TWO.roll("12345"), on_screen, on_screen.roll("12345"), on_screen.mark("ones", points=1)
    assert [game.sheet().get("screen_dice") for game in games] == [None, "all", "some", "some"]
    assert "screen_dice" not in TWO.throw().amend("66666").sheet()


def test_a_throw_that_the_rules_forbid_is_refused_with_its_cause(refused):
    rolled = TWO.roll("12566")
    for code, move in {
        "kept_on_first_throw": lambda: TWO.throw([6]),
        "keep_missing": lambda: rolled.throw([6, 6, 6]),
        "kept_all": lambda: rolled.throw("12566"),
        "throws_used": lambda: rolled.throw().throw().throw(),
        "source_unknown": lambda: TWO.roll("66666", source="screen"),
    }.items():
        with refused(code):
            move()
