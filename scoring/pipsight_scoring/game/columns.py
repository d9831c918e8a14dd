"""One column of a player's sheet, and its sums. Most games give each player only one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pipsight_scoring.rules.rules import Rules


@dataclass(frozen=True, slots=True)
class Cell:
    """A filled box."""

    points: int  # what the dice paid
    talk: int = 0  # what its task paid
    joker: bool = False
    throws: int | None = None  # that its turn used, if known
    # These stay through corrections and moves, so that putting a box right again loses nothing.
    turn: int | None = field(default=None, compare=False)  # which of the game's turns filled it
    was_joker: bool = field(default=False, compare=False)  # even if its points now are none that a joker pays


@dataclass(frozen=True, slots=True)
class Column:
    """Every sum but the `total` is before the multiplier."""

    rules: Rules = field(repr=False)
    number: int  # from 1
    cells: Mapping[str, Cell] = field(hash=False)  # by the box's plain id, in sheet order
    told_story: bool
    joker_pays: bool  # the whole sheet decides this

    @property
    def multiplier(self) -> int:
        return self.rules.columns[self.number - 1]

    @property
    def upper_total(self) -> int:
        """Without the bonus."""
        return sum(self.cells[box.id].points for box in self.rules.one_column.upper_boxes if box.id in self.cells)

    @property
    def bonus(self) -> int:
        bonus = self.rules.bonus
        if bonus is None:
            return 0
        return bonus.points if (self.told_story if bonus.at is None else self.upper_total >= bonus.at) else 0

    @property
    def bonus_need(self) -> int | None:
        """Points still missing from the upper bonus, or None if dice cannot earn one in this game."""
        return max(0, self.rules.bonus.at - self.upper_total) if self.rules.bonus and self.rules.bonus.at else None

    @property
    def bonus_in_reach(self) -> bool:
        faces = sum(box.face or 0 for box in self.rules.lines if box.id not in self.cells)
        return (self.bonus_need or 0) <= self.rules.dice * faces

    @property
    def extra_bonus(self) -> int:
        if not (self.rules.joker and self.joker_pays):
            return 0
        return sum(self.rules.joker.bonus_with(cell.points) for cell in self.cells.values() if cell.joker)

    @property
    def subtotal(self) -> int:
        return sum(cell.points + cell.talk for cell in self.cells.values()) + self.bonus + self.extra_bonus

    @property
    def total(self) -> int:
        return self.subtotal * self.multiplier

    def to_data(self) -> dict[str, Any]:
        sums = {key: getattr(self, key) for key in ("bonus", "extra_bonus", "subtotal", "total")}
        return {"multiplier": self.multiplier, "boxes": {box: cell.points for box, cell in self.cells.items()}, **sums}
