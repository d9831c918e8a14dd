"""Playing to win: in the last turns, the move with the best chance of winning, whatever its points."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pipsight_scoring.advice import game_options
from pipsight_scoring.coach.search import ByGain, searched
from pipsight_scoring.coach.winning import likely_totals, share_by_total, sure_total
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.game import Game, checked_game
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option, Play
from pipsight_scoring.progress import Progress
from pipsight_scoring.solver.lattice import lattice_of

LAST_TURNS = 3  # a player's own. Before them, playing to win gains next to nothing on playing for points
DUEL_TURNS = 2  # each, of two players. With three, searching both sheets takes too long
EQUAL = 5e-5  # chances closer than this look the same on every screen, and are not worth a point


@dataclass(frozen=True, slots=True)
class WinningMove:
    """Chances count a shared win as its share."""

    option: Option  # of those with the best chance, the one worth the most points
    chance: float
    points_option: Option  # what the advice puts first
    points_chance: float
    exact: bool  # False if saved rolls, which later turns are not planned for, are in play

    @property
    def differs(self) -> bool:
        return self.option != self.points_option


def winning_move(game: Game, *, progress: Progress | None = None) -> WinningMove | None:
    """For the dice as they lie. None before the player's last three turns, or with nobody to beat."""
    player, faces = checked_game(game).current, game.faces
    if player is None or faces is None or not plays_to_win(player, game.players):
        return None
    options = game_options(game, progress=progress)
    chances = chances_by_move(player, game.players, faces, game.rolls_left, first_throw=game.state.first_throw)
    if not chances:
        return None
    best = most_winning(options, chances)
    exact = not game.rules.saved_rolls or sum(each.turns_left for each in game.players) == 1
    return WinningMove(best, chances[best.play], options[0], chances[options[0].play], exact)


def plays_to_win(player: Player, table: Sequence[Player]) -> bool:
    return 0 < player.turns_left <= LAST_TURNS and bool(_rivals(player, table))


def chances_by_move(
    player: Player, table: Sequence[Player], faces: Faces, rolls_left: int, *, first_throw: bool
) -> dict[Play, float]:
    """Each legal move's chance of winning. Empty if the end is too far off.

    The one rival of a duel plays to win too. Otherwise, the rivals are taken to play for points.
    """
    if not plays_to_win(player, table):
        return {}
    rivals = _rivals(player, table)
    with suppress(NotSolved):  # a latecomer to a game without a table has no likely total
        if _is_duel(player, rivals):
            rival, end = rivals[0].position, ByGain(sure_total(rivals[0]) - sure_total(player) - 1, (0.0, 0.5, 1.0))
        else:
            shares = share_by_total([likely_totals(each) for each in rivals])
            rival, end = None, ByGain(-sure_total(player), tuple(shares.tolist()))
        by_box, by_roll = searched(player.position, rival, end, faces, first_throw=first_throw)
        chances: dict[Play, float] = dict(by_box.items())
        if rolls_left:
            lattice = lattice_of(player.rules.dice)
            by_keep = lattice.turn_values(by_roll[:, None], rolls_left)[-1][:, 0]
            chances |= {keep: float(by_keep[lattice.number[keep]]) for keep in lattice.keeps_of(faces)}
        return {play: min(1.0, max(0.0, chance)) for play, chance in chances.items()}
    return {}


def most_winning(ranked: Sequence[Option], chances: dict[Play, float]) -> Option:
    """Of the moves with the best chance, the one worth the most points."""
    highest = max(chances[option.play] for option in ranked)
    return next(option for option in ranked if chances[option.play] >= highest - EQUAL)


def _rivals(player: Player, table: Sequence[Player]) -> list[Player]:
    return [other for other in table if other.seat != player.seat and not other.left]


def _is_duel(player: Player, rivals: Sequence[Player]) -> bool:
    """Against a rival who has finished, the likely total is the true one."""
    near_end = all(one.turns_left <= DUEL_TURNS and not one.skips_next for one in (player, *rivals))
    return len(rivals) == 1 and near_end and rivals[0].turns_left > 0
