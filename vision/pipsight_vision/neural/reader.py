"""The neural reader: find, look, look again where in doubt, and let the dice agree on the scene."""

from pathlib import Path

from pipsight_models.networks import SHIPPED, Network
from pipsight_vision.neural import consensus
from pipsight_vision.neural.conditions import conditions
from pipsight_vision.neural.finder import find
from pipsight_vision.neural.looks import DIE, Glance, Look, look
from pipsight_vision.reading import Frame, Survey

HOPELESS = -5.0  # a first look's logit below which a place gets no second
_MORE_GLANCES = (Glance(), Glance(1.15, 0, True), Glance(1.08, 0.12), Glance(0.92, -0.12, True))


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
        plain: list[Look] = []
        off_centre: list[Look] = []
        for place, seen in zip(places, look(self._reader, frame, places), strict=True):
            if seen.answer[DIE] > HOPELESS:
                centred = seen.place.apart(place) < 0.15 * place.edge and 0.85 < seen.place.edge / place.edge < 1.18
                (plain if centred else off_centre).append(seen)
        looks = consensus.one_each(plain + look(self._reader, frame, [seen.place for seen in off_centre]))
        doubtful = [seen.place for seen in looks if consensus.in_doubt(seen)]
        looks = [seen for seen in looks if not consensus.in_doubt(seen)]
        return consensus.one_each(looks + look(self._reader, frame, doubtful, _MORE_GLANCES))
