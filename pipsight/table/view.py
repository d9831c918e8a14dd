"""What the terminal, the window and the page show. Plain values that decide nothing."""

from dataclasses import dataclass
from typing import Literal

from pipsight.sheets.model import Sheet

Point = tuple[float, float]
Role = Literal["plain", "keep", "throw", "spare"]


@dataclass(frozen=True, slots=True)
class DieView:
    """One die, in pixels of the frame that it was seen in."""

    value: int
    center: Point | None = None  # of the top face; None if it was typed or is out of view
    size: float = 0.0
    role: Role = "plain"
    problem: str | None = None  # why its face is a guess
    id: int | None = None  # the tracker's
    ghost: bool = False  # out of view, and only taken to be kept
    index: int = 0  # how commands name it
    to_middle: Point = (0.0, 0.0)  # from `center` to the middle of the whole cube, where a ring belongs

    @property
    def look(self) -> Role | Literal["ghost", "doubt"]:
        """How every screen draws it."""
        return "ghost" if self.ghost else "doubt" if self.problem else self.role


@dataclass(frozen=True, slots=True)
class PlayerView:
    seat: int
    name: str
    total: int
    advice: str
    left: bool
    computer: str | None  # its level
    place: int  # in the ranking, from 1; equal totals share one
    won: bool
    colour: int  # 0 to 11: a person's own in every game, and nobody else's at this table
    wins: int | None  # in this game and those that it is a rematch of; None if it is no rematch


@dataclass(frozen=True, slots=True)
class MoveView:
    words: str
    box: str | None  # None for a keep
    cost: str  # in words, against the move with the most points; empty for the first
    cost_points: str  # the same as a bare number; empty for none
    to_come: str
    aim: str  # the box that a keep most likely ends in, and its chance
    bonus: str = ""  # the chance of the upper bonus after it, while that is open; it comes a moment later


@dataclass(frozen=True, slots=True)
class VerdictView:
    """On the choice that was just made, for a player whose advice comes afterwards."""

    player: str
    words: str
    mistake: bool


@dataclass(frozen=True, slots=True)
class PayView:
    """What the dice pay in a box that they may go in."""

    box: str
    label: str
    points: int


@dataclass(frozen=True, slots=True)
class BoxOddsView:
    """Aiming at one box for the rest of the turn."""

    box: str
    label: str
    chance: str
    keep: str
    mean: str


@dataclass(frozen=True, slots=True)
class AnswerView:
    answer: str  # for `Referee.answer`
    words: str


@dataclass(frozen=True, slots=True)
class QuestionView:
    kind: str  # for `Referee.answer`, as `asked`
    player: str
    words: str
    detail: str = ""
    answers: tuple[AnswerView, ...] = ()
    traits: tuple[str, ...] = ()  # that a story may be about
    blocking: bool = False  # a card that the turn waits for


@dataclass(frozen=True, slots=True)
class NewsView:
    """Something that just happened, worth a few seconds of everyone's attention."""

    kind: Literal["box", "all_alike", "bonus", "story", "correction", "undo"]
    words: str  # a whole sentence
    seat: int | None = None
    label: str = ""  # the box or the bonus
    points: int | None = None
    details: tuple[str, ...] = ()  # what else it paid, and the new total
    to_bonus: str = ""  # the one of the `details` that says what the bonus still needs

    @property
    def great(self) -> bool:
        """Whether it deserves a moment of its own."""
        return self.kind in ("all_alike", "bonus")


@dataclass(frozen=True, slots=True)
class ProposalView:
    """A finished hand that will be written with no touch."""

    box: str | None  # None while the player's advice level hides it
    words: str
    countdown: int | None  # seconds, where no throw will follow to confirm it


@dataclass(frozen=True, slots=True)
class CellView:
    """One player's box, opened to be written in or mended."""

    player: str
    box: str
    title: str
    detail: str
    on_turn: bool  # writing here ends the turn (`Referee.choose`); otherwise it is a correction (`Game.correct`)
    points: int | None  # as written
    choices: tuple[AnswerView, ...]  # each `answer` is a score that the box can hold
    task_points: int  # what ticking its task pays; 0 if there is nothing to tick
    answered: bool
    may_be_joker: bool
    joker: bool
    most_throws: int = 0  # that its turn can be said to have used; 0 in a game that saves none
    throws: int | None = None
    targets: tuple["TargetView", ...] = ()  # where `Game.move_box` can take it, paying boxes first


@dataclass(frozen=True, slots=True)
class TargetView:
    box: str
    label: str
    points: int | None  # what the move would write there; None if the player must pick one of the `choices`
    choices: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TableView:
    """One moment of a game, in one language. Whatever a player's advice level hides is left out."""

    moves: int  # a command names this, to be refused if the game has moved on
    turns: int  # that have a box
    title: str  # with the house rules
    game_name: str
    players: tuple[PlayerView, ...]
    current: int | None  # the seat on turn; None once the game is finished
    computer_plays: bool  # the turn is a computer's, and `Table.tick` plays it
    headline: str  # whose turn it is, or who won
    status: str  # the roll count, or why nothing counts
    roll: tuple[int, int] | None  # the number of the throw that a box would take, and how many are allowed
    rolls_left: int  # for the current player
    throws_left: int  # for the newest hand, which may be a later player's: with none, typed faces need an overrule
    keepable: tuple[int, ...]  # the faces that the next throw may keep some of
    on_screen: bool  # the program made the newest throw of the person who throws next or, before any, of the table
    kept: tuple[int, ...]  # of the `dice`, from the throw before
    photo_time: float | None  # when the newest throw was recorded, if that was from a photo
    dice_count: int
    dice: tuple[DieView, ...]  # the hand that a box would take
    other_dice: tuple[DieView, ...]  # also on the table: a later player's throw, a nudged die, a spare
    can_ignore_dice: bool  # more are in view than the game has
    waiting: bool  # a later player has thrown, so this hand can only be scored
    advice: tuple[MoveView, ...]  # the best move first: in the last turns, the one that wins most often
    reason: str  # why that is best, or why there is no advice
    verdict: VerdictView | None
    unsolved: bool  # there is none until the game is solved
    pays: tuple[PayView, ...]
    best_box: str | None  # None while the advice is to throw, or is hidden; a lone legal box is never hidden
    best_words: str  # taking the `best_box`, as a move
    sheet: Sheet
    question: QuestionView | None  # about the dice; play goes on without an answer
    card: QuestionView | None  # SMART's task or story
    tasks: tuple[str, ...]  # a prompt for each box with a task that the dice may go in
    proposal: ProposalView | None
    notes: tuple[str, ...]
    odds: tuple[str, ...]  # of winning; they come a moment after the advice
    expects_odds: bool
    expects_bonus: bool  # the moves will get their chances of the bonus
    box_odds: tuple[BoxOddsView, ...]  # once asked for
    can_ask_advice: bool
    can_ask_box_odds: bool
    can_undo: bool
    paused: bool
    marks_on_throw: bool
    shows_chances: bool  # of winning
    commands: tuple[str, ...]  # the names of the newest that were carried out
    camera: Literal["none", "on", "lost"]
    ranking: tuple[PlayerView, ...]  # once the dice are done with; provisional until `finished`
    news: tuple[NewsView, ...]  # stays until there is more, or the next move after an undo
    news_number: int  # changes with the news
    last_box: str

    @property
    def finished(self) -> bool:
        return self.current is None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.value for die in self.dice))

    @property
    def asked(self) -> QuestionView | None:
        """The more pressing of the card and the question."""
        return self.card if self.card and self.card.blocking else self.question or self.card

    @property
    def move_words(self) -> str:
        """The one thing to do next, if any is advised, with the seconds that are left for doing otherwise."""
        if self.proposal:
            return self.proposal.words + (f" ({self.proposal.countdown})" if self.proposal.countdown else "")
        return self.best_words or (self.advice[0].words if self.advice else "")

    @property
    def call(self) -> str:
        """The table in a few sentences, to be read aloud after the news."""
        asked = self.asked
        move = self.proposal.words if self.proposal else self.advice[0].words if self.advice else ""
        said = (asked.words, asked.detail, ", ".join(asked.traits)) if asked else (move,)
        parts = (
            self.verdict and self.verdict.words,
            self.headline,
            self.status,
            ", ".join(map(str, self.faces)),
            *said,
            *self.notes,
        )
        return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
