from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod
from random import Random

import pytest

from pipsight import Game
from pipsight_scoring.advice import options
from pipsight_scoring.coach.endgame import EQUAL, chances_by_move, winning_move
from tests.playing import play_game

SMALL = """
dice = 2
bonus = { at = 7, points = 6 }
joker = { box = "double", bonus = 3 }
[boxes]
twos = { face = 2 }
threes = { face = 3 }
double = { alike = [2], pays = 8 }
chance = { pays = "sum" }
"""
COLUMNS = """
dice = 2
columns = [1, 2]
[boxes]
double = { alike = [2], pays = 8 }
chance = { pays = "sum" }
"""


@cache
def throws(keep, dice):
    rolls = Counter(tuple(sorted(keep + thrown)) for thrown in product(range(1, 7), repeat=dice - len(keep)))
    return [(roll, count / rolls.total()) for roll, count in rolls.items()]


@cache
def searched(mover, rival, lead, faces, rolls_left):
    """Every move's chance of winning, by trying every move after it and every throw."""
    chances = {end.box: 1 - at_turn_start(rival, end.after, -lead - end.gain) for end in mover.endings(faces)}
    for keep in {keep for size in range(len(faces) if rolls_left else 0) for keep in combinations(faces, size)}:
        chances[keep] = after_throw(mover, rival, lead, keep, rolls_left - 1)
    return chances


@cache
def after_throw(mover, rival, lead, keep, rolls_left):
    rolls = throws(keep, mover.rules.dice)
    return sum(chance * max(searched(mover, rival, lead, roll, rolls_left).values()) for roll, chance in rolls)


def at_turn_start(mover, rival, lead):
    if mover.open_boxes:
        return after_throw(mover, rival, lead, (), mover.rules.throws - 1)
    return 1 - at_turn_start(rival, mover, -lead) if rival.open_boxes else (lead > 0) + (lead == 0) / 2


def checked(game):
    """The winning move, once it has been compared with the search."""
    mover, rival = game.current, game.players[1 - game.current.seat]
    chances = searched(mover.position, rival.position, mover.total - rival.total, game.faces, game.rolls_left)
    move = winning_move(game)
    assert move.chance == pytest.approx(max(chances.values()))
    assert move.chance == pytest.approx(chances[move.option.box or move.option.keep])
    assert move.points_chance == pytest.approx(chances[move.points_option.box or move.points_option.keep])
    return move


def test_winning_moves_agree_with_brute_force_through_the_last_two_rounds(rule_file):
    start, dice, moves = Game.new(["A", "B"], game=rule_file(SMALL)), Random(0), []

    def at_random_and_then_to_win(game):
        if len(game.turns) < 4:
            return dice.choice(game.advise())
        moves.append(checked(game))
        return moves[-1].option

    for _ in range(10):
        play_game(start, dice, at_random_and_then_to_win)
    assert any(move.differs for move in moves)


def test_a_player_who_needs_thirty_throws_a_five_again(written):
    game = written(Game.new(["A", "B"]), but=["chance"]).mark("chance", points=30).roll("56666")
    move = checked(game)
    assert (move.differs, move.points_option.box, move.option.keep) == (True, "chance", (6, 6, 6, 6))
    assert (move.chance, move.points_chance) == pytest.approx((11 / 36 / 2, 0))


def test_the_last_player_of_many_plays_against_the_leaders(written):
    game = written(Game.new(["A", "B", "C"]), but=["chance"]).mark("chance", points=30)
    assert winning_move(game.mark("chance", points=30).roll("66665")).chance == pytest.approx(11 / 36 / 3)


def test_the_second_of_three_does_not_settle_for_a_certain_loss(written):
    game = written(Game.new(["Ola", "Aino", "Eero"]), but=["chance"]).mark("chance", points=26)
    move = checked_at_a_table(game.roll("11456").roll("44556", kept="456"))
    assert (move.points_option.box, move.points_chance, move.option.keep) == ("chance", 0, (5, 5, 6))


@cache
def points_made(position, keep=(), rolls_left=None):
    """The chance of each number of points to come, for a player who follows the advice for points."""
    if not position.open_boxes:
        return {0: 1.0}
    left, made = position.rules.throws - 1 if rolls_left is None else rolls_left, Counter()
    for roll, chance in throws(keep, position.rules.dice):
        best = options(position, roll, left)[0]
        end = next((end for end in endings(position, roll, left) if end.box == best.box_id), None)
        later = points_made(end.after) if end else points_made(position, best.keep, left - 1)
        for points, then in later.items():
            made[points + (end.gain if end else 0)] += chance * then
    return made


def endings(position, faces, rolls_left):
    return position.endings(faces, first_throw=rolls_left == position.rules.throws - 1)


def searched_against_the_table(game):
    """Every move's chance, by trying every move and throw of the player against every way the others can end."""
    player = game.current
    rivals = [
        [(each.total + points, chance) for points, chance in points_made(each.position).items()]
        for each in game.players
        if each is not player
    ]
    best_and_ties = Counter()
    for ends in product(*rivals):
        totals = [total for total, _ in ends]
        best_and_ties[max(totals), totals.count(max(totals))] += prod(chance for _, chance in ends)

    def by_move(position, total, faces, left):
        chances = {end.box: finished(end.after, total + end.gain) for end in endings(position, faces, left)}
        keeps = {keep for size in range(len(faces) if left else 0) for keep in combinations(faces, size)}
        return chances | {keep: thrown(position, total, keep, left - 1) for keep in keeps}

    @cache
    def at_best(position, total, faces, left):
        return max(by_move(position, total, faces, left).values())

    @cache
    def thrown(position, total, keep, left):
        return sum(chance * at_best(position, total, roll, left) for roll, chance in throws(keep, game.rules.dice))

    @cache
    def finished(position, total):
        if position.open_boxes:
            return thrown(position, total, (), game.rules.throws - 1)
        return sum(
            chance * ((total > best) + (total == best) / (ties + 1)) for (best, ties), chance in best_and_ties.items()
        )

    return by_move(player.position, player.total, game.faces, game.rolls_left)


def checked_at_a_table(game):
    chances, move = searched_against_the_table(game), winning_move(game)
    found = chances_by_move(game.current, game.players, game.faces, game.rolls_left, first_throw=len(game.rolls) == 1)
    assert found == pytest.approx(chances)
    assert move.chance == pytest.approx(max(chances.values()), abs=EQUAL)
    return move


@pytest.mark.replay
@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, SMALL), (3, SMALL), (4, SMALL), (3, SMALL.replace("pays = 8", "pays = 8, first_throw = 4")), (3, COLUMNS)],
    ids=["two", "three", "four", "first throw", "columns"],
)
def test_winning_moves_agree_with_brute_force_in_the_last_three_turns_at_any_table(rule_file, players, rules):
    start, dice, moves = Game.new(list("ABCD"[:players]), game=rule_file(rules)), Random(players), []

    def at_random_and_then_to_win(game):
        duel = players == 2 and game.current.turns_left <= 2 and game.players[1 - game.current.seat].turns_left
        if game.current.turns_left > 3 or duel:
            return dice.choice(game.advise())
        moves.append(checked_at_a_table(game))
        return moves[-1].option

    for _ in range(10):
        if not any(move.differs for move in moves):
            play_game(start, dice, at_random_and_then_to_win)
    assert any(move.differs for move in moves)


@pytest.mark.parametrize("players", [3, 4])
def test_the_last_round_of_yatzy_agrees_with_brute_force(written, players):
    game = written(Game.new(list("ABCD"[:players])), but=["chance"]).mark("chance", points=24)
    assert checked_at_a_table(game.roll("23446").roll("44456", kept="446")).differs


def test_there_is_no_winning_move_early_alone_or_before_the_throw(written):
    assert winning_move(Game.new(["A", "B"]).roll("12345")) is None
    assert winning_move(written(Game.new(["A"]), but=["chance"]).roll("12345")) is None
    assert winning_move(written(Game.new(["A", "B"]), but=["chance"])) is None
