from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from pipsight import Game
from pipsight_scoring.coach.endgame import winning_move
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
    assert winning_move(game.roll("66666")) is None
    assert winning_move(game.mark("chance", points=30).roll("66665")).chance == pytest.approx(11 / 36 / 3)


def test_there_is_no_winning_move_early_alone_or_before_the_throw(written):
    assert winning_move(Game.new(["A", "B"]).roll("12345")) is None
    assert winning_move(written(Game.new(["A"]), but=["chance"]).roll("12345")) is None
    assert winning_move(written(Game.new(["A", "B"]), but=["chance"])) is None
