"""Text as masks. OpenCV 4 cannot draw `ä`, and Pillow is slow, so each line is drawn once and kept."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

LINE_HEIGHT = 1.3


@cache
def _typeface() -> bytes:
    return (files("pipsight.overlay") / "font" / "Inter-SemiBold.otf").read_bytes()


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_typeface()), max(size, 1), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def width(text: str, size: int) -> int:
    return round(_font(size).getlength(text))


def height(size: int) -> int:
    return round(size * LINE_HEIGHT)


@lru_cache(maxsize=512)
def mask(text: str, size: int) -> NDArray[np.uint8]:
    """How much ink one line of text leaves on each pixel."""
    line = " ".join(text.splitlines())
    image = Image.new("L", (width(line, size) + 2, max(height(size), 1)))
    ImageDraw.Draw(image).text((1, image.height / 2), line, fill=255, font=_font(size), anchor="lm")
    return np.asarray(image)


def clip(text: str, size: int, room: int) -> str:
    """Shorten the text with an ellipsis until it fits."""
    if width(text, size) <= room:
        return text
    while text and width(text + "…", size) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrap(text: str, size: int, room: int) -> list[str]:
    """Break the text between words into lines that fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(clip(word, size, room))
    return lines
