"""Opens the text files that people write, however their editor saved them."""

import codecs
import os
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from pipsight_scoring.errors import PipsightError

FilePath = str | os.PathLike[str]

DATA = Path(__file__).parent / "data"
LARGEST_TOML = 256 * 1024
_WORD_PROCESSOR_SIGNS = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None}
)


def read_text(path: FilePath, *, limit: int) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    try:
        with Path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PipsightError("file_unreadable", "Cannot open {file}: {cause}.", file=path, cause=cause) from error
    if len(raw) > limit:
        raise PipsightError("file_too_large", "{file} is over the limit of {limit} kB.", file=path, limit=limit // 1024)
    text = _decode(raw)
    if "\0" in text:
        raise PipsightError("file_not_text", "{file} is not a text file. Save it as plain text.", file=path)
    return unicodedata.normalize("NFC", text.lstrip("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: FilePath) -> dict[str, Any]:
    text = read_text(path, limit=LARGEST_TOML)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass  # Curly quotes are right inside a phrase, so they are straightened only when the file fails as it is.
    try:
        return tomllib.loads(text.translate(_WORD_PROCESSOR_SIGNS))
    except (ValueError, RecursionError) as error:
        raise PipsightError("file_not_toml", "{file} is not valid TOML: {cause}.", file=path, cause=error) from error


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return raw.decode("utf-32", errors="replace")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    # These files start with an ASCII sign, so a zero beside it means UTF-16 without a mark.
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-be" if raw[0] == 0 else "utf-16-le", errors="replace")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
