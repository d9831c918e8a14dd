"""Counts how a reader does on labelled pictures. A picture is right only if every top face is."""

import json
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pipsight_vision.photos import open_photo
from pipsight_vision.reading import Frame, Reader, Reading
from pipsight_vision.verdict import decide

PHOTOS = Path(os.environ.get("PIPSIGHT_SHARED", Path(__file__).parents[2] / "shared")) / "photos"


def labelled(folder: Path, source: str | tuple[str, ...] = "") -> Iterator[tuple[Frame, tuple[int, ...]]]:
    """The photos that the folder's labels.jsonl lists, or those of one source, with their sorted faces."""
    return ((frame, tuple(sorted(row["faces"]))) for frame, row in with_rows(folder, source))


def with_rows(folder: Path, source: str | tuple[str, ...]) -> Iterator[tuple[Frame, dict[str, Any]]]:
    for row in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        if row["image"].startswith(source):
            yield open_photo(folder / row["image"]).frame, row


def read(reader: Reader, frame: Frame, count: int | None) -> Reading:
    return decide(reader.survey(frame, count), count)


def grade_die(reading: Reading, value: int, box: list[float]) -> str:
    """What a reading made of the die in that box, given as left, top, right and bottom."""
    left, top, right, bottom = box
    middle, side = ((left + right) / 2, (top + bottom) / 2), max(right - left, bottom - top)
    apart, index = min(
        ((math.dist(die.cube_center, middle), i) for i, die in enumerate(reading.dice)), default=(side, 0)
    )
    if apart > 0.35 * side:
        return "missed"
    if reading.dice[index].value == value:
        return "right"
    return "wrong, doubted" if any(problem.die == index for problem in reading.problems) else "wrong, undoubted"


@dataclass(slots=True)
class Tally:
    rolls: int = 0
    unaided: int = 0  # right with no count given
    told: int = 0  # right when told the count
    sure: int = 0  # right and sure when told
    sure_wrong: int = 0  # sure but wrong, told or not
    miscounted: int = 0  # sure when told one die too few or too many
    blanks: int = 0
    empty: int = 0  # blanks read as having no dice

    def add(self, reader: Reader, frame: Frame, faces: tuple[int, ...]) -> None:
        unaided, told = read(reader, frame, None), read(reader, frame, len(faces) or None)
        wrong_counts = [count for count in (len(faces) - 1, len(faces) + 1) if count] if faces else [5]
        self.sure_wrong += any(reading.sure and reading.faces != faces for reading in (unaided, told))
        self.miscounted += sum(read(reader, frame, count).sure for count in wrong_counts)
        if faces:
            self.rolls += 1
            self.unaided += unaided.faces == faces
            self.told += told.faces == faces
            self.sure += told.faces == faces and told.sure
        else:
            self.blanks += 1
            self.empty += not unaided.faces

    def __str__(self) -> str:
        return (
            f"of {self.rolls}: unaided {self.unaided}, told {self.told}, sure {self.sure}; "
            f"sure but wrong {self.sure_wrong}, miscounted {self.miscounted}; empty {self.empty} of {self.blanks}"
        )
