"""The live window's tracker, for a caller's own loop."""

import math
from numbers import Real

from pipsight.library.missing_libraries import missing_libraries
from pipsight_texts.errors import PipsightError

with missing_libraries():
    from pipsight.library.reading import checked_count, reader_for
    from pipsight_vision.reading import Frame, Reading
    from pipsight_vision.sources.borrowed import checked_frame
    from pipsight_vision.tracking import tracker


class Tracker(tracker.Tracker):
    """Turns a camera's frames into throws. `dice` is how many there are, or None for however many are thrown.

    Give it the frames in order, from one thread at a time. `reading` holds the dice that lie still now.
    `emblem` is the value of a face that shows a picture.
    """

    def __init__(self, dice: int | None = 5, *, reader: str = "neural", emblem: int | None = None) -> None:
        with missing_libraries():
            super().__init__(reader_for(reader, emblem, threads=1), checked_count(dice))  # the loop has work of its own

    def see(self, frame: Frame, time: float | None = None) -> Reading | None:
        """Take a BGR frame that was shot at `time` seconds, or just now. Returns a reading once for each throw."""
        if time is not None and (isinstance(time, bool) or not isinstance(time, Real) or not math.isfinite(time)):
            raise PipsightError("time_impossible", given=repr(time))
        with missing_libraries():
            return super().see(checked_frame(frame), None if time is None else float(time))
