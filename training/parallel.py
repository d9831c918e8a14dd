"""Shares jobs among processor cores."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

_jobs: list[Callable[[], Any]] = []  # forked workers inherit them, so the gigabytes that they refer to are never copied


def side_by_side(jobs: Sequence[Callable[[], Result]], cores: int) -> list[Result]:
    """Each job's result. The networks are too small for several threads to share one's training well."""
    if cores == 1:
        return [job() for job in jobs]
    _jobs[:] = jobs
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork")) as pool:
        return list(pool.map(_run, range(len(jobs))))


def _run(index: int) -> Any:
    return _jobs[index]()
