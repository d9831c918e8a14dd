"""What happens at a table, as plain data for `live --json`. Its keys are public."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pipsight.table.view import QuestionView, TableView
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import Hand, counted, to_score
from pipsight_scoring.game.state import Turn

Event = dict[str, Any]


class EventLog:
    """Starts from a game as it stands, and tells what is new each time that it is shown the table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._asked: set[object] = set()

    def news(self, game: Game, view: TableView) -> list[Event]:
        before, self._game = self._game, game
        events = [*_roll_events(before, game), *_box_events(before, game)] if game is not before else []
        asked = {(each.kind, each.words, view.turns): each for each in (view.question, view.card) if each}
        events += [_question(each) for key, each in asked.items() if key not in self._asked]
        self._asked = set(asked)
        if game.finished and not before.finished:
            totals = {player.name: player.total for player in game.players}
            events.append({"event": "finished", "winners": [player.name for player in game.winners], "totals": totals})
        return events


def _rolls(game: Game) -> dict[tuple[int, int, int], Event]:
    """Every throw that counts, by its seat, that seat's turn and its number."""
    hands = [(game.players[turn.seat], _as_known(turn)) for turn in game.turns]
    hands += [
        (player, counted(hand))
        for number, hand in enumerate(game.state.hands)
        if (player := game.state.thrower(number))
    ]
    turns: Counter[int] = Counter()
    rolls = {}
    for player, hand in hands:
        turns[player.seat] += 1
        for roll in hand:
            told = {"player": player.name, "number": roll.number, "faces": list(roll.faces), "sure": not roll.guessed}
            rolls[player.seat, turns[player.seat], roll.number] = told
    return rolls


def _as_known(turn: Turn) -> Hand:
    """A guess stays one if its box was written with nobody asked."""
    scored = to_score(turn.hand)
    return (*turn.rolls[:-1], replace(turn.rolls[-1], guessed=scored.guessed)) if scored else turn.rolls


def _roll_events(before: Game, after: Game) -> Iterator[Event]:
    old, new = _rolls(before), _rolls(after)
    for key, roll in new.items():
        if key in old and (old[key]["faces"], old[key]["sure"]) != (roll["faces"], roll["sure"]):
            yield {"event": "amend", **roll}
    for key, roll in reversed(old.items()):
        if key not in new:
            yield {"event": "retract", "player": roll["player"], "number": roll["number"]}
    yield from ({"event": "roll", **roll} for key, roll in new.items() if key not in old)


def _box_events(before: Game, after: Game) -> Iterator[Event]:
    """A correction is a `mark` too, and a box that is opened again a `retract`."""
    for player in after.players:
        old = before.players[player.seat].cells if player.seat < len(before.players) else {}
        for box in old.keys() - player.cells.keys():
            yield {"event": "retract", "player": player.name, "box": box}
        for box, cell in player.cells.items():
            if old.get(box) != cell:
                yield {"event": "mark", "player": player.name, "box": box, "points": cell.points, "total": player.total}


def _question(question: QuestionView) -> Event:
    answers = [each.answer for each in question.answers]
    return {
        "event": "question",
        "kind": question.kind,
        "player": question.player,
        "words": question.words,
        "answers": answers,
    }
