"""Faces as they are typed, and as they are held: a sorted tuple."""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement

from pipsight_scoring.text import fold, quoted
from pipsight_texts.errors import PipsightError

Faces = tuple[int, ...]
TypedFaces = str | Iterable[int]

SIDES = 6
FACES = range(1, SIDES + 1)
_LONGEST_LINE = 200
_SEPARATORS = re.compile(r"""[\s,;.+/\-‐-―−()\[\]"'‘’“”\ufeff\u200b]+""")
_NO_DICE = {"none", "ingen", "eimitaan", "0", ""}


def looks_like_faces(typed: str) -> bool:
    """Whether the text is only digits and separators, and so is meant as faces and not as a name."""
    digits = _digits(typed)
    return digits.isascii() and digits.isdigit()


def parse_faces(faces: TypedFaces) -> Faces:
    """Sorted faces from numbers, or from text such as `1 2 2 5 6`, `12256`, `1,2,2,5,6` or `1-2-2-5-6`."""
    if isinstance(faces, str) and len(faces) <= _LONGEST_LINE and looks_like_faces(faces):
        return tuple(sorted(_face(int(digit)) for digit in _digits(faces)))
    if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
        raise PipsightError("faces_unreadable", typed=quoted(faces))
    return tuple(sorted(_face(face) for face in faces))


def parse_keep(faces: TypedFaces) -> Faces:
    """Like `parse_faces`, but `none` keeps no dice."""
    if isinstance(faces, str) and fold(faces) in _NO_DICE:
        return ()
    return parse_faces(faces)


def contains(faces: Faces, part: Faces) -> bool:
    return not Counter(part) - Counter(faces)


def without(faces: Faces, part: Faces) -> Faces:
    return tuple(sorted((Counter(faces) - Counter(part)).elements()))


def spell(faces: Faces) -> str:
    return " ".join(map(str, faces))


@cache
def every_roll(dice: int) -> tuple[Faces, ...]:
    return tuple(combinations_with_replacement(FACES, dice))


def whole_number(value: object) -> int | None:
    """The value if it is an integer of Python's or NumPy's, but not a bool."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def _digits(typed: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed))


def _face(value: object) -> int:
    face = whole_number(value)
    if face is None or face not in FACES:
        raise PipsightError("face_impossible", face=quoted(repr(value)))
    return face
