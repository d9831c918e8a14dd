"""A game as plain data: the form that the store keeps, and that an exported file holds."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from typing import Any, get_args

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.faces import SIDES, Faces, contains
from pipsight_scoring.fields import Field, Fields
from pipsight_scoring.game import moves
from pipsight_scoring.game.game import MOST_MOVES, Game
from pipsight_scoring.game.hands import counted
from pipsight_scoring.game.moves import Doubt, Move, Source
from pipsight_scoring.game.players import COMPUTER_LEVELS, LONGEST_NAME, Player, Story
from pipsight_scoring.game.seating import MOST_SEATS
from pipsight_scoring.game.state import State
from pipsight_scoring.rules.rule_format import ADVICE_LEVELS, MOST_POINTS, parse_rules, rules_to_data
from pipsight_scoring.rules.rules import MOST_PLAYERS, Rules
from pipsight_scoring.rules.talk import Talk

FORMAT = 3
_LAST_TIME = 32_000_000_000  # before the year 3000, which every system's calendar reaches
_KEYS = (
    *("format", "uid", "seed", "started", "rules", "rule_file", "box_order"),
    *("house_rules", "players", "talk", "moves"),
)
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
_PLAYER_KEYS = ("name", "advice", "computer")
_KIND_OF = {move_type: kind for kind, move_type in _KINDS.items()}
_MAY_BE_NULL = {
    (moves.Roll, "kept"),
    (moves.Roll, "doubt"),
    (moves.Roll, "photo"),
    (moves.Amend, "kept"),
    (moves.Tell, "story"),
    (moves.Correct, "points"),
    (moves.Correct, "throws"),
    (moves.Correct, "moved_from"),
    (moves.Mark, "throws"),
    (moves.Join, "computer"),
    (moves.Setting, "seat"),
    (moves.Intent, "picked"),
    (moves.Intent, "box"),
    (moves.Intent, "points"),
}
# How to read each setting's value.
_SETTINGS: dict[str, Callable[[Field], object]] = {
    "advice": lambda entry: entry.choice(ADVICE_LEVELS),
    "mark_on_throw": Field.flag,
    "chances": Field.flag,
    "wins": lambda entry: tuple(each.number(0, MOST_MOVES) for each in entry.entries(0, MOST_SEATS)),
    "next_game": lambda entry: None if entry.value is None else entry.phrase(),
}


def start_to_data(game: Game) -> dict[str, Any]:
    """All of a game but its moves."""
    start = game._states[0]
    return {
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
    if move.command is None:
        del values["command"]
    if isinstance(move, moves.SetTalk):
        values["texts"] = move.texts.to_data()
    return {"move": _KIND_OF[type(move)], **values}


def moves_from_data(entries: list[Field], rules: Rules) -> list[Move]:
    readers = _readers(rules)
    return [_move(entry.table(), readers) for entry in entries]


def game_from_data(data: object, name: str) -> Game:
    """Checks that the data has the shape of a game, but not that its moves were legal: that was done at the table."""
    file = Field(data, name).table()
    file.check_format(FORMAT)
    file.allow_only(_KEYS)
    rules = _rules(file)
    entries = file.get("players").entries(1, MOST_PLAYERS)
    players = tuple(_player(rules, seat, entry.table(_PLAYER_KEYS)) for seat, entry in enumerate(entries))
    talk = None if file.get("talk").value is None else _talk(file.get("talk"))
    uid = file.get("uid").phrase()
    seed = file.get("seed", uid).phrase()
    start = Game(rules, _time(file.get("started")), (), None, uid, seed, (State.start(players, talk),))
    made = moves_from_data(file.get("moves").entries(0, MOST_MOVES), rules)
    with suppress(IndexError):
        game = start._replaying(made)
        if _is_coherent(game.state):
            return game
    raise PipsightError("moves_incoherent", "{file} is damaged: its moves do not fit together.", file=name)


def _rules(file: Fields) -> Rules:
    house_rules = tuple(entry.phrase() for entry in file.get("house_rules").entries(0, 20))
    rules = parse_rules(file.get("rules").table(), house_rules)
    boxes = {box.id: box for box in rules.lines}
    order = file.get("box_order", list(boxes)).entries(len(boxes), len(boxes))
    lines = tuple(boxes.pop(entry.choice(boxes)) for entry in order)
    return replace(rules, lines=lines)


def _player(rules: Rules, seat: int, player: Fields) -> Player:
    name, advice = player.get("name").phrase(LONGEST_NAME), player.get("advice").choice(ADVICE_LEVELS)
    computer = player.get("computer", None)
    return Player.seated(
        rules, seat, name, advice, None if computer.value is None else computer.choice(COMPUTER_LEVELS)
    )


def _move(move: Fields, readers: dict[str, Callable[[Field], Any]]) -> Move:
    kind = _KINDS[move.get("move").choice(_KINDS)]
    move.allow_only(["move", *(field.name for field in fields(kind))])
    values: dict[str, Any] = {}
    for field in fields(kind):
        if field.name in move or field.default is MISSING:
            entry = move.get(field.name)
            is_null = entry.value is None and (kind, field.name) in _MAY_BE_NULL
            values[field.name] = None if is_null else readers[field.name](entry)
    if kind is moves.Setting:
        values["value"] = _SETTINGS[values["setting"]](values["value"])
        values["seat"] = readers["seat"](move.get("seat")) if values["setting"] == "advice" else None
    return kind(**values)


def _readers(rules: Rules) -> dict[str, Callable[[Field], Any]]:
    """How to read each field of a move, by its name."""
    return {
        "time": _time,
        "faces": lambda entry: _faces(entry, rules.dice, rules.dice),
        "kept": lambda entry: _faces(entry, 0, rules.dice - 1),
        "guessed": lambda entry: _faces(entry, 0, rules.dice),
        "doubt": lambda entry: entry.choice(get_args(Doubt)),
        "place": lambda entry: entry.number(-MOST_MOVES, MOST_MOVES),
        "source": lambda entry: entry.choice(get_args(Source)),
        "number": lambda entry: entry.number(1, MOST_MOVES),
        "throws": lambda entry: entry.number(1, MOST_MOVES),
        "seat": lambda entry: entry.number(0, MOST_SEATS - 1),
        **dict.fromkeys(("box", "picked", "moved_from"), lambda entry: entry.choice([box.id for box in rules.boxes])),
        **dict.fromkeys(("teller", "prompt"), lambda entry: entry.number(0, 2 * _LAST_TIME)),
        "setting": lambda entry: entry.choice(_SETTINGS),
        "value": lambda entry: entry,  # which is read once the setting is known
        "command": Field.phrase,
        "story": lambda entry: entry.choice(get_args(Story)),
        "name": lambda entry: entry.phrase(LONGEST_NAME),
        "advice": lambda entry: entry.choice(ADVICE_LEVELS),
        "computer": lambda entry: entry.choice(COMPUTER_LEVELS),
        "texts": _talk,
        "photo": Field.phrase,
        **dict.fromkeys(("points", "talk"), lambda entry: entry.number(0, 3 * MOST_POINTS)),
        **dict.fromkeys(("overruled", "pending", "joker", "written", "joined", "on", "wants_story"), Field.flag),
    }


def _faces(field: Field, fewest: int, most: int) -> Faces:
    return tuple(sorted(face.number(1, SIDES) for face in field.entries(fewest, most)))


def _time(field: Field) -> float:
    if isinstance(field.value, float) and 0 <= field.value <= _LAST_TIME:
        return field.value
    return field.number(0, _LAST_TIME)


def _talk(field: Field) -> Talk:
    return Talk.from_data(field.value, name=field.file)


def _is_coherent(state: State) -> bool:
    """What the rest of the program takes for granted."""
    hands = (*map(counted, state.hands), *(turn.rolls for turn in state.turns))
    numbered = all(roll.number == place for hand in hands for place, roll in enumerate(hand, 1))
    once_each = all(turn.box not in turn.before.cells for turn in state.turns)
    return numbered and once_each and all(contains(roll.faces, roll.guessed) for roll in state.throws)
