"""What can be done with one cell of the sheet."""

from pipsight.table.questions import traits_of
from pipsight.table.view import AnswerView, CellView, TargetView
from pipsight.text.moves import box_name
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.marking import move_targets
from pipsight_scoring.game.players import Player
from pipsight_texts.errors import PipsightError


def cell_view(t: Translator, game: Game, seat: int, box: str) -> CellView:
    """`box` is a sheet cell's: a box, or "bonus" for a story."""
    if not 0 <= seat < len(game.players):
        raise PipsightError("no_such_seat")
    player = game.players[seat]
    return (
        _story_cell(t, game, player) if box == "bonus" and game.rules.story_bonus else _box_cell(t, game, player, box)
    )


def _box_cell(t: Translator, game: Game, player: Player, name: str) -> CellView:
    rules = game.rules
    box = rules.box_in(name)
    cell = player.cells.get(box.id)
    on_turn = player == game.current and not (game.story_due or game.computer_due) and box in player.position.next_boxes
    targets = (
        TargetView(other, box_name(t, rules, other), points, rules.possible_points(rules.box(other)))
        for other, points in (move_targets(game.state, player, box) if cell else {}).items()
    )
    shut = not cell and box not in player.position.next_boxes
    detail = t("cell.write") if on_turn else t("cell.correct") if cell else t("cell.out_of_turn")
    return CellView(
        player=player.name,
        box=box.id,
        title=f"{player.name}: {box_name(t, rules, box.id)}",
        detail=t("cell.not_due", box=player.position.next_boxes[0].name[t.language]) if shut else detail,
        on_turn=on_turn,
        points=cell.points if cell else None,
        choices=tuple(AnswerView(str(points), str(points)) for points in rules.possible_points(box) if not shut),
        task_points=0 if on_turn or shut else box.task,  # on turn, the card asks
        answered=bool(cell and cell.talk),
        may_be_joker=player.may_have_joker(box) and not shut,
        joker=bool(cell and cell.joker),
        most_throws=max(player.throws_allowed, (cell and cell.throws) or 0) if rules.saved_rolls else 0,
        throws=cell.throws if cell else None,
        targets=tuple(sorted(targets, key=lambda target: (not target.points, target.points == 0))),
    )


def _story_cell(t: Translator, game: Game, player: Player) -> CellView:
    points = game.rules.story_bonus
    return CellView(
        player=player.name,
        box="bonus",
        title=t("ask.story.words", player=player.name, points=points),
        detail=f"{game.talk.story[t.language]} ({', '.join(traits_of(t, game))})",
        on_turn=False,
        points=player.bonus if player.story else None,
        choices=(AnswerView(str(points), t("ask.story.yes")), AnswerView("0", t("ask.story.no"))),
        task_points=0,
        answered=False,
        may_be_joker=False,
        joker=False,
    )
