"""Processes that solve rows of one table file.

They are processes because NumPy's calls here are too short for threads to share the interpreter well. They do not
come from `multiprocessing`, whose spawned workers run the user's script again, and outlive a killed parent.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from pipsight_scoring.solver.induction import solve_rows
from pipsight_scoring.solver.lattice import Indices
from pipsight_scoring.solver.space import Space
from pipsight_scoring.solver.table_file import TableFile
from pipsight_texts.errors import PipsightError

Runner = Callable[[list[Indices]], Iterable[int]]  # solves groups of rows, and tells how many each had

MOST_WORKERS = 24  # each takes about 60 MB of its own


@contextmanager
def runner(space: Space, file: TableFile, workers: int) -> Iterator[Runner]:
    if workers == 1:
        yield partial(map, partial(_solve_task, space, file))
        return
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def delegate(rows: Indices) -> int:
        worker = idle.get()
        try:
            return _ask(worker, (space.start, file, rows))
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(_worker()))
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)
        yield partial(threads.map, delegate)


@contextmanager
def _worker() -> Iterator[subprocess.Popen[bytes]]:
    search_path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[2])])
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # or Ctrl-C would print a traceback for each
        env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        yield worker
    finally:
        worker.communicate()


def _ask(worker: subprocess.Popen[bytes], task: object) -> int:
    assert worker.stdin
    assert worker.stdout
    with suppress(OSError, ValueError):
        worker.stdin.write(pickle.dumps(task))
        worker.stdin.flush()
        return int(worker.stdout.readline())
    raise PipsightError("solve_stopped")


def _solve_task(space: Space, file: TableFile, rows: Indices) -> int:
    values, checksums = file.open("r+")
    solve_rows(space, values, rows)
    checksums[rows] = file.checksums(values, rows)
    return len(rows)


def _serve() -> None:
    """Ends when the parent closes the pipe, or dies."""
    space = None
    with suppress(EOFError):
        while True:
            start, file, rows = pickle.load(sys.stdin.buffer)
            space = space or Space(start)
            print(_solve_task(space, file, rows), flush=True)


if __name__ == "__main__":
    _serve()
