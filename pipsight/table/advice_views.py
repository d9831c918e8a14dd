"""Advice in words, for a game's table or for a roll on its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from pipsight.table.advice import SHOWN, Advice
from pipsight.table.view import BoxOddsView, MoveView, PayView, VerdictView
from pipsight.text.coach import chance_words, choice_words, winning_move_words, winning_words
from pipsight.text.moves import box_name, cost_words, is_made, move_words, small_number
from pipsight.text.translator import Translator
from pipsight_scoring.faces import Faces, spell
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from pipsight_scoring.rules.position import Position
from pipsight_scoring.rules.rules import Rules

if TYPE_CHECKING:
    from pipsight_scoring.coach.chance import Chance
    from pipsight_scoring.coach.choices import Choice


def move_views(
    t: Translator, rules: Rules, moves: Sequence[Option], bonus: Sequence["Chance"] = ()
) -> tuple[MoveView, ...]:
    def view(rank: int, move: Option) -> MoveView:
        likely = move.likely_box_id
        aim = box_name(t, rules, likely) if likely else ""
        if likely and not is_made(rules, move):
            aim = t("move.aim_short", box=aim, chance=t.percent(move.likely_chance or 0))
        overtaken = moves[0].cost and not move.cost  # by the move that plays to win
        return MoveView(
            words=move_words(t, rules, move),
            box=move.box_id,
            cost=t("move.most_points") if overtaken else cost_words(t, move) if rank else "",
            cost_points=small_number(t, move.cost) if move.cost else "",
            to_come=t.number(move.expected_remaining),
            aim=aim,
            bonus=chance_words(t, bonus[rank]) if rank < len(bonus) else "",
        )

    return tuple(view(rank, move) for rank, move in enumerate(moves[:SHOWN]))


def pay_views(t: Translator, rules: Rules, pays: Mapping[str, int]) -> tuple[PayView, ...]:
    """A box pays the same in every column, so it is listed once."""
    by_line = {rules.box(box).plain_id: points for box, points in pays.items()}
    return tuple(PayView(box.id, box.name[t.language], by_line[box.id]) for box in rules.lines if box.id in by_line)


def box_odds_views(t: Translator, position: Position, faces: Faces, rolls_left: int) -> tuple[BoxOddsView, ...]:
    from pipsight_scoring.coach.odds import box_odds  # here, so that recording a move loads no solver

    # A box has the same odds in every column.
    by_line = {position.rules.box(odds.box).plain_id: odds for odds in box_odds(position, faces, rolls_left)}
    return tuple(
        BoxOddsView(
            line.id,
            line.name[t.language],
            t.percent(odds.chance),
            "" if odds.keep is None else spell(odds.keep) or t("advice.keep_none"),
            t.number(odds.mean),
        )
        for line in position.rules.lines
        if (odds := by_line.get(line.id))
    )


def verdict_view(t: Translator, game: Game, chosen: "Choice | None") -> VerdictView | None:
    if chosen is None:
        return None
    return VerdictView(game.players[chosen.player.seat].name, choice_words(t, chosen), chosen.is_mistake)


def race_lines(t: Translator, rules: Rules, advice: Advice) -> Iterator[str]:
    """The players' chances assume play for points, so they would belie a move that plays to win."""
    if advice.to_win and advice.to_win.differs:
        yield winning_move_words(t, rules, advice.to_win)
    elif advice.winning:
        yield winning_words(t, advice.winning)
        if advice.moves and not advice.to_win:
            yield t("coach.points_only")


def advice_notes(t: Translator, position: Position, faces: Faces, moves: Sequence[Option]) -> Iterator[str]:
    """What a player must know beside the `moves`, which are empty if advice is hidden."""
    if joker := joker_words(t, position, faces):
        yield joker
    if moves and position.rules.saved_rolls:
        yield t("advice.ignores_saved_rolls")
    if moves and moves[0].estimate:
        yield t("advice.estimate")


def joker_words(t: Translator, position: Position, faces: Faces) -> str:
    """That the roll is a joker, what it adds, and why other boxes are shut. Empty for any other roll."""
    joker = position.rules.joker
    if not (joker and (joker.wild or joker.bonus) and position.is_joker(faces)):
        return ""
    extra, allowed = position.extra_bonus(faces), [position.rules.box(box) for box in position.pays(faces)]
    words = t("advice.joker", points=extra) if extra else t("advice.joker_unpaid")
    if extra and joker.must_score:
        words = t("advice.joker_if_scored", points=extra)
    if len(allowed) == len(position.next_boxes):
        return words
    if allowed[0].upper:
        return f"{words} {t('advice.joker_own_box', box=box_name(t, position.rules, allowed[0].id))}"
    return f"{words} {t('advice.joker_lower')}"
