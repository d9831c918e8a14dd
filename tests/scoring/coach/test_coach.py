from collections import Counter
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from pipsight import Game
from pipsight_scoring.advice import options
from pipsight_scoring.coach import odds
from pipsight_scoring.coach.fairness import Fairness, fairness
from pipsight_scoring.coach.review import review
from pipsight_scoring.coach.scores import points_to_come
from pipsight_scoring.coach.simulation import play_out
from pipsight_scoring.coach.stats import player_stats
from pipsight_scoring.coach.winning import win_shares, winning_chances
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.tables import table_for
from tests.calibration import calibrate
from tests.playing import play_game

MEANS = {"yatzy": 248.44, "smart": 122.8304, "yahtzee": 254.5877, "kniffel": 245.8708, "yacht": 166.9551}
TWO = Game.new(["Aino", "Ola"])
PAR = {"twos": 6, "threes": 9, "fours": 12, "fives": 15, "sixes": 18}


def within_four_standard_errors(totals, mean):
    return abs(fmean(totals) - mean) <= 4 * stdev(totals) / len(totals) ** 0.5


@pytest.mark.parametrize("name", MEANS)
@pytest.mark.parametrize(
    "games", [pytest.param(8, marks=pytest.mark.replay), pytest.param(200, marks=pytest.mark.slow)]
)
def test_real_games_on_the_advice_average_the_solvers_value_and_lose_nothing(name, games):
    start = Game.new(["A", "B"], game=name)
    played = [play_game(start, Random(seed), keeps_seen=seed % 2) for seed in range(games)]
    assert within_four_standard_errors([player.dice_total for game in played for player in game.players], MEANS[name])
    for part in (part for game in played for part in review(game)):
        assert (part.lost, [mistake for mistake in part.mistakes if not mistake.chance_lost]) == (0, [])
        assert part.dice_points == pytest.approx(MEANS[name] + part.luck, abs=0.01)


@pytest.mark.parametrize("name", MEANS)
def test_thousands_of_simulated_games_average_the_solvers_value(name):
    start = Position.of(load_rules(name))
    table = table_for(start)
    points = play_out(table, table.locate(start)[np.zeros(3000, int)], np.random.default_rng(0)).points
    assert within_four_standard_errors(points.tolist(), MEANS[name])


@pytest.mark.parametrize("name", ["yatzy", "yahtzee", "smart"])
def test_random_play_is_split_exactly_into_luck_and_choices(name):
    dice = Random(name)
    for part in review(play_game(Game.new(["A", "B"], game=name), dice, lambda game: dice.choice(game.advise()))):
        assert part.dice_points == pytest.approx(MEANS[name] + part.luck - part.lost, abs=0.01)
        assert [m.cost for m in part.mistakes] == pytest.approx([m.chosen.cost for m in part.mistakes], abs=0.001)
        assert part.lost > 50
        assert (part.trend[0], part.trend[-1]) == pytest.approx((MEANS[name], part.dice_points), abs=0.001)


def test_a_mistake_is_listed_with_the_better_move_and_luck_is_counted_by_throw(written):
    game = written(Game.new(["A"]), but=["chance"]).roll("16666").roll("12345", kept="1").mark("chance")
    (part,) = review(game)
    # A die is worth 3.5 with one throw left, 4.25 with two and 14/3 with three.
    first, second = part.mistakes
    assert (first.turn, first.roll, first.chosen.keep, first.best.keep) == (15, (1, 6, 6, 6, 6), (1,), (6, 6, 6, 6))
    assert (first.cost, second.cost) == pytest.approx((28.25 - (1 + 3.5 + 17 - 1), 19.5 - 15), abs=1e-4)
    assert part.luck == pytest.approx((28.25 - 70 / 3) + (19.5 - 20.5), abs=1e-4)
    assert part.edited == pytest.approx(70 / 3 - 248.44, abs=0.001)


def test_an_unseen_keep_is_inferred_and_said_to_be():
    aino, _ = review(TWO.roll("16666").roll("12345").mark("small_straight"))
    assert (aino.inferred_keeps, aino.mistakes[0].inferred, aino.mistakes[0].best.keep) == (1, True, (6, 6, 6, 6))


def test_corrections_and_extra_throws_are_neither_luck_nor_choice():
    game = TWO.roll("66666").mark("yatzy")
    played, corrected = review(game)[0], review(game.correct("Aino", "yatzy", 0))[0]
    assert (corrected.luck, corrected.lost, corrected.edited) == (played.luck, 0, pytest.approx(-50))
    fourth = TWO.roll("16666").roll("16666").roll("16666").roll("16666", overrule=True)
    assert review(fourth)[0].extra_throws > 0


def test_the_chance_of_the_bonus_is_exact_for_each_option(written):
    game = written(Game.new(["A"]), but=["ones"])
    for box, points in PAR.items():
        game = game.correct("A", box, points)
    game = game.roll("11234").roll("11234")
    chances = odds.bonus_chances(game.current.position, game.faces, 1, advice := game.advise())
    by_move = {option.box or option.keep: chance.value for option, chance in zip(advice, chances, strict=True)}
    assert (by_move[1, 1], by_move[1, 1, 2], by_move["ones"]) == pytest.approx((1 - (5 / 6) ** 3, 11 / 36, 0))


@pytest.mark.parametrize("name", ["yahtzee", "maxi"])
@pytest.mark.replay
def test_the_exact_chance_of_the_bonus_is_what_simulation_finds(name, monkeypatch):
    rules = load_rules(name)
    lower = {box.id: rules.possible_points(box)[-1] for box in rules.lower_boxes[:-3]}
    turn = Position.of(rules, lower | {"ones": 3, "fives": 20}), [2, 2, 4, 6, 6, 6][: rules.dice], 2
    best = options(*turn)[:3]
    exact = odds.bonus_chances(*turn, best)
    monkeypatch.setattr(odds, "bonus_table_for", lambda position, progress: None)
    for known, simulated in zip(exact, odds.bonus_chances(*turn, best), strict=True):
        assert (known.exact, simulated.exact) == (True, False)
        assert 0.2 < known.value == pytest.approx(simulated.value, abs=0.04)


def test_a_game_whose_dice_earn_no_bonus_has_no_such_chance():
    assert odds.bonus_chances(Position.of(load_rules("smart")), "12256", 2, []) is None


def test_each_open_box_has_its_own_chance_and_keep():
    by_box = {box.box: box for box in odds.box_odds(Position.of(load_rules(), {"ones": 1}), "22345", 2)}
    assert "ones" not in by_box
    assert (by_box["large_straight"].chance, by_box["large_straight"].keep) == (pytest.approx(11 / 36), (2, 3, 4, 5))
    assert (by_box["twos"].chance, by_box["twos"].keep) == (1, None)
    assert (by_box["sixes"].chance, by_box["sixes"].mean) == pytest.approx((1 - (5 / 6) ** 10, 30 * 11 / 36))


def test_a_summed_distribution_has_the_solvers_mean():
    scores = points_to_come(Position.of(load_rules("yatzy", ["forced", "bonus-at=42"])))
    assert scores.exact
    assert (scores.chances.sum(), scores.chances @ np.arange(len(scores.chances))) == pytest.approx((1, 150.216797))


def test_a_tie_is_shared_among_all_who_reach_it():
    coin, one = np.array([0.5, 0.5]), np.array([0, 1.0])
    assert win_shares([one, coin, coin]) == pytest.approx([1 / 4 + 1 / 4 + 1 / 12, 5 / 24, 5 / 24])


def test_the_chance_of_winning_follows_the_dice_on_the_table(written):
    game = written(TWO, but=["yatzy"]).correct("Aino", "ones", 1).mark("yatzy", points=0).roll("66661")
    chances = winning_chances(game)
    assert (chances["Aino"].value, chances["Ola"].value) == pytest.approx((25 / 36, 11 / 36))
    assert chances["Ola"].exact
    assert winning_chances(game.mark("yatzy"))["Aino"].value == 1


def test_early_chances_are_labelled_as_simulated():
    chances = winning_chances(Game.new(["A", "B", "C", "D"]).remove_player("D"))
    assert [(chance.value, chance.exact) for chance in chances.values()] == [(pytest.approx(1 / 3), False)] * 3


def test_a_story_not_yet_told_counts_for_the_chance_of_winning(written):
    game = written(Game.new(["A", "B"], game="smart")).correct("A", "sixes", 30).correct("B", "bonus", None)
    assert winning_chances(game)["B"].value == 1


@pytest.mark.replay
def test_chances_of_winning_come_true_in_every_tenth():
    played = [play_game(Game.new(["A"], game="yacht"), Random(seed)) for seed in range(16)]
    tenths = calibrate([[game.turns[turns].before for game in played] for turns in (6, 9)], games=24_000, seed=0)
    assert [tenth.won for tenth in tenths] == pytest.approx([tenth.predicted for tenth in tenths], abs=0.03)


def test_stats_count_finished_games_by_player_and_game(written):
    first = written(TWO.roll("66666").mark("chance"))
    second = written(Game.new(["ola", "AINO"]).mark("yatzy", points=50))
    maxi = written(Game.new(["Aino"], game="maxi"))
    in_maxi, aino, ola = player_stats([second, TWO, first, maxi])
    assert (aino.name, aino.games, aino.wins, aino.best, aino.mean) == ("AINO", 2, 1, 30, 17.5)
    assert [(habit.kind, habit.cost) for habit in aino.habits] == [("chance_early", review(first)[0].lost)]
    assert (ola.wins, ola.mean_lost, in_maxi.game, in_maxi.wins) == (1, None, "maxi", 0)


def test_only_dice_known_to_have_been_thrown_are_counted():
    game = TWO.roll("12266").roll("34666", kept="66").roll("66665").mark("sixes").mark("ones", points=5)
    assert fairness([game.roll("55555").undo()]).counts == (1, 2, 1, 1, 0, 3)


def verdicts(chances, faces):
    runs = np.random.default_rng(0).multinomial(faces, chances, size=10_000)
    return Counter(Fairness(tuple(counts)).verdict for counts in runs.tolist())


@pytest.mark.parametrize("faces", [60, 600, 6000])
def test_fair_dice_are_called_unfair_about_once_in_100(faces):
    assert verdicts([1 / 6] * 6, faces)["unfair"] / 10_000 == pytest.approx(0.01, abs=0.004)


def test_sixes_a_quarter_of_the_time_are_caught_in_600_faces():
    assert verdicts([0.15] * 5 + [0.25], 600)["unfair"] >= 9500


def test_few_throws_are_called_few():
    assert [Fairness((count,) * 6).verdict for count in (0, 99, 100)] == ["too_few", "too_few", "no_sign"]
    assert Fairness((0, 0, 0, 0, 0, 30)).verdict == "too_few"


def test_the_p_value_is_the_chi_squared_tables():
    # A statistic of 11.07 is the 5% point for five degrees of freedom.
    assert Fairness((1073, 1001, 1000, 1000, 1001, 925)).p_value == pytest.approx(0.052, abs=0.001)
