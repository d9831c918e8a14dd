"""Finds the pupils in a list that was pasted from a spreadsheet or a message."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from pipsight.text.translator import LANGUAGES, Translator
from pipsight_scoring.game.players import LONGEST_NAME, name_key
from pipsight_scoring.text import fold, is_printable, tidy, visible
from pipsight_texts.errors import PipsightError

MOST_PUPILS = 120
MOST_LINES = 1000
MOST_WORDS = 6  # in a name; more make a sentence
NAME_COLUMNS = 3  # at most; more are a seating plan, with a pupil in each cell

_BULLET = re.compile(r"^(?:\d{1,3}\s*[.):-]+|\d{1,3}\s|[-–—•·*▪◦>])\s*")
_ADDRESS = re.compile(r"<?[^\s<>,;\"]+@[^\s<>,;\"]+>?")
_NOT_OF_A_NAME = re.compile(r"[!?=/\\<>|#`]|\d.*\d.*\d|\d[^\W\d]")

Row = list[str]


@dataclass(frozen=True, slots=True)
class ClassList:
    pupils: list[str]  # no two alike
    left_out: list[str]  # what did not look like a name, for the teacher to see


def read_class_list(text: str) -> ClassList:
    """Names are kept as they were written, since which part is the first name differs from list to list."""
    lines = [line for line in text.replace("\ufeff", "").replace("\0", "").splitlines() if _is_worded(line)]
    if len(lines) > MOST_LINES:
        raise _too_many()
    in_columns = _from_columns(lines)
    entries = _from_message(lines) if in_columns is None else in_columns
    found = [_cleaned(entry) for entry in entries]
    pupils = [entry for entry in found if _is_name(entry)]
    if len(pupils) > MOST_PUPILS:
        raise _too_many()
    left_out = [entry.rstrip(" :") for entry in found if _is_worded(entry) and not _is_name(entry)]
    return ClassList(told_apart(pupils), left_out)


def told_apart(names: list[str]) -> list[str]:
    """Two Emmas become Emma 1 and Emma 2."""
    counts, apart = Counter(map(_key, names)), []
    taken = set(counts)
    for name in names:
        if counts[_key(name)] > 1:
            numbered = (f"{name[: LONGEST_NAME - 4]} {number}" for number in range(1, 2 * MOST_PUPILS + 2))
            name = next(each for each in numbered if _key(each) not in taken)
            taken.add(_key(name))
        apart.append(name)
    return apart


def _from_columns(lines: list[str]) -> list[str] | None:
    """One pupil to a row. None if the text is no such table."""
    for delimiter in "\t;,":
        rows = [[tidy(cell) for cell in row] for line in lines for row in csv.reader([line], delimiter=delimiter)]
        for place, row in enumerate(rows):
            if len(row) > 1 and (columns := _name_columns(row)):
                titles = (f"{title}:" for title in _joined(rows[:place]))  # which makes them no names
                return [*titles, *_joined(_picked(rows[place + 1 :], columns))]
        if entries := _without_heading(rows, delimiter):
            return entries
    return None


def _name_columns(heading: Row) -> list[int]:
    """A first name comes before a last one, wherever their columns stand."""
    first, last, whole = (
        [column for column, cell in enumerate(heading) if fold(cell) in _words(kind)][:1]
        for kind in ("first_name", "last_name", "whole_name")
    )
    return first + last if first and last else whole + last if whole and not first else whole or first


def _without_heading(rows: list[Row], delimiter: str) -> list[str] | None:
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width < 2 or count < (2 if delimiter == "\t" else 3):
        return None
    table = [row for row in rows if len(row) == width]
    columns = [column for column in range(width) if _holds_names([row[column] for row in table])]
    all_names = len(columns) == width
    # "Hansen, Emma" on every line is a pupil to a line, but "Emma, Ola, Kari" is three.
    if not columns or len(columns) > NAME_COLUMNS or (delimiter != "\t" and all_names and width > 2):
        return None
    if (
        delimiter != "\t"
        and all_names
        and any(len(row) > width or len(list(_listed(" ".join(row)))) > 1 for row in rows)
    ):
        return None
    return list(_joined(_picked([row], columns)[0] if len(row) >= width else row for row in rows))


def _holds_names(cells: list[str]) -> bool:
    """Not the pupils' numbers, addresses or birthdays, and not their class or sex, which take few values."""
    names = [cell for cell in map(_cleaned, cells) if _is_name(cell)]
    return 2 * len(names) > len(cells) and len(set(names)) > min(3, len(names) // 2)


def _picked(rows: list[Row], columns: list[int]) -> list[Row]:
    return [[row[column] for column in columns if column < len(row)] for row in rows]


def _joined(rows: Iterable[Row]) -> Iterator[str]:
    return (" ".join(row) for row in rows)


def _from_message(lines: list[str]) -> Iterator[str]:
    for line in lines:
        lead_in, _, names = _BULLET.sub("", line.strip()).rpartition(":")
        yield f"{lead_in}:"
        for cell in re.split(r"[\t;]", names) if '"' in names else re.split(r"[\t;,]", names):
            yield from _listed(cell) if len(names.split()) <= MOST_WORDS or _has_list(names) else [cell]


def _has_list(line: str) -> bool:
    return bool(re.search("[\t;,]", line)) or all(
        word[0].isupper() or fold(word) in _words("and") for word in line.split()
    )


def _listed(phrase: str) -> Iterator[str]:
    """The two of "Kari og Per". A capital Ja is a name."""
    yield from re.split(rf"(?:^|\s)(?:&|{'|'.join(_words('and'))})\s", phrase)


def _cleaned(entry: str) -> str:
    name = _BULLET.sub("", tidy(_ADDRESS.sub("", entry) if "@" in entry[:300] and len(entry) < 300 else entry))
    name = tidy(name.replace(",", " ")).strip('"“”„«» ;')
    return name if re.search(r"\b\w\.$", name) else name.rstrip(".")  # an initial keeps its dot


def _is_name(entry: str) -> bool:
    words = entry.split()
    if not (0 < len(words) <= MOST_WORDS and len(entry) <= LONGEST_NAME and is_printable(entry) and _is_worded(entry)):
        return False
    is_heading = fold(entry) in {*_words("first_name"), *_words("last_name"), *_words("whole_name")}
    is_sentence = len(words) > 2 and words[0].istitle() and words[-1].islower() and words[-2].islower()
    odd = is_heading or is_sentence or entry.endswith(":") or _NOT_OF_A_NAME.search(entry)
    return not (odd or fold(words[0]) in _words("no_name"))


def _is_worded(text: str) -> bool:
    return any(sign.isalpha() for sign in visible(text))


def _key(name: str) -> str:
    return name_key(visible(name))


@cache
def _words(kind: str) -> frozenset[str]:
    """In every language, since a list need not be in that of the page."""
    lists = (Translator(language)(f"lesson.list.{kind}") for language in LANGUAGES)
    return frozenset(fold(word) for words in lists for word in words.split(","))


def _too_many() -> PipsightError:
    return PipsightError("class_too_large", most=MOST_PUPILS)
