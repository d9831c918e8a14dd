"""The neural reader: find, read, read again where in doubt, and let the dice agree on the scene."""

import math
import statistics
from pathlib import Path

from pipsight_models.networks import SHIPPED, Network
from pipsight_vision.neural import consensus
from pipsight_vision.neural.conditions import with_conditions
from pipsight_vision.neural.crops import CLOSE, DIE, Framing, Prediction, predict
from pipsight_vision.neural.finder import (
    FINEST,
    Place,
    behind,
    beyond,
    find,
    find_around,
    find_at,
    halves,
    merged,
    resized,
)
from pipsight_vision.neural.pyramid import Pyramid
from pipsight_vision.reading import Frame, Survey

LIKELY = 1.0  # the finder's logit from which a place is always read
MOST_UNLIKELY = 12  # this and the next bound the time that a busy tablecloth can take
MOST_DOUBTFUL = 6  # and half as many more as there are plain dice
HOPELESS = -3.0  # the logit below which a place gets no second crop
SIZE_RANGE = 2.6  # how much smaller or larger than the plain dice another may be
FROM_ABOVE = 0.45  # the lean of a top
HUDDLED = 1.3  # edges between centres

COARSE = FINEST // 2  # the long side at which the search begins
# Pixels of an edge, as the finder is shown it.
TINY = 12  # it may miss a smaller die
AMPLE = 16  # it would still find one half as large
CLOSE_UP = 26  # it tells touching dice apart best

# A doubtful die gets each of these in turn, until the doubt is gone.
_SECOND_LOOKS = (
    Framing(CLOSE, 0, True),
    Framing(1.1, -0.1, True),
    Framing(CLOSE, 0.1),
    Framing(1.1 * CLOSE, -0.1, True),
)


class NeuralReader:
    def __init__(self, folder: Path = SHIPPED, threads: int | None = None) -> None:
        self._finder, self._reader = Network("finder", folder, threads), Network("reader", folder, threads)

    def survey(self, frame: Frame, enough: int | None = 0) -> Survey:
        pyramid = Pyramid(frame)
        found = self._settle(pyramid, self._search(pyramid))
        if enough is None or sum(consensus.evidence(seen) > 0 for seen in found) < enough:
            found = self._search_closely(pyramid, found)
        survey = consensus.agree(found, frame.shape[1], frame.shape[0])
        return with_conditions(pyramid, survey, [seen for seen in found if consensus.evidence(seen) > 0][:5])

    def _search(self, pyramid: Pyramid) -> list[Prediction]:
        """Everything that may be a die, each once. Finer scales cost the most, so the first dice found choose one."""
        long_side = max(pyramid.frame.shape)
        places = find(self._finder, pyramid, COARSE)
        first = [place for place in places if place.logit >= LIKELY and place.edge * COARSE / long_side > TINY]
        found = self._examine(pyramid, [], first)
        dice = _plain_dice(found)
        side = AMPLE * long_side / min(die.edge for die in dice) if len(dice) > 1 else FINEST
        if min(side, long_side) > 1.1 * COARSE:
            places = merged(places, find_at(self._finder, pyramid, min(round(side), FINEST)))
        rest = [place for place in places if place not in first]
        found = self._examine(pyramid, found, [place for place in rest if place.logit >= LIKELY])
        unlikely, size_known = [place for place in rest if place.logit < LIKELY], bool(_plain_dice(found))
        found = self._examine(pyramid, found, unlikely, MOST_UNLIKELY)
        if not size_known and _plain_dice(found):  # things of other sizes took the crops that its fellows needed
            found = self._examine(pyramid, found, unlikely[MOST_UNLIKELY:], MOST_UNLIKELY)
        dice = _plain_dice(found)
        if not dice:
            found = self._examine(pyramid, found, resized(places))
        elif statistics.median(die.edge for die in dice) < TINY * long_side / FINEST:
            found = self._examine(pyramid, found, find_around(self._finder, pyramid.frame, dice, 5, 18), MOST_UNLIKELY)
        elif huddle := [die for die in dice if any(0 < die.apart(other) < HUDDLED * die.edge for other in dice)]:
            close_up = find_around(self._finder, pyramid.frame, huddle, 2, CLOSE_UP)
            found = self._examine(pyramid, found, [place for place in close_up if place.logit > 0], MOST_UNLIKELY)
        dice = _plain_dice(found)
        hidden = [place for seen in found if seen.place in dice for place in behind(places, seen.place, seen.lean)]
        return self._examine(pyramid, found, hidden + halves(places, dice))

    def _search_closely(self, pyramid: Pyramid, found: list[Prediction]) -> list[Prediction]:
        """Add the dice that the quick search may have missed: faint ones, and those half behind another."""
        dice = [seen for seen in found if consensus.evidence(seen) > 0]
        if not dice:
            return found
        edge, long_side = statistics.median(seen.place.edge for seen in dice), max(pyramid.frame.shape)
        places = find_at(self._finder, pyramid, min(round(CLOSE_UP * long_side / edge), FINEST * 3 // 2))
        places += [place for seen in dice for place in beyond(seen.place, seen.lean)]
        new = [place for place in places if not any(_explains(seen.place, place) for seen in dice)]
        more = [seen for seen in self._examine(pyramid, found, new, 2 * MOST_UNLIKELY) if seen not in found]
        return consensus.one_each(found + self._settle(pyramid, more), final=True)

    def _examine(
        self, pyramid: Pyramid, found: list[Prediction], places: list[Place], most: int | None = None
    ) -> list[Prediction]:
        """Add predictions for those places that the dice found so far do not rule out."""
        dice = _plain_dice(found)
        if dice:
            least, greatest = min(die.edge for die in dice) / SIZE_RANGE, max(die.edge for die in dice) * SIZE_RANGE
            places = [p for p in places if least < p.edge < greatest and not any(_explains(die, p) for die in dice)]
        places = places[:most]
        if not places:
            return found
        centred: list[Prediction] = []
        askew: list[Prediction] = []
        for place, seen in zip(places, predict(self._reader, pyramid, places), strict=True):
            if seen.answer[DIE] > HOPELESS:
                near = seen.place.apart(place) < 0.15 * place.edge and 0.85 < seen.place.edge / place.edge < 1.18
                (centred if near else askew).append(seen)
        dice = _plain_dice(found + centred)
        again = [seen.place for seen in askew if not any(_explains(die, seen.place) for die in dice)]
        return consensus.one_each(found + centred + predict(self._reader, pyramid, again), final=False)

    def _settle(self, pyramid: Pyramid, found: list[Prediction]) -> list[Prediction]:
        """Give the doubtful ones more crops."""
        settled: list[Prediction] = []
        most = MOST_DOUBTFUL + len(_plain_dice(found)) // 2
        # One die's bright front can pass for a top seen from above, so all the dice must agree on that.
        leans = [math.hypot(*seen.lean) for seen in found if consensus.evidence(seen) > 0]
        from_above = statistics.median(leans or [1]) < FROM_ABOVE
        for number, framing in enumerate(_SECOND_LOOKS):
            doubtful = [seen for seen in found if consensus.in_doubt(seen)][:most]
            if not doubtful:
                break
            settled += [seen for seen in found if seen not in doubtful]
            framings = [_suited(framing, seen, number * from_above) for seen in doubtful]
            more = predict(self._reader, pyramid, [seen.place for seen in doubtful], framings)
            found = [seen.averaged_with(other) for seen, other in zip(doubtful, more, strict=True)]
        return consensus.one_each(settled + found, final=True)


def _suited(framing: Framing, seen: Prediction, quarter_turns: int) -> Framing:
    """A mirrored five is much like a two. A die seen from above has no up, and each turn errs in another way."""
    turn = quarter_turns * math.pi / 2 if math.hypot(*seen.lean) < FROM_ABOVE else 0
    return Framing(framing.zoom, framing.turn + turn, framing.mirrored and seen.numeral < 0.5)


def _explains(die: Place, place: Place) -> bool:
    """Whether the place is that die again, a part of it, or a group that it is in."""
    return place.apart(die) < (0.55 * place.edge if place.edge > 1.5 * die.edge else 0.3 * die.edge)


def _plain_dice(found: list[Prediction]) -> list[Place]:
    return [seen.place for seen in found if consensus.evidence(seen) > 3]
