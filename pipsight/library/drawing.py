"""The live table's rings, on a caller's own frames."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from pipsight.library.missing_libraries import missing_libraries
from pipsight.text.moves import move_words
from pipsight.text.translator import Translator
from pipsight_scoring.option import Option
from pipsight_scoring.rules.catalog import GAMES, load_rules
from pipsight_scoring.rules.rules import Rules
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_vision.reading import Frame, Reading


def draw(frame: "Frame", reading: "Reading | None", *, advice: Sequence[Option] | Option | None = None) -> "Frame":
    """A new BGR array of the frame's size, with each die of the `reading` ringed and numbered.

    With `advice`, the first move is written in a corner, and the rings say which dice to keep and which to throw.
    """
    with missing_libraries():
        from pipsight.overlay.painter import ringed
        from pipsight_vision.reading import Reading
        from pipsight_vision.sources.borrowed import checked_frame

        picture = checked_frame(frame)
    best = next(iter(advice), None) if isinstance(advice, Sequence) else advice
    for given, kind in ((reading, Reading), (best, Option)):
        if not isinstance(given, kind | None):
            raise PipsightError("draw_needs", kind=type(given).__name__)
    shown = reading or Reading((), (), ())
    return ringed(picture, shown, keep=best.keep if best else None, move=_words(best) if best else "")


def _words(move: Option) -> str:
    """An option does not know its game, so a box of the user's own rule file goes by its id."""
    t = Translator()
    if rules := _game_with(move.box_id):
        return move_words(t, rules, move)
    return t("move.score", points=move.points, box=move.box_id)


@cache
def _game_with(box: str | None) -> Rules | None:
    games = map(load_rules, GAMES)
    return next((rules for rules in games if box is None or box in (each.id for each in rules.boxes)), None)
