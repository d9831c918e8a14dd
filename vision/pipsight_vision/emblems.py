"""Many dice have a picture in place of the six or the one. A reader sees that it is a picture, but not which it is."""

from dataclasses import dataclass, replace

from pipsight_vision.reading import Candidate, Frame, ProblemCode, Reader, Survey
from pipsight_vision.verdict import SURE_VALUE

USUAL_VALUE = 6  # the best guess, until somebody says
_LIKELIER = 2.5  # a picture is up on one die in six of such a set, and on one in fourteen of those trained on


def unknown_emblem(candidate: Candidate, chance: float) -> Candidate:
    """A candidate whose `chances` leave room for a picture of that chance, as a reader reports it."""
    if chance < 0.5:
        return replace(candidate, chances=tuple(own + chance / 6 for own in candidate.chances), emblem=chance)
    chances = tuple(own + chance * (value == USUAL_VALUE) for value, own in enumerate(candidate.chances, 1))
    flaws: tuple[ProblemCode, ...] = ("emblem",) if _once_known(chance) >= SURE_VALUE else ("doubtful", "emblem")
    return replace(candidate, chances=chances, flaws=candidate.flaws + flaws, emblem=chance)


def known_emblem(candidate: Candidate, emblem: int) -> Candidate:
    """The candidate, once it is known that a picture stands for that value."""
    chance, guessed = candidate.emblem, "emblem" in candidate.flaws
    pips = [
        max(0.0, own - chance * (value == USUAL_VALUE if guessed else 1 / 6))
        for value, own in enumerate(candidate.chances, 1)
    ]
    total = 1 + (_LIKELIER - 1) * chance
    chances = tuple((own + _LIKELIER * chance * (value == emblem)) / total for value, own in enumerate(pips, 1))
    flaws = tuple(code for code in candidate.flaws if code not in ("doubtful", "emblem"))
    return replace(candidate, chances=chances, flaws=flaws, emblem=_once_known(chance))


def _once_known(chance: float) -> float:
    """The chance of a picture, in a set that is known to have one."""
    return _LIKELIER * chance / (1 + (_LIKELIER - 1) * chance)


@dataclass(slots=True)
class EmblemReader:
    """A reader that is told what the picture on the dice stands for, at once or when a player has said."""

    reader: Reader
    emblem: int | None = None

    def survey(self, frame: Frame, enough: int | None = 0) -> Survey:
        survey, emblem = self.reader.survey(frame, enough), self.emblem
        if emblem is None:
            return survey
        return replace(survey, candidates=tuple(known_emblem(candidate, emblem) for candidate in survey.candidates))
