"""Before play: says what to change until the dice read surely."""

from pipsight.table.questions import aiming_problems, aiming_words
from pipsight.table.view import DieView
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_vision.tracking.events import Settled

STEADY_SECONDS = 1.5  # long enough to read that all is well


class Aiming:
    """It begins before there is a game, and lasts into one until it is `done`."""

    def __init__(self) -> None:
        self.done = False
        self._dice = 5
        self._seen = self._hand = Settled(0.0, ())  # the last report, and the last with all the dice
        self._sure_since: float | None = None
        self._played: tuple[int, int] | None = None
        self._by_hand = False

    @property
    def dice(self) -> tuple[DieView, ...]:
        return tuple(DieView(die.value, problem=die.problem, id=die.id) for die in self._seen.dice)

    def hint(self, t: Translator) -> str:
        return aiming_words(t, self._seen.reading(self._dice), self._dice)

    def see(self, event: Settled) -> None:
        self._seen = event
        if len(event.dice) >= self._dice or self.done:
            self._hand = event
        if aiming_problems(event.reading(self._dice)):
            self._sure_since = None
        elif self._sure_since is None:
            self._sure_since = event.time

    def follow(self, game: Game | None, time: float) -> None:
        """Whoever gives dice in another way is done with aiming too."""
        if game:
            played = len(game.state.throws), sum(not turn.after.computer for turn in game.turns)
            self._dice, self._played = game.rules.dice, self._played or played
            self._by_hand = played != self._played
        self.done |= self._by_hand or (self._sure_since is not None and time - self._sure_since >= STEADY_SECONDS)

    def is_play(self, event: Settled) -> bool:
        """Whether some dice were kept and several thrown again, which nobody does to aim a camera."""
        lying = {die.id for die in self._hand.dice}
        kept = sum(die.id in lying for die in event.dice)
        return 0 < kept < len(lying) and sum(die.id not in lying and die.hand is not None for die in event.dice) > 1

    def found(self) -> Settled | None:
        """The last whole hand, or else what lies there. It may have been thrown, or only laid out."""
        last = self._hand if self._hand.dice else self._seen
        return None if self._by_hand else last.as_found()
