"""The neural reader: find, look, look again where in doubt, and let the dice agree on the scene."""

import statistics
from pathlib import Path

from pipsight_models.networks import SHIPPED, Network
from pipsight_vision.neural import consensus
from pipsight_vision.neural.conditions import conditions
from pipsight_vision.neural.finder import FIRST_LEVEL, Place, find, find_around, halves
from pipsight_vision.neural.looks import DIE, Glance, Look, look
from pipsight_vision.reading import Frame, Survey

LIKELY = 1.0  # the finder's logit from which a place is always looked at
MOST_UNLIKELY = 12  # this and the next bound the time that a busy tablecloth can take
MOST_DOUBTFUL = 6
HOPELESS = -3.0  # a first look's logit below which a place gets no second
SIZE_RANGE = 2.6  # how much smaller or larger than the plain dice another may be
TINY = 12  # pixels at the finder's first level, below which it may miss a die
_MORE_GLANCES = (
    Glance(),
    Glance(1.12, 0, True),
    Glance(1.06, 0.15),
    Glance(0.94, -0.15, True),
    Glance(1, 0.32, True),
    Glance(1.06, -0.32),
)


class NeuralReader:
    def __init__(self, folder: Path = SHIPPED, threads: int | None = None) -> None:
        self._finder, self._reader = Network("finder", folder, threads), Network("reader", folder, threads)

    def survey(self, frame: Frame) -> Survey:
        looks = self.looks(frame)
        survey = consensus.agree(looks, frame.shape[1], frame.shape[0])
        return conditions(frame, survey)

    def looks(self, frame: Frame) -> list[Look]:
        """Everything that may be a die, each once."""
        places = find(self._finder, frame)
        looks = self._examine(frame, [], [place for place in places if place.logit >= LIKELY])
        looks = self._examine(frame, looks, [place for place in places if place.logit < LIKELY], MOST_UNLIKELY)
        dice = _plain_dice(looks)
        if dice and statistics.median(die.edge for die in dice) < TINY * max(frame.shape) / FIRST_LEVEL:
            looks = self._examine(frame, looks, find_around(self._finder, frame, dice), MOST_UNLIKELY)
        looks = self._examine(frame, looks, halves(places, _plain_dice(looks)))

        doubtful = [seen for seen in looks if consensus.in_doubt(seen)][:MOST_DOUBTFUL]
        settled = [seen for seen in looks if not any(seen is other for other in doubtful)]
        return consensus.one_each(settled + look(self._reader, frame, [seen.place for seen in doubtful], _MORE_GLANCES))

    def _examine(self, frame: Frame, looks: list[Look], places: list[Place], most: int | None = None) -> list[Look]:
        """Add looks at those places that the dice found so far do not rule out."""
        dice = _plain_dice(looks)
        if dice:
            least, greatest = min(die.edge for die in dice) / SIZE_RANGE, max(die.edge for die in dice) * SIZE_RANGE
            places = [p for p in places if least < p.edge < greatest and all(p.apart(d) > 0.3 * d.edge for d in dice)]
        places = places[:most]
        centred: list[Look] = []
        askew: list[Look] = []
        for place, seen in zip(places, look(self._reader, frame, places), strict=True):
            if seen.answer[DIE] > HOPELESS:
                near = seen.place.apart(place) < 0.15 * place.edge and 0.85 < seen.place.edge / place.edge < 1.18
                (centred if near else askew).append(seen)
        return consensus.one_each(looks + centred + look(self._reader, frame, [seen.place for seen in askew]))


def _plain_dice(looks: list[Look]) -> list[Place]:
    return [seen.place for seen in looks if consensus.evidence(seen) > 3]
