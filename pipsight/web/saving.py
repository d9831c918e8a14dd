"""Writes the server's few small files."""

import tempfile
from pathlib import Path

from pipsight_scoring.errors import PipsightError


def save_privately(path: Path, content: bytes) -> None:
    """All or nothing, and for this user's eyes only."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(content)
        Path(draft.name).replace(path)
    except OSError as error:
        raise PipsightError("save_failed", "Cannot save {file}: {cause}.", file=path, cause=error.strerror) from error
