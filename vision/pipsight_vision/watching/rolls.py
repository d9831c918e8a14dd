"""One reading for each time that all the dice have settled, with no game to judge what counts."""

from collections.abc import Iterable, Iterator

from pipsight_vision.reading import Frame, Reader, Reading
from pipsight_vision.watching.events import Settled
from pipsight_vision.watching.watcher import LINGER, Watcher


def settled_rolls(frames: Iterable[tuple[Frame, float]], reader: Reader, count: int) -> Iterator[Reading]:
    """A sure roll comes at once. A doubtful one waits a moment for better frames."""
    held: Reading | None = None
    held_since = 0.0
    first, unreported = True, False
    for time, event in _events(frames, Watcher(reader, count)):
        if event is not None:
            origins = {die.origin for die in event.dice}
            if held and "thrown" in origins:
                yield held
                held = None
            unreported |= first or "thrown" in origins or ("turned" in origins and not held)
            if len(event.dice) >= count and (unreported or held):
                held, held_since = event.reading(count), held_since if held else time
                first = unreported = False
        if held and (held.sure or time - held_since >= LINGER):
            yield held
            held = None
    if held:
        yield held


def _events(frames: Iterable[tuple[Frame, float]], watcher: Watcher) -> Iterator[tuple[float, Settled | None]]:
    time = 0.0
    for frame, time in frames:
        yield time, watcher.see(frame, time)
    yield time, watcher.finish()
