"""What some moves did, in words."""

from collections.abc import Iterator

from pipsight.table.view import NewsView
from pipsight.text.moves import box_name
from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.game import moves
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.state import Turn

_NEWS = (moves.Mark, moves.Correct, moves.Undo, moves.Skip, moves.Leave)


def is_news(before: Game, after: Game) -> bool:
    made = after.moves[len(before.moves) :]
    return any(isinstance(move, _NEWS) or _is_told(move) for move in made)


def was_undone(before: Game, after: Game) -> bool:
    made = (move for move in reversed(after.moves[len(before.moves) :]) if not isinstance(move, moves.Intent))
    return isinstance(next(made, None), moves.Undo)


def news_of(t: Translator, before: Game, after: Game) -> Iterator[NewsView]:
    if was_undone(before, after):
        alone = len(after.moves) == len(before.moves) + 1
        words = t("news.undone", what=_undone(t, before)) if alone else t("news.undone_several")
        pairs = zip(before.players, after.players, strict=False)
        yield NewsView("undo", " ".join((words, *(change for pair in pairs for change in _bonus_changes(t, *pair)))))
        return
    for move in after.moves[len(before.moves) :]:
        if isinstance(move, moves.Skip | moves.Leave):
            yield NewsView("correction", _absence(t, before, move), move.seat)
    turns = after.turns[len(before.turns) :]
    for turn in turns:
        yield from _turn_news(t, turn)
    for old, new in zip(before.players, after.players, strict=False):
        if old.story is None and new.story:
            words = t(f"news.story_{new.story}", name=new.name, points=new.bonus)
            yield NewsView("story", words, new.seat, t("sheet.bonus"), new.bonus, (_total(t, new),))
        elif (old.cells, old.story) != (new.cells, new.story) and all(turn.seat != new.seat for turn in turns):
            words = " ".join((_correction(t, old, new), *_bonus_changes(t, old, new)))
            yield NewsView("correction", words, new.seat, details=(_total(t, new),))


def box_words(t: Translator, turn: Turn) -> str:
    return t("game.marked", name=turn.after.name, points=turn.points, box=box_name(t, turn.after.rules, turn.box))


def _is_told(move: moves.Move) -> bool:
    return isinstance(move, moves.Tell) and move.story is not None


def _turn_news(t: Translator, turn: Turn) -> Iterator[NewsView]:
    old, new, rules = turn.before, turn.after, turn.after.rules
    talk, extra = new.talk_total - old.talk_total, new.extra_bonus - old.extra_bonus
    details = [t("game.task_paid", points=talk)] * bool(talk) + [t("game.joker_paid", points=extra)] * bool(extra)
    all_alike = extra or (turn.points and rules.box(turn.box).alike == (rules.dice,))
    label, words = box_name(t, rules, turn.box), box_words(t, turn)
    chasing = rules.box(turn.box).upper and new.bonus_need and new.bonus_possible
    need = t("game.to_bonus", points=new.bonus_need) if chasing else ""
    said = tuple(filter(None, (*details, _total(t, new), need)))
    yield NewsView("all_alike" if all_alike else "box", words, new.seat, label, turn.points, said, need)
    if won := new.bonus - old.bonus:
        yield NewsView("bonus", t("news.bonus", name=new.name, points=won), new.seat, t("sheet.bonus"), won)


def _total(t: Translator, player: Player) -> str:
    return t("game.total", name=player.name, points=player.total)


def _bonus_changes(t: Translator, old: Player, new: Player) -> Iterator[str]:
    for label, was, now in (
        (t("sheet.bonus"), old.bonus, new.bonus),
        (t("sheet.extra_bonus"), old.extra_bonus, new.extra_bonus),
    ):
        if was != now:
            yield t("news.bonus_changed", bonus=label, was=was, now=now)


def _absence(t: Translator, before: Game, move: moves.Skip | moves.Leave) -> str:
    name, on_turn = before.players[move.seat].name, move.seat == before.state.seat
    if isinstance(move, moves.Leave):
        words = t("game.left", name=name)
    else:
        words = t("news.skipped", name=name) if on_turn else t("news.skips_next", name=name)
    return f"{words} {t('news.dice_dropped', faces=spell(before.faces))}" if on_turn and before.faces else words


def _correction(t: Translator, old: Player, new: Player) -> str:
    opened = [box_name(t, new.rules, box) for box in old.cells if box not in new.cells]
    filled = [box_name(t, new.rules, box) for box in new.cells if box not in old.cells]
    match opened, filled:
        case [box], [to]:
            return t("news.moved", box=box, to=to)
        case [box], []:
            return t("news.reopened", box=box)
    return t("news.corrected", name=new.name)


def _undone(t: Translator, game: Game) -> str:
    """What the game's next undo takes back."""
    match move := game.state.made_by:
        case moves.Roll(faces=faces):
            return t("undone.roll", faces=spell(game.state.throws[-1].faces if game.state.throws else faces))
        case moves.Mark(seat, box, points):
            return t("undone.mark", name=game.players[seat].name, box=box_name(t, game.rules, box), points=points)
        case moves.Correct(seat, box):
            return t("undone.correct", name=game.players[seat].name, box=box_name(t, game.rules, box))
        case moves.Tell() | moves.Join() | moves.Rename() | moves.Skip() | moves.Leave() | moves.SetAdvice():
            return t(f"undone.{type(move).__name__.lower()}", name=game.players[move.seat].name)
        case moves.Amend():
            return t("undone.amend")
        case moves.SetTalk():
            return t("undone.talk")
    return t("undone.count")
