"""Checks a throw against the table, and makes it a move."""

from dataclasses import replace
from typing import get_args

from pipsight_scoring.faces import Faces, TypedFaces, contains, parse_faces, parse_keep, spell
from pipsight_scoring.game.hands import counted, to_score
from pipsight_scoring.game.moves import Amend, Confirm, Doubt, HandOver, Retract, Roll, Source
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.seeded_dice import thrown_dice
from pipsight_scoring.game.state import State
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.text import quoted
from pipsight_texts.errors import PipsightError


def on_turn(state: State) -> Player:
    """The player who may throw or fill a box now."""
    player = state.current
    if player is None:
        raise PipsightError("game_finished")
    if state.story_due:
        raise PipsightError("story_due", player=player.name)
    return player


def person_on_turn(state: State) -> Player:
    player = on_turn(state)
    if player.computer:
        raise PipsightError("computer_turn", player=player.name)
    return player


def rolls_left(state: State) -> int:
    """After the dice that a box would take. There are none once a later turn has begun."""
    if state.computer_due:
        return max(0, on_turn(state).throws_allowed - len(state.rolls))
    if len(state.hands) > 1:
        return 0
    last = to_score(state.hands[0])
    return max(0, state.throws_left - bool(last and last.possible))


def roll(
    state: State,
    faces: TypedFaces,
    kept: TypedFaces | None,
    source: Source,
    *,
    overrule: bool,
    guessed: Faces,
    doubt: Doubt | None,
) -> Roll:
    pending, hand = len(state.hands) > 1, state.hands[-1]
    player = (pending and state.thrower(len(state.hands) - 1)) or person_on_turn(state)
    kept = None if kept is None else parse_keep(kept)
    thrown = _whole_roll(player.rules, faces, kept or ())
    number, overruled = len(counted(hand)) + 1, not state.throws_left
    if overruled and not overrule:
        raise PipsightError("no_throws_left", player=player.name, throws=number - 1)
    keep = _checked_keep(kept, hand[-1] if number > 1 else None, thrown)
    if number > 1 and hand[-1].possible:
        keep = None  # it was kept from a throw that may never count
    return Roll(thrown, keep, _checked_source(source), number, overruled, pending, guessed, doubt)


def throw(state: State, seed: str, keep: TypedFaces | None) -> Roll:
    """The program throws the dice of the newest hand that are not kept."""
    *earlier, hand = state.hands
    player = (earlier and state.thrower(len(earlier))) or person_on_turn(state)
    kept, rolls = () if keep is None else parse_keep(keep), counted(hand)
    if rolls and not contains(hand[-1].faces, kept):
        raise PipsightError("keep_missing", kept=quoted(spell(kept)), faces=spell(hand[-1].faces))
    if not state.throws_left:
        raise PipsightError("throws_used", player=player.name)
    waiting = sum(state.thrower(number) == player for number in range(state.awaits_story, len(earlier)))
    turn = 1 + waiting + sum(turn.seat == player.seat for turn in state.turns)
    faces = kept + thrown_dice(seed, player.seat, turn, len(rolls) + 1, player.rules.dice - len(kept))
    return replace(roll(state, faces, kept, "typed", overrule=False, guessed=(), doubt=None), source="screen")


def queue(state: State, faces: TypedFaces, source: Source, guessed: Faces, doubt: Doubt | None) -> Roll:
    thrown = state.players[0].rules.roll(faces)
    if not (state.throws or state.awaits_story):
        raise PipsightError("nothing_waits", player=person_on_turn(state).name)
    _check_turn_follows(state)
    return Roll(thrown, (), _checked_source(source), 1, False, True, guessed, doubt)


def at_turn(state: State, turn: int | None) -> State:
    """In which the throws are those of that finished turn, for a late answer about one of them."""
    return state if turn is None else replace(state, seat=state.turns[turn].seat, hands=(state.turns[turn].hand,))


def amend(
    state: State, faces: TypedFaces, kept: TypedFaces | None, source: Source | None, guessed: Faces, place: int
) -> Amend:
    old = _throw_at(state, place)
    thrown = state.players[0].rules.roll(faces)
    before = state.throws[place - 1] if old.number > 1 else None
    if kept is None:
        kept = possible_keep(old.kept, before, thrown)
    source = source or ("typed" if old.source == "screen" else old.source)
    return Amend(thrown, _checked_keep(kept, before, thrown), _checked_source(source), guessed, place)


def confirm(state: State, place: int) -> Confirm:
    _throw_at(state, place)
    return Confirm(place)


def retract(state: State, place: int) -> Retract:
    _throw_at(state, place)
    return Retract(place)


def hand_over(state: State, place: int) -> HandOver:
    if _throw_at(state, place).number == 1:
        raise PipsightError("first_throw_stays")
    _check_turn_follows(state)
    return HandOver(place)


def possible_keep(kept: Faces | None, before: Roll | None, faces: Faces) -> Faces | None:
    """A keep that cannot be true, as after an unnoticed nudge, is unknown."""
    if kept is None or before is None or kept == faces:
        return None
    return kept if contains(before.faces, kept) and contains(faces, kept) else None


def _whole_roll(rules: Rules, faces: TypedFaces, kept: Faces) -> Faces:
    """The faces may be only the rethrown dice, if the kept ones make up the rest."""
    given = parse_faces(faces)
    return rules.roll(given + kept if len(given + kept) == rules.dice else given)


def _throw_at(state: State, place: int) -> Roll:
    if not -len(state.throws) <= place < len(state.throws):
        raise PipsightError("no_throw")
    return state.throws[place]


def _check_turn_follows(state: State) -> None:
    if state.thrower(len(state.hands)) is None:
        raise PipsightError("no_next_turn")


def _checked_keep(typed: TypedFaces | None, before: Roll | None, thrown: Faces) -> Faces | None:
    kept = None if typed is None else parse_keep(typed)
    if before is None:
        if kept:
            raise PipsightError("kept_on_first_throw")
        return ()
    if kept is not None and not (contains(before.faces, kept) and contains(thrown, kept)):
        raise PipsightError(
            "kept_impossible", kept=quoted(spell(kept)), before=spell(before.faces), faces=spell(thrown)
        )
    if kept == thrown:
        raise PipsightError("kept_all")
    return kept


def _checked_source(source: Source) -> Source:
    if source not in get_args(Source) or source in ("computer", "screen"):
        raise PipsightError("source_unknown", source=quoted(source))
    return source
