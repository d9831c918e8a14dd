"""The folder of solved tables."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from pipsight_scoring.files import DATA
from pipsight_scoring.progress import Progress
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.solver.lattice import Values
from pipsight_scoring.solver.space import Space
from pipsight_scoring.solver.table_file import TableFile

SOLVER_VERSION = 1  # raise it whenever a table's layout or meaning changes
CACHE_LIMIT = 2 * 1024**3
SHIPPED = DATA / "tables"  # the app comes with some


def cache_folder() -> Path:
    if chosen := os.environ.get("PIPSIGHT_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("pipsight", appauthor=False)


def file_of(space: Space, dtype: type[np.generic]) -> TableFile:
    name = f"{play_key(space.rules, np.dtype(dtype).str)}.table"
    return TableFile((SHIPPED if (SHIPPED / name).exists() else cache_folder()) / name, space.shape, dtype)


def load(file: TableFile) -> Values | None:
    """The table, unless it is missing or damaged."""
    try:
        status = file.path.stat()
        return _checked(file, status.st_mtime_ns, status.st_ino) if status.st_size == file.size else None
    except OSError:
        return None


def load_or_build(space: Space, file: TableFile, workers: int, progress: Progress | None) -> Values:
    # Imported here so that advice from a cached table starts fast.
    from filelock import FileLock

    from pipsight_scoring.solver.building import build

    file.path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(file.path.with_suffix(".lock")):
        if (values := load(file)) is not None:
            return values
        unfinished = replace(file, path=file.path.with_suffix(".partial"))
        _make_room(file)
        build(space, unfinished, workers, progress)
        unfinished.path.replace(file.path)
        return file.open("r")[0]


@lru_cache(maxsize=16)
def _checked(file: TableFile, modified: int, inode: int) -> Values | None:
    """Reads the whole file once for each version of it, which its time and inode tell apart."""
    if not file.sound_rows().all():
        return None
    with suppress(OSError):
        os.utime(file.path, ns=(time.time_ns(), modified))  # many systems do not record reads themselves
    return file.open("r")[0]


@lru_cache(maxsize=64)
def play_key(rules: Rules, dtype: str = "") -> str:
    """Depends only on what changes the best move: not on names, talking or saved rolls."""
    added = [(box.plus, box.first_throw) for box in rules.boxes]
    boxes = [(box.face, box.alike, box.same_face, box.holds, box.pays) for box in rules.boxes]
    bonus = rules.bonus and rules.bonus.at and (rules.bonus.at, rules.bonus.points)
    joker = rules.joker and (rules.boxes.index(rules.box(rules.joker.box)), rules.joker.bonus, rules.joker.free)
    play = (SOLVER_VERSION, dtype, rules.dice, rules.throws, rules.forced, boxes, bonus, joker)
    # Left out where they are not used, so that a table which took minutes outlives the keys that came after it.
    seconds = [box.second for box in rules.boxes]
    odd_joker = rules.joker and (not rules.joker.wild or rules.joker.must_score or any(seconds))
    rarer = (added, seconds, rules.joker) if any(map(any, added)) or odd_joker else ()
    return hashlib.sha256(repr(play + rarer).encode()).hexdigest()[:24]


def _make_room(file: TableFile) -> None:
    """Removes the tables that were used longest ago, until the new one fits under the limit."""
    folder, room = file.path.parent, CACHE_LIMIT - file.size
    ours = "[0-9a-f]" * len(file.path.stem)
    with suppress(OSError):  # another program may be using or removing the same files
        others = [*folder.glob(f"{ours}.table"), *folder.glob(f"{ours}.partial")]
        for path in sorted(others, key=lambda path: -max(path.stat().st_atime, path.stat().st_mtime)):
            if path.stem != file.path.stem:
                room -= path.stat().st_size
                if room < 0:
                    path.unlink()
