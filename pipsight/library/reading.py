"""Reads the dice in a photo."""

from dataclasses import dataclass

from pipsight.library.missing_libraries import missing_libraries
from pipsight_scoring.faces import FACES, whole_number
from pipsight_texts.errors import PipsightError
from pipsight_vision.emblems import EmblemReader
from pipsight_vision.photos import Photo, PhotoSource, open_photo
from pipsight_vision.readers import open_reader
from pipsight_vision.reading import Reading, Survey
from pipsight_vision.verdict import MOST_DICE, decide


@dataclass(frozen=True, slots=True)
class ReadPhoto:
    """A photo with its reading, kept together for drawing one on the other."""

    photo: Photo
    in_frame: Reading  # in pixels of `photo.frame`

    @property
    def reading(self) -> Reading:
        return self.photo.in_full_pixels(self.in_frame)


def read(source: PhotoSource, *, dice: int | None = None, reader: str = "neural", emblem: int | None = None) -> Reading:
    """The top faces of the dice in a path, encoded bytes, a PIL image or a BGR array.

    Give `dice`, the number on the table, whenever it is known: more readings are then right, and more are sure.
    `emblem` is the value of a face that shows a picture; without it, such a die is a problem.
    `reader` is "neural", or "blobs" for the classical reader. Any number of threads may call this at once.
    """
    return read_photo(source, dice=dice, reader=reader, emblem=emblem).reading


def read_photo(
    source: PhotoSource, *, dice: int | None, reader: str, emblem: int | None = None, threads: int | None = None
) -> ReadPhoto:
    count = checked_count(dice)
    with missing_libraries():
        photo = open_photo(source)
        return ReadPhoto(photo, decide(reader_for(reader, emblem, threads).survey(photo.frame, count), count))


def read_throw(source: PhotoSource, *, dice: int, kept: int, reader: str, emblem: int | None) -> ReadPhoto:
    """A photo of all the `dice`, or of only those that were not `kept`, whichever is nearer to what it shows."""
    with missing_libraries():
        photo = open_photo(source)
        return ReadPhoto(photo, decide_throw(reader_for(reader, emblem).survey(photo.frame, dice), dice, kept))


def decide_throw(survey: Survey, dice: int, kept: int) -> Reading:
    only_thrown = 0 < kept < dice and len(decide(survey, None).faces) < dice - kept / 2
    return decide(survey, dice - kept if only_thrown else dice)


def reader_for(name: str, emblem: object, threads: int | None = None) -> EmblemReader:
    """The reader of that name, for dice whose picture, if they have one, stands for `emblem`."""
    value = whole_number(emblem)
    if emblem is not None and value not in FACES:
        raise PipsightError("emblem_impossible", given=repr(emblem))
    return EmblemReader(open_reader(str(name), threads=threads), value)


def checked_count(dice: object) -> int | None:
    count = whole_number(dice)
    if dice is not None and (count is None or not 1 <= count <= MOST_DICE):
        raise PipsightError("dice_impossible", most=MOST_DICE, given=repr(dice))
    return count
