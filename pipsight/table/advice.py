"""Who may see advice, and what it is at one moment of a game.

The solver and the coach are imported where they are used, so that recording a move loads neither.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pipsight_scoring.errors import NotSolved
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import Player
from pipsight_scoring.option import Option
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.position import Position

if TYPE_CHECKING:
    from pipsight_scoring.coach.chance import Chance
    from pipsight_scoring.coach.choices import Choice
    from pipsight_scoring.coach.endgame import WinningMove

SHOWN = 5  # moves; a small screen takes the first few

ShowProgress = Callable[[str], AbstractContextManager[Progress | None]]
"""Opens a progress display for a first solve, given the key of its label."""


@dataclass(frozen=True, slots=True)
class Advice:
    moves: Sequence[Option] | None = None  # the leading one first; None while they are being worked out
    unsolved: NotSolved | None = None  # why there are none
    to_win: "WinningMove | None" = None
    bonus: Sequence["Chance"] = ()  # after each of the first moves
    winning: Mapping[str, "Chance"] = field(default_factory=dict)
    chosen: "Choice | None" = None  # just now, by a player whose advice comes afterwards


def may_see_advice(player: Player | None, *, asked: bool) -> bool:
    return player is not None and (player.advice == "always" or (player.advice == "ask" and asked))


def may_see_review(game: Game, player: Player) -> bool:
    """A review names the best moves, which an undo could then play."""
    return game.finished or bool(player.computer) or player.advice != "off"


def place_to_judge(game: Game) -> tuple[int, int, int] | None:
    """The seat, turn and throw of the newest choice that a person made, if their advice comes afterwards."""
    if game.current and len(game.rolls) > 1 and not game.computer_due:
        seat, throw, unfinished = game.current.seat, len(game.rolls) - 1, True
    elif turn := next((turn for turn in reversed(game.turns) if not turn.before.computer), None):
        seat, throw, unfinished = turn.seat, len(turn.rolls), False
    else:
        return None
    turns = sum(turn.seat == seat for turn in game.turns) + unfinished
    return (seat, turns, throw) if game.players[seat].advice == "after" else None


def just_chosen(game: Game, progress: Progress | None = None) -> "Choice | None":
    """The choice at `place_to_judge`, unless it was not seen, or the game is not solved."""
    if (place := place_to_judge(game)) is None:
        return None
    from pipsight_scoring.coach.ledger import ledgers

    with suppress(NotSolved):
        for choice in ledgers(game, progress=progress)[place[0]].choices:
            if choice.place == place and choice.advised:  # worked out here, so that showing it takes no time
                return choice
    return None


def bonus_is_open(position: Position) -> bool:
    return not position.rules.has_columns and bool(position.need) and position.bonus_in_reach


def by_points(game: Game) -> Sequence[Option]:
    """The moves of the person on turn, best first. Empty before a throw, or in a game that is not solved yet."""
    from pipsight_scoring.advice import game_options

    with suppress(NotSolved):
        return game_options(game) if game.faces and not game.computer_due else ()
    return ()


def as_played(game: Game) -> Sequence[Option]:
    """The moves that a player is likeliest to make. Hands-free play writes the one that is shown, so that leads."""
    moves = by_points(game)
    return (best_moves(game).moves or ()) if moves and game.state.settings.mark_on_throw else moves


def best_moves(game: Game, progress: Progress | None = None) -> Advice:
    """May solve a table first. In the last turns, the move that wins most often leads."""
    from pipsight_scoring.advice import game_options
    from pipsight_scoring.coach.endgame import winning_move

    if game.faces is None:
        return Advice(())
    try:
        moves, to_win = game_options(game, progress=progress), winning_move(game)
    except NotSolved as unsolved:
        return Advice((), unsolved)
    return Advice(sorted(moves, key=lambda move: not (to_win and move == to_win.option)), to_win=to_win)


def at_once(game: Game) -> Advice:
    """What takes no more than milliseconds, and will not be overtaken by a move that plays to win."""
    from pipsight_scoring.coach.endgame import LAST_TURNS
    from pipsight_scoring.solver.tables import is_solved

    present = [player for player in game.players if not player.left]
    endgame = len(present) > 1 and any(player.turns_left <= LAST_TURNS for player in present)
    if is_solved(game.rules) and not endgame:
        return replace(best_moves(game), chosen=just_chosen(game))
    return Advice() if game.faces else Advice(())


def in_time(game: Game, *, bonus: bool, race: bool, show: ShowProgress | None = None) -> Iterator[Advice]:
    """Ever fuller advice: the moves, then their chances of the `bonus`, then everyone's chance in the `race`."""
    from pipsight_scoring.coach.odds import bonus_chances
    from pipsight_scoring.coach.winning import winning_chances

    show = show or (lambda label: nullcontext())
    with show("solve.progress") as progress:
        advice = replace(best_moves(game, progress), chosen=just_chosen(game, progress))
    yield advice
    if game.current is None or game.story_due or advice.unsolved or not may_see_advice(game.current, asked=True):
        return
    with suppress(NotSolved):
        position = game.current.position
        if bonus and advice.moves and game.faces and bonus_is_open(position):
            with show("solve.bonus_progress") as progress:
                chances = bonus_chances(position, game.faces, game.rolls_left, advice.moves[:SHOWN], progress=progress)
            yield (advice := replace(advice, bonus=chances or ()))
        if race and has_race(game):
            with show("solve.progress") as progress:
                advice = replace(advice, winning=winning_chances(game, progress=progress))
            yield advice


def has_race(game: Game) -> bool:
    """Whether chances of winning can be given. They take no account of a later player's throws."""
    return sum(not player.left for player in game.players) > 1 and not game.state.pending
