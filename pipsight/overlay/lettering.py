"""Text as masks, in pixels. OpenCV 4 cannot draw `ä`, and Pillow is slow, so each line is drawn once and kept."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from pipsight.overlay.typefaces import font, runs

LINE_HEIGHT = 1.22
SHRINK = 0.94  # from one size to the next, for text that does not fit
ONE_LINE = 0.75  # text shrinks to this share of its size to stay on one line


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return round(sum(font(typeface, size).getlength(run) for typeface, run in runs(text)))


def height(size: int) -> int:
    return round(size * LINE_HEIGHT)


@lru_cache(maxsize=384)
def mask(line: str, size: int) -> NDArray[np.uint8]:
    """How much ink one line of text leaves on each pixel."""
    image = Image.new("L", (width(line, size) + 2, max(height(size), 1)))
    pen, left = ImageDraw.Draw(image), 1.0
    for typeface, run in runs(line):
        pen.text((left, image.height / 2), run, fill=255, font=font(typeface, size), anchor="lm")
        left += font(typeface, size).getlength(run)
    return np.asarray(image)


def wrap(text: str, size: int, room: int) -> list[str]:
    """Break the text into lines that fit: between words, and within a word only if it is longer than a line."""
    lines: list[str] = []
    for word in text.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        elif width(word, size) <= room:
            lines.append(word)
        else:
            lines.append(word[0])
            for letter in word[1:]:
                fits = width(lines[-1] + letter, size) <= room
                lines[-1:] = [lines[-1] + letter] if fits else [lines[-1], letter]
    return lines


@lru_cache(maxsize=1024)
def fit(text: str, size: int, smallest: int, room: tuple[int, int]) -> tuple[int, list[str]]:
    """The largest size up to `size` at which the text fits the room, and its lines. Only at `smallest` is it cut."""
    across, down = room
    longest = max(text.split(), key=lambda word: width(word, size), default="")
    on_one_line = int(0.98 * size * across / max(1, width(text, size)))
    if max(smallest, ONE_LINE * size) <= on_one_line < size:
        size = on_one_line
    while size > smallest:
        if height(size) <= down and width(longest, size) <= across:
            lines = wrap(text, size, across)
            if len(lines) * height(size) <= down:
                return size, lines
        size = max(smallest, min(size - 1, round(size * SHRINK)))
    lines, most = wrap(text, size, across), max(1, down // max(1, height(size)))
    return size, lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1][:-2]}…"]
