"""A table at one moment: all that a command is given at, and that a view is made from."""

from dataclasses import dataclass, replace

from pipsight.referee.questions import TalkingTask
from pipsight.referee.referee import Referee
from pipsight.table.advice import Advice, may_see_advice
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Intent


@dataclass(frozen=True, slots=True)
class Moment:
    referee: Referee
    colours: tuple[int, ...]  # by seat
    advice: Advice = Advice(())  # noqa: RUF009
    advice_asked: bool = False
    box_odds_asked: bool = False
    picked: str | None = None  # by the player, for a hand that will be written with no touch
    proposed: str | None = None
    countdown: int | None = None
    news: tuple[Game, Game] | None = None  # before and after

    @property
    def game(self) -> Game:
        return self.referee.game

    @property
    def advised(self) -> bool:
        return may_see_advice(self.game.current, asked=self.advice_asked)

    @property
    def intent(self) -> Intent:
        """What of this moment decides a later move, and so is saved with the game."""
        referee, task = self.referee, self.referee.task
        intent = Intent(self.picked, referee.teller, referee.wants_story)
        if task is None:
            return intent
        seat = self.game.player(task.player).seat
        return replace(intent, box=task.box, seat=seat, points=task.points, prompt=task.prompt, written=task.written)

    def recalling(self) -> "Moment":
        """With the intent that the game was saved with."""
        saved = self.game.state.intent
        name = self.game.players[saved.seat].name
        task = TalkingTask(name, saved.box, saved.points, saved.prompt, saved.written) if saved.box else None
        task = task if task and self.game.rules.box(task.box).task and task.fits(self.game, self.game) else None
        referee = replace(self.referee, task=task, teller=saved.teller, wants_story=saved.wants_story)
        return replace(self, referee=referee, picked=saved.picked)
