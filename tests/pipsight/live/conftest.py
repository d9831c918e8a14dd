"""A session without a camera: its tracker reports the dice that a test lays."""

from types import SimpleNamespace

import numpy as np
import pytest

from pipsight.hosting import HostedTable
from pipsight.live import keys, session, tracked_source
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.advice import game_options
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError
from pipsight_vision.sources import Feed, Shot
from tests.evening import Evening
from tests.sample_game import stills, write_video

FRAME = np.zeros((450, 800, 3), np.uint8)


class FakeCamera(Feed):
    lost = closed = False

    def __init__(self, number, clock):
        if number not in (0, 2):
            raise PipsightError("camera_missing", name=number)
        self.device, self.recognisable, self.reconnections, self._clock = self, False, 0, clock

    def take(self, timeout):
        return Shot(FRAME, self._clock())

    def close(self):
        self.closed = True


class Sitting(Evening):
    """An evening whose reports go through the live session, with players at the keyboard."""

    def __init__(self, monkeypatch, game, *, aim, auto_mark):
        game_options(game.roll((1,) * game.rules.dice))  # or else the advice would come later, once the game is solved
        self._tracker, self._event = SimpleNamespace(see=self._see, report=None, places={}), None
        monkeypatch.setattr(tracked_source, "Tracker", lambda *_, **__: self._tracker)
        monkeypatch.setattr(tracked_source, "perf_counter", lambda: self.time)
        monkeypatch.setattr(session, "REFRESH_SECONDS", 0)
        monkeypatch.setattr(session, "IDLE_STEP", 0)
        self.session = session.Session(Translator(), 0, self._opened, aims=aim)
        super().__init__(game, auto_mark, Store())
        self.wait(0)

    def open(self, game):
        self.table = self.session.table = HostedTable(Table(game, self.store, odds=False), patient=True)

    def _opened(self, number):
        self.camera = FakeCamera(number, lambda: self.time)
        return tracked_source.TrackedSource(self.camera, None)

    def _see(self, frame, time):
        self._tracker.report, self._event = self._event, None
        self._tracker.places = {die.id: (100 * n, 200) for n, die in enumerate(self.dice, 1)}

    @property
    def view(self):
        return self.table.view(Translator())

    @property
    def shown(self):
        return self.session.camera_view(Translator())

    def settle(self, after=3.0, flaws=()):
        self._event = self.report(after, flaws)
        return self.wait(after)

    def throw_all(self, faces):
        return self.pick_up().throw(faces)

    def wait(self, seconds):
        self.time += seconds
        self.session.step()
        self.session.step()
        return self

    def press(self, *pressed):
        for key in pressed:
            if command := keys.command_of(key, self.view):
                self.session.give(command, follows=self.view.moves)
            self.wait(0)
        return self


@pytest.fixture
def sit(monkeypatch):
    def sit(players=("Aino", "Eero"), *, aim=False, auto_mark="never", **options):
        game = players if isinstance(players, Game) else Game.new(players, **options)
        return Sitting(monkeypatch, game, aim=aim, auto_mark=auto_mark)

    return sit


@pytest.fixture
def one_throw(tmp_path):
    return write_video(tmp_path / "throw.avi", [stills()["empty"]] * 5 + [stills()["first"]] * 5, 10)
