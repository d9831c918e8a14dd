"""A game's rules, house rules included. They never change once a game has begun."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cached_property

from pipsight_scoring.faces import FACES, Faces, TypedFaces, parse_faces, spell, whole_number
from pipsight_scoring.rules.box_names import usual_aliases
from pipsight_scoring.rules.boxes import Box, points_by_roll
from pipsight_scoring.text import Text, fold, nearest_first, quoted
from pipsight_texts.errors import PipsightError

MOST_PLAYERS = 12
_IN_COLUMN = re.compile(r"(?P<box>.{1,80}?)(?:[@#]|(?P<times>[×*]| x))\s*(?P<number>[0-9]{1,3})\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Bonus:
    """The upper bonus: earned `at` a subtotal or, if that is None, by telling a story."""

    points: int
    at: int | None


@dataclass(frozen=True, slots=True)
class Joker:
    """All dice alike, once `box` is filled in every column."""

    box: str
    bonus: int  # paid each time, if that box holds points
    free: bool  # may go in any open box
    wild: bool = True  # fits any lower box; if not, it is scored like any roll, and only adds the bonus
    must_score: bool = False  # the bonus is paid only where the roll scores more than 0

    def bonus_with(self, points: int) -> int:
        return self.bonus if points or not self.must_score else 0


@dataclass(frozen=True)
class Rules:
    """Everything that decides what is legal and what it pays."""

    id: str
    name: Text
    lines: tuple[Box, ...]  # the boxes of one column, in sheet order
    dice: int
    throws: int
    bonus: Bonus | None
    joker: Joker | None
    forced: bool
    saved_rolls: bool
    min_players: int
    max_players: int
    advice: str  # the players' advice level, unless they choose another
    house_rules: tuple[str, ...] = ()  # as agreed, such as ("forced", "bonus-at=42")
    columns: tuple[int, ...] = (1,)  # each one's multiplier
    note: Text | None = None  # a sentence for the players, shown with the rules
    file: str | None = field(default=None, compare=False)  # the family's rule file that they were read from

    def __hash__(self) -> int:
        # Positions are looked up by the thousand, and each holds the rules: hashing every box would dominate.
        return hash((self.id, self.house_rules, len(self.lines)))

    @property
    def has_columns(self) -> bool:
        return len(self.columns) > 1

    @property
    def allows_columns(self) -> bool:
        return not self.forced and not (self.bonus and self.bonus.at is None)

    @cached_property
    def has_first_throw(self) -> bool:
        """Whether any box pays more on a turn's first throw."""
        return any(box.first_throw for box in self.lines)

    def is_first_throw(self, rolls_left: int) -> bool:
        """For a roll that is known only by the throws after it."""
        return rolls_left >= self.throws - 1

    @cached_property
    def one_column(self) -> "Rules":
        return replace(self, columns=(1,)) if self.has_columns else self

    @cached_property
    def column_labels(self) -> tuple[str, ...]:
        """`×2`, or `#2` where the multipliers do not tell the columns apart."""
        if len(set(self.columns)) == len(self.columns):
            return tuple(f"×{multiplier}" for multiplier in self.columns)
        return tuple(f"#{column}" for column in range(1, len(self.columns) + 1))

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        """One for each turn, column after column. With several columns, their ids are like `fours@2`."""
        if not self.has_columns:
            return self.lines
        columns = enumerate(zip(self.columns, self.column_labels, strict=True), 1)
        return tuple(box.in_column(column, *heading) for column, heading in columns for box in self.lines)

    def boxes_in(self, column: int) -> tuple[Box, ...]:
        return self.boxes[(column - 1) * len(self.lines) : column * len(self.lines)]

    def boxes_like(self, box: Box) -> tuple[Box, ...]:
        """That box in each column."""
        return tuple(other for other in self.boxes if other.plain_id == box.plain_id)

    @cached_property
    def joker_boxes(self) -> frozenset[str]:
        """The ids of the boxes that must be filled before a roll can be a joker."""
        return frozenset(box.id for box in self.boxes if self.joker and box.plain_id == self.joker.box)

    @property
    def joker_is_bound(self) -> bool:
        """Whether a joker must take its own upper box first, then a lower one, and only then another upper one."""
        return bool(self.joker and self.joker.wild and not (self.joker.free or self.forced or self.has_columns))

    @cached_property
    def upper_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if box.upper)

    @cached_property
    def lower_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if not box.upper)

    @property
    def story_bonus(self) -> int:
        """What a story about a trait pays, or 0 in games without one."""
        return self.bonus.points if self.bonus and self.bonus.at is None else 0

    @property
    def talk_points(self) -> int:
        """The most that talking can add to the dice points."""
        return self.story_bonus + sum(box.task * box.multiplier for box in self.boxes)

    @cached_property
    def maximum(self) -> int:
        """The highest total of dice points."""
        return self._most_points(self.joker)

    @cached_property
    def maximum_without_jokers(self) -> int:
        return self._most_points(None)

    def find_box(self, name: str) -> Box | None:
        """The box of that name, in any language and any spelling. If the name gives no column, one of `lines`."""
        if box := self.boxes_by_name.get(name):
            return box
        parts = _IN_COLUMN.fullmatch(name) if self.has_columns else None
        if parts is None:
            return self.boxes_by_name.get(fold(name))
        line, number = self.boxes_by_name.get(fold(parts["box"])), int(parts["number"])
        alike = self.boxes_like(line) if line else ()
        meant = [box for box in alike if number == (box.multiplier if parts["times"] else box.column)]
        return meant[0] if len(meant) == 1 else None

    def box(self, name: str) -> Box:
        box = self.find_box(str(name))
        if box is None:
            raise PipsightError(
                "box_unknown",
                game=self.name,
                box=quoted(name),
                boxes=nearest_first(str(name), (box.id for box in self.boxes)),
            )
        return box

    def box_in(self, name: str, column: object = None, *, rather: Container[str] = ()) -> Box:
        """One of `boxes`. The column may go unsaid if the box is among `rather` in only one."""
        named = self.box(name)
        meant = [named] if named.line or not self.has_columns else list(self.boxes_like(named))
        if column is not None:
            meant = [box for box in meant if box.column == whole_number(column)]
        if not meant:
            raise PipsightError(
                "column_unknown",
                box=named.name,
                column=quoted(repr(column)),
                columns=", ".join(map(str, range(1, len(self.columns) + 1))),
            )
        likely = [box for box in meant if box.id in rather] or meant
        if len(likely) > 1:
            raise PipsightError("column_needed", box=named.name, boxes=", ".join(box.id for box in likely))
        return likely[0]

    def roll(self, faces: TypedFaces) -> Faces:
        """The faces, sorted, if they are a whole roll of this game."""
        roll = parse_faces(faces)
        if len(roll) != self.dice:
            raise PipsightError(
                "faces_count", game=self.name, dice=self.dice, count=len(roll), faces=quoted(spell(roll)) or "-"
            )
        return roll

    def joker_points(self, box: Box) -> set[int]:
        """What a joker can pay in the box."""
        if self.joker is None or box.plain_id == self.joker.box or not (self.joker.wild or self.joker.bonus):
            return set()
        rolls = ((face,) * self.dice for face in FACES)
        return {box.points(roll, wild=self.joker.wild, first_throw=first) for roll in rolls for first in (False, True)}

    def plain_points(self, box: Box) -> set[int]:
        """What a roll that is no joker can pay in the box."""
        return {*points_by_roll(box, self.dice).values(), *points_by_roll(box, self.dice, box.first_throw > 0).values()}

    def possible_points(self, box: Box) -> tuple[int, ...]:
        """Every score that the box can hold, lowest first."""
        return tuple(sorted(self.plain_points(box) | self.joker_points(box)))

    def checked_points(self, box: Box, points: object) -> int:
        number, possible = whole_number(points), self.possible_points(box)
        if number is None or number not in possible:
            raise PipsightError(
                "points_impossible", box=box.name, points=quoted(repr(points)), possible=", ".join(map(str, possible))
            )
        return number

    def _most_points(self, joker: Joker | None) -> int:
        best = [max(self.plain_points(box)) for box in self.lines]
        upper = sum(points for box, points in zip(self.lines, best, strict=True) if box.upper)
        bonus = self.bonus.points if self.bonus and self.bonus.at is not None and upper >= self.bonus.at else 0
        if joker:
            for place in range(self.lines.index(self.box(joker.box)) if self.forced else 0, len(self.lines)):
                best[place] = max(
                    [best[place], *(joker.bonus_with(paid) + paid for paid in self.joker_points(self.lines[place]))]
                )
        return (sum(best) + bonus) * sum(self.columns)

    @cached_property
    def boxes_by_name(self) -> dict[str, Box]:
        # Later entries win, so that a box's own id is never hidden by another's name or alias.
        usual = {fold(alias): box for box in self.lines for alias in usual_aliases(box.id)}
        aliases = {fold(alias): box for box in self.lines for alias in box.aliases}
        names = {fold(name): box for box in self.lines for name in box.name.spellings()}
        written = {fold(name): box for box in self.lines for name in box.name.written()}
        ids = {spelling: box for box in self.lines for spelling in (fold(box.id), box.id)}
        ids |= {box.id: box for box in self.boxes}
        return {name: box for name, box in (usual | aliases | names | written | ids).items() if name}
