"""Checks who sits at the table, and makes a change to that a move."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from pipsight_scoring.game.moves import Join, Leave, Rename, Skip
from pipsight_scoring.game.players import Player, check_count, checked_computer, checked_level, checked_name, name_key
from pipsight_scoring.game.state import State
from pipsight_scoring.game.throwing import on_turn
from pipsight_scoring.rules.rules import MOST_PLAYERS, Rules
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError

MOST_SEATS = 2 * MOST_PLAYERS  # those who have left keep their column

Advice = str | Mapping[str, str] | None


def first_players(
    rules: Rules, names: Iterable[str], advice: Advice, computers: Mapping[str, str] | None
) -> tuple[Player, ...]:
    """A computer that is not among the names sits after them."""
    typed = [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)
    levels = _computer_levels({} if computers is None else computers)
    seated = {name_key(str(name)) for name in typed}
    typed += [name for name in computers or () if name_key(name) not in seated]
    check_count(rules, len(typed))
    usual = rules.advice if advice is None or isinstance(advice, Mapping) else checked_level(advice)
    players: list[Player] = []
    for seat, each in enumerate(typed):
        name = checked_name(each, (player.name for player in players))
        players.append(Player.seated(rules, seat, name, usual, levels.get(name_key(name))))
    for name, level in advice.items() if isinstance(advice, Mapping) else ():
        player = named(players, name)
        players[player.seat] = Player.seated(rules, player.seat, player.name, checked_level(level), player.computer)
    return tuple(players)


def by_lot(players: Sequence[Player]) -> tuple[Player, ...]:
    return tuple(replace(player, seat=seat) for seat, player in enumerate(random.sample(players, len(players))))


def _computer_levels(computers: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(computers, Mapping):
        raise PipsightError("computers_not_mapping")
    levels: dict[str, str] = {}
    for name, level in computers.items():
        levels[name_key(checked_name(name, levels))] = checked_computer(level)
    return levels


def named(players: Sequence[Player], name: str) -> Player:
    for player in players:
        if name_key(player.name) == name_key(str(name)):
            return player
    raise PipsightError("player_unknown", name=quoted(name), players=", ".join(player.name for player in players))


def join(state: State, typed: str, advice: str | None, computer: str | None) -> Join:
    if state.current is None:
        on_turn(state)
    rules = state.players[0].rules
    present = [player for player in state.players if not player.left]
    name = checked_name(typed, (player.name for player in present))
    check_count(rules, max(len(present) + 1, rules.min_players))
    newcomer = Player(rules, len(state.players), name, rules.advice)
    player = next((player for player in state.players if name_key(player.name) == name_key(name)), newcomer)
    if player.seat >= MOST_SEATS:
        raise PipsightError("sheet_crowded", most=MOST_SEATS)
    level = player.computer if computer is None else checked_computer(computer)
    if player is not newcomer and level != player.computer:
        checked_name(typed, [player.name])  # whoever comes back is who they were
    return Join(player.seat, player.name, player.advice if advice is None else checked_level(advice), level)


def rename(state: State, old: str, new: str) -> Rename:
    player = named(state.players, old)
    return Rename(player.seat, checked_name(new, (other.name for other in state.players if other is not player)))


def skip(state: State, name: str | None) -> Skip:
    if state.seat is None:
        on_turn(state)
    player = _present(state, name)
    others_play = any(other.turns_left for other in state.players if other is not player)
    if not others_play or not (player.turns_left or player.seat == state.seat):
        raise PipsightError("skip_impossible", player=player.name)
    return Skip(player.seat)


def leave(state: State, name: str) -> Leave:
    if state.current is None:
        on_turn(state)
    player = _present(state, name)
    if all(other.left for other in state.players if other is not player):
        raise PipsightError("last_player", player=player.name)
    return Leave(player.seat)


def _present(state: State, name: str | None) -> Player:
    player = state.players[state.seat or 0] if name is None else named(state.players, name)
    if player.left:
        raise PipsightError("player_left", player=player.name)
    return player
