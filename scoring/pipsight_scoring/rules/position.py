"""What one player's sheet means for the rest of their game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pipsight_scoring.faces import Faces
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.rules import Rules
from pipsight_texts.errors import PipsightError


@dataclass(frozen=True, slots=True)
class Position:
    """Two sheets with the same position have the same future, whatever their totals."""

    rules: Rules
    filled: frozenset[str]
    needs: tuple[int, ...]  # by column, points missing from the upper bonus; 0 once it is earned, or if dice earn none
    paying: frozenset[str]  # those of the joker's boxes that hold points

    @classmethod
    def of(cls, rules: Rules, filled: Mapping[str, int] | None = None) -> "Position":
        """The position of a sheet given as points by box name, which are checked."""
        if filled is not None and not isinstance(filled, Mapping):
            raise PipsightError("filled_not_mapping")
        points: dict[str, int] = {}
        for name, paid in (filled or {}).items():
            box = rules.box_in(name)
            if box.id in points:
                raise PipsightError("box_twice", box=box.name)
            points[box.id] = rules.checked_points(box, paid)
        return cls.of_points(rules, points)

    @classmethod
    def of_points(cls, rules: Rules, points: Mapping[str, int]) -> "Position":
        """The same from points by box id, which are trusted."""
        threshold = (rules.bonus and rules.bonus.at) or 0
        needs = [threshold] * len(rules.columns)
        for box in rules.upper_boxes:
            needs[box.column - 1] -= points.get(box.id, 0)
        paying = frozenset(box for box in rules.joker_boxes if points.get(box))
        return cls(rules, frozenset(points), tuple(max(0, need) for need in needs), paying)

    @property
    def need(self) -> int:
        """Of a sheet with one column."""
        (need,) = self.needs
        return need

    @property
    def joker_pays(self) -> bool:
        return bool(self.paying) and self.paying == self.rules.joker_boxes

    @property
    def columns(self) -> tuple["Position", ...]:
        """Each column, as a sheet by itself."""
        if not self.rules.has_columns:
            return (self,)

        def among(ids: frozenset[str], column: int) -> frozenset[str]:
            return frozenset(box.line for box in self.rules.boxes_in(column) if box.id in ids)

        return tuple(
            Position(self.rules.one_column, among(self.filled, column), (need,), among(self.paying, column))
            for column, need in enumerate(self.needs, 1)
        )

    @property
    def open_boxes(self) -> tuple[Box, ...]:
        return tuple(box for box in self.rules.boxes if box.id not in self.filled)

    @property
    def next_boxes(self) -> tuple[Box, ...]:
        """The open boxes that may be filled this turn."""
        return self.open_boxes[:1] if self.rules.forced else self.open_boxes

    @property
    def bonus_in_reach(self) -> bool:
        """Whether the open upper boxes can still make up what the bonus needs, in every column."""
        return self.merged().needs == self.needs

    def merged(self) -> "Position":
        """A bonus out of reach is as good as none, and so many positions are one."""
        reach = [0] * len(self.needs)
        for box in self.rules.upper_boxes:
            reach[box.column - 1] += self.rules.dice * (box.face or 0) * (box.id not in self.filled)
        return replace(self, needs=tuple(need * (need <= most) for need, most in zip(self.needs, reach, strict=True)))

    def is_joker(self, faces: Faces) -> bool:
        return self.rules.joker is not None and self.rules.joker_boxes <= self.filled and len(set(faces)) == 1

    def pays(self, faces: Faces, *, first_throw: bool = False) -> dict[str, int]:
        """What the faces pay in each box that they may go in, in sheet order and before any multiplier."""
        boxes, joker, wild = self.next_boxes, self.rules.joker, False
        if joker and joker.wild and self.is_joker(faces):
            own = [box for box in self.open_boxes if box.face == faces[0]]
            wild = not own
            if self.rules.joker_is_bound:
                boxes = tuple(own or [box for box in boxes if not box.upper] or boxes)
        return {
            box.id: box.points(faces, wild=wild, first_throw=first_throw) if self.joker_pays or not box.second else 0
            for box in boxes
        }

    def extra_bonus(self, faces: Faces, points: int = 1) -> int:
        """What a joker adds in a box where it scores those points, before the column's multiplier."""
        joker = self.rules.joker
        return joker.bonus_with(points) if joker and self.joker_pays and self.is_joker(faces) else 0

    def endings(self, faces: Faces, *, first_throw: bool = False) -> list["Ending"]:
        """Every legal way to end the turn with these faces, in sheet order."""
        pays = self.pays(faces, first_throw=first_throw)
        return [self._ending(self.rules.box(box), paid, self.extra_bonus(faces, paid)) for box, paid in pays.items()]

    def _ending(self, box: Box, points: int, extra: int) -> "Ending":
        rules, needs, bonus = self.rules, list(self.needs), 0
        if box.upper and (need := needs[box.column - 1]):
            needs[box.column - 1] = max(0, need - points)
            bonus = rules.bonus.points if rules.bonus and need <= points else 0
        paying = self.paying | {box.id} if points and box.id in rules.joker_boxes else self.paying
        after = Position(rules, self.filled | {box.id}, tuple(needs), paying)
        return Ending(box.id, points, (points + bonus + extra) * box.multiplier, after)


@dataclass(frozen=True, slots=True)
class Ending:
    """A roll written in a box."""

    box: str
    points: int
    gain: int  # the points and any bonus that they earn, times the column's multiplier
    after: Position
