"""Builds a table in its file, on one core or several, going on from whatever rows are sound."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache, partial

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.position import Position
from pipsight_scoring.progress import Progress
from pipsight_scoring.solver.induction import solve_rows, tasks
from pipsight_scoring.solver.lattice import Indices
from pipsight_scoring.solver.space import Space
from pipsight_scoring.solver.table_file import TableFile

_Runner = Callable[[list[Indices]], Iterable[int]]

MOST_WORKERS = 24  # each takes about 60 MB of its own


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


def build(space: Space, file: TableFile, workers: int, progress: Progress | None) -> None:
    if not file.has_size():
        file.create()
    sound = file.sound_rows()
    done, total = int(sound.sum()), len(sound)
    report = progress or (lambda done, total: None)
    report(done, total)
    with _runner(space, file, workers) as run:
        for level in tasks(space):
            for solved in run([rows[~sound[rows]] for rows in level if not sound[rows].all()]):
                done += solved
                report(done, total)


@contextmanager
def _runner(space: Space, file: TableFile, workers: int) -> Iterator[_Runner]:
    if workers == 1:
        yield partial(map, partial(_solve_task, space, file))
        return
    # Processes, since NumPy's calls here are too short for threads to share the interpreter well.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    try:
        yield partial(pool.map, partial(_solve_task_in_worker, space.start, file))
    except BrokenProcessPool as error:
        raise PipsightError(
            "solve_stopped", "A solving process stopped unexpectedly. Solve again to go on from where it was."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _solve_task(space: Space, file: TableFile, rows: Indices) -> int:
    values, checksums = file.open("r+")
    solve_rows(space, values, rows)
    checksums[rows] = file.checksums(values, rows)
    return len(rows)


_space_of = lru_cache(maxsize=1)(Space)


def _solve_task_in_worker(start: Position, file: TableFile, rows: Indices) -> int:
    return _solve_task(_space_of(start), file, rows)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
