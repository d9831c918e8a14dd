"""Where `--annotate` puts its pictures."""

import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from pipsight.library.reading import ReadPhoto
from pipsight.overlay import annotate
from pipsight_scoring.files import Output
from pipsight_texts.errors import PipsightError

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")


class Album:
    """One file, or a folder of `NAME-annotated.jpg`, which may be written again.

    No picture replaces a photo, or another of the same run.
    """

    def __init__(self, place: Path, photos: Sequence[str], *, force: bool = False) -> None:
        self._place, self._photos = place, photos
        is_file = place.suffix.lower() in SUFFIXES and not place.is_dir()
        self._stems: Counter[str] = Counter()
        if is_file and len(photos) > 1:
            raise PipsightError("annotate_needs_folder", place=place)
        self._file = Output(place, force=force, inputs=photos) if is_file else None

    def add(self, photo: str, seen: ReadPhoto, lines: Sequence[str], keep: Sequence[int] | None = None) -> Path:
        picture = annotate(seen.photo.frame, seen.in_frame, keep=keep, lines=lines)
        output = self._file or Output(self._next_name(photo), force=True, inputs=self._photos)
        path = output.path
        path.parent.mkdir(parents=True, exist_ok=True)
        kind = Image.registered_extensions()[path.suffix.lower()]
        Image.fromarray(picture[..., ::-1]).save(encoded := io.BytesIO(), kind, quality=90)
        output.write(encoded.getvalue())
        return path

    def _next_name(self, photo: str) -> Path:
        stem = Path(photo).stem
        self._stems[stem.casefold()] += 1
        repeat = self._stems[stem.casefold()]
        return self._place / f"{stem}-annotated{f'-{repeat}' if repeat > 1 else ''}.jpg"
