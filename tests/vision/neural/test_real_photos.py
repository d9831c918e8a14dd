"""Guards the default reader against getting worse on real photos.

The floors are no targets: they were taken from its results, less a photo or two for other processors.
"""

import json

import cv2
import pytest

import pipsight
from pipsight_vision.photos import open_photo


def labels_of(folder):
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("name", "unaided", "told", "sure", "empty"), [("check", 120, 120, 117, 12), ("hard", 15, 15, 11, 1)]
)
def test_real_photos_are_read_and_never_wrongly_called_sure(shared, name, unaided, told, sure, empty):
    folder, rolls, blanks = shared / "photos" / name, [], []
    for row in labels_of(folder):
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


def test_emblems_hollows_a_sugar_cube_and_a_wide_picture_are_read(shared):
    for row in labels_of(shared / "photos/odd"):
        photo, pictured = shared / "photos/odd" / row["image"], "emblem" in row.get("note", "")
        reading = pipsight.read(photo, emblem=6 if pictured else None)
        assert list(reading.faces) == row["faces"], row["image"]
        assert "cocked" not in {problem.code for problem in reading.problems}
        assert not (pictured and pipsight.read(photo).sure)


def test_under_a_low_lamp_the_top_is_read_and_not_the_brighter_front(shared):
    right = []
    for row in labels_of(shared / "films-lamplit"):
        film = cv2.VideoCapture(str(shared / "films-lamplit" / row["video"]))
        film.set(cv2.CAP_PROP_POS_MSEC, 1000 * (row["rolls"][0]["time"] + 0.2))
        reading = pipsight.read(film.read()[1], dice=5)
        right.append(list(reading.faces) == row["rolls"][0]["faces"])
        assert right[-1] or not reading.sure, row["video"]
    assert right.count(False) <= 1
