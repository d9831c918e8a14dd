"""Where turns end, on games whose turns are known."""

from functools import cache, partial
from random import Random

import pytest

from pipsight import Game
from pipsight.referee.photo_turns import PhotoRoll, TurnEnds
from pipsight_scoring.advice import game_options, options


def photographed(seed, *, keep_of, tripod, only_last=False):
    """Each photo of a solo game, with its position, the throws left, and whether the turn ended there."""
    random, game, photos = Random(seed), Game.new(["Aino"]), []
    while not game.finished:
        keep, turn = (), []
        while keep is not None:
            game = game.roll([*keep, *random.choices(range(1, 7), k=5 - len(keep))])
            turn.append((PhotoRoll(game.faces, keep * (tripod and not only_last)), game.current.position))
            keep = keep_of(game, random) if game.rolls_left else None
        turn = turn[-1:] if only_last else turn
        photos += [(roll, position, 3 - n, n == len(turn)) for n, (roll, position) in enumerate(turn, 1)]
        game = game.mark("best")
    return photos


def best_keep(game, random):
    return game_options(game)[0].keep


def any_keep(game, random):
    return tuple(sorted(random.sample(game.faces, random.randint(1, 4))))


@pytest.mark.parametrize(
    "play",
    [
        {"keep_of": best_keep, "tripod": True},
        {"keep_of": best_keep, "tripod": False},
        {"keep_of": any_keep, "tripod": True},
        {"keep_of": best_keep, "tripod": False, "only_last": True},
    ],
)
@pytest.mark.replay
def test_turn_ends_are_found_and_none_is_surely_wrong(play):
    photos, ends, errors = photographed(1, **play), TurnEnds(), []
    moves_of = cache(lambda position: cache(partial(options, position)))
    for at, (_, position, left, ended) in enumerate(photos[:-1]):
        rolls = [roll for roll, *_ in photos[at:]]
        errors.append(abs(ends.chance(rolls, left, 3, moves_of(position)) - ended))
        ends.learn(rolls, left, moves_of(position), ended=ended)
    assert sum(error > 0.5 for error in errors) <= 1
    assert max(errors) < 0.9
