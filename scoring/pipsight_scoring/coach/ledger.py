"""Follows each player's expected final score through a game, and books every change to its cause."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import repeat

import numpy as np

from pipsight_scoring.advice import options
from pipsight_scoring.coach.choices import Choice, sheets_by_turn
from pipsight_scoring.coach.seen import boxes_meant, every_throw_seen
from pipsight_scoring.faces import Faces, contains
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Roll
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.state import Turn
from pipsight_scoring.option import Play
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.lattice import Floats, lattice_of
from pipsight_scoring.solver.space import States
from pipsight_scoring.solver.tables import table_for
from pipsight_scoring.solver.turns import TIE, Turns
from pipsight_scoring.solver.value_table import ValueTable

_NO_COST = 2 * TIE  # a tie, and the rounding of a table's values


@dataclass(frozen=True, slots=True)
class _Worth:
    """The points still to come in one position."""

    table: ValueTable
    between_turns: float
    by_keep: Floats  # by the throws left after the next one, and by keep


@dataclass(slots=True)
class Ledger:
    """One player's account. `now` is their expected final dice points."""

    worth: dict[Position, _Worth]
    now: float
    luck: float = 0.0  # and whatever choices were not seen
    edited: float = 0.0
    extra_throws: float = 0.0
    inferred_keeps: int = 0
    unjudged_turns: int = 0  # in which some keep could not be judged
    judged_turns: set[int] = field(default_factory=set)  # in which every choice was
    choices: list[Choice] = field(default_factory=list)
    trend: list[float] = field(default_factory=list)

    def book_turn(self, turn: Turn, sheets: Sequence[Player], box_meant: str | None, *, seen: bool) -> None:
        self.book_edits(turn.before)
        if turn.written:
            self.book_edits(turn.after)
        elif box_meant is None:
            # The dice or the box were entered wrongly, so neither shows what the player chose.
            last = turn.rolls[-1]
            self._book_rolls(turn, sheets, (*turn.rolls[:-1], replace(last, guessed=last.faces)), seen=seen)
            self.book_edits(turn.after)
        else:
            unjudged = self.unjudged_turns
            left = self._book_rolls(turn, sheets, turn.rolls, seen=seen)
            if unjudged == self.unjudged_turns:
                self.judged_turns.add(len(self.trend))
            cost = -self._move_to(self._prospect(turn.after) if box_meant == turn.box else _if_in(turn, box_meant))
            self._book(Choice(len(self.trend), turn.before, sheets, turn.rolls[-1], left, [box_meant], cost))
        self.trend.append(self.now)

    def book_edits(self, player: Player) -> None:
        self.edited += self._move_to(self._prospect(player))

    def book_throws(self, player: Player, sheets: Sequence[Player], rolls: Sequence[Roll]) -> int:
        """Returns how many throws the advice would still have planned for."""
        rules = player.rules
        values, number = self._begin_turn(player), lattice_of(rules.dice).number
        left, unjudged = rules.throws, False
        for before, roll in zip((None, *rolls), rolls, strict=False):
            left_after = min(max(0, rules.throws + player.saved_rolls - roll.number), rules.throws - 1)
            if before and (before.guessed or (roll.guessed and roll.kept is None)):
                unjudged = True
            elif before:
                inferred, keeps = roll.kept is None, _keeps(before, roll, values[max(0, left - 1)])
                self.inferred_keeps += inferred
                if left:
                    cost = -self._move_to(values[left - 1, number[keeps[0]]])
                    self._book(Choice(len(self.trend), player, sheets, before, left, keeps, cost, inferred))
                self.extra_throws += self._move_to(values[left_after, number[keeps[0]]])
            self.luck += self._move_to(values[left_after, number[roll.faces]])
            left = left_after
        self.unjudged_turns += unjudged
        return left

    def _book_rolls(self, turn: Turn, sheets: Sequence[Player], rolls: Sequence[Roll], *, seen: bool) -> int:
        if seen:
            return self.book_throws(turn.before, sheets, rolls)
        final = lattice_of(turn.before.rules.dice).number[rolls[-1].faces]
        self.unjudged_turns += 1
        self.luck += self._move_to(self._begin_turn(turn.before)[0, final])
        return 0

    def _begin_turn(self, player: Player) -> Floats:
        """The expected final dice points, by the throws left after the next one and by keep."""
        values = player.dice_total + self.worth[player.position].by_keep
        if player.rules.has_columns:
            # A turn may go in any column, so it is worth more than their sum foresaw. That was due from the start.
            rise = self._move_to(values[-1, 0])
            self.trend = [score + rise for score in self.trend]
        return values

    def _book(self, choice: Choice) -> None:
        if choice.cost < -_NO_COST:  # paid as a first throw, though the values took it for a later one
            self.luck -= choice.cost
        self.choices.append(choice if choice.cost > _NO_COST else replace(choice, cost=0.0))

    def best_play(self, choice: Choice) -> Play:
        """For points. Far quicker than ranking every move."""
        position, faces = choice.player.position, choice.roll.faces
        worth, lattice = self.worth[position], lattice_of(len(faces))
        if choice.rolls_left:
            values = worth.by_keep[choice.rolls_left - 1]
            keep = max(lattice.keeps_of(faces), key=lambda keep: values[lattice.number[keep]])
            if values[lattice.number[keep]] > worth.by_keep[0, lattice.number[faces]] + TIE:
                return keep
        endings = position.endings(faces, first_throw=choice.first_throw)
        return max(endings, key=lambda ending: ending.gain + worth.table.value(ending.after)).box

    def _prospect(self, player: Player) -> float:
        return player.dice_total + (self.worth[player.position].between_turns if player.position.open_boxes else 0.0)

    def _move_to(self, value: float) -> float:
        change, self.now = float(value) - self.now, float(value)
        return change


def ledgers(game: Game, *, progress: Progress | None = None) -> list[Ledger]:
    """One for each player, in order."""
    start = Position.of(game.rules)
    sheets = [*game.players, *(sheet for turn in game.turns for sheet in (turn.before, turn.after))]
    worth = _solve_turns(dict.fromkeys([start, *(sheet.position for sheet in sheets)]), progress)
    expected = worth[start].between_turns
    accounts = [Ledger(worth, expected, trend=[expected]) for _ in game.players]
    *earlier, sheets_now = sheets_by_turn(game)
    for turn, sheets, box, seen in zip(game.turns, earlier, boxes_meant(game), every_throw_seen(game), strict=True):
        accounts[turn.seat].book_turn(turn, sheets, box, seen=seen)
    for player, account in zip(game.players, accounts, strict=True):
        account.book_edits(player)
        account.trend[-1] = account.now if len(account.trend) > 1 else expected
        # Guessed faces that no later throw has replaced would be booked as luck.
        sure = max((roll.number for roll in game.rolls if not roll.guessed), default=0)
        if player is game.current and sure:
            account.book_throws(player, sheets_now, game.rolls[:sure])
    return accounts


@lru_cache(maxsize=8)
def choices_of(game: Game) -> tuple[Choice, ...]:
    """Every keep and box that can be judged, in the order that they were made."""
    turns, order = Counter[int](), {}
    for place, turn in enumerate(game.turns):
        turns[turn.seat] += 1
        order[turn.seat, turns[turn.seat]] = place
    choices = (choice for account in ledgers(game) for choice in account.choices)
    return tuple(sorted(choices, key=lambda choice: order.get((choice.player.seat, choice.turn), len(order))))


def cost_of(choices: Iterable[Choice]) -> float:
    return sum((choice.cost for choice in choices), 0.0)


def _if_in(turn: Turn, box: str) -> float:
    """The expected final dice points, had the turn ended in that box."""
    boxes = options(turn.before.position, turn.rolls[-1].faces, 0, first_throw=len(turn.rolls) == 1)
    return turn.before.dice_total + next(option.expected_remaining for option in boxes if option.play == box)


def _keeps(before: Roll, roll: Roll, keep_values: Floats) -> list[Faces]:
    """What can have been kept between two rolls. The best comes first: the player gets the benefit of the doubt."""
    if roll.kept is not None:
        return [roll.kept]
    lattice = lattice_of(len(roll.faces))
    possible = (keep for keep in lattice.keeps_of(before.faces) if contains(roll.faces, keep))
    return sorted(possible, key=lambda keep: -float(keep_values[lattice.number[keep]]))


def _solve_turns(positions: Iterable[Position], progress: Progress | None) -> dict[Position, _Worth]:
    """All in one sweep for each table. There is more than one only if corrections have broken a forced order."""
    groups: dict[ValueTable, list[Position]] = defaultdict(list)
    for position in (position for position in positions if position.open_boxes):
        groups[table_for(position, progress=progress)].append(position)
    worth: dict[Position, _Worth] = {}
    for table, group in groups.items():
        states = States.joined([table.locate(position) for position in group])
        by_keep = np.moveaxis(np.array(Turns(table, states).keep_values), -1, 0)
        worth |= zip(group, map(_Worth, repeat(table), table.at(states).tolist(), by_keep), strict=True)
    return worth
