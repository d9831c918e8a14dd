"""Finds the photos in a folder, in the order they were taken."""

import re
import unicodedata
from pathlib import Path

from PIL import ExifTags

from pipsight_texts.errors import PipsightError
from pipsight_vision.formats import DECODERS, format_at, format_of, open_file, read_header

PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff", ".bmp", ".gif"}
# Thumbnails and raw twins begin as photos do, but repeat the roll that lies beside them.
SIDECAR_SUFFIXES = {".thm", ".dng", ".cr2", ".nef", ".arw", ".pef", ".srw"}


def photos_in(folder: Path) -> list[Path]:
    """By capture time, then by name as people count. Photos without a capture time come last."""
    try:
        photos = [path for path in folder.iterdir() if _is_photo(path)]
    except OSError as error:
        raise PipsightError("folder_unreadable", name=folder, cause=error.strerror) from None
    if not photos:
        raise PipsightError("no_photos", name=folder)
    # A copy that `--annotate` left beside its photo is no roll of its own.
    stems = {photo.stem for photo in photos}
    return sorted((photo for photo in photos if _annotated_stem(photo) not in stems), key=_place_in_order)


def _annotated_stem(path: Path) -> str | None:
    named = re.fullmatch(r"(.*)-annotated(-[0-9]+)?\.jpg", path.name)
    return named[1] if named else None


def _is_photo(path: Path) -> bool:
    suffix = path.suffix.lower()
    if path.name.startswith(".") or suffix in SIDECAR_SUFFIXES or path.is_dir():
        return False
    # A broken file with a photo's name stays in, so that it is refused aloud and no roll goes missing unnoticed.
    return suffix in PHOTO_SUFFIXES or format_at(path) in DECODERS


def _place_in_order(path: Path) -> tuple[bool, str, list[str | int], str]:
    taken = _capture_time(path)
    return not taken, taken, _natural(path.stem), path.name


def _natural(name: str) -> list[str | int]:
    parts = re.split(r"([0-9]+)", unicodedata.normalize("NFC", name).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _capture_time(path: Path) -> str:
    """Digits that sort by time, or '' if the photo does not say."""
    try:
        with open_file(path) as file:
            image = read_header(file, format_of(file) or "")
            if image.format == "PNG" and "exif" not in image.info:
                return ""  # Pillow would decode all the pixels to look for tags behind them
            tags = image.getexif()
            details = tags.get_ifd(ExifTags.IFD.Exif)
    except Exception:  # whatever is wrong with the file is reported when it is read
        return ""
    time = details.get(ExifTags.Base.DateTimeOriginal) or tags.get(ExifTags.Base.DateTimeOriginal, "")
    seconds, fraction = (re.sub(r"\D", "", str(tag)) for tag in (time, details.get(ExifTags.Base.SubsecTimeOriginal)))
    return seconds + fraction.ljust(6, "0") if seconds.strip("0") else ""
