"""An atlas of the marks that solids carry: numerals, letters, lettering, a domino's bar and embossing."""

import string
from functools import cache

import cv2
import numpy as np

from pipsight_vision.reading import Frame

SIDE = 64
NUMERALS = range(1, 21)
LETTERS = range(21, 47)
LETTERING = range(47, 55)
BARS = range(55, 59)
EMBOSSING = range(59, 75)


def word(rng: np.random.Generator, letters: int) -> str:
    return "".join(rng.choice(list(string.ascii_letters + string.digits), letters))


@cache
def atlas() -> Frame:
    rng = np.random.default_rng(0)
    tiles = np.zeros((EMBOSSING.stop, SIDE, SIDE), np.uint8)
    for index, text in zip([*NUMERALS, *LETTERS], [*map(str, NUMERALS), *string.ascii_uppercase], strict=True):
        _write(tiles[index], text, 1.6 if len(text) == 1 else 1.2, 4, SIDE // 2)
    for index in LETTERING:
        for y in (25, 39):
            _write(tiles[index], word(rng, 6).upper(), 0.38, 1, y)
    for thickness, index in enumerate(BARS):
        cv2.line(tiles[index], (SIDE // 2, 6), (SIDE // 2, SIDE - 7), 255, 2 + thickness, cv2.LINE_AA)
    for index in EMBOSSING:
        relief = cv2.resize(rng.normal(size=(9, 9)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
        tiles[index] = np.clip(220 - 500 * np.abs(relief), 0, 255)
        cv2.circle(tiles[index], (SIDE // 2, SIDE // 2), int(rng.integers(20, 30)), 255, 2, cv2.LINE_AA)
    return tiles


def _write(tile: Frame, text: str, scale: float, thickness: int, y: int) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, thickness)
    corner = ((SIDE - width) // 2, y + height // 2)
    cv2.putText(tile, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, 255, thickness, cv2.LINE_AA)
