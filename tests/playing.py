"""Seeded players, who go through the real game state. The benchmarks use them too."""

from collections.abc import Callable
from random import Random

from pipsight_scoring.advice import game_options
from pipsight_scoring.faces import FACES, Faces
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option

Strategy = Callable[[Game], Option]


def for_points(game: Game) -> Option:
    return game_options(game)[0]


def play_turn(game: Game, dice: Random, choose: Strategy = for_points, *, keeps_seen: bool = True) -> Game:
    """Draws the same number of faces whatever is kept, so that two strategies can be given the same luck."""
    throws = [dice.choices(FACES, k=game.rules.dice) for _ in range(game.rules.throws)]
    keep: Faces = ()
    for thrown in throws:
        game = game.roll((*keep, *thrown[len(keep) :]), kept=keep if keeps_seen else None)
        option = choose(game)
        if option.box_id:
            game = game.mark(option.box_id)
            break
        keep = option.keep or ()
    return game.mark("bonus", answered=True) if game.story_due else game


def play_game(game: Game, dice: Random, choose: Strategy = for_points, *, keeps_seen: bool = True) -> Game:
    while not game.finished:
        game = play_turn(game, dice, choose, keeps_seen=keeps_seen)
    return game
