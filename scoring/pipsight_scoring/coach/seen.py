"""How far a game's record can be trusted: which turns lack throws, and which of its boxes were mended later."""

from collections import Counter
from collections.abc import Sequence

from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_scoring.game.state import Turn


def every_throw_seen(game: Game) -> list[bool]:
    """For each turn. If not, its last roll stands for the whole turn."""
    lone = Counter(turn.seat for turn in game.turns if not begins_at_first_throw(turn.rolls))

    def seen(turn: Turn) -> bool:
        if turn.throws_said:
            return turn.throws_said <= len(turn.rolls)
        if game.rules.throws == 1 or begins_at_first_throw(turn.rolls):
            return True
        # A photo is taken to get advice. It takes a second lone roll to show that its player only keeps the score.
        return turn.rolls[0].source == "photo" and lone[turn.seat] == 1

    return list(map(seen, game.turns))


def begins_at_first_throw(rolls: Sequence[Roll]) -> bool:
    """People often enter only the dice that they score. A camera or the program's own dice miss no throw."""
    return len(rolls) != 1 or rolls[0].source not in ("typed", "photo")


def boxes_meant(game: Game) -> list[str | None]:
    """For each turn, the box where its dice stand now. None if its cell was rewritten or emptied."""
    last = {(turn.seat, turn.box): turn for turn in game.turns}
    # Points that no turn wrote where they are may have been moved there.
    unclaimed = [{box: cell.points for box, cell in player.cells.items()} for player in game.players]

    def claims(turn: Turn, box: str, points: int) -> bool:
        return unclaimed[turn.seat].get(box) == points and unclaimed[turn.seat].pop(box) == points

    def moved_to(turn: Turn) -> str | None:
        if turn.written:
            return None
        pays = turn.before.position.pays(turn.rolls[-1].faces, first_throw=turn.first_throw)
        return next((box for box, points in pays.items() if claims(turn, box, points)), None)

    stand = [last[turn.seat, turn.box] is turn and claims(turn, turn.box, turn.points) for turn in game.turns]
    return [turn.box if stands else moved_to(turn) for turn, stands in zip(game.turns, stand, strict=True)]
