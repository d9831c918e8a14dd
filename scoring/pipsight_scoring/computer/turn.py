"""The computer's next move, which follows from the game alone."""

from typing import TypeVar

from pipsight_scoring.advice import game_options
from pipsight_scoring.coach.endgame import winning_move
from pipsight_scoring.computer.habits import HABITS, Choice, by_habit
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Mark, Roll
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.seeded_dice import thrown_dice
from pipsight_scoring.solver.tables import is_at_hand

AnyGame = TypeVar("AnyGame", bound=Game)


def computer_step(game: AnyGame) -> AnyGame:
    """The computer's next throw or its box, if it is on turn. One undo takes it back with the move before."""
    return game._after(_next_move(game, game.current)) if game.current and game.computer_due else game


def computer_turns(game: AnyGame) -> AnyGame:
    """Plays every step, until a person is on turn or the game is over."""
    while game.computer_due:
        game = computer_step(game)
    return game


def _next_move(game: Game, player: Player) -> Roll | Mark:
    """A throw or a box. It answers no task."""
    faces = game.faces or ()
    choice = _choice(game, player, faces) if faces else ()
    if isinstance(choice, str):
        return Mark(player.seat, choice, game.pays()[choice], joker=player.position.is_joker(faces), joined=True)
    turn, throw = 1 + sum(turn.seat == player.seat for turn in game.turns), 1 + len(game.rolls)
    thrown = thrown_dice(game._seed, player.seat, turn, throw, game.rules.dice - len(choice))
    return Roll(tuple(sorted(choice + thrown)), choice, "computer", throw, joined=True)


def _choice(game: Game, player: Player, faces: Faces) -> Choice:
    assert player.computer is not None
    if player.computer != "best" or not is_at_hand(player.position):
        return by_habit(
            HABITS[player.computer], player.position, faces, game.rolls_left, first_throw=game.state.first_throw
        )
    to_win = winning_move(game)
    option = to_win.option if to_win else game_options(game)[0]
    return option.box_id or option.keep or ()
