"""Decides what a survey shows, and whether that can be recorded unseen."""

from pipsight_texts.catalog import ENGLISH, texts
from pipsight_vision.reading import Candidate, Die, Problem, ProblemCode, Reading, Survey

MOST_DICE = 100

# Raising any of the first four, or lowering the last two, gives fewer sure readings.
SURE_VALUE = 0.9
SURE_VALUE_UNTOLD = 0.96  # with no count to check them by, every die must be plainer
SURE_PRESENCE_UNTOLD = 0.95
SURE_PRESENCE_TOLD = 0.7
LEFTOVER = 0.03
LEFTOVER_TOLD = 0.3

SEEN = 0.5
SEEN_TOLD = 0.02  # a known count makes a faint candidate the best guess for a missing die
SEEN_ALONE = 0.1  # with no twin to vouch for it, a faint die is still the best guess if its face is plain
SURE_PRESENCE = 0.9  # one such die shows that there are dice in view
CREDIBLE = 0.2  # the mean confidence that a roll needs, if all its dice are faint


def decide(survey: Survey, count: int | None = None) -> Reading:
    """Turn evidence into a reading. `count` is the number of dice on the table, if known."""
    ranked = sorted(survey.candidates, key=lambda candidate: -candidate.presence)
    seen = [c for rank, c in enumerate(ranked) if c.presence >= _least_listed(rank, count)]
    if seen and not _credible(seen, count or len(seen)):
        seen = []
    if not seen and count in (None, 1):
        seen = [
            c for c in ranked[:1] if c.presence >= SEEN_ALONE and max(c.chances) >= SURE_VALUE_UNTOLD and not c.flaws
        ]
    chosen = seen[: count or MOST_DICE]
    leftover = max((c.presence for c in ranked[len(chosen) :]), default=0.0)

    problems = [problem_of(code) for code in survey.flaws]
    if not chosen:
        if "blurred" not in survey.flaws:  # or else there may well be some
            problems.insert(0, problem_of("no_dice"))
    elif count is None:
        if len(seen) > MOST_DICE:
            problems.append(problem_of("too_many", MOST_DICE))
        elif leftover >= LEFTOVER:
            problems.append(problem_of("doubtful"))
    elif len(chosen) < count:
        problems.append(problem_of("too_few"))
    elif leftover >= LEFTOVER_TOLD:
        problems.append(problem_of("too_many", count))
    for index, candidate in enumerate(chosen):
        problems += [problem_of(code, index) for code in _doubts(candidate, told=count is not None)]

    return Reading(
        faces=tuple(sorted(candidate.value for candidate in chosen)),
        dice=tuple(Die(c.value, c.presence * max(c.chances), c.center, c.size, lean=c.lean) for c in seen),
        problems=tuple(problems),
    )


def _least_listed(rank: int, count: int | None) -> float:
    """The presence from which the candidate of that rank is among a reading's dice, as any that it blames must be."""
    if count is None or rank > count:
        return SEEN
    return SEEN_TOLD if rank < count else LEFTOVER_TOLD


def _credible(seen: list[Candidate], count: int) -> bool:
    """Whether there are dice in view at all. A count must not make a roll out of coins or a cloth."""
    confidences = [c.presence * max(c.chances) for c in seen]
    return seen[0].presence >= SURE_PRESENCE or max(confidences) >= SEEN or sum(confidences) >= CREDIBLE * count


def _doubts(candidate: Candidate, *, told: bool) -> tuple[ProblemCode, ...]:
    if candidate.flaws:
        return candidate.flaws
    plain = candidate.presence >= (SURE_PRESENCE_TOLD if told else SURE_PRESENCE_UNTOLD)
    return () if plain and max(candidate.chances) >= (SURE_VALUE if told else SURE_VALUE_UNTOLD) else ("doubtful",)


def problem_of(code: ProblemCode, die: int | None = None) -> Problem:
    return Problem(code, texts(ENGLISH)[f"problems.{code}"], die)
