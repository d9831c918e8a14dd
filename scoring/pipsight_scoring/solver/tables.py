"""Finds the table that a position needs: cached, solved now if that is quick, or solved for its endgame alone."""

from collections import deque
from contextlib import suppress
from functools import lru_cache

import numpy as np

from pipsight_scoring.cores import usable_cores
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.catalog import game_id, load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.solver import cache
from pipsight_scoring.solver.effort import Effort, effort_of
from pipsight_scoring.solver.induction import solve_in_memory
from pipsight_scoring.solver.space import Space
from pipsight_scoring.solver.table_file import TableFile
from pipsight_scoring.solver.value_table import ColumnsTable, SolvedTable, ValueTable
from pipsight_texts.errors import PipsightError

QUICK = Effort(seconds=10, megabytes=50)  # solved unasked, and cached
ENDGAME = Effort(seconds=0.5, megabytes=5)  # solved unasked, and kept in memory
MOST_MEGABYTES = 1000
MOST_LOWER_BOXES = 20

_endgames: deque[SolvedTable] = deque(maxlen=32)


def solve(rules: Rules, *, progress: Progress | None = None, workers: int | None = None) -> SolvedTable:
    """A column's whole table, however long it takes. A large one is built on all cores unless `workers` says."""
    from pipsight_scoring.solver.workers import MOST_WORKERS

    rules = rules.one_column
    _refuse_if_too_large(rules)
    workers = workers or (1 if is_quick(rules) else min(usable_cores(), MOST_WORKERS))
    return _whole_table(rules, np.float32, workers, progress)


@lru_cache(maxsize=64)
def is_quick(rules: Rules) -> bool:
    """Whether the whole game is solved in seconds, and so without being asked."""
    return _has_few_boxes(rules.one_column) and effort_of(Position.of(rules.one_column)).within(QUICK)


def is_solved(rules: Rules) -> bool:
    rules = rules.one_column
    return _fits(rules) and cache.load(cache.file_of(_whole_space(rules), np.float32)) is not None


def is_at_hand(position: Position) -> bool:
    """Whether its table is there, or can be solved in seconds."""
    return all(_is_in_ready_table(own) or effort_of(own).within(ENDGAME) for own in position.columns)


def table_for(position: Position, *, progress: Progress | None = None) -> ValueTable:
    """A table that holds the position. If that takes long, it raises NotSolved."""
    if position.rules.has_columns:
        return ColumnsTable(position.rules, tuple(solved_table_for(own, progress=progress) for own in position.columns))
    return solved_table_for(position, progress=progress)


def solved_table_for(position: Position, *, progress: Progress | None = None) -> SolvedTable:
    """The same for a sheet of one column."""
    rules = position.rules
    if _is_in_ready_table(position):
        return _whole_table(rules, np.float32, 1, progress)
    if effort_of(position).within(ENDGAME):
        return _endgame(position, np.float32)
    raise _not_solved(rules)


def bonus_table_for(position: Position, *, progress: Progress | None = None) -> SolvedTable | None:
    """A table of the chance that a column's upper bonus is yet to be earned, if one can be had in seconds."""
    if is_quick(position.rules) and _whole_space(position.rules).locate(position):
        pairs = _whole_table(position.rules, np.complex64, 1, progress)
    elif effort_of(position).within(ENDGAME):
        pairs = _endgame(position, np.complex64)
    else:
        return None
    return SolvedTable(pairs.rules, pairs.space, pairs.values.real)


def expected_score(rules: Rules, *, progress: Progress | None = None) -> float:
    """The mean of the dice points under best play. With columns it is that of filling them one after another."""
    start = Position.of(rules)
    return table_for(start, progress=progress).value(start)


def _is_in_ready_table(position: Position) -> bool:
    rules = position.rules
    return (is_quick(rules) or is_solved(rules)) and _whole_space(rules).locate(position) is not None


@lru_cache(maxsize=32)
def _whole_space(rules: Rules) -> Space:
    return Space(Position.of(rules))


def _whole_table(rules: Rules, dtype: type[np.generic], workers: int, progress: Progress | None) -> SolvedTable:
    space = _whole_space(rules)
    file = cache.file_of(space, dtype)
    if (values := cache.load(file)) is not None:
        return SolvedTable(rules, space, values)
    try:
        return SolvedTable(rules, space, cache.load_or_build(space, file, workers, progress))
    except OSError as error:
        if is_quick(rules):
            return _in_memory(space, file)
        raise PipsightError("cache_unwritable", folder=file.path.parent, cause=error.strerror or error) from error


def _endgame(position: Position, dtype: type[np.generic]) -> SolvedTable:
    for table in tuple(_endgames):
        if table.values.dtype == dtype and table.rules == position.rules and table.space.locate(position):
            return table
    space = Space(position)
    _endgames.appendleft(table := SolvedTable(position.rules, space, solve_in_memory(space, dtype)))
    return table


@lru_cache(maxsize=4)
def _in_memory(space: Space, unwritable: TableFile) -> SolvedTable:
    return SolvedTable(space.rules, space, solve_in_memory(space, unwritable.dtype))


def _has_few_boxes(rules: Rules) -> bool:
    return rules.forced or len(rules.lower_boxes) <= MOST_LOWER_BOXES


def _fits(rules: Rules) -> bool:
    return _has_few_boxes(rules) and effort_of(Position.of(rules)).megabytes <= MOST_MEGABYTES


def _refuse_if_too_large(rules: Rules) -> None:
    if not _fits(rules):
        raise _not_solved(rules)


def _not_solved(rules: Rules) -> NotSolved:
    size = round(effort_of(Position.of(rules)).megabytes)
    if not _fits(rules):
        return NotSolved("too_large_to_solve", game=rules.name, size=size, limit=MOST_MEGABYTES, boxes=MOST_LOWER_BOXES)
    return NotSolved("not_solved", game=rules.name, size=size, arguments=_solve_arguments(rules))


def _solve_arguments(rules: Rules) -> str:
    """What builds this very table. A saved game may outlive its rule file, or the file may have been edited."""
    with suppress(PipsightError):
        game = rules.file or game_id(rules.id)
        if cache.play_key(load_rules(game, rules.house_rules).one_column) == cache.play_key(rules):
            return " --rule ".join((_one_word(game), *rules.house_rules))
    return f"--saved {_one_word(rules.id)}"


def _one_word(argument: str) -> str:
    """Double quotes are the ones that every shell knows."""
    return f'"{argument}"' if " " in argument else argument
