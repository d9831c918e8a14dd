"""Seats a class, starts its games, and holds them or lets them go on."""

import math
import os
import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from pipsight.classroom.class_list import MOST_PUPILS
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.settings import LONGEST_TITLE, Hold, LessonTable
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.rules.talk import own_talk
from pipsight_scoring.storage.lessons import Lesson, save_lesson
from pipsight_scoring.storage.store import Store, listing
from pipsight_scoring.storage.teacher_texts import saved_talk
from pipsight_scoring.text import is_printable, tidy
from pipsight_texts.errors import PipsightError

FEWEST_AT_TABLE = 2


def seated(pupils: Sequence[str], size: int, *, shuffle: bool = False) -> list[list[str]]:
    """Tables as even as can be, of at most `size`. Where that would leave a pupil alone, one table takes one more."""
    if len(pupils) < FEWEST_AT_TABLE:
        raise _too_few()
    order = random.sample(pupils, len(pupils)) if shuffle else list(pupils)
    count = min(math.ceil(len(order) / size), len(order) // FEWEST_AT_TABLE)
    each, larger = divmod(len(order), count)
    starts = [number * each + min(number, larger) for number in range(count + 1)]
    return [order[starts[number] : starts[number + 1]] for number in range(count)]


def start_lesson(store: Store, title: str, rules: Rules, tables: Sequence[Sequence[str]]) -> str:
    """Returns its uid. Advice comes only when a pupil asks."""
    title, tables = tidy(title), [table for table in tables if table]
    if not 0 < len(title) <= LONGEST_TITLE or not is_printable(title):
        raise PipsightError("lesson_title", most=LONGEST_TITLE, field="title")
    if not 0 < sum(map(len, tables)) <= MOST_PUPILS:
        raise _too_few()
    uid, talk, games = os.urandom(8).hex(), saved_talk(store, rules), []
    for number, pupils in enumerate(tables, 1):
        if not FEWEST_AT_TABLE <= len(pupils) <= rules.max_players:
            raise PipsightError(
                "table_size", fewest=FEWEST_AT_TABLE, most=rules.max_players, name=pupils[0], count=len(pupils)
            )
        game = Game.new(pupils, game=rules, advice="ask", talk=None if talk == own_talk() else talk)
        games.append(replace(game, _states=(replace(game.state, lesson=LessonTable(uid, title, number)),)))
    save_lesson(store, games)
    return uid


def hold(store: Store, lesson: Lesson, held: Hold) -> None:
    """No table can move until `go_on`."""
    for game in listing(store, lesson.ids).games:
        _save_change(store, game, lambda game: game.with_settings(held=held))


def go_on(store: Store, lesson: Lesson, absent: Collection[tuple[int, int]] | None = None) -> None:
    """Pupils are `absent` by their game's id and their seat. Any other who was away is back, with turns to make up."""
    for game in listing(store, lesson.ids).games:
        away = None if absent is None else {seat for game_id, seat in absent if game_id == game.id}
        _save_change(store, game, partial(_going_on, away=away if game.id in lesson.playing.values() else None))


def _going_on(game: Game, away: set[int] | None) -> Game:
    game = game.with_settings(held=None)
    # A table with nobody at it waits as it is.
    if away is None or game.finished or away >= {player.seat for player in game.players}:
        return game
    for player in game.players:
        room = sum(not each.left for each in game.players) < game.rules.max_players
        if player.left and player.seat not in away and room:
            game = game.add_player(player.name)
    for player in game.players:
        if not player.left and player.seat in away and not game.finished:
            game = game.remove_player(player.name)
    return game


def _save_change(store: Store, game: Game, change: Callable[[Game], Game]) -> None:
    while True:
        try:
            store.save(change(game))
            return
        except PipsightError as refusal:
            if refusal.code != "game_changed":
                raise
            game = store.load(game.id)  # the table moved at that very moment


def _too_few() -> PipsightError:
    return PipsightError("class_size", fewest=FEWEST_AT_TABLE, most=MOST_PUPILS, field="pupils")
