"""Guards the default reader against getting worse on real photos.

The floors are no targets: they were taken from its results, less a photo or two for other processors.
"""

import json

import pytest

import pipsight
from pipsight_vision.photos import open_photo


@pytest.mark.parametrize(
    ("name", "unaided", "told", "sure", "empty"), [("check", 120, 120, 117, 12), ("hard", 15, 15, 11, 1)]
)
def test_real_photos_are_read_and_never_wrongly_called_sure(shared, name, unaided, told, sure, empty):
    folder, rolls, blanks = shared / "photos" / name, [], []
    for row in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        frame, faces = open_photo(folder / row["image"]).frame, tuple(sorted(row["faces"]))
        counts = {None, len(faces) - 1 or None, len(faces), len(faces) + 1} if faces else {None, 5}
        readings = {count: pipsight.read(frame, dice=count) for count in counts}
        for count, reading in readings.items():
            assert not reading.sure or reading.faces == faces, (row["image"], count)
        (rolls if faces else blanks).append((faces, readings[None], readings[len(faces) or 5]))

    assert sum(alone.faces == faces for faces, alone, _ in rolls) >= unaided
    assert sum(counted.faces == faces for faces, _, counted in rolls) >= told
    assert sum(counted.sure for _, _, counted in rolls) >= sure
    assert sum(not alone.faces for _, alone, _ in blanks) >= empty


def test_fours_that_a_shaken_webcam_has_smeared_are_not_sure_sixes(shared):
    reading = pipsight.read(shared / "photos/train/penlington-webcam/144.jpg", dice=5)
    assert not reading.sure or reading.faces == (4,) * 5
