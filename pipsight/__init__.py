"""Reads real dice, shows the best move and keeps the score.

What `__all__` lists is public. Each name is imported when first used, so that reading a photo loads no solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipsight.advising import advise, bonus_chances, box_odds, expected_score, solve
    from pipsight.seeing import read
    from pipsight.watching import watch
    from pipsight_scoring.coach.endgame import winning_move
    from pipsight_scoring.coach.fairness import fairness
    from pipsight_scoring.coach.review import review
    from pipsight_scoring.coach.stats import player_stats
    from pipsight_scoring.coach.winning import winning_chances
    from pipsight_scoring.errors import NotSolved, PipsightError
    from pipsight_scoring.game import Game
    from pipsight_scoring.options import Option
    from pipsight_scoring.store import Store
    from pipsight_vision.reading import Die, Problem, Reading

__all__ = [
    "Die",
    "Game",
    "NotSolved",
    "Option",
    "PipsightError",
    "Problem",
    "Reading",
    "Store",
    "advise",
    "bonus_chances",
    "box_odds",
    "expected_score",
    "fairness",
    "player_stats",
    "read",
    "review",
    "solve",
    "watch",
    "winning_chances",
    "winning_move",
]

_HOMES = {
    "pipsight.advising": ("advise", "bonus_chances", "box_odds", "expected_score", "solve"),
    "pipsight.seeing": ("read",),
    "pipsight.watching": ("watch",),
    "pipsight_scoring.coach.endgame": ("winning_move",),
    "pipsight_scoring.coach.fairness": ("fairness",),
    "pipsight_scoring.coach.review": ("review",),
    "pipsight_scoring.coach.stats": ("player_stats",),
    "pipsight_scoring.coach.winning": ("winning_chances",),
    "pipsight_scoring.errors": ("NotSolved", "PipsightError"),
    "pipsight_scoring.game": ("Game",),
    "pipsight_scoring.options": ("Option",),
    "pipsight_scoring.store": ("Store",),
    "pipsight_vision.reading": ("Die", "Problem", "Reading"),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
