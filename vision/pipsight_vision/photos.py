"""Opens a photo, as people have them, into one upright BGR frame."""

import io
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from pipsight_texts.errors import PipsightError
from pipsight_vision.formats import DECODERS, VIDEO, format_of, open_file, read_header
from pipsight_vision.jpeg import with_ending
from pipsight_vision.reading import Frame, Reading

PhotoSource = str | os.PathLike[str] | bytes | bytearray | memoryview | Image.Image | NDArray[Any]

MOST_PIXELS = 16384 * 12288  # what a "200-megapixel" phone takes
ENOUGH = 1900  # pixels on the long side; lower decodes faster, but loses the smallest dice
BACKDROP = (128, 128, 128)  # behind transparent parts: both white and black dice show against it

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_GIANT_DECODING = threading.Lock()

# Odd camera tags are no concern of the player's, and `catch_warnings` is not safe with threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")


@dataclass(frozen=True, slots=True)
class Photo:
    """An upright frame, which is smaller than the photo itself if that was large."""

    frame: Frame
    scale: float = 1.0  # pixels of the full photo to one of the frame

    def in_full_pixels(self, reading: Reading) -> Reading:
        """Move a reading of `frame` to the coordinates of the full upright photo."""
        dice = tuple(
            replace(die, center=(die.center[0] * self.scale, die.center[1] * self.scale), size=die.size * self.scale)
            for die in reading.dice
        )
        return replace(reading, dice=dice)


def open_photo(source: PhotoSource, *, name: str = "<photo>", most_pixels: int = MOST_PIXELS) -> Photo:
    """Open a path, encoded bytes, a PIL image or a BGR array. `name` stands in messages where there is no path."""
    if isinstance(source, np.ndarray):
        return Photo(_frame_of_array(source))
    if isinstance(source, Image.Image):
        with _decoding(name):
            _check_size(source, name, most_pixels)
            return _photo_of_image(source, max(source.size))
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source), name, most_pixels)
    if isinstance(source, str | os.PathLike):
        with open_file(Path(source)) as file:
            return _decode(file, os.fspath(source), most_pixels)
    raise PipsightError("not_a_source", kind=type(source).__name__)


def _frame_of_array(array: NDArray[Any]) -> Frame:
    layers = np.atleast_3d(array)
    if array.dtype != np.uint8 or array.ndim not in (2, 3) or layers.shape[2] not in (1, 3, 4) or not array.size:
        raise PipsightError("bad_array", dtype=str(array.dtype), shape=str(array.shape))
    if layers.shape[2] == 1:
        return layers.repeat(3, axis=2)
    return array if layers.shape[2] == 3 else np.ascontiguousarray(array[..., :3])


def _decode(file: BinaryIO, name: str, most_pixels: int) -> Photo:
    photo_format = _photo_format(file, name)
    with _decoding(name):
        image = read_header(file, photo_format)
        _check_size(image, name, most_pixels)
        if photo_format in ("PNG", "WebP", "AVIF") and getattr(image, "is_animated", False):
            raise PipsightError("photo_is_animation", name=name)
        return _decode_jpeg(image, file) if photo_format == "JPEG" else _decode_reduced(image)


def _decode_jpeg(image: Image.Image, file: BinaryIO) -> Photo:
    try:
        return _decode_reduced(image)
    except OSError:
        file.seek(0)
        return _decode_reduced(read_header(io.BytesIO(with_ending(file.read())), "JPEG"))


def _decode_reduced(image: Image.Image) -> Photo:
    long_side = max(image.size)
    if image.format == "JPEG" and long_side >= 2 * ENOUGH:
        shrink = long_side // ENOUGH
        image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
    with _room_for(image):
        return _photo_of_image(image, long_side)


def _photo_format(file: BinaryIO, name: str) -> str:
    photo_format = format_of(file)
    if photo_format == VIDEO:
        raise PipsightError("photo_is_video", name=name)
    if photo_format is not None:
        return photo_format
    if not file.read(1):
        raise PipsightError("photo_empty", name=name)
    raise PipsightError("not_a_photo", name=name, formats=", ".join(DECODERS))


def _check_size(image: Image.Image, name: str, most_pixels: int) -> None:
    if image.width * image.height > most_pixels:
        raise PipsightError(
            "photo_too_large",
            name=name,
            width=image.width,
            height=image.height,
            limit=int(float(f"{most_pixels / 1e6:.2g}")),
        )


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        yield
    except PipsightError:
        raise
    except MemoryError:
        raise PipsightError("photo_no_memory", name=name) from None
    except Exception as error:  # each decoder has its own ways to fail on a broken file
        raise PipsightError("photo_damaged", name=name) from error


@contextmanager
def _room_for(image: Image.Image) -> Iterator[None]:
    """Lift Pillow's own limit, which is lower than ours. Giants go one at a time, as each may take a gigabyte."""
    if image.width * image.height < 80_000_000:
        yield
        return
    with _GIANT_DECODING:
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def _photo_of_image(image: Image.Image, long_side: int) -> Photo:
    # Loading first matters: TIFF and HEIC turn themselves upright as they load, and then drop the tag.
    image.load()
    turn = _UPRIGHT.get(_orientation(image))
    image = _eight_bit(image)
    if (shrink := max(image.size) // ENOUGH) > 1:
        image = image.reduce(shrink)
    image = _opaque_rgb(image)
    if turn is not None:
        image = image.transpose(turn)
    frame = np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
    return Photo(frame, long_side / max(image.size))


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # broken tags do not spoil the pixels
        return 1


def _eight_bit(image: Image.Image) -> Image.Image:
    """A mode that `reduce` can average."""
    if image.mode.startswith(("I", "F")):
        return _scaled_grey(np.asarray(image))
    if image.mode in ("P", "PA", "1", "LAB"):
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    return image


def _scaled_grey(levels: NDArray[Any]) -> Image.Image:
    """Pillow would clip deep grey to white. The depth in use is not recorded, so the brightest pixel tells it."""
    peak = float(np.nanmax(levels))
    white = next((top for top in (1, 255, 1023, 4095, 65535) if peak <= top), peak)
    scaled = np.multiply(levels, 255 / white, dtype=np.float32)
    return Image.fromarray(
        np.nan_to_num(scaled, copy=False).round(out=scaled).clip(0, 255, out=scaled).astype(np.uint8)
    )


def _opaque_rgb(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, BACKDROP), image.convert("RGBA")).convert("RGB")
