"""Reads many photos on all cores, in order, holding only a few at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from pipsight.cli import terminal
from pipsight.library.missing_libraries import missing_libraries
from pipsight.library.reading import ReadPhoto, read_photo
from pipsight_scoring.cores import usable_cores
from pipsight_texts.errors import PipsightError
from pipsight_vision.folders import photos_in
from pipsight_vision.readers import open_reader

MOST_WORKERS = 16  # each may hold a decoded photo


def spread_out(names: Iterable[str]) -> list[str]:
    """Each folder gives way to its photos. One that has none stays, and is refused in its turn."""
    files = []
    for name in names:
        try:
            files += _photos_of(name) if os.path.isdir(name) else [name]  # noqa: PTH112 (Path's raises on odd names)
        except PipsightError:
            files.append(name)
    return files


def read_photos(
    files: Sequence[str],
    *,
    dice: int | None,
    reader: str,
    emblem: int | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> Iterator[tuple[str, ReadPhoto | PipsightError]]:
    """Each file with what was seen in it, or with why it was refused. `meanwhile` runs while the first is read."""
    workers = min(len(files), usable_cores(), MOST_WORKERS)
    # Whole photos in parallel beat the parts of one photo in parallel.
    threads = 1 if workers > 1 else None
    _warm_up(reader, threads)
    pool = ThreadPoolExecutor(workers)
    read = partial(read_photo, dice=dice, reader=reader, emblem=emblem, threads=threads)
    started = (pool.submit(_attempt, file, read) for file in files)
    try:
        ahead = deque(islice(started, 2 * workers))
        meanwhile()
        with terminal.progress(terminal.translator()("reading.progress"), quiet_in_pipe=True) as report:
            for done, file in enumerate(files):
                if len(files) > 1:
                    report(done, len(files))
                yield file, ahead.popleft().result()
                ahead.extend(islice(started, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def report_refusal(file: str, refusal: PipsightError, *, as_json: bool) -> None:
    if as_json:
        terminal.show_json({"image": file, "error": str(refusal)})
    terminal.complain(terminal.translator().error(refusal))


def _warm_up(reader: str, threads: int | None) -> None:
    """Open the reader once, so that a missing library is one message and not one for each photo."""
    with missing_libraries():
        import cv2

        open_reader(str(reader), threads=threads)
    if threads:
        cv2.setNumThreads(threads)


def _attempt(file: str, read: Callable[[str], ReadPhoto]) -> ReadPhoto | PipsightError:
    try:
        if os.path.isdir(file):  # noqa: PTH112
            _photos_of(file)
        return read(file)
    except PipsightError as refusal:
        return refusal


def _photos_of(folder: str) -> list[str]:
    with missing_libraries():
        return [str(photo) for photo in photos_in(Path(folder))]
