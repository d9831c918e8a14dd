"""A browser's camera, which arrives as one JPEG after another."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from pipsight.library.missing_libraries import missing_libraries
from pipsight.table.questions import aiming_problems
from pipsight.web import limits
from pipsight.web.rooms.pictures import Picture
from pipsight_scoring.cores import usable_cores
from pipsight_vision.reading import Reading
from pipsight_vision.tracking.events import Settled

LOST_AFTER = 4.0  # seconds with no frame

# A core is left for taps, which would otherwise wait behind a class's cameras.
_LOOKERS = ThreadPoolExecutor(max(1, usable_cores() - 1), "camera")


class BrowserCamera:
    """Only the newest waiting frame is looked at, so lag never builds.

    `on_settled` is also told whether the dice were laid out by hand, for aiming.
    """

    def __init__(self, name: str, dice: int, on_settled: Callable[[Settled, bool], None]) -> None:
        with missing_libraries():
            from pipsight.library.reading import reader_for
            from pipsight_vision.tracking.tracker import Tracker

            self.reader = reader_for("neural", None, threads=1)
            self._tracker = Tracker(self.reader, dice)
        self.name = name
        self.picture: Picture | None = None  # when the dice last settled
        self.places: dict[int, tuple[float, float]] = {}
        self.unsure: Reading | None = None  # the newest reading, until there has been a sure one
        self.aimed = False
        self._dice, self._on_settled = dice, on_settled
        self._heard = time.monotonic()
        self._newest = -1.0
        self._looking = asyncio.Lock()

    @property
    def lost(self) -> bool:
        return time.monotonic() - self._heard > LOST_AFTER and not self._looking.locked()

    async def offer(self, jpeg: bytes, shot: float, *, aiming: bool = False) -> bool:
        """Takes the frame that was shot at that second of the device's clock. False if a newer one overtook it."""
        self._heard, self._newest = time.monotonic(), max(self._newest, shot)
        async with self._looking:
            if shot < self._newest:
                return False
            await asyncio.get_running_loop().run_in_executor(_LOOKERS, self._look, jpeg, shot, aiming)
            self._heard = time.monotonic()
            return True

    def _look(self, jpeg: bytes, shot: float, aiming: bool) -> None:
        from pipsight_vision.photos import open_photo

        frame = open_photo(jpeg, name="<frame>", most_pixels=limits.FRAME_PIXELS).frame
        self._tracker.see(frame, shot)
        self.places = self._tracker.places
        if settled := self._tracker.report:
            reading, arranged = settled.reading(self._dice), aiming and not self.aimed
            self.aimed |= not aiming_problems(reading)
            self.unsure = None if self.aimed else reading
            self.picture = Picture(jpeg, frame.shape[1], frame.shape[0])
            self._on_settled(settled, arranged)
