"""Reads real dice, shows the best move and keeps the score.

What `__all__` lists is public. Each name is imported when first used, so that reading a photo loads no solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING

import pipsight.text as _text  # noqa: F401 (gives scoring its languages, so that every call knows a box by any name)
import pipsight_vision as _vision  # noqa: F401 (sets what OpenCV must find as it is imported)

if TYPE_CHECKING:
    from pipsight.library.advice import advise, bonus_chances, box_odds, expected_score, solve
    from pipsight.library.drawing import draw
    from pipsight.library.game import Game, Store
    from pipsight.library.reading import read
    from pipsight.library.tracker import Tracker
    from pipsight.library.watch import watch
    from pipsight_scoring.coach.endgame import winning_move
    from pipsight_scoring.coach.fairness import fairness
    from pipsight_scoring.coach.review import review
    from pipsight_scoring.coach.stats import player_stats
    from pipsight_scoring.coach.winning import winning_chances
    from pipsight_scoring.errors import NotSolved
    from pipsight_scoring.option import Option
    from pipsight_texts.errors import PipsightError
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
    "Tracker",
    "advise",
    "bonus_chances",
    "box_odds",
    "draw",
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
    "pipsight.library.advice": ("advise", "bonus_chances", "box_odds", "expected_score", "solve"),
    "pipsight.library.drawing": ("draw",),
    "pipsight.library.game": ("Game", "Store"),
    "pipsight.library.reading": ("read",),
    "pipsight.library.tracker": ("Tracker",),
    "pipsight.library.watch": ("watch",),
    "pipsight_scoring.coach.endgame": ("winning_move",),
    "pipsight_scoring.coach.fairness": ("fairness",),
    "pipsight_scoring.coach.review": ("review",),
    "pipsight_scoring.coach.stats": ("player_stats",),
    "pipsight_scoring.coach.winning": ("winning_chances",),
    "pipsight_scoring.errors": ("NotSolved", "PipsightError"),
    "pipsight_scoring.option": ("Option",),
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
