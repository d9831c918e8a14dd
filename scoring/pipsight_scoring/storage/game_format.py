"""A game as plain data: the form that the store keeps, and that an exported file holds."""

from contextlib import suppress
from dataclasses import MISSING, asdict, fields, replace
from functools import lru_cache
from types import NoneType
from typing import Any, get_args

from pipsight_scoring.faces import contains
from pipsight_scoring.game import moves
from pipsight_scoring.game.game import MOST_MOVES, Game
from pipsight_scoring.game.hands import counted
from pipsight_scoring.game.moves import Doubt, Move, Source
from pipsight_scoring.game.players import COMPUTER_LEVELS, LONGEST_NAME, Player, Story
from pipsight_scoring.game.seating import MOST_SEATS
from pipsight_scoring.game.settings import LONGEST_TITLE, Hold, LessonTable
from pipsight_scoring.game.state import State
from pipsight_scoring.rules.rule_format import ADVICE_LEVELS, MOST_POINTS, faces, parse_rules, rules_to_data
from pipsight_scoring.rules.rules import MOST_PLAYERS, Rules
from pipsight_scoring.rules.talk import Talk
from pipsight_scoring.schemas import (
    ANY,
    Checker,
    Key,
    Schema,
    choice,
    either,
    entries,
    flag,
    number,
    of_format,
    one_of,
    or_null,
    phrase,
    record,
    then,
)
from pipsight_texts.errors import PipsightError

FORMAT = 3
_LAST_TIME = 32_000_000_000  # before the year 3000, which every system's calendar reaches
_KINDS: dict[str, type[Move]] = {
    "roll": moves.Roll,
    "amend": moves.Amend,
    "confirm": moves.Confirm,
    "pause": moves.Pause,
    "setting": moves.Setting,
    "intent": moves.Intent,
    "retract": moves.Retract,
    "hand_over": moves.HandOver,
    "mark": moves.Mark,
    "tell": moves.Tell,
    "correct": moves.Correct,
    "undo": moves.Undo,
    "join": moves.Join,
    "rename": moves.Rename,
    "skip": moves.Skip,
    "leave": moves.Leave,
    "set_advice": moves.SetAdvice,
    "set_talk": moves.SetTalk,
}
_KIND_OF = {move_type: kind for kind, move_type in _KINDS.items()}
_TIME = either(lambda time: isinstance(time, float) and 0 <= time <= _LAST_TIME, ANY, number(0, _LAST_TIME))
_SETTINGS: dict[str, Schema] = {
    "advice": choice(ADVICE_LEVELS),
    "mark_on_throw": flag(),
    "chances": flag(),
    "emblem": or_null(number(1, 6)),
    "wins": entries(number(0, MOST_MOVES), 0, MOST_SEATS),
    "next_game": or_null(phrase()),
    "held": or_null(choice(get_args(Hold))),
}
_PLAYER_KEYS: dict[str, Key] = {
    "name": phrase(LONGEST_NAME),
    "advice": choice(ADVICE_LEVELS),
    "computer": (or_null(choice(COMPUTER_LEVELS)), None),
}
_LESSON = record({"uid": phrase(), "title": phrase(LONGEST_TITLE), "table": number(1, 1000)})
_GAME_KEYS: dict[str, Key] = {
    "lesson": (then(_LESSON, lambda keys: LessonTable(**keys)), None),
    "first_game": (phrase(), None),
    "format": (ANY, 1),
    "uid": phrase(),
    "seed": (phrase(), None),
    "started": _TIME,
    "rules": ANY,
    "rule_file": (ANY, None),  # in format 2 only
    "box_order": (ANY, None),
    "house_rules": entries(phrase(), 0, 20),
    "players": entries(record(_PLAYER_KEYS), 1, MOST_PLAYERS),
    "talk": ANY,
    "moves": ANY,
}
_game = Checker(record(_GAME_KEYS))


def start_to_data(game: Game) -> dict[str, Any]:
    """All of a game but its moves."""
    start = game._states[0]
    return {
        **({"lesson": asdict(start.lesson)} if start.lesson else {}),  # first, which is how the database finds it
        **({"first_game": start.first_game} if start.first_game else {}),
        "format": FORMAT,
        "uid": game._uid,
        "seed": game._seed,
        "started": game.started,
        "rules": rules_to_data(game.rules),
        "box_order": [box.id for box in game.rules.lines],  # tools that sort a JSON object's keys leave a list alone
        "house_rules": list(game.rules.house_rules),
        "players": [{key: getattr(player, key) for key in _PLAYER_KEYS} for player in start.players],
        "talk": start.talk and start.talk.to_data(),
    }


def move_to_data(move: Move) -> dict[str, Any]:
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    values = {key: value for key, value in values.items() if value is not None or key not in ("command", "turn")}
    if isinstance(move, moves.SetTalk):
        values["texts"] = move.texts.to_data()
    return {"move": _KIND_OF[type(move)], **values}


def moves_from_data(data: object, rules: Rules, name: str) -> tuple[Move, ...]:
    made: tuple[Move, ...] = _moves(rules.dice, tuple(box.id for box in rules.boxes))(data, name, "moves")
    return made


def game_from_data(data: object, name: str) -> Game:
    """Checks that the data has the shape of a game, but not that its moves were legal: that was done at the table."""
    file = _game(of_format(data, name, FORMAT), name)
    rules = _in_order(parse_rules(file["rules"], name, file["house_rules"]), file["box_order"], name)
    players = tuple(Player.seated(rules, seat, **player) for seat, player in enumerate(file["players"]))
    first = State.start(players, None if file["talk"] is None else Talk.from_data(file["talk"], name=name))
    first = replace(first, lesson=file["lesson"], first_game=file["first_game"])
    start = Game(rules, file["started"], (), None, file["uid"], file["seed"] or file["uid"], (first,))
    made = moves_from_data(file["moves"], rules, name)
    with suppress(IndexError, TypeError):
        game = start._replaying(made)
        if _is_coherent(game.state):
            return game
    raise PipsightError("moves_incoherent", file=name)


def _in_order(rules: Rules, order: object, name: str) -> Rules:
    boxes = {box.id: box for box in rules.lines}
    if order is None or order == list(boxes):
        return rules
    ids = Checker(entries(choice(boxes), len(boxes), len(boxes)))(order, name, "box_order")
    return replace(rules, lines=tuple(boxes[box] for box in dict.fromkeys((*ids, *boxes))))


@lru_cache(maxsize=32)
def _moves(dice: int, boxes: tuple[str, ...]) -> Checker:
    # Each field of a move, by its name. Its class tells whether it may be null, or left out.
    by_name: dict[str, Schema] = {
        "time": _TIME,
        "faces": faces(dice, dice),
        "kept": faces(0, dice - 1),
        "guessed": faces(0, dice),
        "doubt": choice(get_args(Doubt)),
        "place": number(-MOST_MOVES, MOST_MOVES),
        "source": choice(get_args(Source)),
        "seat": number(0, MOST_SEATS - 1),
        "story": choice(get_args(Story)),
        "name": phrase(LONGEST_NAME),
        "advice": choice(ADVICE_LEVELS),
        "computer": choice(COMPUTER_LEVELS),
        "texts": then(ANY, Talk.from_data),
        **dict.fromkeys(("photo", "command"), phrase()),
        **dict.fromkeys(("number", "throws"), number(1, MOST_MOVES)),
        **dict.fromkeys(("box", "picked", "moved_from", "trait"), choice(boxes)),
        **dict.fromkeys(("teller", "prompt", "turn"), number(0, 2 * _LAST_TIME)),
        **dict.fromkeys(("points", "talk"), number(0, 3 * MOST_POINTS)),
        **dict.fromkeys(("overruled", "pending", "joker", "written", "joined", "on", "wants_story"), flag()),
        "unasked": flag(),
    }
    settings = {}
    for setting, value in _SETTINGS.items():
        seat = by_name["seat"] if setting == "advice" else then(ANY, lambda _: None)
        settings[setting] = _move(moves.Setting, by_name | {"setting": choice(_SETTINGS), "value": value, "seat": seat})
    kinds = {
        kind: one_of("setting", settings) if move is moves.Setting else _move(move, by_name)
        for kind, move in _KINDS.items()
    }
    return Checker(entries(one_of("move", kinds), 0, MOST_MOVES))


def _move(kind: type[Move], by_name: dict[str, Schema]) -> Schema:
    keys: dict[str, Key] = {"move": ANY}
    for field in fields(kind):
        schema = or_null(by_name[field.name]) if NoneType in get_args(field.type) else by_name[field.name]
        keys[field.name] = schema if field.default is MISSING else (schema, field.default)
    return then(record(keys), lambda values: kind(**{key: values[key] for key in values if key != "move"}))


def _is_coherent(state: State) -> bool:
    """What the rest of the program takes for granted."""
    hands = (*map(counted, state.hands), *(turn.rolls for turn in state.turns))
    numbered = all(roll.number == place for hand in hands for place, roll in enumerate(hand, 1))
    once_each = all(turn.box not in turn.before.cells for turn in state.turns)
    return numbered and once_each and all(contains(roll.faces, roll.guessed) for roll in state.throws)
