"""The photos of a game's rolls, in the order that they were taken."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pipsight.library.missing_libraries import missing_libraries
from pipsight_scoring.game.game import Game

if TYPE_CHECKING:
    from pipsight.cli.album import Album
    from pipsight.library.reading import ReadPhoto


class PhotoFolder:
    def __init__(self, folder: Path) -> None:
        with missing_libraries():
            from pipsight_vision.folders import photos_in

            self.photos = photos_in(folder)

    def next_for(self, game: Game) -> int:
        """The place of the photo after the last one that the game holds."""
        held = game.state.photos
        return max((at + 1 for at, photo in enumerate(self.photos) if photo_id(photo) in held), default=0)

    def annotated(self, photo: Path, seen: "ReadPhoto", lines: Sequence[str]) -> Path:
        """A copy with the reading drawn on it. Beside the photos, it would be taken for a roll."""
        return self._album.add(str(photo), seen, lines)

    @cached_property
    def _album(self) -> "Album":
        from pipsight.cli.album import Album

        return Album(Path(tempfile.mkdtemp(prefix="pipsight-")), [])


def photo_id(photo: Path) -> str:
    """Survives moving or copying the folder, and tells one evening's 1.jpg from another's."""
    size = photo.stat().st_size if photo.exists() else 0
    return hashlib.sha256(b"%b %d" % (os.fsencode(photo.name), size)).hexdigest()[:16]
