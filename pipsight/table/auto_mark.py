"""Writing a box with no touch. A doubt does not hold play up: its question stays open, and the answer mends the box."""

from dataclasses import replace
from typing import Literal

from pipsight.referee.questions import TalkingTask
from pipsight.referee.referee import Referee
from pipsight.table.advice import best_moves, by_points, may_see_advice
from pipsight_scoring.best_box import box_meant
from pipsight_scoring.game.game import Game

AutoMark = Literal["never", "unsaved", "on_throw", "always"]
"""When a box is taken unasked.

unsaved: the one with the most points, once the next player has thrown. always: that one, as soon as it is best.
on_throw: the one that is shown, once the next player has thrown or a countdown has run out.
"""


def after_move(referee: Referee, mode: AutoMark, picked: str | None) -> Referee:
    """Write whatever is due. `picked` is a box that the player prefers for the current hand."""
    game = referee.game
    if mode == "never":
        return referee
    if game.story_due:
        later = _story_later(referee) if game.state.pending else referee
        return referee if later is referee else after_move(later, mode, None)
    if mode == "on_throw":
        return _on_throw(referee, picked)
    if mode == "unsaved" and [roll.doubt for roll in game.state.throws] == ["found"] and not game.turns:
        return referee.follow(game.confirm())
    moves = by_points(game) if not referee.choosing else ()
    if moves and (game.state.pending or (mode == "always" and moves[0].box and not game.state.in_doubt)):
        return after_move(take_best(referee, unasked=mode == "always"), mode, None)
    return referee


def take_best(referee: Referee, *, unasked: bool = False) -> Referee:
    """The box with the most points to come. A task passes, and a story is left for later."""
    return _story_later(referee.choose(box_meant(referee.game, "best"), answered=False, unasked=unasked))


def proposed_box(referee: Referee, picked: str | None) -> str | None:
    """What a finished hand will take. A hand is finished by its last throw, or by advice to score."""
    game, pays = referee.game, referee.game.pays()
    if not pays or not game.rolls or game.paused or game.computer_due:
        return None
    if referee.task and referee.choosing:
        return referee.task.box
    if picked in pays:
        return picked
    if len(pays) == 1 and not game.rolls_left:
        return next(iter(pays))
    moves = best_moves(game).moves
    return moves[0].box_id if moves else None


def no_throw_follows(game: Game) -> bool:
    return game.state.next_player is None or game.state.next_player.computer is not None


def write(referee: Referee, box: str) -> Referee:
    """A task passes for now, but its card stays open to be ticked."""
    game = referee.game
    task = referee.task if referee.task and referee.choosing else TalkingTask.of(game, box)
    marked = _story_later(referee.choose(box, points=task.points, answered=False, unasked=True))
    return replace(marked, task=replace(task, written=True)) if game.rules.box(box).task else marked


def _on_throw(referee: Referee, picked: str | None) -> Referee:
    game, newest = referee.game, referee.newest
    if newest and newest.doubt == "whose" and not game.state.pending:
        # Handing over and writing are one move, so that undo gives the throw back.
        if proposed_box(referee.follow(game.retract()), picked):
            written = _on_throw(referee.follow(game.hand_over()), picked)
            return replace(written, game=game.in_one_move(written.game))
        return referee
    box = proposed_box(referee, picked)
    if box and game.state.pending:
        return _on_throw(write(referee, box), None)
    shown = may_see_advice(game.current, asked=False) or len(game.pays()) == 1
    if (
        box
        and shown
        and not game.state.in_doubt
        and game.rules.box(box).task
        and not (game.rolls_left or referee.choosing)
    ):
        return referee.choose(box)
    return referee


def _story_later(referee: Referee) -> Referee:
    game = referee.game
    if game.story_due and not game.state.dice_done:
        return referee.follow(game.joining(game.mark("bonus", later=True)))
    return referee
