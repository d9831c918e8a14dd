"""Writes the server's few small files."""

import tempfile
from pathlib import Path


def save_privately(path: Path, content: bytes) -> None:
    """All or nothing, and for this user's eyes only."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)
