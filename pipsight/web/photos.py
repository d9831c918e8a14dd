"""Reads an uploaded photo."""

import asyncio
import io
import threading
from typing import TYPE_CHECKING

from fastapi import Request

from pipsight.library.missing_libraries import missing_libraries
from pipsight.web import limits
from pipsight.web.language import translator
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight.library.reading import ReadPhoto

_uploads = limits.Places(limits.PHOTOS_AT_ONCE)
_decoders = threading.Semaphore(2)  # a large photo takes hundreds of megabytes to open


async def read_upload(
    request: Request, *, dice: int | None, kept: int = 0, reader: str = "neural", emblem: int | None = None
) -> "ReadPhoto":
    """So many of the `dice` were `kept`, and may have been left out of the photo."""
    t = translator(request)
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise PipsightError("photo_in_form")
    with _uploads.take():
        return await asyncio.to_thread(_read, await request.body(), t("web.the_photo"), dice, kept, reader, emblem)


def _read(encoded: bytes, name: str, dice: int | None, kept: int, reader: str, emblem: int | None) -> "ReadPhoto":
    with _decoders, missing_libraries():
        from pipsight.library.reading import ReadPhoto, decide_throw, reader_for
        from pipsight_vision.formats import format_of
        from pipsight_vision.photos import MOST_PIXELS, open_photo
        from pipsight_vision.verdict import decide

        most_pixels = MOST_PIXELS if format_of(io.BytesIO(encoded)) == "JPEG" else limits.PHOTO_PIXELS
        photo = open_photo(encoded, name=name, most_pixels=most_pixels)
        survey = reader_for(reader, emblem, threads=1).survey(photo.frame, dice)
        return ReadPhoto(photo, decide_throw(survey, dice, kept) if dice else decide(survey, None))
