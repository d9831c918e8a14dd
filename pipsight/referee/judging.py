"""What counts as a throw, and whose it is. A throw is saved at once; what is not known of it is saved as a doubt."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from pipsight.referee.faces import read_again, roll_in_view
from pipsight.referee.state import RefereeState
from pipsight.referee.tracked_roll import GHOST, MISSING, STRANGER, Ids, TrackedRoll
from pipsight_scoring.faces import Faces, without
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import counted
from pipsight_scoring.game.moves import Amend, Doubt, Pause, Roll
from pipsight_scoring.game.throwing import possible_keep

if TYPE_CHECKING:
    from pipsight_vision.tracking.events import Settled

S = TypeVar("S", bound=RefereeState)

SAME_THROW = 2.0  # seconds within which other dice still belong to a throw
SEVERAL = 2  # so many dice do not change their faces, or stay behind, by accident
LYING_BADLY = ("cocked", "stacked", "cut_off")  # throwing such a die again costs no roll


def see(state: S, event: "Settled", *, arranged: bool) -> S:
    """`arranged` says that the dice may have been laid out by hand, as for aiming the camera or after a break."""
    seen_before = state.ids
    in_view = tuple(die for die in event.dice if die.id not in state.ignored)
    state = replace(state, camera="on", time=event.time, in_view=in_view, improving=event.improving)
    state = replace(state, view_problem=event.flaws[0] if event.flaws else None)
    if (
        state.game.paused
        or state.game.state.dice_done
        or state.game.state.thrower(len(state.game.state.hands) - 1) is None
    ):
        return state

    state = replace(state, roll=replace(state.roll, slid=state.roll.slid | _having(state, "slid")))
    thrown = _having(state, "thrown")
    if thrown:
        # One throw explains whatever else changed with it, but not several dice that lay there before we looked.
        found = _having(state, "found")
        thrown |= _having(state, "turned", "unclear") | (found if len(found) < SEVERAL else frozenset())
    lying = replace(state, in_view=tuple(die for die in in_view if die.id not in thrown))
    lying = _unexplained(amended(lying, lying.ids - seen_before), arranged=arranged)
    state = replace(lying, in_view=in_view)
    return one_move(state, _thrown(state, thrown)) if thrown else state


def amended(state: S, arrived: Ids) -> S:
    """Later frames better the guesses. One undo takes that back together with the throw."""
    return _joined(state, state.amending(read_again(state, arrived)))


def record(state: S, thrown: Ids, *, seen: bool = True, doubt: Doubt | None = None) -> S:
    """Save the dice in view as one more throw, of the player whose it must be."""
    game, kept = state.game, state.roll.ids & state.ids - thrown
    most_dice = len(thrown) > game.rules.dice / 2
    if _turn_is_new(state):
        if state.newest and kept and not doubt:
            return _after_first_throw(state, thrown, kept)
        return _first_throw(_without_possible(state), thrown, doubt or (None if most_dice else "few"))
    if game.state.throws_left and not state.choosing:
        return _next_throw(state, thrown, doubt or _whose(state, thrown, seen=seen), seen=seen)
    if most_dice and not kept and not doubt and game.state.thrower(len(game.state.hands)):
        # The next player turned those dice while gathering them.
        gathered = _without_possible(state) if state.newest and state.newest.doubt == "nudge" else state
        return _first_throw(gathered, thrown, None)
    return _next_throw(state, thrown, "nudge" if doubt == "nudge" else "extra", seen=seen)


def _having(state: RefereeState, *origins: str) -> Ids:
    return frozenset(die.id for die in state.in_view if die.origin in origins)


def _turn_is_new(state: RefereeState) -> bool:
    return state.newest is None or (state.newest.doubt in ("found", "few") and not state.choosing)


def _thrown(state: S, thrown: Ids) -> S:
    """Dice that were seen to be thrown are a new throw, unless they complete the last one."""
    roll, newest = state.roll, state.newest
    lying_well = {die.id for die in roll.dice if die.id in roll.thrown_ids and die.problem not in LYING_BADLY}
    if newest is None or roll.time is None:
        return record(state, thrown)
    at_once = 0 <= state.time - roll.time <= SAME_THROW
    # A die that comes late may knock an earlier one over.
    still_landing = at_once and any(die.problem == MISSING for die in roll.dice)
    if not (still_landing or lying_well <= state.ids - thrown):
        return record(state, thrown)
    gone = [die.problem for die in roll.dice if die.id not in state.ids - thrown]
    awaited = [problem for problem in gone if problem in (MISSING, STRANGER, *LYING_BADLY)]
    soon = lying_well and (at_once or newest.doubt in ("few", "extra"))
    fills_gaps = len(thrown) <= len(awaited) == len(gone) - gone.count(GHOST)
    # A die that was never found may have lain hidden, and not fallen off.
    maybe_hidden = fills_gaps and len(roll.slid) >= SEVERAL and MISSING in gone
    if soon or (fills_gaps and not maybe_hidden):
        return _joined(state, _completed(state, thrown | (roll.thrown_ids & state.ids)))
    late = maybe_hidden or set(gone) == {GHOST}
    return record(state, thrown, doubt="late" if late else None)


def _completed(state: S, thrown: Ids) -> S:
    assert state.newest is not None
    if state.newest.possible or state.newest.number > 1:
        return record(_rewound(state), thrown)
    return state.amending(roll_in_view(state, thrown, TrackedRoll()))


def _unexplained(state: S, *, arranged: bool) -> S:
    """Faces that changed with no throw seen. Several are a throw; anything less is a possible one."""
    odd = _having(state, "found", "turned", "unclear")
    if not odd:
        return state
    if _turn_is_new(state):
        return one_move(state, _found_before_first_throw(state, odd, arranged=arranged))
    before = state
    if state.newest and state.newest.doubt == "nudge" and state.roll_before.ids and not _having(state, "found"):
        odd |= state.roll.thrown_ids
        state = _rewound(state)

    roll, game = state.roll, state.game
    shown = {die.id: die.face for die in roll.dice}
    gone = [die for die in roll.dice if die.id not in state.ids]
    turned = [die for die in state.in_view if die.id in odd and shown.get(die.id, die.value) != die.value]
    changed = turned + [die for die in state.in_view if die.id in odd - roll.ids][: len(gone)]
    misread = sum(die.problem not in (None, GHOST) for die in gone)  # a guess that differs proves no throw
    sure = sum(not state.read(die, thrown=None).problem for die in changed) - misread
    thrown = frozenset(die.id for die in changed) | _having(state, "unclear")
    whole = len(state.in_view) >= game.rules.dice
    dismissed = not turned and not without(_faces_in_view(state), _last_seen(game) or ()) and changed

    if dismissed or not thrown or not (whole or sure) or not (changed or game.state.throws_left):
        judged = state
    elif sure >= SEVERAL and not arranged:
        judged = record(state, state.ids if whole and odd == state.ids else thrown, seen=False)
    else:
        nudged = len(changed) == 1 and (turned or misread or not game.state.throws_left) and roll.dice
        judged = record(state, thrown, seen=False, doubt="nudge" if nudged else "unseen")
    if state is before:
        return one_move(before, judged)
    return before if judged.game.state.throws == before.game.state.throws else _joined(before, judged)


def _found_before_first_throw(state: S, odd: Ids, *, arranged: bool) -> S:
    count, last = state.game.rules.dice, _last_seen(state.game)
    sure = tuple(die.value for die in state.in_view if not state.read(die, thrown=None).problem)
    if last and not (without(_faces_in_view(state), last) and without(last, _faces_in_view(state))):
        return state
    if state.newest and _having(state, "found") == state.ids and not arranged:
        return _unexplained(_left_open(state), arranged=False)
    if last and len(without(sure, last)) >= SEVERAL and odd == state.ids and not arranged:
        return record(state, state.ids, seen=False)
    if len(state.in_view) >= count and (state.newest or _having(state, "found")):
        return record(state, state.ids, seen=False, doubt="found")
    return state


def _after_first_throw(state: S, thrown: Ids, kept: Ids) -> S:
    """Dice are only kept from a throw, so the possible first one was real. A lone die may just have been left."""
    if len(kept) >= SEVERAL:
        return record(replace(state, game=state.game.confirm()), thrown)
    return _next_throw(_left_open(state), thrown, None, seen=True)


def _left_open(state: S) -> S:
    """The possible first throw stays in question, whatever is thrown after it."""
    return _saved(_without_possible(state), state.roll, "unseen", first=True)


def _first_throw(state: S, thrown: Ids, doubt: Doubt | None) -> S:
    return _saved(state, roll_in_view(state, thrown, TrackedRoll()), doubt, first=True)


def _next_throw(state: S, thrown: Ids, doubt: Doubt | None, *, seen: bool) -> S:
    roll = roll_in_view(state, thrown, state.roll)
    if not seen:
        roll = TrackedRoll(tuple(replace(die, thrown=die.thrown or None) for die in roll.dice))
    return _saved(state, roll, doubt, first=False, kept=roll.kept if seen else None)


def _saved(state: S, roll: TrackedRoll, doubt: Doubt | None, *, first: bool, kept: Faces | None = None) -> S:
    game = state.game
    if not first or not (game.state.throws or game.story_due):
        kept = possible_keep(kept, state.newest, roll.faces) if counted(game.state.hands[-1]) else None
        game = game.roll(roll.faces, kept=kept, overrule=True, source="camera", guessed=roll.guessed, doubt=doubt)
    elif game.state.thrower(len(game.state.hands)):
        game = game.queue(roll.faces, source="camera", guessed=roll.guessed, doubt=doubt)
    else:
        return state
    return replace(state, game=game, roll=roll, roll_before=TrackedRoll() if first else state.roll)


def _whose(state: RefereeState, thrown: Ids, *, seen: bool) -> Doubt | None:
    """All the dice, with throws left: the player may have stopped early, unless that throw was the best move.

    Dice that nobody saw thrown may as well have been kept, so there it takes advice to score to raise the doubt.
    """
    game = state.game
    if len(thrown) < game.rules.dice or game.state.thrower(len(game.state.hands)) is None:
        return None
    if any(roll.possible for roll in game.state.hands[-1]):
        return "whose"  # the throws may be used up already
    best = None if game.state.pending else next(iter(state.rank(game)), None)
    return "whose" if (best and best.box) or (seen and not (best and best.keep == ())) else None


def _rewound(state: S) -> S:
    return replace(state, game=state.game.retract(), roll=state.roll_before, roll_before=TrackedRoll())


def _without_possible(state: S) -> S:
    return _rewound(state) if state.newest and state.newest.possible else state


def one_move(before: S, after: S) -> S:
    """One undo takes back all the moves that lead from `before` to `after`."""
    return replace(after, game=before.game.in_one_move(after.game))


def _joined(before: S, after: S) -> S:
    return replace(after, game=before.game.joining(after.game)) if after.game is not before.game else after


def _faces_in_view(state: RefereeState) -> Faces:
    return tuple(sorted(die.value for die in state.in_view))


def _last_seen(game: Game) -> Faces | None:
    """The faces that lay on the table last, whether they counted or not. Unknown after a pause."""
    real = (move for move in reversed(game.moves) if not (isinstance(move, Roll) and move.source == "computer"))
    last = next((move for move in real if isinstance(move, Roll | Amend | Pause)), None)
    return last.faces if isinstance(last, Roll | Amend) else None
