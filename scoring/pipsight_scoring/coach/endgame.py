"""Playing to win: in the last turns, the move with the best chance of winning, whatever its points."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pipsight_scoring.advice import game_options
from pipsight_scoring.coach.winning import sure_total
from pipsight_scoring.faces import Faces
from pipsight_scoring.game.game import Game, checked_game
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option, Play
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, Indices, lattice_of

LAST_ROUNDS = 2
EQUAL = 1e-9  # chances closer than this are the same


@dataclass(frozen=True, slots=True)
class WinningMove:
    """Chances count a shared win as its share, and take it that the rival also plays to win."""

    option: Option  # of those with the best chance, the one worth the most points
    chance: float
    points_option: Option  # what the advice puts first
    points_chance: float
    exact: bool  # False if saved rolls, which later turns are not planned for, are in play

    @property
    def differs(self) -> bool:
        return self.option != self.points_option


@dataclass(frozen=True, slots=True)
class _Duel:
    """Two sheets, with the mover about to throw."""

    mover: Position
    rival: Position
    tie_share: float  # the mover's, if the totals end level


@dataclass(frozen=True, slots=True)
class _ByLead:
    """The mover's chance for each lead from `lowest` up. Beyond either end, nothing can change the result."""

    lowest: int
    chances: Floats

    def at(self, leads: Indices) -> Floats:
        return self.chances.take(leads - self.lowest, mode="clip")


def winning_move(game: Game, *, progress: Progress | None = None) -> WinningMove | None:
    """For the dice as they lie. None unless two players are in their last two rounds, or one plays on alone."""
    player, faces = checked_game(game).current, game.faces
    if player is None or faces is None:
        return None
    others = [other for other in game.players if other is not player]
    chances = chances_by_move(player, others, faces, game.rolls_left, first_throw=game.state.first_throw)
    if not chances:
        return None
    options = game_options(game, progress=progress)
    best = most_winning(options, chances)
    exact = not game.rules.saved_rolls or sum(each.turns_left for each in game.players) == 1
    return WinningMove(best, chances[best.play], options[0], chances[options[0].play], exact)


def chances_by_move(
    player: Player, others: Sequence[Player], faces: Faces, rolls_left: int, *, first_throw: bool
) -> dict[Play, float]:
    """Each legal move's chance of winning. Empty if the end is too far off."""
    rivals = _rivals(player, others)
    if not rivals:
        return {}
    duel = _Duel(player.position.merged(), rivals[0].position.merged(), 1 / (len(rivals) + 1))
    lead = np.array([sure_total(player) - sure_total(rivals[0])])
    endings = duel.mover.endings(faces, first_throw=first_throw)
    chances: dict[Play, Floats] = {end.box: _after(duel, end.after.merged(), lead + end.gain) for end in endings}
    if rolls_left:
        lattice = lattice_of(player.rules.dice)
        by_keep = lattice.turn_values(_last_roll_chances(duel, lead), rolls_left)[-1]
        chances |= {keep: by_keep[lattice.number[keep]] for keep in lattice.keeps_of(faces)}
    return {play: min(1.0, float(chance[0])) for play, chance in chances.items()}


def most_winning(ranked: Sequence[Option], chances: dict[Play, float]) -> Option:
    """Of the moves with the best chance, the one worth the most points."""
    highest = max(chances[option.play] for option in ranked)
    return next(option for option in ranked if chances[option.play] >= highest - EQUAL)


def _rivals(player: Player, others: Sequence[Player]) -> list[Player]:
    """The one opponent, or the finished players who share the lead. Empty if the end is too far off."""
    others = [other for other in others if not other.left]
    if any(one.turns_left > LAST_ROUNDS or (one.skips_next and one.turns_left) for one in (player, *others)):
        return []
    if len(others) > 1 and any(other.turns_left for other in others):
        return []
    highest = max(map(sure_total, others), default=0)
    return [other for other in others if sure_total(other) == highest]


@lru_cache(maxsize=2048)
def _solved(duel: _Duel) -> _ByLead:
    lowest, highest = -_most_to_come(duel.mover) - 1, _most_to_come(duel.rival) + 1
    rules = duel.mover.rules
    leads = np.arange(lowest, highest + 1)
    last, first = _last_roll_chances(duel, leads), None
    if rules.has_first_throw:
        first = _last_roll_chances(duel, leads, first_throw=True)
    return _ByLead(lowest, lattice_of(rules.dice).turn_values(last, rules.throws, first)[-1][0].copy())


def _last_roll_chances(duel: _Duel, leads: Indices, *, first_throw: bool = False) -> Floats:
    """By roll and lead, the mover's chance with the roll in its best box."""
    best = np.zeros((len(lattice_of(duel.mover.rules.dice).rolls), len(leads)))
    for (gain, after), rolls in _rolls_by_ending(duel.mover, first_throw).items():
        best[rolls] = np.maximum(best[rolls], _after(duel, after, leads + gain))
    return best


def _after(duel: _Duel, mover: Position, leads: Indices) -> Floats:
    """The mover's chance once their turn is over."""
    if duel.rival.open_boxes:
        return 1 - _solved(_Duel(duel.rival, mover, 1 - duel.tie_share)).at(-leads)
    if mover.open_boxes:
        return _solved(replace(duel, mover=mover)).at(leads)
    return np.where(leads == 0, duel.tie_share, leads > 0)


@lru_cache(maxsize=256)
def _rolls_by_ending(position: Position, first_throw: bool) -> dict[tuple[int, Position], list[int]]:
    rolls = defaultdict(list)
    for number, faces in enumerate(lattice_of(position.rules.dice).rolls):
        for ending in position.endings(faces, first_throw=first_throw):
            rolls[ending.gain, ending.after.merged()].append(number)
    return dict(rolls)


@lru_cache(maxsize=256)
def _most_to_come(position: Position) -> int:
    if not position.open_boxes:
        return 0
    return max(
        gain + _most_to_come(after) for gain, after in _rolls_by_ending(position, position.rules.has_first_throw)
    )
