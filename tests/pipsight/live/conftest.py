"""The window's keys and clicks without the window, and its tracker without a camera."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from pipsight import Game, Store
from pipsight.live import session, tracked_source
from pipsight.live.controls import Controls
from pipsight.live.tables import Tables
from pipsight.live.window import Click, Key
from pipsight.overlay.screen import Screen
from pipsight.text.translator import Translator
from pipsight_vision.errors import VisionError
from pipsight_vision.sources import Feed, Shot
from pipsight_vision.tracking.events import Settled
from tests.evening import Evening
from tests.sample_game import stills, write_video

FRAME = np.zeros((450, 800, 3), np.uint8)


class FakeCamera(Feed):
    lost = False

    def __init__(self, number, clock):
        if number not in (0, 2):
            raise VisionError("camera_missing", "No camera.")
        self.device, self.recognisable, self.reconnections, self._clock = self, False, 0, clock

    def take(self, timeout):
        return Shot(FRAME, self._clock())

    def close(self):
        pass


class Sitting(Evening):
    """An evening whose reports go through the live session, with players at the keyboard."""

    def __init__(self, monkeypatch, game, *, aim, auto_mark, shared, **controls):
        game.roll((1,) * game.rules.dice).advise()  # or else the advice would come later, once the game is solved
        self._arguments = monkeypatch, aim, shared, controls
        super().__init__(game, auto_mark, Store())

    def open(self, game):
        monkeypatch, aim, shared, controls = self._arguments
        self.screen, self._event = Screen(), None
        self._tracker = SimpleNamespace(see=self._see, report=None, places={})
        monkeypatch.setattr(tracked_source, "open_source", lambda number: FakeCamera(number, lambda: self.time))
        monkeypatch.setattr(tracked_source, "Tracker", lambda *_, **__: self._tracker)
        monkeypatch.setattr(tracked_source, "perf_counter", lambda: self.time)
        monkeypatch.setattr(session, "REFRESH_SECONDS", 0)
        self.camera = tracked_source.open_source(0)
        self.source = tracked_source.TrackedSource(self.camera, None, camera=0)
        tables = Tables(self.store, auto_mark=self.auto_mark, odds=False, shared=shared)
        self.session = session.Session(Translator(), self.source, tables, game, aim=aim)
        self.controls = Controls(self.session, self.screen, **controls)

    def _see(self, frame, time):
        self._tracker.report, self._event = self._event, None
        self._tracker.places = {die.id: (100 * n, 200) for n, die in enumerate(self.dice, 1)}

    @property
    def table(self):
        return self.session.table

    @property
    def display(self):
        return self.controls.display()

    @property
    def targets(self):
        self.screen.draw(self.display, FRAME, self.source.in_sight)
        return self.screen.targets

    def settle(self, after=3.0, flaws=()):
        self._event = Settled(self.time + after, tuple(self.dice), flaws)
        self.wait(after)
        self.dice = [replace(die, origin="stayed") for die in self.dice]
        return self

    def throw_all(self, faces):
        return self.pick_up().throw(faces)

    def wait(self, seconds):
        self.time += seconds
        self.session.step()
        return self

    def do(self, *gestures):
        for gesture in gestures:
            self.controls.handle(Key(gesture) if isinstance(gesture, str) else gesture)
            self.wait(0)
        return self

    def click(self, kind, name="", index=0, *, right=False):
        """On the last such thing that is drawn: for a die, on its ring."""
        *_, target = (each for each in self.targets if (each.kind, each.name, each.index) == (kind, name, index))
        return self.do(Click(*target.where.center, right))


@pytest.fixture
def sit(monkeypatch):
    def sit(players=("Aino", "Eero"), *, aim=False, auto_mark="never", shared=False, invitation=None, **options):
        game = players if isinstance(players, Game) else Game.new(players, **options)
        return Sitting(monkeypatch, game, aim=aim, auto_mark=auto_mark, shared=shared, invitation=invitation)

    return sit


@pytest.fixture
def one_throw(tmp_path):
    return write_video(tmp_path / "throw.avi", [stills()["empty"]] * 5 + [stills()["first"]] * 5, 10)
