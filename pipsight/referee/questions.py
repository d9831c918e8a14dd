"""What the players may be asked. A question about dice follows from the saved game, so no restart can lose it."""

from dataclasses import dataclass
from typing import ClassVar

from pipsight_scoring.faces import Faces, without
from pipsight_scoring.game.game import Game


@dataclass(frozen=True, slots=True)
class Question:
    kind: ClassVar[str]  # its name in the texts and in `live --json`
    player: str

    @property
    def answers(self) -> tuple[str, ...]:
        return "yes", "no"


@dataclass(frozen=True, slots=True)
class Task(Question):
    """SMART's talking task. Its box waits for the answer, unless it is `written` already."""

    kind = "task"
    box: str
    points: int | None = None  # written in, as on paper
    prompt: int = 0
    written: bool = False

    @classmethod
    def of(cls, game: Game, box: str, *, points: int | None = None) -> "Task":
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


@dataclass(frozen=True, slots=True)
class CheckFaces(AboutThrow):
    """The hand that a box would take holds a guess."""

    kind = "faces"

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
class LateDie(AboutThrow):
    kind = "late"

    @property
    def answers(self) -> tuple[str, ...]:
        return "yes", "throw"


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
    roll, hand = game.state.throws[place], game.state.hand_of(place)
    player, following = game.state.thrower(hand), game.state.thrower(hand + 1)
    about = player.name if player else "", place, roll.faces
    match roll.doubt:
        case "whose":
            return WhoseThrow(*about, following.name if following else None)
        case "extra":
            return ExtraThrow(*about, following.name if following else None)
        case _ if roll is not game.state.hands[hand][-1]:
            return EarlierThrow(*about)
        case "nudge":
            return Nudge(*about, without(roll.faces, game.state.throws[place - 1].faces))
        case "late":
            return LateDie(*about)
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
