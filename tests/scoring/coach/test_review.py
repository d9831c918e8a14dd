"""The review judges what was seen, and as the table meant it."""

from contextlib import suppress
from random import Random

import pytest

from pipsight import Game
from pipsight_scoring.coach.endgame import winning_move
from pipsight_scoring.coach.fairness import fairness
from pipsight_scoring.coach.review import review
from pipsight_scoring.coach.stats import player_stats
from pipsight_texts.errors import PipsightError
from tests.playing import play_game

SOLO = Game.new(["Ann"])


def adds_up(part):
    terms = part.expected + part.luck - part.lost + part.edited + part.extra_throws
    return part.dice_points + part.remaining == pytest.approx(terms, abs=0.001)


def final_dice_of(game, source="typed"):
    entered = Game.new([player.name for player in game.players], game=game.rules)
    for turn in game.turns:
        entered = entered.roll(turn.rolls[-1].faces, source=source).mark(turn.box)
    return entered


def thrown_out(game, faces):
    """Three throws, of which the last shows the faces, with no keep to blame."""
    return game.roll(faces).roll(faces, guessed=tuple(sorted(map(int, faces)))).roll(faces)


@pytest.fixture
def last_throw(written):
    """Ola is 27 behind with only Chance open, so that the 26 of 4 5 5 6 6 is a certain loss."""
    game = written(Game.new(["Aino", "Ola"]), but=["chance"]).correct("Aino", "chance", 27)
    if game.current.name == "Aino":
        game = game.skip_player()
    return game.roll("45566").roll("45566", kept="5566")


def test_giving_up_points_to_win_is_no_mistake(last_throw):
    move = winning_move(last_throw)
    assert (move.points_option.box, move.points_chance, move.option.keep) == ("chance", 0, (5, 5, 6, 6))
    for kept in ("5566", None):
        game = last_throw.roll("15566", kept=kept).mark("chance")
        ola = review(game)[1]
        assert [mistake.throw for mistake in ola.mistakes] == []
        assert ola.lost == ola.to_win == pytest.approx(4 - 3.5, abs=1e-4)
        assert adds_up(ola)
        assert player_stats([game])[1].habits == ()


def test_a_move_that_cannot_win_either_is_a_mistake_and_names_the_winning_one(last_throw):
    (mistake,) = review(last_throw.roll("14455", kept="455").mark("chance"))[1].mistakes
    assert (mistake.best.box, mistake.best_to_win.keep) == ("chance", (5, 5, 6, 6))


def test_the_rethrow_that_could_win_among_three_is_no_mistake(written):
    game = written(Game.new(["Ola", "Aino", "Eero"]), but=["chance"]).mark("chance", points=26)
    game = game.roll("11556").roll("44556", kept="556").roll("55666", kept="556").mark("chance")
    aino = review(game.mark("chance", points=20))[1]
    assert (aino.mistakes, aino.to_win) == ((), pytest.approx(2 * (4 - 3.5), abs=1e-4))


def test_throwing_away_a_certain_win_is_a_mistake_though_it_costs_no_points(written):
    game = written(Game.new(["Ola", "Aino"]), but=["chance"]).mark("chance", points=16)
    game = game.roll("33344").roll("11122", kept="").roll("11223", kept="").mark("chance")
    aino = review(game)[1]
    (mistake,) = aino.mistakes
    assert (mistake.throw, mistake.cost, mistake.best_chance, aino.lost) == (1, 0, pytest.approx(1), 0)
    assert (mistake.best.keep, mistake.best_to_win is None, 0.005 < mistake.chance_lost < 0.1) == ((), False, True)


def test_a_perfect_player_who_enters_only_the_final_dice_of_some_turns_makes_no_mistake():
    played, entered = play_game(SOLO, Random(3)), SOLO
    for number, turn in enumerate(played.turns):
        for roll in turn.rolls if number < 12 else turn.rolls[-1:]:
            entered = entered.roll(roll.faces, kept=roll.kept if number < 12 else None)
        entered = entered.mark(turn.box)
    (part,) = review(entered)
    assert (part.lost, part.unjudged_turns >= 3, adds_up(part)) == (0, True, True)


def test_a_family_that_enters_only_the_final_dice_is_not_charged_and_its_dice_are_not_blamed():
    played = [play_game(Game.new(["A", "B"]), Random(seed)) for seed in range(4)]
    entered = list(map(final_dice_of, played))
    for part in (part for game in entered for part in review(game)):
        assert (part.lost, part.unjudged_turns, adds_up(part)) == (0, 15, True)
    assert fairness(entered).faces == 0
    filmed = final_dice_of(played[0], "camera")
    assert (review(filmed)[0].lost > 50, fairness([filmed]).faces) == (True, 150)


def test_a_poor_box_for_final_dice_is_still_a_mistake():
    game = SOLO
    for faces, box in [("11123", "ones"), ("22213", "twos"), ("33312", "threes"), ("44412", "fours")]:
        game = game.roll(faces).mark(box)
    (mistake,) = review(game.roll("66666").mark("fives"))[0].mistakes
    assert (mistake.turn, mistake.best.box) == (5, "yatzy")


def test_a_lone_roll_is_a_first_throw_only_if_a_camera_saw_it_or_the_player_says_so():
    game = SOLO.roll("16666", source="camera").mark("sixes").roll("15555").mark("fives", throws=1)
    game = game.roll("14444").mark("fours").roll("12333").roll("13333", kept="333").mark("threes", throws=3)
    assert {mistake.best.keep for mistake in review(game)[0].mistakes} == {(6,) * 4, (5,) * 4}
    assert (review(game)[0].unjudged_turns, fairness([game]).faces) == (2, 10)


def test_one_lone_photo_is_a_first_throw_but_two_are_a_habit():
    once = SOLO.roll("16666", source="photo").mark("sixes")
    twice = once.roll("15555", source="photo").mark("fives")
    assert [(len(review(game)[0].mistakes), fairness([game]).faces) for game in (once, twice)] == [(1, 5), (0, 0)]


def test_points_missed_are_for_each_judged_turn_and_leave_out_games_with_few(written):
    dice = Random(0)
    played = play_game(SOLO, dice, lambda game: game.advise()[:2][-1])
    (alone,) = player_stats([played])
    one_slip = written(SOLO.roll("66666", source="camera").mark("ones"))
    (record,) = player_stats([played, final_dice_of(played), written(SOLO), one_slip])
    assert (record.games, sum(result.lost is None for result in record.results)) == (4, 3)
    assert record.lost_per_turn == alone.lost_per_turn == alone.results[0].lost / alone.results[0].judged_turns > 1
    assert record.mean_lost == pytest.approx(15 * record.lost_per_turn)


def test_a_score_that_was_moved_is_judged_in_its_new_box():
    game = thrown_out(SOLO, "14442")
    (mended,), (right,) = review(game.mark("threes").move_box("Ann", "threes", "fours")), review(game.mark("fours"))
    assert (mended.mistakes, mended.edited) == ((), pytest.approx(0, abs=1e-4))
    assert mended.trend == pytest.approx(right.trend)
    (mistake,) = review(game.mark("fours").move_box("Ann", "fours", "sixes"))[0].mistakes
    assert (mistake.chosen.box, mistake.best.box) == ("sixes", "fours")


@pytest.mark.parametrize("points", [None, 15])
def test_a_box_that_was_reopened_or_rewritten_is_not_blamed(points):
    game = SOLO.roll("12346").roll("12344").mark("small_straight")
    assert review(game)[0].mistakes
    (mended,) = review(game.correct("Ann", "small_straight", points))
    assert (mended.mistakes, adds_up(mended)) == ((), True)


def test_guessed_faces_are_neither_judged_nor_counted():
    def turn(guess):
        return SOLO.roll((1, 2, 2, 2, guess), guessed=(guess,)).roll("22222", kept="222").mark("yatzy")

    (part,) = review(turn(2))
    assert (part.mistakes, part.unjudged_turns, adds_up(part)) == ((), 1, True)
    assert part.luck == pytest.approx(review(turn(5))[0].luck)
    assert fairness([turn(5)]).counts == (1, 5, 0, 0, 0, 0)
    assert review(SOLO.roll("66666", guessed=(6,)))[0].luck == 0


def test_a_possible_throw_is_left_out():
    game = SOLO.roll("16666")
    nudged = game.roll("66666", doubt="nudge")
    assert (review(nudged), fairness([nudged])) == (review(game), fairness([game]))
    assert review(nudged.mark("sixes")) == review(game.mark("sixes"))


@pytest.mark.parametrize(("name", "rules"), [("yacht", ["columns=1,3"]), ("generala", [])])
def test_columns_and_first_throws_cost_nothing_on_the_advice_and_add_up_without_it(name, rules):
    start, dice = Game.new(["A"], game=name, rules=rules), Random(name)
    (part,) = review(play_game(start, dice))
    assert (part.lost, part.edited, part.estimate) == (0, 0, bool(rules))
    assert adds_up(part)
    (part,) = review(play_game(start, dice, lambda game: dice.choice(game.advise()[:4])))
    assert [m.cost for m in part.mistakes] == pytest.approx([m.chosen.cost for m in part.mistakes], abs=0.002)
    assert (part.lost > 10, adds_up(part), part.trend[-1]) == (True, True, part.dice_points)


def test_a_computers_dice_are_not_tested_for_fairness():
    game = (
        Game.new(["Ann"], game="yacht", computers={"Robo": "best"})
        .roll("12345")
        .mark("choice", throws=1)
        .computer_turns()
    )
    assert (len(game.turns), fairness([game]).counts) == (2, (1, 1, 1, 1, 1, 0))
    assert review(game)[1].mistakes == ()


def muddle(game, dice):
    """One move of a careless table, which may well be refused."""
    name, faces = dice.choice(game.players).name, tuple(sorted(dice.choices(range(1, 7), k=game.rules.dice)))
    box, other = dice.sample([box.id for box in game.rules.boxes], 2)
    points = dice.choice(game.rules.possible_points(game.rules.box(box)))
    moves = {
        lambda: game.roll(faces, overrule=dice.random() < 0.2): 8,
        lambda: game.roll(faces, source="camera", guessed=faces[:1], doubt=dice.choice([None, "nudge", "unseen"])): 3,
        lambda: game.queue(faces): 1,
        lambda: game.mark(dice.choice(list(game.pays()) or [box])): 7,
        lambda: game.mark(box, points=points): 1,
        lambda: game.correct(name, box, dice.choice([None, points])): 1,
        lambda: game.move_box(name, box, other): 2,
        game.skip_player: 0.3,
        game.undo: 1,
    }
    with suppress(PipsightError):
        return dice.choices(list(moves), list(moves.values()))[0]()
    return game


@pytest.mark.parametrize("name", ["yacht", "generala", "yahtzee"])
@pytest.mark.parametrize("seed", range(2))
def test_the_review_of_any_muddled_game_adds_up(name, seed):
    game, dice = Game.new(["A", "B"], game=name), Random(seed)
    while not game.finished:
        for _ in range(40):
            game = muddle(game, dice)
        for part in review(game):
            assert adds_up(part)
            assert part.lost == pytest.approx(part.to_win + sum(mistake.cost for mistake in part.mistakes))
    assert any(part.mistakes for part in review(game))
