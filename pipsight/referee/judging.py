"""Saves what the judge tells in the game, and says whose each throw is, be it filmed, photographed or tapped."""

from dataclasses import replace
from functools import cache
from typing import TypeVar

from pipsight.referee import corrections
from pipsight.referee.state import RefereeState
from pipsight_scoring.faces import Faces, contains
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import counted
from pipsight_scoring.game.moves import Doubt, Source
from pipsight_scoring.game.throwing import possible_keep
from pipsight_scoring.option import Option
from pipsight_vision.tracking.events import Settled
from pipsight_vision.tracking.guesses import Prior
from pipsight_vision.tracking.throws import Throw

S = TypeVar("S", bound=RefereeState)

STRANGER = "stranger"  # why a face is a guess: the die lay there, neither thrown nor kept, and only fills a gap
UNADVISED, FORBIDDEN = -3.0, -16.0  # the judge's weights for a keep that is not the best, and one that no rule allows


def see(state: S, report: Settled, *, arranged: bool) -> S:
    """`arranged` says that the dice may have been laid out by hand, as for aiming the camera or after a break."""
    spares = tuple(replace(d, evidence=replace(d.evidence, presence=0)) for d in report.dice if d.id in state.ignored)
    dice = tuple(die for die in report.dice if die.id not in state.ignored)
    report = replace(report, dice=dice, others=(*report.others, *spares))
    anew = arranged and report == report.as_found()  # whatever the tracker saw before was no play
    judge = replace(state.judge, began=report.time) if anew else state.judge
    written = [n for n, _ in state.saved if n in judge.numbered and state.place_of(n) is None]
    if written and judge.numbered[written[-1]].kind != "turned":  # or else it might be saved again, as the next turn's
        judge = judge.closed_at(written[-1])
    old, judge = judge.numbered, judge.see(report, _prior(state))
    state = replace(state, camera="on", report=report, judge=judge)
    if state.game.paused or state.game.state.dice_done:
        return replace(state, saved=())
    # From the first throw that is now told otherwise, all are taken back and saved anew.
    new, numbers = judge.numbered, range(judge.number, max(*old, *judge.numbered, 0, 0) + 1)
    first = next((n for n in numbers if _gist(old.get(n)) != _gist(new.get(n))), numbers.stop)
    before, replaces = state.game, state.place_of(first) is not None
    state = _mended(state, old, first)
    mended = state.game
    for number in range(first, judge.number + len(new)):
        if (game := _with_seen(state, new[number], arranged=arranged)) is not state.game:
            state = replace(state, game=game, saved=(*state.saved[-2:], (number, game.state.throws[-1].time)))
    if state.game is before:
        return state
    # One undo takes a throw back together with all that later frames made of it.
    return replace(state, game=mended.joining(state.game) if replaces else mended.in_one_move(state.game))


def _mended(state: S, old: dict[int, Throw], first: int) -> S:
    """Without the saved throws from the `first` on, and with the earlier ones as the judge tells them now."""
    before, new = state.game, state.judge.numbered
    for number in old:
        place = state.place_of(number)
        if place is not None and number >= first:
            saved = tuple(each for each in state.saved if each[0] != number)
            state = replace(state, game=state.game.retract(place), saved=saved)
        elif place is not None and number in new and old[number].dice != new[number].dice:
            throw = _as_first(new[number]) if state.game.state.throws[place].number == 1 else new[number]
            state = replace(state, game=corrections.amended(state.game, place, throw))
    return state if state.game is before else replace(state, game=before.joining(state.game))


def with_throw(
    state: RefereeState, throw: Throw, source: Source, doubt: Doubt | None = None, photo: str | None = None
) -> Game:
    """One more throw, of the player whose it must be. What is not known of that is saved as a doubt."""
    game, newest, count = state.game, state.newest, len(throw.dice)
    kept = sum(die.thrown is False for die in throw.dice)
    if game.state.thrower(len(game.state.hands) - 1) is None:
        return game
    if newest is None or (newest.doubt in ("found", "few") and not state.choosing):
        game = game.retract() if newest else game
        return _first(game, throw, source, doubt or ("few" if 2 * kept >= count else None), photo)
    if game.state.throws_left and not state.choosing:
        doubt = doubt if kept or doubt == "unseen" else _whose(state, seen=throw.kept is not None) or doubt
    elif not kept and doubt in (None, "likely") and game.state.thrower(len(game.state.hands)):
        return _first(game.retract() if newest.doubt == "nudge" else game, throw, source, None, photo)
    elif (whose := _place_with(game, "whose")) is not None and doubt is None:
        # There are too many throws for one turn, so that one was the next player's after all.
        return with_throw(replace(state, game=game.hand_over(whose), task=None), throw, source, None, photo)
    elif doubt != "nudge":
        doubt = "extra"
    keep = possible_keep(throw.kept, newest, throw.faces) if counted(game.state.hands[-1]) else None
    return game.roll(
        throw.faces, kept=keep, overrule=True, source=source, guessed=throw.guessed, doubt=doubt, photo=photo
    )


def ends_turn(state: RefereeState) -> bool:
    """Whether the table has promised that the next throw of all the dice writes the box."""
    game, now = state.game, state.game.state
    if not (now.settings.mark_on_throw and state.newest and now.thrower(len(now.hands))):
        return False
    advised = game.current and game.current.advice == "always" and (best := _best(state)) and best.box
    return now.undone_turn != len(now.turns) and bool(not now.throws_left or now.intent.picked or advised)


def one_move(before: S, after: S) -> S:
    """One undo takes back all the moves that lead from `before` to `after`."""
    return replace(after, game=before.game.in_one_move(after.game))


def _gist(throw: Throw | None) -> object:
    """All that decides whether and where a throw is saved."""
    if throw is None:
        return None
    kept, missing = sum(die.thrown is False for die in throw.dice), throw.has_missing_die
    return throw.kind, throw.doubt, 2 * kept >= len(throw.dice), bool(kept), throw.kind == "found" and missing


def _with_seen(state: RefereeState, throw: Throw, *, arranged: bool) -> Game:
    game, newest = state.game, state.newest
    opening = newest is None or newest.doubt in ("found", "few")
    if throw.kind == "turned":
        return game if opening else with_throw(state, throw, "camera", "nudge")
    if throw.kind == "found" or (throw.kept is None and (arranged or (opening and (newest or throw.doubt)))):
        if throw.has_missing_die or (newest and newest.faces == throw.faces):
            return game
        if newest and opening and not arranged:
            return with_throw(replace(state, game=_left_open(state)), throw, "camera", "unseen")
        return with_throw(state, throw, "camera", "found" if opening else "unseen")
    kept = {die.id for die in throw.dice if die.thrown is False}
    if newest and newest.doubt in ("few", "extra") and (earlier := state.roll.thrown_ids) and earlier <= kept:
        # The other dice have followed, so together they are one throw.
        throw = replace(throw, dice=tuple(replace(die, thrown=die.thrown or die.id in earlier) for die in throw.dice))
        return with_throw(replace(state, game=game.retract()), throw, "camera")
    if newest and opening and kept and throw.kept is not None and not throw.doubt:
        # Dice are only kept from a throw, so the possible first one was real. A lone die may just have been left.
        game = game.confirm() if len(kept) > 1 else _left_open(state)
        state = replace(state, game=game)
    doubts: dict[str | None, Doubt] = {"likely": "likely", "possible": "unseen"}
    return with_throw(state, throw, "camera", doubts.get(throw.doubt))


def _left_open(state: RefereeState) -> Game:
    """The possible first throw stays in question, whatever is thrown after it."""
    return _first(state.game.retract(), state.roll, "camera", "unseen", None)


def _as_first(throw: Throw) -> Throw:
    """No die can be kept before a turn's first throw."""
    left = (replace(die, problem=die.problem or STRANGER) if die.thrown is False else die for die in throw.dice)
    return replace(throw, dice=tuple(left)) if throw.kept else throw


def _first(game: Game, throw: Throw, source: Source, doubt: Doubt | None, photo: str | None) -> Game:
    guessed = throw.guessed if doubt else _as_first(throw).guessed
    if not (game.state.throws or game.story_due):
        return game.roll(throw.faces, overrule=True, source=source, guessed=guessed, doubt=doubt, photo=photo)
    if game.state.thrower(len(game.state.hands)):
        return game.queue(throw.faces, source=source, guessed=guessed, doubt=doubt, photo=photo)
    return game


def _best(state: RefereeState) -> Option | None:
    return None if state.game.state.pending else next(iter(state.rank(state.game)), None)


def _whose(state: RefereeState, *, seen: bool) -> Doubt | None:
    """All the dice, with throws left: the player may have stopped early, unless that throw was the best move.

    Dice that nobody saw thrown may as well have been kept, so there it takes advice to score to raise the doubt.
    """
    now = state.game.state
    if now.thrower(len(now.hands)) is None:
        return None
    if any(roll.possible for roll in now.hands[-1]):
        return "whose"  # the throws may be used up already
    best = _best(state)
    return "whose" if (best and best.box) or (seen and not (best and best.keep == ())) else None


def _place_with(game: Game, doubt: Doubt) -> int | None:
    """Of the last throw of the newest hand with that doubt."""
    hand = game.state.hands[-1]
    return next((place for place in range(-1, -len(hand), -1) if hand[place].doubt == doubt), None)


def _repeats(game: Game) -> bool:
    """Whether the newest throw left the faces of the one before it."""
    *earlier, newest = game.state.hands[-1]
    return bool(earlier) and earlier[-1].faces == newest.faces


def _saved_as(game: Game, hand: Faces) -> Faces:
    """An account may read a die otherwise that was saved as a guess."""
    rolls = game.state.throws
    alike = (roll.faces for roll in rolls if contains(hand + roll.guessed, roll.faces))
    return hand if any(roll.faces == hand for roll in rolls) else next(alike, hand)


def _prior(state: RefereeState) -> Prior:
    shown = state.game.current and state.game.current.advice == "always"
    unadvised = UNADVISED if shown else UNADVISED / 2  # players often differ from advice that they do not see

    @cache
    def keeps(hand: Faces) -> list[Faces | None] | None:
        """The best first. None if that hand may not be thrown again, and empty if there is no advice."""
        game, saved = state.game, _saved_as(state.game, hand)
        while game.state.throws and (game.state.throws[-1].faces != saved or _repeats(game)):
            game = game.retract()
        if not game.state.throws:
            return [] if state.newest and state.newest.doubt != "found" and len(state.judge.throws) < 2 else None
        if game.state.throws[-1].doubt == "found" or not game.state.throws_left:
            return None
        options = () if game.state.pending or saved != hand else state.rank(game)
        return [option.keep for option in options if option.cost == options[0].cost]

    def prior(hand: Faces, kept: Faces) -> float:
        best = keeps(hand)
        return FORBIDDEN if best is None else unadvised if best and kept not in best else 0.0

    return prior
