"""An atlas of the marks that solids carry: numerals, letters, emblems, lettering, a domino's bar and embossing."""

import string
from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pipsight_vision.reading import Frame

Rng = np.random.Generator
Font = ImageFont.FreeTypeFont

SIDE = 64
NUMERALS = range(1, 21)
LETTERS = range(21, 47)
LETTERING = range(47, 55)
BARS = range(55, 59)
EMBOSSING = range(59, 75)
FIGURES = range(75, 1275, 6)  # each is a one, and the rest of that set's figures follow it
EMBLEMS = range(1275, 2775)

_TYPEFACES = (
    *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSerif", "DejaVuSerif-Bold"),
    *("STIXGeneral", "STIXGeneralBol", "STIXGeneralBolIta", "cmss10", "cmb10", "cmtt10"),
)
# Weather, chess, cards, stars, flowers and faces, but no dice, dots or figures.
_SYMBOLS = (*range(0x2600, 0x2630), *range(0x2638, 0x2673), *range(0x2690, 0x269D), *range(0x2729, 0x274C))
_SYMBOLS += (*range(0x2706, 0x270A), *range(0x2762, 0x2768), *range(0x1F600, 0x1F620), 0x1F42D, 0x1F42E, 0x1F431)


def word(rng: Rng, letters: int) -> str:
    return "".join(rng.choice(list(string.ascii_letters + string.digits), letters))


@cache
def atlas() -> Frame:
    rng = np.random.default_rng(0)
    tiles = np.zeros((EMBLEMS.stop, SIDE, SIDE), np.uint8)
    for index, text in zip([*NUMERALS, *LETTERS], [*map(str, NUMERALS), *string.ascii_uppercase], strict=True):
        _place(tiles[index], _written(text, _any_font(rng), 1), 0.6 if len(text) == 1 else 0.75)
    for index in LETTERING[::2]:  # serial numbers
        _place(tiles[index], _written(f"{rng.integers(1000):03}", _font("DejaVuSans")), 0.65)
    for index in LETTERING[1::2]:
        for down in (-0.11, 0.11):
            _place(tiles[index], _written(word(rng, 6).upper(), _any_font(rng)), 0.7, down)
    for thickness, index in enumerate(BARS):
        cv2.line(tiles[index], (SIDE // 2, 6), (SIDE // 2, SIDE - 7), 255, 2 + thickness, cv2.LINE_AA)
    for index in EMBOSSING:
        tiles[index] = np.clip(220 - 500 * np.abs(_relief(rng, 9)), 0, 255)
        cv2.circle(tiles[index], (SIDE // 2, SIDE // 2), int(rng.integers(20, 30)), 255, 2, cv2.LINE_AA)
    for index in FIGURES:
        _figures(rng, tiles[index : index + 6])
    for index in EMBLEMS:
        while not 0.1 < tiles[index].mean() / 255 < 0.6 or _like_a_pip(tiles[index]):
            tiles[index] = _emblem(rng)
    return tiles


def _figures(rng: Rng, tiles: Frame) -> None:
    """One to six in one typeface. The six often has a bar or a dot, as if there were a nine to tell it from."""
    font, bolder, width = _any_font(rng), int(rng.choice((0, 0, 1, 2))), rng.uniform(0.8, 1.15)
    marks = [_written(str(value), font, bolder) for value in range(1, 7)]
    if rng.random() < 0.2:  # a bare stroke
        marks[0] = _written("I", _font("DejaVuSans"), bolder + 1)
    for tile, mark in zip(tiles, marks, strict=True):
        _place(tile, np.asarray(cv2.resize(mark, None, fx=width, fy=1), np.uint8), 0.74)
    if (kind := rng.random()) < 0.3:
        cv2.line(tiles[5], (19, 60), (45, 60), 255, 4, cv2.LINE_AA)
    elif kind < 0.5:
        cv2.circle(tiles[5], (55, 52), 4, 255, -1, cv2.LINE_AA)


def _emblem(rng: Rng) -> Frame:
    """A symbol, a crest, a monogram or a name, perhaps with a second one over it, a ring or a line of text."""
    tile, ringed, captioned = np.zeros((SIDE, SIDE), np.uint8), rng.random() < 0.15, rng.random() < 0.15
    _place(tile, _motif(rng), 0.68 if ringed or captioned else 0.98, -0.12 * captioned)
    if rng.random() < 0.3:
        second = np.zeros_like(tile)
        _place(second, _motif(rng), rng.uniform(0.4, 0.95))
        tile = np.asarray((cv2.absdiff, cv2.max)[rng.integers(2)](tile, second), np.uint8)
    if captioned:
        _place(tile, _written(word(rng, 6).upper(), _any_font(rng), 1), 0.95, 0.35)
    elif ringed:
        cv2.circle(tile, (SIDE // 2, SIDE // 2), 29, 255, int(rng.integers(2, 5)), cv2.LINE_AA)
    if rng.random() < 0.12:  # cut out of a disc
        disc = cv2.circle(np.zeros_like(tile), (SIDE // 2, SIDE // 2), 31, 255, -1, cv2.LINE_AA)
        tile = np.asarray(cv2.subtract(disc, tile), np.uint8)
    return tile


def _motif(rng: Rng) -> Frame:
    kind = rng.random()
    if kind < 0.42:
        font = _font("DejaVuSans" if rng.random() < 0.6 else "DejaVuSans-Bold")
        return _written(chr(rng.choice(_SYMBOLS)), font, int(rng.integers(2)))
    if kind < 0.52:  # letters that no figure resembles
        return _written("".join(rng.choice(list("AKMQRWXH"), rng.integers(1, 4))), _any_font(rng), 1)
    outline, engraving = _relief(rng, int(rng.integers(4, 9))), _relief(rng, int(rng.integers(5, 13)))
    if rng.random() < 0.65:
        outline, engraving = ((field + field[:, ::-1]) / 1.4 for field in (outline, engraving))
    from_middle = np.hypot(*np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j])
    inside = 0.3 * outline + 0.72 > from_middle if kind < 0.75 else _angular(rng)
    lines = np.abs(engraving) < rng.uniform(0.05, 0.45)
    return np.asarray(255 * (inside & (lines if rng.random() < 0.3 else ~lines)), np.uint8)


def _angular(rng: Rng) -> np.typing.NDArray[np.bool_]:
    """An outline of straight lines, the same on both sides: wings, a sword, a shield or an arrow."""
    shape = np.zeros((SIDE, SIDE), np.uint8)
    for _ in range(rng.integers(2, 4)):
        corners = rng.integers(SIDE, size=(rng.integers(3, 5), 2), dtype=np.int32)
        corners[0, 0] = SIDE // 2
        cv2.fillPoly(shape, [corners], 1)
    return np.asarray((shape | shape[:, ::-1]) > 0)


def _like_a_pip(tile: Frame) -> bool:
    """Whether it would pass for one large pip, or one with a hole."""
    blurred = cv2.GaussianBlur(tile, (0, 0), 2).astype(float)
    rings = np.hypot(*np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2).astype(int)
    round_part = (np.bincount(rings.ravel(), blurred.ravel()) / np.bincount(rings.ravel()))[rings]
    return bool((blurred - round_part).std() < 0.45 * blurred.std())


def _relief(rng: Rng, cells: int) -> np.typing.NDArray[np.float64]:
    return np.asarray(cv2.resize(rng.normal(size=(cells, cells)), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), float)


def _any_font(rng: Rng) -> Font:
    """Most dice have plain figures, like those of Pillow's own font."""
    return _font(None if rng.random() < 0.3 else str(rng.choice(_TYPEFACES)))


@cache
def _font(name: str | None) -> Font:
    if name:
        return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"), SIDE)
    font = ImageFont.load_default(SIDE)
    assert isinstance(font, Font)
    return font


def _written(text: str, font: Font, bolder: int = 0) -> Frame:
    page = Image.new("L", (SIDE * (len(text) + 1), 2 * SIDE))
    ImageDraw.Draw(page).text((SIDE // 4, SIDE // 4), text, 255, font, stroke_width=bolder)
    return np.array(page.crop(page.getbbox()))


def _place(tile: Frame, mark: Frame, size: float, down: float = 0.0) -> None:
    """Ink the mark into the tile's middle. `size`, of its longer side, and `down` are shares of the tile."""
    scale = size * SIDE / max(mark.shape)
    small = cv2.resize(mark, [max(1, round(side * scale)) for side in mark.shape[::-1]], interpolation=cv2.INTER_AREA)
    height, width = small.shape
    top, left = min(max((SIDE - height) // 2 + round(down * SIDE), 0), SIDE - height), (SIDE - width) // 2
    tile[top : top + height, left : left + width] |= np.asarray(small, np.uint8)
