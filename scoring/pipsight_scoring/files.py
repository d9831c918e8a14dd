"""Reads the text files that people write, however their editor saved them, and writes files whole."""

import os
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from pipsight_scoring.errors import check_type
from pipsight_texts.errors import PipsightError

FilePath = str | os.PathLike[str]

DATA = Path(__file__).parent / "data"
LARGEST_TOML = 256 * 1024
# Left to choose among all encodings, the library misreads short Nordic files.
_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WORD_PROCESSOR_SIGNS = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None}
)


def checked_path(path: FilePath) -> Path:
    check_type(path, str | os.PathLike, "str | PathLike")
    return Path(path)


def read_text(path: FilePath, *, limit: int) -> str:
    """The file's text, from UTF-8, UTF-16, UTF-32 or Windows-1252, with plain newlines."""
    try:
        with checked_path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PipsightError("file_unreadable", file=path, cause=cause) from error
    if len(raw) > limit:
        raise PipsightError("file_too_large", file=path, limit=limit // 1024)
    from charset_normalizer import from_bytes  # here, since it is slow to import and few commands read such a file

    # A few settings are mostly punctuation, which the usual threshold takes for noise.
    matches = from_bytes(raw, cp_isolation=_WIDE if b"\0" in raw else _NARROW, threshold=1, preemptive_behaviour=False)
    # Text is not valid UTF-8 by accident, though a rare script may look more like noise than its garbled form does.
    match = next((each for each in matches if each.encoding == "utf_8"), matches.best())
    if match is None or "\0" in (text := str(match)):
        raise PipsightError("file_not_text", file=path)
    return unicodedata.normalize("NFC", text.lstrip("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")


def read_data(name: str) -> dict[str, Any]:
    """One of the TOML files that come with Pipsight."""
    return tomllib.loads((DATA / name).read_text("utf-8"))


def read_toml(path: FilePath) -> dict[str, Any]:
    text = read_text(path, limit=LARGEST_TOML)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass  # Curly quotes are right inside a phrase, so they are straightened only when the file fails as it is.
    try:
        return tomllib.loads(text.translate(_WORD_PROCESSOR_SIGNS))
    except (ValueError, RecursionError) as error:
        raise PipsightError("file_not_toml", file=path, cause=error) from error


class Output:
    """A file that the user has asked for. It replaces none without `force`, and never one of the `inputs`.

    Make it before the work begins, so that a refusal comes at once.
    """

    def __init__(self, path: FilePath, *, force: bool = False, inputs: Iterable[FilePath] = ()) -> None:
        self.path, self._force = checked_path(path), force
        with _writing(path):
            if self.path.is_file() and any(_is_same(self.path, source) for source in inputs):
                raise PipsightError("output_is_input", file=path)
            if self.path.is_file() and not force and not _is_stream(self.path):
                raise PipsightError("output_exists", file=path)

    def write(self, content: bytes) -> None:
        with _writing(self.path):
            if _is_stream(self.path):
                with self.path.open("ab") as stream:
                    stream.write(content)
                return
            with self.drafted() as draft:
                draft.write_bytes(content)

    def drafted(self) -> AbstractContextManager[Path]:
        """An empty file with the same ending, for a library to write. If it holds anything, it becomes the output."""
        return _drafted(self.path, replace=self._force)


def write_own(path: Path, content: bytes) -> None:
    """Replaces one of Pipsight's own files. Its folder is made, and only this user may read it."""
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _drafted(path, replace=True, mode=0o600) as draft:
            draft.write_bytes(content)


@contextmanager
def _drafted(path: Path, *, replace: bool, mode: int | None = None) -> Iterator[Path]:
    """All or nothing: a full disk, an error or a crash leaves the old file, or none."""
    with _writing(path):
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".pipsight-{os.urandom(6).hex()}{path.suffix}")
        draft.touch(mode or (target.stat().st_mode & 0o777 | 0o600 if target.exists() else 0o666), exist_ok=False)
    try:
        yield draft
        with _writing(path):
            if draft.exists() and draft.stat().st_size:
                with draft.open("rb+") as file:
                    os.fsync(file.fileno())
                if not replace:
                    target.touch(exist_ok=False)  # another program may have taken the name meanwhile
                draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PipsightError("file_unwritable", file=path, cause=cause) from error


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which is written to and never replaced, even where the shell has pointed it at a file."""
    return path.is_char_device() or path.is_fifo() or path == Path("/dev/stdout")


def _is_same(path: Path, other: FilePath) -> bool:
    try:
        return path.samefile(other)
    except (OSError, ValueError):  # a camera's number, say
        return False
