"""The table at one moment, and how each move changes it. Nothing is checked here."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal

from pipsight_scoring.game import moves
from pipsight_scoring.game.columns import Cell
from pipsight_scoring.game.hands import Hand, as_scored, count_doubts, counted, renumbered, to_score, with_throw
from pipsight_scoring.game.moves import Move, Roll
from pipsight_scoring.game.players import Player
from pipsight_scoring.game.settings import LessonTable, Settings
from pipsight_scoring.game.turn_order import turns_after
from pipsight_scoring.rules.talk import Talk

_NO_INTENT = moves.Intent()


@dataclass(frozen=True, slots=True)
class Turn:
    """A finished turn, as it was played: later corrections do not change it."""

    before: Player
    after: Player
    rolls: tuple[Roll, ...]
    box: str
    points: int
    written: bool
    throws_said: int | None = None  # by the player, who may not have recorded them all
    hand: Hand = ()  # with its doubts, if it was written unasked and has any. An answer to those does change the turn

    def pays(self, box: str) -> int:
        return self.before.position.pays(self.rolls[-1].faces, first_throw=len(self.rolls) == 1).get(box, 0)

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def first_throw(self) -> bool:
        """Whether it took one throw, as recorded or as the player said."""
        return self.after.cells[self.box].throws == 1


@dataclass(frozen=True, slots=True)
class State:
    players: tuple[Player, ...]
    talk: Talk | None = None  # None for the texts that come with Pipsight
    seat: int | None = 0  # whose turn it is; None when no boxes are left
    hands: tuple[Hand, ...] = ((),)  # this turn's, and those of later turns that were thrown while it waits
    awaits_story: bool = False  # the turn's box is filled, but its story is not settled
    turns: tuple[Turn, ...] = ()
    settings: Settings = Settings()  # noqa: RUF009
    first_game: str | None = None  # for a rematch, the uid of the game that its table began with
    lesson: LessonTable | None = None
    set_advice: tuple[moves.Setting, ...] = ()  # each player's newest, which an undo must keep
    intent: moves.Intent = _NO_INTENT
    undone_turn: int | None = None  # how many turns stood after a box was last undone
    made_by: Move | None = field(default=None, compare=False)  # what an undo would take back

    @classmethod
    def start(cls, players: tuple[Player, ...], talk: Talk | None) -> "State":
        return _with_hand_for_people(cls(players, talk))

    @property
    def computer_due(self) -> bool:
        return self.seat is not None and self.players[self.seat].computer is not None

    @property
    def current(self) -> Player | None:
        """Whose turn it is or, when only stories remain, the first who owes one."""
        if self.seat is not None:
            return self.players[self.seat]
        return next((player for player in self.players if player.owes_story), None)

    @property
    def story_due(self) -> Player | None:
        return self.current if self.awaits_story or self.seat is None else None

    @property
    def rolls(self) -> Hand:
        return counted(self.hands[0])

    @property
    def throws(self) -> tuple[Roll, ...]:
        """All of people's that have no box yet, possible ones too, oldest first."""
        return tuple(self.hands[number][index] for number, index in self._places())

    @property
    def pending(self) -> tuple[Roll, ...]:
        """Throws of later turns, made while this one waits. Each with the `number` 1 begins a turn."""
        return tuple(roll for hand in self.hands[1:] for roll in counted(hand))

    @property
    def to_score(self) -> Roll | None:
        """The throw that a box would take."""
        return to_score(self.hands[0])

    @property
    def first_throw(self) -> bool:
        """Whether that was its turn's first throw, which some boxes pay more for."""
        return len(as_scored(self.hands[0])) == 1

    @property
    def throws_left(self) -> int:
        """How often the newest hand, which may be a pending one, may still be thrown."""
        player = self.thrower(len(self.hands) - 1)
        if player is None or (self.awaits_story and len(self.hands) == 1):
            return 0
        return max(0, player.throws_allowed - len(counted(self.hands[-1])))

    @property
    def count_doubts(self) -> list[int]:
        """The places of the throws that leave the count open."""
        allowed = [player.throws_allowed if player else None for player in map(self.thrower, range(len(self.hands)))]
        places = enumerate(self._places())
        return [place for place, (n, index) in places if index in count_doubts(self.hands[n], allowed[n])]

    @property
    def open_turns(self) -> list[int]:
        """The finished turns whose doubts nobody has settled, by an answer or by correcting the box."""
        return [
            cell.turn
            for player in self.players
            for box, cell in player.cells.items()
            if cell.turn is not None and self.turns[cell.turn].hand and self.turns[cell.turn].pays(box) == cell.points
        ]

    @property
    def in_doubt(self) -> bool:
        """Whether only a player may score this turn, since its faces or its count are not sure."""
        guessed = self.to_score and self.to_score.guessed
        return bool(guessed) or any(self.hand_of(place) == 0 for place in self.count_doubts)

    @property
    def photos(self) -> frozenset[str]:
        """The `photo` of every roll that stands."""
        rolls = (*(roll for turn in self.turns for roll in turn.rolls), *self.throws)
        return frozenset(roll.photo for roll in rolls if roll.photo)

    @property
    def screen_dice(self) -> Literal["all", "some"] | None:
        """How many of people's throws the program made. A turn that was written in counts as thrown by hand."""
        hands = [turn.rolls for turn in self.turns if not turn.before.computer]
        on_screen = {roll.source == "screen" for rolls in (*hands, self.throws) for roll in rolls}
        return None if True not in on_screen else "all" if on_screen == {True} and all(hands) else "some"

    @property
    def dice_done(self) -> bool:
        """Whether every box is filled. The game may still wait for a story."""
        return not any(player.turns_left for player in self.players)

    @property
    def next_player(self) -> Player | None:
        """Whose turn follows this one."""
        return next(self.later_players(), None)

    def hand_of(self, place: int) -> int:
        return self.locate(place)[0]

    def locate(self, place: int) -> tuple[int, int]:
        """Which hand holds that one of the `throws`, and where."""
        return self._places()[place]

    def _places(self) -> list[tuple[int, int]]:
        hands = list(enumerate(self.hands))[self.computer_due :]
        return [(number, index) for number, hand in hands for index in range(len(hand))]

    def later_players(self) -> Iterator[Player]:
        """Of every turn after this one."""
        if self.seat is not None:
            later = turns_after(self.players, self.seat, unscored=not self.awaits_story)
            yield from (self.players[seat] for seat, skipped in later if not skipped)

    def throwers(self) -> Iterator[Player]:
        """The player of each of the `hands`, and of every person's turn after them."""
        if self.seat is not None:
            yield self.players[self.seat]
            yield from (player for player in self.later_players() if not player.computer)

    def thrower(self, hand: int) -> Player | None:
        """Who plays that one of the `hands`, or a person's turn beyond them. None if the game ends before it."""
        return next(islice(self.throwers(), hand, None), None)

    def player(self, seat: int, /, **changes: Any) -> "State":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))


def apply(state: State, move: Move) -> State:
    match move:
        case moves.Setting(setting, value, None):
            changes: dict[str, Any] = {setting: value}
            return replace(state, settings=replace(state.settings, **changes))
        case moves.Setting(_, level, int(seat)):
            others = (each for each in state.set_advice if each.seat != seat)
            return replace(state.player(seat, advice=level), set_advice=(*others, move))
        case moves.Intent():
            return replace(state, intent=replace(move, seat=state.players[move.seat].seat))
    return _with_hand_for_people(_applied(replace(state, intent=_NO_INTENT), move))


def undone(state: State, before: State) -> State:
    """The state `before` a move, with all that has been set since."""
    turn = len(before.turns) if len(before.turns) < len(state.turns) else state.undone_turn
    for setting in state.set_advice:
        if setting.seat in range(len(before.players)) and not any(setting is each for each in before.set_advice):
            before = apply(before, setting)
    return replace(before, settings=state.settings, intent=_NO_INTENT, undone_turn=turn)


def _with_hand_for_people(state: State) -> State:
    """While a computer plays, the newest hand is the next person's, so that real dice never land in its own."""
    return replace(state, hands=(*state.hands, ())) if state.computer_due and len(state.hands) == 1 else state


def _applied(state: State, move: Move) -> State:
    match move:
        case Roll():
            return _thrown(state, move)
        case moves.Amend() | moves.Confirm() | moves.Retract() | moves.HandOver():
            return _mended(state, move) if move.turn is None else _mended_late(state, move, move.turn)
        case moves.Mark():
            return _marked(state, move)
        case moves.Tell(seat, story, trait):
            told = state.player(seat, story=story, trait=trait or (story and state.players[seat].trait))
            return _next_turn(told) if state.awaits_story and seat == state.seat else told
        case moves.Correct():
            return _settled(_corrected(state, move))
        case moves.SetTalk(texts):
            return replace(state, talk=texts)
    return _reseated(state, move)


def _reseated(state: State, move: Move) -> State:
    match move:
        case moves.Join(seat, name, advice, computer):
            if seat < len(state.players):
                return _settled(state.player(seat, left=False, advice=advice))
            newcomer = Player.seated(state.players[0].rules, len(state.players), name, advice, computer)
            return _settled(replace(state, players=(*state.players, newcomer)))
        case moves.Rename(seat, name):
            return state.player(seat, name=name)
        case moves.Skip(seat):
            return _next_turn(state) if seat == state.seat else state.player(seat, skips_next=True)
        case moves.Leave(seat):
            return _settled(state.player(seat, left=True))
        case moves.SetAdvice(seat, advice):
            return state.player(seat, advice=advice)
    raise TypeError(move)


def _thrown(state: State, roll: Roll) -> State:
    hands = list(state.hands)
    if roll.pending and (len(hands) == 1 or (roll.number == 1 and counted(hands[-1]))):
        hands.append(())
    number = -1 if roll.pending else 0
    hands[number] = with_throw(hands[number], roll)
    return replace(state, hands=tuple(hands))


def _mended(state: State, move: moves.Amend | moves.Confirm | moves.Retract | moves.HandOver) -> State:
    number, index = state.locate(move.place)
    hand = state.hands[number]
    before, roll, after = hand[:index], hand[index], hand[index + 1 :]
    match move:
        case moves.Amend(faces, kept, source, guessed):
            parts = [(*before, replace(roll, faces=faces, kept=kept, source=source, guessed=guessed), *after)]
        case moves.Confirm():
            parts = [with_throw(before, replace(roll, doubt=None)) + after]
        case moves.Retract():
            parts = [before + after]
        case moves.HandOver():
            moved = (replace(each, overruled=False, pending=True) for each in (replace(roll, doubt=None), *after))
            parts = [before, tuple(replace(each, doubt=None) if each.doubt == "extra" else each for each in moved)]
    hands = (*state.hands[:number], *map(renumbered, parts), *state.hands[number + 1 :])
    return replace(state, hands=(hands[0], *filter(None, hands[1:])))


def _mended_late(
    state: State, move: moves.Amend | moves.Confirm | moves.Retract | moves.HandOver, number: int
) -> State:
    turn, earlier, later = state.turns[number], state.turns[:number], state.turns[number + 1 :]
    if isinstance(move, moves.HandOver):  # every later hand is another player's, so their boxes open again
        cells = (
            {box: c for box, c in each.cells.items() if c.turn is None or c.turn < number} for each in state.players
        )
        players = tuple(replace(player, cells=kept) for player, kept in zip(state.players, cells, strict=True))
        hands = [each.hand or each.rolls for each in (turn, *later) if not each.before.computer]
        waiting = tuple(filter(None, (*hands, *state.hands[state.computer_due :])))
        return _mended(
            replace(state, players=players, seat=turn.seat, hands=waiting, turns=earlier, awaits_story=False), move
        )
    (hand,) = _mended(replace(state, seat=turn.seat, hands=(turn.hand,)), move).hands
    turn = replace(turn, rolls=as_scored(hand), hand=_if_in_doubt(hand, turn.before))
    return replace(state, turns=(*earlier, turn, *later))


def _if_in_doubt(hand: Hand, player: Player) -> Hand:
    scored = to_score(hand)
    return hand if count_doubts(hand, player.throws_allowed) or (scored and scored.guessed) else ()


def _marked(state: State, mark: moves.Mark) -> State:
    before = state.players[mark.seat]
    rolls = state.rolls if mark.written else as_scored(state.hands[0])
    throws = min(mark.throws or len(rolls), before.throws_allowed) or None
    cell = Cell(mark.points, mark.talk, mark.joker, throws, len(state.turns), mark.joker)
    marked = state.player(mark.seat, cells={**before.cells, mark.box: cell})
    after = marked.players[mark.seat]
    hand = _if_in_doubt(state.hands[0], before) if mark.unasked and not mark.written else ()
    turn = Turn(before, after, rolls, mark.box, mark.points, mark.written or not rolls, mark.throws, hand)
    awaits_story = after.owes_story and not before.owes_story
    hands = ((), *state.hands[1:])
    marked = replace(marked, seat=mark.seat, hands=hands, awaits_story=awaits_story, turns=(*state.turns, turn))
    return marked if awaits_story else _next_turn(marked)


def _corrected(state: State, fix: moves.Correct) -> State:
    cells = dict(state.players[fix.seat].cells)
    old = cells.pop(fix.moved_from or fix.box, Cell(0))
    if fix.points is not None:
        rules = state.players[fix.seat].rules
        was_joker = fix.joker or (old.was_joker and fix.points not in rules.joker_points(rules.box(fix.box)))
        cells[fix.box] = Cell(fix.points, fix.talk, fix.joker, fix.throws or old.throws, old.turn, was_joker)
    return state.player(fix.seat, cells=cells)


def _settled(state: State) -> State:
    """Moves the turn on if a change has left its player with nothing to do."""
    if state.seat is not None:
        player = state.players[state.seat]
        if player.owes_story if state.awaits_story else player.turns_left:
            return state
    return _next_turn(state)


def _next_turn(state: State) -> State:
    """Goes round to the next player with an open box, and gives a person the oldest waiting hand."""
    for seat, skipped in turns_after(state.players, -1 if state.seat is None else state.seat, unscored=False):
        if not skipped:
            waiting = state.hands[1:] or ((),)
            hands = ((), *waiting) if state.players[seat].computer else waiting
            return replace(state, seat=seat, hands=hands, awaits_story=False)
        state = state.player(seat, skips_next=False)
    return replace(state, seat=None, hands=((),), awaits_story=False)
