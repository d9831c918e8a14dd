"""Checks a mark, a story or a correction against the table, and makes it a move."""

from collections.abc import Iterable
from dataclasses import replace

from pipsight_scoring.faces import Faces, whole_number
from pipsight_scoring.game.columns import Cell
from pipsight_scoring.game.hands import to_score
from pipsight_scoring.game.moves import Correct, Mark, Tell
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.state import State, Turn
from pipsight_scoring.game.throwing import on_turn, person_on_turn
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError


def mark(
    state: State, name: str, column: int | None, points: int | None, throws: int | None, *, answered: bool, joker: bool
) -> Mark:
    player = person_on_turn(state)
    rules, position = player.rules, player.position
    box = player.open_box(name, column)
    _check_open(player, box)
    talk, throws = _talk(player, box, answered=answered), _checked_throws(throws, player.throws_allowed)
    faces = last.faces if (last := to_score(state.hands[0])) else None
    pays = position.pays(faces, first_throw=state.first_throw) if faces else {}
    if points is None and faces and throws and box.id in pays:
        points = position.pays(faces, first_throw=throws == 1)[box.id]
        joker = joker or (points != pays[box.id] and position.is_joker(faces))
    if points is not None:
        points = rules.checked_points(box, points)
        # Points that these very dice would pay in a box that is shut to them are a joker, misplaced.
        misplaced = faces and box.id not in pays and points in (box.points(faces), box.points(faces, wild=True))
        if not misplaced and (joker or pays.get(box.id) != points):
            _check_joker(player, box, points, joker=joker)
            return Mark(player.seat, box.id, points, talk, joker, written=True, throws=throws)
    if faces is None:
        raise PipsightError("mark_needs_roll", player=player.name)
    if box.id not in pays:
        raise _misplaced(box, pays)
    return Mark(player.seat, box.id, pays[box.id], talk, position.is_joker(faces), throws=throws)


def last_faces(state: State) -> Faces:
    player = on_turn(state)
    if (last := to_score(state.hands[0])) is None:
        raise PipsightError("roll_first", player=player.name)
    return last.faces


def tell(state: State, named: Player | None, *, answered: bool, later: bool) -> Tell:
    _check_has_story(state.players[0].rules)
    if answered and later:
        raise PipsightError("story_answered_and_later")
    player = named or _teller(state)
    if not player.owes_story:
        raise PipsightError("story_not_open", player=player.name)
    return Tell(player.seat, None if later else "answered" if answered else "passed")


def tell_about(state: State, named: Player | None, trait: str) -> Tell:
    """A story that was told, with the upper box that it was about. That may be said afterwards too."""
    player = named or _teller(state)
    told, box = correct_story(player, player.rules.story_bonus, None), player.rules.box(trait)
    if not box.upper:
        raise PipsightError("trait_unknown", box=box.name)
    return replace(told, trait=box.id)


def correct(
    player: Player, box: Box, points: int | None, answered: bool | None, joker: bool | None, throws: int | None
) -> Correct:
    rules = player.rules
    if points is None:
        if box.id not in player.cells:
            raise PipsightError("box_already_open", box=box.name, player=player.name)
        return Correct(player.seat, box.id, None)
    points = rules.checked_points(box, points)
    if box.id not in player.cells:
        _check_open(player, box)
    old = player.cells.get(box.id, Cell(0))
    if joker is None:
        joker = old.was_joker and points in rules.joker_points(box)
    else:
        _check_joker(player, box, points, joker=joker)
    talk = old.talk if answered is None else _talk(player, box, answered=answered)
    return Correct(player.seat, box.id, points, talk, joker, _checked_throws(throws, rules.throws * len(rules.boxes)))


def move_box(state: State, player: Player, name: str, to: str, points: int | None) -> Correct:
    rules, box, target = player.rules, player.filled_box(name), player.open_box(to)
    if box.id not in player.cells:
        raise PipsightError("box_already_open", box=box.name, player=player.name)
    _check_empty(player, target)
    _check_open(_without(player, box), target)
    targets, old = move_targets(state, player, box), player.cells[box.id]
    if target.id not in targets:
        raise _misplaced(target, (box.id, *targets))
    if points is None and targets[target.id] is None:
        raise PipsightError("move_needs_points", box=target.name)
    points = rules.checked_points(target, targets[target.id] if points is None else points)
    joker = old.joker and points in rules.joker_points(target)
    return Correct(player.seat, target.id, points, target.task if old.talk else 0, joker, moved_from=box.id)


def move_targets(state: State, player: Player, box: Box) -> dict[str, int | None]:
    """The open boxes that a filled one's dice may go in, with what they pay there.

    Written-in points go along to a box that can hold them. Elsewhere they must be told, which is None.
    """
    rules, cell, rest = player.rules, player.cells[box.id], _without(player, box)
    allowed = [other for other in rest.position.next_boxes if other != box]
    if cell.turn is not None and not (turn := state.turns[cell.turn]).written:
        faces, then = turn.rolls[-1].faces, _as_before(rest, turn).position
        pays = then.pays(faces, first_throw=turn.first_throw)
        if cell.points == pays.get(box.id, turn.points):  # otherwise a correction has said that the dice were others
            if then.is_joker(faces) and rules.joker_is_bound:
                allowed = [other for other in allowed if other.id in pays]
            return {
                other.id: pays.get(other.id, other.points(faces, first_throw=turn.first_throw)) for other in allowed
            }
    return {other.id: cell.points if cell.points in rules.possible_points(other) else None for other in allowed}


def _without(player: Player, box: Box) -> Player:
    return replace(player, cells={filled: cell for filled, cell in player.cells.items() if filled != box.id})


def _as_before(player: Player, turn: Turn) -> Player:
    """With only the boxes that hold earlier turns, wherever those have been moved since."""
    earlier = {cell.turn for cell in turn.before.cells.values()}
    return replace(player, cells={box: cell for box, cell in player.cells.items() if cell.turn in earlier})


def _misplaced(box: Box, allowed: Iterable[str]) -> PipsightError:
    return PipsightError("joker_misplaced", box=box.name, boxes=", ".join(allowed))


def correct_story(player: Player, points: int | None, answered: bool | None) -> Tell:
    _check_has_story(player.rules)
    _check_talks(player)
    if not player.upper_filled:
        raise PipsightError("story_too_early", player=player.name)
    if points is None:
        return Tell(player.seat, None)
    full = player.rules.story_bonus
    if whole_number(points) not in (0, full) or answered not in (None, points == full):
        raise PipsightError("story_points", full=full, points=quoted(points))
    return Tell(player.seat, "answered" if points else "passed")


def _check_empty(player: Player, box: Box) -> None:
    if box.id in player.cells:
        raise PipsightError("box_filled", player=player.name, box=box.name, points=player.cells[box.id].points)


def _check_open(player: Player, box: Box) -> None:
    _check_empty(player, box)
    if box not in (allowed := player.position.next_boxes):
        raise PipsightError("out_of_order", player=player.name, next=allowed[0].name, box=box.name)


def _check_joker(player: Player, box: Box, points: int, *, joker: bool) -> None:
    rules = player.rules
    needs_joker = joker or points not in rules.plain_points(box)
    if needs_joker and not (player.may_have_joker(box) and points in rules.joker_points(box)):
        raise PipsightError("joker_impossible", points=points, box=box.name, player=player.name)


def _checked_throws(throws: int | None, most: int) -> int | None:
    number = whole_number(throws)
    if throws is not None and (number is None or not 1 <= number <= most):
        raise PipsightError("throws_impossible", most=most, given=quoted(repr(throws)))
    return number


def _talk(player: Player, box: Box, *, answered: bool) -> int:
    if not answered:
        return 0
    if not player.rules.talk_points:
        raise PipsightError("no_tasks", game=player.rules.name)
    _check_talks(player)
    return box.task


def _check_talks(player: Player) -> None:
    if player.computer:
        raise PipsightError("computer_silent", player=player.name)


def _check_has_story(rules: Rules) -> None:
    if not rules.story_bonus:
        raise PipsightError("no_story", game=rules.name)


def _teller(state: State) -> Player:
    if state.story_due:
        return state.story_due
    owing = [player for player in state.players if player.owes_story]
    if len(owing) > 1:
        raise PipsightError("story_whose", players=", ".join(player.name for player in owing))
    return owing[0] if owing else on_turn(state)
