"""A better reading of a throw mends all that followed from the worse one: earlier throws, and a written box."""

from dataclasses import replace

from pipsight_scoring.faces import Faces, contains, without
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Source
from pipsight_scoring.game.throwing import possible_keep
from pipsight_vision.tracking.throws import Throw


def amended(game: Game, place: int, throw: Throw, source: Source | None = None) -> Game:
    """That throw with these dice, in one move. `place` counts from the end."""
    old = game.state.throws[place]
    if (old.faces, old.guessed, old.source) == (throw.faces, throw.guessed, source or old.source):
        return game
    return game.in_one_move(_run_back(game, place, throw.faces, throw.guessed, throw.kept, source))


def overruled(throw: Throw, faces: Faces) -> Throw:
    """With the faces that a player gave. They fall to the dice that were read otherwise."""
    free, right = list(faces), set()
    for index, die in sorted(enumerate(throw.dice), key=lambda each: each[1].problem is not None):
        if die.face in free:
            free.remove(die.face)
            right.add(index)
    dice = (replace(die, face=die.face if n in right else free.pop(), problem=None) for n, die in enumerate(throw.dice))
    return replace(throw, dice=tuple(dice))


def repriced(before: Game, after: Game, turn: int) -> Game:
    """A late answer has changed that turn's dice, so its box pays what they do now."""
    old, new = before.turns[turn], after.turns[turn]
    player = after.players[old.seat]
    box = next(box for box, cell in player.cells.items() if cell.turn == turn)
    points, joker = new.pays(box), new.before.position.is_joker(new.rolls[-1].faces)
    if points == player.cells[box].points:
        return after
    return after.correct(player.name, box, points, joker=joker, throws=len(new.rolls))


def _run_back(game: Game, place: int, faces: Faces, guessed: Faces, kept: Faces | None, source: Source | None) -> Game:
    """A kept die showed the same face in the throw before, unless it was only mistaken for another one there."""
    roll = game.state.throws[place]
    if roll.number == 1:
        return game.amend(faces, guessed=guessed, source=source, place=place)
    before = game.state.throws[place - 1]
    if kept is not None and roll.kept is not None and len(kept) == len(roll.kept):
        wrong, right = without(roll.kept, kept), without(kept, roll.kept)
        if (
            wrong
            and contains(before.faces, wrong)
            and (contains(before.guessed, wrong) or not contains(before.faces, kept))
        ):
            mended = tuple(sorted(without(before.faces, wrong) + right))
            was_kept = before.kept and contains(before.kept, wrong)
            keep = tuple(sorted(without(before.kept, wrong) + right)) if before.kept and was_kept else before.kept
            game = _run_back(game, place - 1, mended, without(before.guessed, wrong), keep, None)
    kept = possible_keep(kept, game.state.throws[place - 1], faces)
    return game.amend(faces, kept=kept, guessed=guessed, source=source, place=place)
