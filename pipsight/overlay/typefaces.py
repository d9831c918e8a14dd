"""Finds a typeface for each letter of a name: our own, or else one of the system's."""

import unicodedata
import zlib
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont, features

OWN = str(Path(__file__).parent / "font" / "Inter-SemiBold.otf")
# Pillow looks for these in the system's own folders. None is in colour, since text is drawn as a mask.
SYSTEM = (
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "ebrima.ttf", "seguiemj.ttf"),
    *("Arial Unicode.ttf", "Kefa.ttc", "Apple Symbols.ttf"),
    *("DejaVuSans-Bold.ttf", "NotoSansCJK-Regular.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),
    *("NotoSansDevanagari-Regular.ttf", "NotoSansThai-Regular.ttf", "NotoSansEthiopic-Regular.ttf"),
    *("FreeSerif.ttf", "Symbola_hint.ttf"),
)
_NO_LETTER = "\U0010ffff"  # no typeface has it, so it shows how each draws what it lacks


@lru_cache(maxsize=192)
def font(typeface: str, size: int) -> ImageFont.FreeTypeFont:
    """The system's are laid out by Raqm where Pillow has it, which joins Arabic and writes from the right."""
    engine = ImageFont.Layout.BASIC if typeface == OWN else None
    return ImageFont.truetype(typeface, max(size, 1), layout_engine=engine)


@lru_cache(maxsize=1024)
def runs(text: str) -> list[tuple[str, str]]:
    """The text in pieces, each with its typeface. What none has becomes a short code, which tells names apart."""
    if text.isascii():
        return [(OWN, text)]
    typefaces: list[str | None] = []
    for letter in text:
        # A space, an accent or a joiner stays with the letter before it.
        follows = typefaces and unicodedata.category(letter) in ("Zs", "Mn", "Cf")
        typefaces.append(typefaces[-1] if follows else _typeface_with(letter))
    pieces = groupby(zip(typefaces, text, strict=True), key=lambda pair: pair[0])
    return [_drawable(typeface, "".join(letter for _, letter in pairs)) for typeface, pairs in pieces]


def _drawable(typeface: str | None, run: str) -> tuple[str, str]:
    word, space = run.rstrip(), run[len(run.rstrip()) :]
    if typeface is None:
        return OWN, f"#{zlib.crc32(word.encode(errors='replace')) % 16**3:03X}{space}"
    if word and unicodedata.bidirectional(word[0]) in ("R", "AL"):
        # The mark keeps the space on the side of the words that follow.
        return typeface, f"\u200e{run}" if features.check("raqm") else word[::-1] + space
    return typeface, run


@lru_cache(maxsize=4096)
def _typeface_with(letter: str) -> str | None:
    if _has(OWN, letter):
        return OWN
    return next((typeface for typeface in _installed() if _has(typeface, letter)), None)


def _has(typeface: str, letter: str) -> bool:
    shape, lack = (bytes(font(typeface, 24).getmask(each)) for each in (letter, _NO_LETTER))
    return shape != lack


@cache
def _installed() -> list[str]:
    found = []
    for name in SYSTEM:
        try:
            found.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return found
