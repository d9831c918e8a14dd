"""The one model of a score sheet, for screens and for paper. Knows nothing of how it is drawn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from pipsight.text.rules import game_title
from pipsight.text.translator import Translator
from pipsight_scoring.game.columns import Column as Sums
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import Player
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.rules.talk import Talk, own_talk

BLANK_COLUMNS = 6
OUT_OF_REACH = "–"

Value = int | str  # '' where nothing is written yet
Kind = Literal["box", "task", "hint", "bonus", "sum", "total"]


@dataclass(frozen=True, slots=True)
class Offer:
    """What the dice would pay the current player, by box."""

    pays: Mapping[str, int] = field(default_factory=dict)
    best: str | None = None
    chances: Mapping[str, str] = field(default_factory=dict)  # by a row's box, whatever its column


@dataclass(frozen=True, slots=True)
class Column:
    """A player has one of these or, in a game with columns, several side by side."""

    name: str
    seat: int | None = None  # None on a blank sheet
    current: bool = False
    left: bool = False
    label: str = ""  # `×2`, where a player has several

    @property
    def heading(self) -> str:
        return f"{self.name} {self.label}".strip()


@dataclass(frozen=True, slots=True)
class Cell:
    value: Value
    seat: int | None = None
    box: str | None = None  # what commands call it; None for a sum, which cannot be edited
    talk: int = 0  # its task's points, for a screen that has no room for the task's own row
    pays: int | None = None  # if the dice may go here now
    best: bool = False
    shut: bool = False  # empty, but not yet due in a forced order

    @property
    def text(self) -> str:
        return f"{self.value}+{self.talk}" if self.talk else str(self.value)


@dataclass(frozen=True, slots=True)
class Row:
    kind: Kind
    label: str
    cells: tuple[Cell, ...]  # one for each column
    note: str = ""  # a trait, a task's title, or fixed points
    prompt: str = ""  # a whole question, for where there is room
    chance: str = ""  # of scoring here this turn, when that was asked for

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(cell.value for cell in self.cells)


@dataclass(frozen=True, slots=True)
class Sheet:
    language: str
    title: str
    day: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    standing: str  # whose turn it is, or who won
    footnote: str
    per_player: int = 1  # columns. The `total` row has a player's total in their last, and the others empty
    screen_dice: str = ""  # the part of the footnote that a screen shows too

    @property
    def names(self) -> tuple[str, ...]:
        """One for each column."""
        return tuple(column.heading for column in self.columns)

    def parts(self, most: int) -> list["Sheet"]:
        """Sheets of at most so many columns, for where all do not fit. A player's stay together if they can."""
        step = most - most % self.per_player or most
        spans = (slice(first, first + step) for first in range(0, len(self.columns), step))
        return [
            replace(
                self, columns=self.columns[span], rows=tuple(replace(row, cells=row.cells[span]) for row in self.rows)
            )
            for span in spans
        ]


def sheet_of(t: Translator, game: Game, offer: Offer | None = None) -> Sheet:
    rules = game.rules
    names = (_heading(t, player) for player in game.players)
    columns = tuple(
        Column(name, player.seat, player == game.current, player.left, label)
        for name, player in zip(names, game.players, strict=True)
        for label in _labels(rules)
    )
    owned = [(player, sums) for player in game.players for sums in player.columns]
    return Sheet(
        t.language,
        game_title(t, rules),
        date.fromtimestamp(game.started).isoformat(),
        columns,
        tuple(_Rows(t, rules, game.talk, owned, game.current, offer or Offer()).rows()),
        standing_words(t, game),
        f"{_screen_dice(t, game)} {_footnote(t, rules, game.talk)}".strip(),
        len(rules.columns),
        _screen_dice(t, game),
    )


def blank_sheet(t: Translator, rules: Rules, talk: Talk | None = None) -> Sheet:
    talk, per_player = talk or own_talk(), len(rules.columns)
    players = min(max(2, BLANK_COLUMNS // per_player), rules.max_players)
    columns = tuple(Column("", label=label) for label in _labels(rules)) * players
    rows = _Rows(t, rules, talk, (None,) * len(columns), None, Offer()).rows()
    printed = tuple(row for row in rows if row.kind != "hint")
    return Sheet(t.language, game_title(t, rules), "", columns, printed, "", _footnote(t, rules, talk), per_player)


def standing_words(t: Translator, game: Game) -> str:
    """Whose turn it is, whose story is due, or the winner or the tie."""
    if game.story_due:
        return t("sheet.story_due", name=game.story_due.name)
    if game.current:
        return t("sheet.turn", name=game.current.name)
    names = t.listing(player.name for player in game.winners)
    return t("sheet.winners", count=len(game.winners), names=names, points=game.winners[0].total)


def _heading(t: Translator, player: Player) -> str:
    if player.left:
        return t("sheet.left", name=player.name)
    return t("sheet.skips_next", name=player.name) if player.skips_next else player.name


def _labels(rules: Rules) -> tuple[str, ...]:
    return rules.column_labels if rules.has_columns else ("",)


def _screen_dice(t: Translator, game: Game) -> str:
    return t(f"sheet.screen_dice.{share}") if (share := game.state.screen_dice) else ""


def _footnote(t: Translator, rules: Rules, talk: Talk) -> str:
    return t("sheet.own_texts") if rules.talk_points and talk == own_talk() else ""


@dataclass(frozen=True, slots=True)
class _Rows:
    t: Translator
    rules: Rules
    talk: Talk
    owned: Sequence[tuple[Player, Sums] | None]  # by column; None for a blank one
    current: Player | None
    offer: Offer

    def rows(self) -> Iterator[Row]:
        t, rules = self.t, self.rules
        last_upper = rules.one_column.upper_boxes[-1:]
        for line in rules.lines:
            yield from self._box_rows(line)
            if line in last_upper:
                yield from self._story_rows() if rules.story_bonus else self._bonus_rows()
        if rules.joker and rules.joker.bonus:
            extras = self._by_column(lambda sums: sums.extra_bonus or "")
            yield Row("bonus", t("sheet.extra_bonus"), extras, t("sheet.each", points=rules.joker.bonus))
        if rules.saved_rolls:
            yield Row("hint", t("sheet.saved_rolls"), self._by_player(lambda player: player.saved_rolls))
        if rules.has_columns:
            yield Row("sum", t("sheet.column_sum"), self._by_column(lambda sums: sums.subtotal))
        if max(rules.columns) > 1:
            yield Row("sum", t("sheet.multiplied"), self._by_column(lambda sums: sums.total))
        total = t("sheet.sum_2") if rules.story_bonus else t("sheet.total")
        yield Row("total", total, self._by_player(lambda player: player.total))

    def _box_rows(self, line: Box) -> Iterator[Row]:
        t, language, boxes = self.t, self.t.language, self.rules.boxes_like(line)
        task, trait = line.task and self.talk.task(line.id), self.rules.story_bonus and self.talk.traits.get(line.id)
        note = task.title[language] if task else trait[language] if trait else _fixed_points(line)
        cells = self._cells(lambda player, sums: self._box_cell(player, boxes[sums.number - 1]))
        yield Row("box", line.name[language], cells, note, chance=self.offer.chances.get(line.id, ""))
        if task:
            answers = self._by_column(lambda sums: sums.cells[line.id].talk if line.id in sums.cells else "")
            yield Row("task", t("sheet.task", points=line.task), answers, prompt=task.prompts[0][language])

    def _box_cell(self, player: Player, box: Box) -> Cell:
        if written := player.cells.get(box.id):
            return Cell(written.points, player.seat, box.id, written.talk)
        if self.rules.forced and box not in player.position.next_boxes:
            return Cell("", player.seat, box.id, shut=True)
        offer = self.offer if player == self.current else Offer()
        return Cell("", player.seat, box.id, pays=offer.pays.get(box.id), best=offer.best == box.id)

    def _story_rows(self) -> Iterator[Row]:
        t = self.t
        told = self._cells(
            lambda each, _: Cell(each.bonus if each.story else "", each.seat, "bonus" if each.upper_filled else None)
        )
        note = t("sheet.story", points=self.rules.story_bonus)
        yield Row("bonus", t("sheet.bonus"), told, note, self.talk.story[t.language])
        yield Row("sum", t("sheet.sum_1"), self._by_player(lambda player: player.sum_1))

    def _bonus_rows(self) -> Iterator[Row]:
        t, bonus = self.t, self.rules.bonus
        if bonus is None:
            return
        yield Row("sum", t("sheet.upper_total"), self._by_column(lambda sums: sums.upper_total))
        yield Row("hint", t("sheet.to_bonus"), self._by_column(_distance_to_bonus))
        earned = self._by_column(lambda sums: sums.bonus or ("" if sums.bonus_in_reach else 0))
        yield Row("bonus", t("sheet.bonus"), earned, t("sheet.bonus_at", points=bonus.points, at=bonus.at))

    def _by_column(self, of: Callable[[Sums], Value]) -> tuple[Cell, ...]:
        return self._cells(lambda player, sums: Cell(of(sums), player.seat))

    def _by_player(self, of: Callable[[Player], Value]) -> tuple[Cell, ...]:
        last = len(self.rules.columns)
        return self._cells(lambda player, sums: Cell(of(player) if sums.number == last else "", player.seat))

    def _cells(self, of: Callable[[Player, Sums], Cell]) -> tuple[Cell, ...]:
        return tuple(of(*owner) if owner else Cell("") for owner in self.owned)


def _fixed_points(box: Box) -> str:
    """`(25)`, `(20/25)` with more for a first throw, or `(+30)` on top of the dice."""
    sign, points = ("", box.pays) if isinstance(box.pays, int) else ("+", box.plus)
    amounts = dict.fromkeys((points, points + box.first_throw))
    return f"({'/'.join(f'{sign}{amount}' for amount in amounts)})" if any(amounts) else ""


def _distance_to_bonus(sums: Sums) -> Value:
    return (sums.bonus_need or 0) if sums.bonus_in_reach else OUT_OF_REACH
