"""A CSV file with a line for each throw, as `read --log` keeps it for a dice tower and `stats` counts it."""

import csv
import io
import os
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.sheets.files import inert
from pipsight_scoring.faces import FACES, Faces, parse_faces, spell, without
from pipsight_scoring.files import read_text
from pipsight_scoring.text import fold, quoted
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading

COLUMNS = ("time", "source", "seconds", "faces", "kept", "sure", "problems")
LARGEST = 64 * 1024 * 1024  # about a million throws

_TITLE_LINES = 20  # that people may have put above the header
_SETTLING = 3.0  # seconds within which a camera has read the dice that lay there before it started
# As spreadsheets write them in the three languages.
_SURE = dict.fromkeys(("yes", "true", "1", "kylla", "tosi", "ja", "sann"), True)
_SURE |= dict.fromkeys(("no", "false", "0", "ei", "epatosi", "nei", "usann", ""), False)


@dataclass(frozen=True, slots=True)
class Tally:
    counts: tuple[int, ...]  # of ones to sixes, in the throws that were read surely
    throws: int
    left_out: int  # throws that were not


@dataclass(frozen=True, slots=True)
class _Lines:
    delimiter: str
    columns: list[str]
    rows: dict[int, dict[str, str]]  # by line number


def tally(path: Path) -> Tally:
    thrown, left_out, rows = Counter[int](), 0, _lines(path).rows
    for number, row in rows.items():
        sure = _SURE.get(fold(row.get("sure", "")))
        if sure is None:
            raise _bad_line(path, number, row["sure"])
        if not sure:
            left_out += 1
            continue
        try:
            thrown.update(parse_faces(row.get("faces", "")))
        except PipsightError as refusal:
            raise _bad_line(path, number, row.get("faces", "")) from refusal
    return Tally(tuple(thrown[face] for face in FACES), len(rows), left_out)


class ThrowLog:
    """Adds to the file, in the columns that it has. Each line is on the disk before the next throw is looked for."""

    def __init__(self, path: Path) -> None:
        self._path, begun = path, path.is_file() and path.stat().st_size > 0
        self._old = _lines(path) if begun else _Lines(",", list(COLUMNS), {})
        self._logged = {_identity(row) for row in self._old.rows.values()}
        self._append(None if begun else dict(zip(COLUMNS, COLUMNS, strict=True)))

    def add(self, source: str, reading: "Reading", *, live: bool) -> None:
        """A throw that an earlier run has logged is not logged again."""
        kept = tuple(sorted(die.value for die in reading.dice[: len(reading.faces)] if not die.thrown))
        row = {
            "time": datetime.now().astimezone().isoformat(" ", "seconds"),
            "source": str(inert(source)),
            "seconds": f"{reading.time or 0:.2f}",
            "faces": spell(without(reading.faces, kept)),
            "kept": spell(kept),
            "sure": "yes" if reading.sure else "no",
            "problems": " ".join(dict.fromkeys(problem.code for problem in reading.problems)),
        }
        if not (self._lay_there(reading) if live else _identity(row) in self._logged):
            self._append(row)

    def _lay_there(self, reading: "Reading") -> bool:
        last = next(reversed(self._old.rows.values()), {})
        return (reading.time or 0) < _SETTLING and _shown(last) == reading.faces

    def _append(self, row: dict[str, str] | None) -> None:
        line = io.StringIO()
        if row:
            csv.DictWriter(line, self._old.columns, extrasaction="ignore", delimiter=self._old.delimiter).writerow(row)
        try:
            with self._path.open("a+b") as file:
                file.seek(max(0, file.tell() - 2))
                end = file.read()
                if b"\0" in end:
                    raise PipsightError("log_not_utf8", file=self._path)
                unfinished = end and not end.endswith((b"\n", b"\r"))  # by a power cut, or an editor
                # Escapes keep the lines right in whichever encoding a spreadsheet has saved the file.
                file.write((b"\r\n" if unfinished else b"") + line.getvalue().encode("ascii", "backslashreplace"))
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise PipsightError("file_unwritable", file=self._path, cause=error.strerror) from error


def _lines(path: Path) -> _Lines:
    lines = read_text(path, limit=LARGEST).split("\n")
    try:
        for above, line in enumerate(lines[:_TITLE_LINES]):
            for delimiter in ",;\t|":
                columns = [fold(name) for name in next(csv.reader([line], delimiter=delimiter), [])]
                if columns.count("faces") == columns.count("sure") == 1:
                    return _Lines(delimiter, columns, _rows(path, lines, above + 1, delimiter, columns))
    except csv.Error:
        pass
    raise PipsightError("log_unknown", file=path)


def _rows(path: Path, lines: list[str], start: int, delimiter: str, columns: list[str]) -> dict[int, dict[str, str]]:
    reader, rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True), {}
    for cells in reader:
        row = dict(zip(columns, map(str.strip, cells), strict=False))
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise _bad_line(path, start + reader.line_num, delimiter.join(cells))
        # Notes and the headers of joined logs are no throws.
        if (row.get("faces") or row.get("sure")) and fold(row.get("sure", "")) != "sure":
            rows[start + reader.line_num] = row
    return rows


def _identity(row: dict[str, str]) -> tuple[str, str, Faces]:
    """What tells one throw of a video from all others. A spreadsheet may have respelled the seconds."""
    source = row.get("source", "").encode("ascii", "backslashreplace").decode()
    return source, row.get("seconds", "").replace(",", ".").split(".")[0], _shown(row)


def _shown(row: dict[str, str]) -> Faces:
    return tuple(sorted(int(sign) for sign in row.get("faces", "") + row.get("kept", "") if sign in "123456"))


def _bad_line(path: Path, number: int, text: str) -> PipsightError:
    return PipsightError("log_line_unreadable", text=quoted(text), line=number, file=path)
