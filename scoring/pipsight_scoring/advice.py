"""Every legal move in a position, ranked by the points that it leads to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from pipsight_scoring.faces import Faces, TypedFaces, whole_number
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.marking import last_faces
from pipsight_scoring.game.throwing import on_turn
from pipsight_scoring.option import Option
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.catalog import GameName, load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver.tables import table_for
from pipsight_scoring.solver.turns import TIE, Turns
from pipsight_scoring.solver.value_table import ValueTable
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError


def advise(
    faces: TypedFaces,
    *,
    game: GameName = "yatzy",
    rules: Iterable[str] = (),
    filled: Mapping[str, int] | None = None,
    rolls_left: int | None = None,
    progress: Progress | None = None,
) -> list[Option]:
    """Every legal move for the roll, best first. Unless `rolls_left` says otherwise, it is the turn's first."""
    position = Position.of(load_rules(game, rules), filled)
    return options(position, faces, position.rules.throws - 1 if rolls_left is None else rolls_left, progress=progress)


def options(
    position: Position,
    faces: TypedFaces,
    rolls_left: int,
    *,
    first_throw: bool | None = None,
    progress: Progress | None = None,
) -> list[Option]:
    """Unless `first_throw` says otherwise, the roll is its turn's first if all the other throws are left."""
    roll, rolls_left = checked_turn(position, faces, rolls_left)
    if first_throw is None:
        first_throw = position.rules.is_first_throw(rolls_left)
    table = table_for(position, progress=progress)
    return _ranked(_box_options(table, position, roll, first_throw) + _keep_options(table, position, roll, rolls_left))


def game_options(game: Game, *, progress: Progress | None = None) -> list[Option]:
    """The current player's legal moves, best first."""
    position, faces = on_turn(game.state).position, last_faces(game.state)
    return options(position, faces, game.rolls_left, first_throw=game.state.first_throw, progress=progress)


def checked_turn(position: Position, faces: TypedFaces, rolls_left: object) -> tuple[Faces, int]:
    """The sorted roll, and the throws left that advice plans for."""
    rules, left = position.rules, whole_number(rolls_left)
    roll = rules.roll(faces)
    most = rules.throws - 1
    if left is None or left < 0 or (left > most and not rules.saved_rolls):
        raise PipsightError("rolls_left_impossible", most=most, given=quoted(repr(rolls_left)))
    if not position.open_boxes:
        raise PipsightError("sheet_full")
    return roll, min(left, most)


def _box_options(table: ValueTable, position: Position, roll: Faces, first_throw: bool) -> list[Option]:
    found = []
    for ending in position.endings(roll, first_throw=first_throw):
        box, value = position.rules.box(ending.box), ending.gain + table.value(ending.after)
        found.append(
            Option(None, box.plain_id, ending.points, value, 0.0, column=_column(box), estimate=not table.exact)
        )
    return found


def _column(box: Box) -> int | None:
    return box.column if box.line else None


def _keep_options(table: ValueTable, position: Position, roll: Faces, rolls_left: int) -> list[Option]:
    if not rolls_left:
        return []
    turn = Turns(table, table.locate(position))
    keeps, boxes = turn.lattice.keeps_of(roll), position.rules.boxes
    numbers = np.array([turn.lattice.number[keep] for keep in keeps])
    endings = turn.endings(*turn.every_roll())
    found = []
    for keep, number, chances in zip(
        keeps, numbers, turn.last_roll_chances(numbers, 0 * numbers, rolls_left), strict=True
    ):
        scores = np.bincount(endings.places, chances * (endings.points > 0), len(boxes))
        place = (scores if scores.any() else np.bincount(endings.places, chances)).argmax()
        likely, chance = boxes[place], min(1.0, float(scores[place]))
        value = float(turn.keep_values[rolls_left - 1][number, 0])
        option = Option(keep, None, None, value, 0.0, likely.plain_id, chance)
        found.append(replace(option, likely_column=_column(likely), estimate=not table.exact))
    return found


def _ranked(unranked: list[Option]) -> list[Option]:
    """Best first. Equals stay as they came: boxes in sheet order, then keeps from the largest."""
    best = max(option.expected_remaining for option in unranked)
    ranked = []
    while unranked:
        lowest_equal = max(option.expected_remaining for option in unranked) - TIE
        ranked += [option for option in unranked if option.expected_remaining >= lowest_equal]
        unranked = [option for option in unranked if option.expected_remaining < lowest_equal]
    costs = (best - option.expected_remaining for option in ranked)
    return [replace(option, cost=cost if cost > TIE else 0.0) for option, cost in zip(ranked, costs, strict=True)]
