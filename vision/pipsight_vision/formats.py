"""Tells what a file is from its first bytes, since names lie."""

import os
import re
import stat
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from pipsight_texts.errors import PipsightError

VIDEO = "video"

# Each format's module in Pillow. They are loaded one by one, so that a JPEG waits for no other decoder.
DECODERS = {
    "JPEG": "PIL.JpegImagePlugin",
    "PNG": "PIL.PngImagePlugin",
    "WebP": "PIL.WebPImagePlugin",
    "HEIC": "pillow_heif",
    "AVIF": "PIL.AvifImagePlugin",
    "TIFF": "PIL.TiffImagePlugin",
    "BMP": "PIL.BmpImagePlugin",
    "GIF": "PIL.GifImagePlugin",
}

# FFmpeg is shown only these, since it would follow a playlist to other files and to the network.
_VIDEO_START = re.compile(
    rb"\x1a\x45\xdf\xa3|\0\0\x01[\xba\xb3]|FLV\x01|OggS|\x30\x26\xb2\x75|YUV4MPEG2|RIFF....AVI "
    rb"|....ftyp|\0...(moov|mdat|wide|free)|(G.{187}){2}G|(....G.{187}){2}....G",
    re.DOTALL,
)


def open_file(path: Path) -> BinaryIO:
    """Open an ordinary file for reading. A pipe or a device could keep us waiting for ever."""
    name = os.fspath(path)
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise PipsightError("not_a_file", name=name)
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise PipsightError("photo_missing", name=name) from None
    except OSError as error:
        raise PipsightError("photo_unreadable", name=name, cause=error.strerror) from None


def format_of(file: BinaryIO) -> str | None:
    """A key of `DECODERS`, or `VIDEO`, or None for anything else."""
    head = file.read(512)
    file.seek(0)
    photo_format = next((name for name in DECODERS if _accepts(name, head)), None)
    if photo_format == "GIF" and _is_animated_gif(file):
        return VIDEO
    return photo_format or (VIDEO if _VIDEO_START.match(head) else None)


def _accepts(photo_format: str, head: bytes) -> bool:
    module = import_module(DECODERS[photo_format])
    if photo_format == "HEIC":
        return bool(module.is_supported(head)) and b"avi" not in head[:40]  # AVIF comes in the same container
    if photo_format == "BMP" and b"\0" not in head:  # Pillow goes by "BM" alone, which may begin any text
        return False
    accepts = Image.OPEN[photo_format.upper()][1]
    return accepts is not None and accepts(head) is True


def _is_animated_gif(file: BinaryIO) -> bool:
    try:
        return bool(getattr(read_header(file, "GIF"), "is_animated", False))
    except Exception:  # the damage is reported when it is read as a photo
        return False
    finally:
        file.seek(0)


def format_at(path: Path) -> str | None:
    """As `format_of`; also None for a file that will not open."""
    try:
        with open_file(path) as file:
            return format_of(file)
    except (PipsightError, OSError):
        return None


def read_header(file: BinaryIO, photo_format: str) -> Image.Image:
    """The photo, with its size and tags known but no pixel decoded yet.

    Not by `Image.open`, whose limit on pixels is lower than ours, and which needs HEIC added to the caller's Pillow.
    """
    module = import_module(DECODERS[photo_format])
    decoder = module.HeifImageFile if photo_format == "HEIC" else Image.OPEN[photo_format.upper()][0]
    image: Image.Image = decoder(file, "")
    return image
