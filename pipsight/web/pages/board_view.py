"""What the board and the drill show of one position."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pipsight.table.advice_views import advice_notes
from pipsight.text.moves import aim_words, move_words, small_number
from pipsight.text.translator import Translator
from pipsight_scoring.coach.choices import Choice, Decision
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option
from pipsight_scoring.rules.rules import Rules
from pipsight_texts.errors import PipsightError


@dataclass(frozen=True, slots=True)
class Line:
    """One move."""

    words: str
    cost: str  # in points; empty for none
    chance: str  # of winning; empty unless the move can change it
    played: bool


@dataclass(frozen=True, slots=True)
class Board:
    rules: Rules
    player: Player
    table: Sequence[Player]
    colours: Sequence[int]  # by seat
    turn: int
    throw: int
    rolls_left: int
    dice: Sequence[tuple[int, str]]  # each face, and whether the best move would "keep" or "throw" it
    pays: dict[str, int]
    moves: Sequence[Line]  # the advised one first
    reason: str  # for that one or, with no moves, why there are none
    notes: Sequence[str]


def board_of(t: Translator, decision: Decision, colours: Sequence[int], *, faces: Sequence[int] = ()) -> Board:
    """`faces` are the decision's in another order."""
    player, roll, rules = decision.player, decision.roll, decision.player.rules
    try:
        moves = _in_order(decision)
        reason = t("board.wins_most") if moves[0].cost else aim_words(t, rules, moves[0])
    except PipsightError as refusal:
        moves, reason = [], t.error(refusal)
    notes = list(advice_notes(t, player.position, roll.faces, moves))
    if moves and not decision.decides and sum(not sheet.left for sheet in decision.table) > 1:
        notes.append(t("board.decided" if decision.chances else "coach.points_only"))
    return Board(
        rules=rules,
        player=player,
        table=decision.table,
        colours=colours,
        turn=decision.turn,
        throw=roll.number,
        rolls_left=decision.rolls_left,
        dice=_dice(faces if sorted(faces) == list(roll.faces) else roll.faces, moves[0] if moves else None),
        pays=player.position.pays(roll.faces, first_throw=decision.first_throw),
        moves=[_line(t, decision, move) for move in moves],
        reason=reason,
        notes=notes,
    )


def _in_order(decision: Decision) -> list[Option]:
    advised, chances = decision.advised, decision.chances if decision.decides else {}
    return sorted(decision.ranked, key=lambda move: (move != advised, -round(chances.get(move.play, 0), 4)))


def _line(t: Translator, decision: Decision, move: Option) -> Line:
    return Line(
        move_words(t, decision.player.rules, move),
        small_number(t, move.cost) if move.cost else "",
        _fine_percent(t, decision.chances[move.play]) if decision.decides else "",
        isinstance(decision, Choice) and move.play == decision.plays[0],
    )


def _fine_percent(t: Translator, chance: float) -> str:
    if 0.0005 <= chance < 0.9995:
        return t("format.percent", amount=t.number(100 * chance))
    return t.percent(chance)


def _dice(faces: Sequence[int], best: Option | None) -> list[tuple[int, str]]:
    if best is None or best.keep is None:
        return [(face, "") for face in faces]
    keep, dice = Counter(best.keep), []
    for face in faces:
        dice.append((face, "keep" if keep[face] > 0 else "throw"))
        keep[face] -= 1
    return dice
