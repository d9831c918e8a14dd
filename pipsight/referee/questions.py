"""What the players may be asked. A question about dice follows from the saved game, so no restart can lose it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

from pipsight_scoring.faces import Faces, without
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.hands import Hand, count_doubts, to_score


@dataclass(frozen=True, slots=True)
class Question:
    kind: ClassVar[str]  # its name in the texts and in `live --json`
    player: str

    @property
    def answers(self) -> tuple[str, ...]:
        return "yes", "no"


@dataclass(frozen=True, slots=True)
class TalkingTask(Question):
    """SMART's talking task. Its box waits for the answer, unless it is `written` already."""

    kind = "task"
    box: str
    points: int | None = None  # written in, as on paper
    prompt: int = 0
    written: bool = False

    @classmethod
    def of(cls, game: Game, box: str, *, points: int | None = None) -> "TalkingTask":
        """For the current player. Every screen picks the same prompt."""
        assert game.current is not None
        return cls(game.current.name, box, points, prompt=int(game.started) + len(game.turns))

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes", "no", "another") + ("back",) * (not self.written)

    def fits(self, before: Game, after: Game) -> bool:
        """Whether the task is still open after some moves."""
        player = next((player for player in after.players if player.name == self.player), None)
        if player is None or len(before.turns) != len(after.turns):
            return False
        cell = player.cells.get(self.box)
        if self.written:
            return cell is not None and not cell.talk
        return cell is None and player == after.current and len(before.rolls) == len(after.rolls)


@dataclass(frozen=True, slots=True)
class Story(Question):
    kind = "story"
    can_wait: bool  # not once the dice are done with
    other: str | None  # who could go first

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes", "no") + ("later",) * self.can_wait + ("next",) * bool(self.other)


@dataclass(frozen=True, slots=True)
class SpareDie(Question):
    """More dice were thrown or kept than the game has. It is answered by pointing at one."""

    kind = "spare"

    @property
    def answers(self) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class AboutThrow(Question):
    place: int  # in the game's `throws`
    faces: Faces
    turn: int | None = field(default=None, kw_only=True)  # or in this finished turn's


@dataclass(frozen=True, slots=True)
class CheckFaces(AboutThrow):
    """The hand that a box would take holds a guess."""

    kind = "faces"

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes",)


@dataclass(frozen=True, slots=True)
class CheckWritten(AboutThrow):
    """A box was written from a guess."""

    kind = "written"

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes",)


@dataclass(frozen=True, slots=True)
class CheckPhoto(AboutThrow):
    kind = "photo"


@dataclass(frozen=True, slots=True)
class WasThrown(AboutThrow):
    kind = "offer"


@dataclass(frozen=True, slots=True)
class FewThrown(AboutThrow):
    kind = "few"


@dataclass(frozen=True, slots=True)
class EarlierThrow(AboutThrow):
    """A possible throw that was played past."""

    kind = "missed"


@dataclass(frozen=True, slots=True)
class Nudge(AboutThrow):
    kind = "nudge"
    shows: Faces

    @property
    def answers(self) -> tuple[str, ...]:
        return "yes", "no", "throw"


@dataclass(frozen=True, slots=True)
class ExtraThrow(AboutThrow):
    kind = "extra"
    next: str | None

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes", "no") + ("next",) * bool(self.next)


@dataclass(frozen=True, slots=True)
class WhoseThrow(AboutThrow):
    kind = "whose"
    next: str | None

    @property
    def answers(self) -> tuple[str, ...]:
        return ("yes",) + ("next",) * bool(self.next)


def about_count(game: Game, place: int) -> AboutThrow:
    """The question for one of the game's `count_doubts`."""
    number, index = game.state.locate(place)
    player, following = game.state.thrower(number), game.state.thrower(number + 1)
    question = _about(
        game.state.hands[number], index, player.name if player else "", following.name if following else None
    )
    return replace(question, place=place)


def about_finished_turns(game: Game) -> Iterator[AboutThrow]:
    """What nobody answered before the box was written with no touch, the newest first."""
    for number in sorted(game.state.open_turns, reverse=True):
        turn = game.turns[number]
        name, hand = game.players[turn.seat].name, turn.hand
        seats = (each.seat for each in game.turns[number + 1 :] if not each.before.computer)
        following = next((game.players[seat] for seat in seats), game.state.thrower(game.computer_due))
        room = following and game.state.thrower(len(game.state.hands))  # for one more turn
        for index in count_doubts(hand, turn.before.throws_allowed):
            yield replace(_about(hand, index, name, following.name if following and room else None), turn=number)
        if (scored := to_score(hand)) and scored.guessed:
            yield CheckWritten(
                name, next(n for n, roll in enumerate(hand) if roll is scored), scored.faces, turn=number
            )


def _about(hand: Hand, index: int, player: str, following: str | None) -> AboutThrow:
    roll = hand[index]
    about = player, index, roll.faces
    match roll.doubt:
        case "whose":
            return WhoseThrow(*about, following)
        case "extra":
            return ExtraThrow(*about, following)
        case _ if roll is not hand[-1]:
            return EarlierThrow(*about)
        case "nudge" | "late":
            return Nudge(*about, without(roll.faces, hand[index - 1].faces))
        case "few":
            return FewThrown(*about)
    return WasThrown(*about)


def about_faces(game: Game) -> AboutThrow | None:
    """Only the hand that a box would take needs to be sure."""
    roll = game.state.to_score
    if roll is None or game.current is None or not roll.guessed:
        return None
    kind = CheckPhoto if roll.source == "photo" else CheckFaces
    return kind(game.current.name, place_to_score(game), roll.faces)


def place_to_score(game: Game) -> int:
    return next(place for place, roll in enumerate(game.state.throws) if roll is game.state.to_score)


def about_story(game: Game, teller: int, *, wanted: bool) -> Story | None:
    """One that is due, or if `wanted`, one that was left for later."""
    if game.story_due and not game.state.dice_done:
        return Story(game.story_due.name, can_wait=True, other=None)
    players = sorted(game.players, key=lambda player: player != game.current and not game.state.dice_done)
    owing = [player.name for player in players if player.owes_story]
    if not (owing and (game.story_due or wanted)):
        return None
    first, second = (owing[(teller + step) % len(owing)] for step in (0, 1))
    return Story(first, can_wait=not game.state.dice_done, other=second if second != first else None)
