import io
import os
import re
import struct
import warnings
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageOps

from pipsight_texts.errors import PipsightError
from pipsight_vision.folders import photos_in
from pipsight_vision.formats import VIDEO, format_at
from pipsight_vision.photos import open_photo
from pipsight_vision.reading import Die, Reading

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF"]
CORNERS = [(200, 30, 30), (30, 200, 30), (30, 30, 200), (220, 220, 220)]


def quarters(width=96, height=64):
    tiles = np.array(CORNERS, np.uint8).reshape(2, 2, 3)
    return Image.fromarray(tiles).resize((width, height), Image.Resampling.NEAREST)


def encoded(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def corners(frame):
    return [frame[y, x, ::-1].tolist() for y in (8, -8) for x in (8, -8)]


def refusal(source, **options):
    with pytest.raises(PipsightError) as caught:
        open_photo(source, **options)
    return caught.value


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_opens_whatever_its_name(kind, tmp_path):
    path = tmp_path / "Nopat ä ø.txt"
    path.write_bytes(encoded(quarters(), kind))
    np.testing.assert_allclose(corners(open_photo(path).frame), CORNERS, atol=8)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", FORMATS[:-2])
def test_a_photo_is_turned_upright_exactly_once(kind, orientation):
    image = quarters()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    upright = np.asarray(ImageOps.exif_transpose(image))[..., ::-1]
    frame = open_photo(encoded(quarters(), kind, exif=image.getexif().tobytes())).frame
    assert frame.shape == upright.shape
    np.testing.assert_allclose(corners(frame), corners(upright), atol=8)


def test_a_real_portrait_heic_stands_upright(shared):
    height, width, _ = open_photo(shared / "photos/iphone/portrait.HEIC").frame.shape
    assert height > width


def test_an_mpo_gives_its_first_picture():
    photo = encoded(quarters(), "MPO", save_all=True, append_images=[Image.new("RGB", (96, 64))])
    np.testing.assert_allclose(corners(open_photo(photo).frame), CORNERS, atol=8)


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("RGBA", "PNG"), ("P", "PNG")])
def test_colours_survive_each_mode(mode, kind):
    image = quarters().quantize() if mode == "P" else quarters().convert(mode)
    np.testing.assert_allclose(corners(open_photo(encoded(image, kind)).frame), CORNERS, atol=8)


@pytest.mark.parametrize(
    ("white", "dtype", "kind"),
    [(255, "u1", "PNG"), (65535, "<u2", "PNG"), (65535, ">u2", "TIFF"), (4095, "<u2", "TIFF"), (1, "f4", "TIFF")],
)
def test_deep_grey_is_scaled_and_not_clipped(white, dtype, kind):
    levels = (np.array([[0, 0.2, 0.8]]) * white).astype(dtype)
    assert open_photo(encoded(Image.fromarray(levels), kind)).frame[0].tolist() == [[0] * 3, [51] * 3, [204] * 3]


def test_what_is_transparent_does_not_show():
    assert open_photo(Image.new("RGBA", (4, 4), (255, 0, 0, 0))).frame[0, 0].tolist() == [128, 128, 128]


def test_broken_tags_do_not_spoil_a_photo():
    frame = open_photo(encoded(quarters(), "PNG", exif=b"Exif\0\0nonsense")).frame
    np.testing.assert_allclose(corners(frame), CORNERS, atol=8)


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
def test_a_large_photo_is_reduced_but_reported_in_its_own_pixels(kind):
    photo = open_photo(encoded(quarters(4000, 200), kind))
    assert photo.frame.shape == (100, 2000, 3)
    reading = photo.in_full_pixels(Reading((3,), (Die(3, 1.0, (500.0, 40.0), 30.0),), ()))
    assert reading.dice == (Die(3, 1.0, (1000.0, 80.0), 60.0),)


def test_a_callers_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(encoded(quarters(4000, 200), "JPEG")))
    assert open_photo(image).scale == 2
    assert image.size == (4000, 200)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_two_hundred_megapixels_open_quietly(kind):
    photo = encoded(Image.new("L", (16320, 12240), 90), kind, compression="packbits")
    limit = Image.MAX_IMAGE_PIXELS
    with warnings.catch_warnings(action="error"):
        assert open_photo(photo).frame.shape == (1530, 2040, 3)
    assert limit == Image.MAX_IMAGE_PIXELS


def test_a_larger_photo_is_refused_from_its_header():
    small = encoded(quarters(), "PNG")
    header = b"IHDR" + struct.pack(">II", 20000, 15000) + small[24:29]
    error = refusal(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    assert "20000 × 15000 pixels, and the limit is 200 megapixels" in str(error)


@pytest.mark.parametrize("kind", FORMATS)
def test_half_a_photo_is_refused_by_name(kind, tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (128, 128, 3), np.uint8)
    whole = encoded(Image.fromarray(noise), kind)
    (tmp_path / "half.jpg").write_bytes(whole[: len(whole) // 2])
    assert "half.jpg is truncated" in str(refusal(tmp_path / "half.jpg"))


JPEGS = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"progressive": True, "quality": 98, "subsampling": 0}]


@pytest.mark.parametrize(("kind", "options"), [*(("JPEG", options) for options in JPEGS), ("PNG", {}), ("GIF", {})])
@pytest.mark.parametrize("mode", ["RGB", "L"])
def test_a_photo_that_lacks_only_its_end_marker_is_whole(kind, options, mode):
    for seed in range(5):
        noise = np.random.default_rng(seed).integers(0, 256, (40, 56, 3), np.uint8)
        whole = encoded(Image.fromarray(noise).convert(mode), kind, **options)
        for lost in (1, 2):
            assert np.array_equal(open_photo(whole[:-lost]).frame, open_photo(whole).frame)


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_that_is_cut_anywhere_else_is_refused(options):
    whole = encoded(
        Image.fromarray(np.random.default_rng(0).integers(0, 256, (48, 48, 3), np.uint8)), "JPEG", **options
    )
    markers = [marker.start() for marker in re.finditer(b"\xff[\xc4\xd0-\xd7\xda]", whole)]
    cuts = {*range(100, len(whole) - 20, 61), *markers, *(at + 2 for at in markers)}
    assert {refusal(whole[:cut]).code for cut in cuts} == {"photo_damaged"}


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"", "photo_empty"), (b"BMW for sale", "not_a_photo"), (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "photo_is_video")],
)
def test_other_files_are_refused_by_cause(content, code):
    assert refusal(content).code == code


def test_what_is_no_file_is_refused(tmp_path):
    assert refusal(tmp_path / "gone.jpg").code == "photo_missing"
    assert refusal(tmp_path).code == "not_a_file"
    assert refusal(None).code == "not_a_source"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    assert refusal(tmp_path / "pipe.jpg").code == "not_a_file"


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "BMP"]), st.integers(0, 10_000), st.binary(min_size=1, max_size=8))
def test_any_damage_gives_a_frame_or_a_refusal(kind, where, junk):
    photo = bytearray(encoded(quarters(16, 16), kind))
    at = where % len(photo)
    photo[at : at + len(junk)] = junk
    try:
        assert open_photo(photo, most_pixels=10**6).frame.shape[2] == 3
    except PipsightError as error:
        assert error.code in ("photo_damaged", "not_a_photo", "photo_too_large")


def test_a_bgr_array_is_not_copied():
    frame = np.zeros((4000, 10, 3), np.uint8)
    assert open_photo(frame).frame is frame


@pytest.mark.parametrize("shape", [(4, 6), (4, 6, 1), (4, 6, 4)])
def test_grey_and_bgra_arrays_become_bgr(shape):
    assert open_photo(np.full(shape, 7, np.uint8)).frame.tolist() == np.full((4, 6, 3), 7).tolist()


@pytest.mark.parametrize(
    ("shape", "dtype"), [((4, 4, 3), float), ((3, 8, 8), np.uint8), ((9,), np.uint8), ((0, 4, 3), np.uint8)]
)
def test_other_arrays_are_refused_with_their_shape(shape, dtype):
    assert str(shape) in str(refusal(np.zeros(shape, dtype)))


def test_every_real_clip_is_known_for_a_video(shared):
    clips = [path for path in (shared / "clips").iterdir() if path.suffix != ".jsonl"]
    assert {format_at(path) for path in clips} == {VIDEO}


def taken_at(time, fraction="0"):
    tags = Image.Exif()
    tags.get_ifd(ExifTags.IFD.Exif).update(
        {ExifTags.Base.DateTimeOriginal: f"2025:06:01 {time}", ExifTags.Base.SubsecTimeOriginal: fraction}
    )
    return encoded(quarters(), "JPEG", exif=tags)


def test_a_folder_goes_by_capture_time_then_natural_name(tmp_path):
    plain = encoded(quarters(), "PNG")
    files = {
        "IMG_9999.JPG": taken_at("18:00:00", "25"),
        "IMG_0001.jpg": taken_at("18:00:00", "5"),
        "IMG_0000.jpg": taken_at("19:00:00"),
        "broken.jpg": b"",
        "roll 2": plain,
        "Roll 10.png": plain,
    }
    clutter = {
        "._IMG_0001.jpg": b"\0\5",
        "IMG_0001.AAE": b"<plist>",
        "IMG_0001.MOV": b"\0\0\0\x14ftypqt  ",
        "a.THM": plain,
    }
    for name, content in (files | clutter).items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "album.jpg").mkdir()
    assert [path.name for path in photos_in(tmp_path)] == list(files)


def test_a_folder_without_photos_is_refused(tmp_path):
    with pytest.raises(PipsightError, match="no photos in"):
        photos_in(tmp_path)
