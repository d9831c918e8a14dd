"""The word "best" in place of a box's name."""

from pipsight_scoring.game.game import Game
from pipsight_scoring.game.marking import last_faces
from pipsight_scoring.game.throwing import person_on_turn
from pipsight_scoring.text import fold


def box_meant(game: Game, box: str, column: int | None = None, points: int | None = None) -> str:
    """For `Game.mark`: the box where the dice do best, if that is asked for, and otherwise the name as it came."""
    if fold(str(box)) != "best" or points is not None:
        return box
    player, faces = person_on_turn(game.state), last_faces(game.state)
    pays = player.position.pays(faces)
    if len(pays) == 1:
        return next(iter(pays))
    from pipsight_scoring.advice import options  # here, so that recording a game loads no solver

    ranked = options(player.position, faces, 0, first_throw=game.state.first_throw)
    # With none in that column, the best of all is left for `mark` to refuse.
    return next((option for option in ranked if option.column == column), ranked[0]).box_id or ""
