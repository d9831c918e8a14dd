"""Each player's chance of winning, if everyone plays for the most points from here on."""

from collections.abc import Sequence

import numpy as np

from pipsight_scoring.coach.chance import Chance
from pipsight_scoring.coach.scores import Scores, points_to_come, rough_points_to_come
from pipsight_scoring.game.game import Game, checked_game
from pipsight_scoring.game.players import Player
from pipsight_scoring.progress import Progress
from pipsight_scoring.solver.lattice import Floats
from pipsight_scoring.solver.tables import table_for


def winning_chances(game: Game, *, progress: Progress | None = None) -> dict[str, Chance]:
    """By name, for those who have not left. A shared win counts as its share, so the chances add up to 1.

    Tasks and stories that are still open count as answered.
    """
    present = [player for player in checked_game(game).players if not player.left]
    if len(present) == 1:
        return {present[0].name: Chance(1.0, exact=True)}
    for player in present:
        if player.turns_left:
            table_for(player.position, progress=progress)
    futures = [_future(game, player) for player in present]
    shares = win_shares(
        [np.pad(future.chances, (sure_total(player), 0)) for player, future in zip(present, futures, strict=True)]
    )
    exact = all(future.exact for future in futures)
    return {player.name: Chance(share, exact) for player, share in zip(present, shares, strict=True)}


def sure_total(player: Player) -> int:
    """The total that needs no more luck."""
    return player.total + player.talk_to_come


def win_shares(totals: Sequence[Floats]) -> list[float]:
    """From each player's chances by final total, which are independent."""
    return [
        float(own @ share_by_total([*totals[:place], *totals[place + 1 :]]).take(np.arange(len(own)), mode="clip"))
        for place, own in enumerate(totals)
    ]


def share_by_total(rivals: Sequence[Floats]) -> Floats:
    """For each final total, the share of the win that it brings on average. The last is above all of theirs."""
    width = max(map(len, rivals), default=0) + 1
    # By how many of them tie, and by total: the chance that they do while nobody is higher.
    tied = np.zeros((len(rivals) + 1, width))
    tied[0] = 1
    for chances in rivals:
        at = np.pad(chances, (0, width - len(chances)))
        tied = tied * (at.cumsum() - at) + np.roll(tied, 1, axis=0) * at
    shares: Floats = (tied / np.arange(1, len(tied) + 1)[:, None]).sum(axis=0)
    return shares


def likely_totals(player: Player) -> Floats:
    """Between turns, the chances by final total of a player who plays for points."""
    return np.pad(rough_points_to_come(player.position.merged()).chances, (sure_total(player), 0))


def _future(game: Game, player: Player) -> Scores:
    if player is game.current and game.faces:
        return points_to_come(player.position, game.faces, game.rolls_left)
    return points_to_come(player.position)
