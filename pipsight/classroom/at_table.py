"""What a table's own screen shows of its lesson, and what it offers at the end."""

from dataclasses import dataclass

from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game


@dataclass(frozen=True, slots=True)
class AtTable:
    lesson: str | None  # its uid
    held: str  # why nobody may move, in words; empty while they may
    strengths: dict[str, str]  # by upper box: what a story can be about
    offers_rematch: bool
    offers_review: bool  # which names each player's mistakes

    @classmethod
    def of(cls, t: Translator, game: Game) -> "AtTable":
        lesson, held, rules = game.state.lesson, game.state.settings.held, game.rules
        return cls(
            lesson=lesson.uid if lesson else None,
            held=t(f"lesson.held.{held}") if held else "",
            strengths={box: trait[t.language] for box, trait in game.talk.traits.items() if rules.find_box(box)},
            offers_rematch=not held and sum(not player.left for player in game.players) >= rules.min_players,
            offers_review=not (lesson or rules.talk_points),
        )
