"""One player's part of the sheet."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pipsight_scoring.game.columns import Cell, Column
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.position import Position
from pipsight_scoring.rules.rule_format import ADVICE_LEVELS
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import is_printable, quoted, tidy, visible
from pipsight_texts.errors import PipsightError

LONGEST_NAME = 40
COMPUTER_LEVELS = ("easy", "good", "best")

Story = Literal["answered", "passed"]


@dataclass(frozen=True, slots=True)
class Player:
    """A player and their boxes. Every sum follows from the cells, so a correction needs no other change."""

    rules: Rules = field(repr=False)
    seat: int  # the place in the game's `players`
    name: str
    advice: str  # one of ADVICE_LEVELS
    computer: str | None = None  # its level, if the seat is not a person's
    cells: Mapping[str, Cell] = field(default_factory=dict, hash=False)
    story: Story | None = None
    trait: str | None = None  # the upper box whose trait the story was about, if that was said
    skips_next: bool = False
    left: bool = False

    @classmethod
    def seated(cls, rules: Rules, seat: int, name: str, advice: str, computer: str | None) -> "Player":
        """A computer needs no advice, and has no story to tell."""
        if computer is None:
            return cls(rules, seat, name, advice)
        return cls(rules, seat, name, "off", computer, story="passed" if rules.story_bonus else None)

    @property
    def boxes(self) -> dict[str, int]:
        """What the dice paid in each filled box, in sheet order."""
        return {box.id: self.cells[box.id].points for box in self.rules.boxes if box.id in self.cells}

    @property
    def talk(self) -> dict[str, int]:
        """What each filled box's task paid: 0 for a pass."""
        return {box.id: self.cells[box.id].talk for box in self.rules.boxes if box.task and box.id in self.cells}

    @property
    def position(self) -> Position:
        return Position.of_points(self.rules, self.boxes)

    @property
    def turns_left(self) -> int:
        return 0 if self.left else len(self.rules.boxes) - len(self.cells)

    @property
    def columns(self) -> tuple[Column, ...]:
        rules, cells = self.rules, self.cells
        told = self.story == "answered" and self.upper_filled
        joker_pays = all(box in cells and cells[box].points for box in rules.joker_boxes)
        return tuple(
            Column(
                rules,
                number,
                {box.plain_id: cells[box.id] for box in rules.boxes_in(number) if box.id in cells},
                told,
                joker_pays,
            )
            for number in range(1, len(rules.columns) + 1)
        )

    @property
    def saved_rolls(self) -> int:
        if not self.rules.saved_rolls:
            return 0
        return max(0, sum(self.rules.throws - cell.throws for cell in self.cells.values() if cell.throws))

    @property
    def throws_allowed(self) -> int:
        """In their next turn."""
        return self.rules.throws + self.saved_rolls

    @property
    def upper_total(self) -> int:
        """Without the bonus."""
        return sum(self.cells[box.id].points for box in self.rules.upper_boxes if box.id in self.cells)

    @property
    def upper_filled(self) -> bool:
        return all(box.id in self.cells for box in self.rules.upper_boxes)

    @property
    def bonus(self) -> int:
        return sum(column.bonus * column.multiplier for column in self.columns)

    @property
    def bonus_need(self) -> int | None:
        """Points still missing from the upper bonus. None if dice cannot earn one, or each column has its own."""
        return None if self.rules.has_columns else self.columns[0].bonus_need

    @property
    def bonus_possible(self) -> bool:
        """Whether a bonus is earned, or still can be."""
        in_reach = any(column.bonus_in_reach for column in self.columns)
        return self.rules.bonus is not None and self.story != "passed" and in_reach

    @property
    def owes_story(self) -> bool:
        return bool(self.rules.story_bonus) and self.story is None and not self.left and self.upper_filled

    @property
    def extra_bonus(self) -> int:
        return sum(column.extra_bonus * column.multiplier for column in self.columns)

    @property
    def sum_1(self) -> int:
        """The upper section with its bonus."""
        return self.upper_total + self.bonus

    @property
    def total(self) -> int:
        return sum(column.total for column in self.columns)

    @property
    def talk_total(self) -> int:
        """The part of the total that was earned by talking."""
        tasks = sum(cell.talk * self.rules.box(box).multiplier for box, cell in self.cells.items() if cell.talk)
        return tasks + (self.bonus if self.rules.story_bonus else 0)

    @property
    def talk_to_come(self) -> int:
        """What the open tasks and the story will pay, if they are answered."""
        if self.computer:
            return 0
        story = 0 if self.story == "passed" or self.bonus else self.rules.story_bonus
        return sum(box.task * box.multiplier for box in self.position.open_boxes) + story

    @property
    def dice_total(self) -> int:
        return self.total - self.talk_total

    def may_have_joker(self, box: Box) -> bool:
        """Whether what is written in the box can have been a joker."""
        return bool(self.rules.joker_points(box)) and self.rules.joker_boxes <= self.cells.keys()

    def open_box(self, name: str, column: int | None = None) -> Box:
        """The box that is meant to be filled. Its column may go unsaid if it is open in only one."""
        alike = [box.id for box in self.rules.boxes_like(self.rules.box(name))]
        # If it is open in none, any of them will be refused as filled.
        return self.rules.box_in(name, column, rather=set(alike) - self.cells.keys() or alike[-1:])

    def filled_box(self, name: str, column: int | None = None) -> Box:
        """The same for a box that is meant to be mended."""
        return self.rules.box_in(name, column, rather=self.cells)

    def to_data(self) -> dict[str, Any]:
        data = {key: getattr(self, key) for key in ("name", "boxes", "talk", "bonus", "extra_bonus", "total")}
        if self.rules.has_columns:
            data["columns"] = [column.to_data() for column in self.columns]
        return data | {"computer": self.computer} if self.computer else data


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or encoding are the same name."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def checked_name(typed: object, taken: Iterable[str]) -> str:
    name = tidy(typed) if isinstance(typed, str) else ""
    if not visible(name) or len(name) > LONGEST_NAME or not is_printable(name):
        raise PipsightError("name_unusable", name=quoted(typed), longest=LONGEST_NAME)
    if name_key(visible(name)) in (name_key(visible(other)) for other in taken):
        raise PipsightError("name_taken", name=name)
    return name


def checked_level(typed: object) -> str:
    level = str(typed).strip().lower()
    if level not in ADVICE_LEVELS:
        raise PipsightError("advice_unknown", level=quoted(typed))
    return level


def checked_computer(typed: object) -> str:
    level = str(typed).strip().lower()
    if level not in COMPUTER_LEVELS:
        raise PipsightError("computer_unknown", level=quoted(typed))
    return level


def check_count(rules: Rules, count: int) -> None:
    if not rules.min_players <= count <= rules.max_players:
        raise PipsightError(
            "player_count", game=rules.name, fewest=rules.min_players, most=rules.max_players, count=count
        )
