from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pipsight


def test_read_prints_the_documented_line(run, photo):
    (line,) = run("read --reader blobs --json", photo("roll.jpg", "65221")).lines
    assert list(line) == ["image", "faces", "sure", "problems", "dice"]
    assert (line["image"], line["faces"], line["sure"], line["problems"]) == ("roll.jpg", [1, 2, 2, 5, 6], True, [])
    assert list(line["dice"][0]) == ["value", "confidence", "center", "size"]


def test_coordinates_are_those_of_the_full_photo(run, photo):
    (die,) = run("read --reader blobs --json", photo("big.jpg", "5", zoom=5)).json["dice"]
    assert die["center"] == pytest.approx([500, 750], abs=4)
    assert die["size"] == pytest.approx(300, rel=0.2)


def test_a_bad_file_does_not_stop_the_batch(run, photo):
    Path("empty.jpg").touch()
    Path("bare").mkdir()
    done = run("read --reader blobs --json --lang fi", photo("a.png", "3"), "empty.jpg", "bare", photo("b.png", "4"))
    assert done.status == 1
    assert [line.get("faces") for line in done.lines] == [[3], None, None, [4]]
    assert done.lines[1] == {"image": "empty.jpg", "error": "empty.jpg is empty. Copy the photo again."}
    assert "no photos in bare" in done.lines[2]["error"]
    assert "empty.jpg on tyhjä" in done.err


def test_a_folder_keeps_its_order_on_all_cores(run, photo):
    for number in range(12):
        photo(f"Nopat ä ø/{number}.png", str(number % 6 + 1))
    faces = [line["faces"] for line in run("read --reader blobs --json", "Nopat ä ø").lines]
    assert faces == [[number % 6 + 1] for number in range(12)]


def test_a_doubt_is_said_in_words(run, photo):
    done = run("read --reader blobs --dice 5", photo("roll.png", "1234"))
    assert done.out == "roll.png: 1 2 3 4  Not sure: Some dice were not found.\n"


def test_annotated_photos_of_one_name_do_not_replace_each_other(run, photo):
    assert run("read --reader blobs --annotate out", photo("a/x.png", "3"), photo("b/x.png", "4")).status == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["x-annotated-2.jpg", "x-annotated.jpg"]


def test_python_reads_every_kind_of_source_from_many_threads(photo, tmp_path):
    path = tmp_path / photo("roll.png", "12256")
    with Image.open(path) as image:
        sources = [path, str(path), path.read_bytes(), image, np.asarray(image)[..., ::-1]]
        with ThreadPoolExecutor(5) as pool:
            readings = set(pool.map(lambda source: pipsight.read(source, dice=5, reader="blobs"), sources))
    assert [(reading.faces, reading.sure) for reading in readings] == [((1, 2, 2, 5, 6), True)]


@pytest.mark.parametrize(
    "options", [{"emblem": 7}, {"dice": 0}, {"dice": 101}, {"dice": "5"}, {"dice": True}, {"reader": "magic"}]
)
def test_python_refuses_impossible_options(options):
    with pytest.raises(pipsight.PipsightError):
        pipsight.read(np.zeros((8, 8, 3), np.uint8), **options)


def test_python_refuses_a_missing_photo_with_its_own_error():
    with pytest.raises(pipsight.PipsightError, match=r"gone\.jpg was not found"):
        pipsight.read("gone.jpg")


def test_a_video_gives_a_timed_line_for_its_roll_in_its_place_among_photos(run, shared):
    clip = shared.resolve() / "clips/c4570-tirada-1.mp4"
    video, still = run("read --json --dice 5", clip, "gone.jpg").lines
    assert (video["image"], video["faces"], still["image"]) == (str(clip), [1, 1, 2, 3, 4], "gone.jpg")
    assert video["time"] > 0


def test_annotating_a_video_leaves_no_empty_folder(run):
    Path("game.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(20))
    assert "--record" in run("read game.mp4 --annotate a.mp4").err
    assert not Path("a.mp4").exists()


@pytest.mark.parametrize(("source", "shown"), [("0", "0"), ("rtsp://me:secret@127.0.0.1/a", "rtsp://127.0.0.1/a")])
def test_a_camera_or_a_stream_is_read_like_a_video_and_its_password_is_not_shown(source, shown, run, monkeypatch):
    opened = []
    roll = pipsight.Reading((1, 2), (), (), 0.5)
    monkeypatch.setattr("pipsight.library.watch.watch", lambda source, **options: opened.append(source) or [roll])
    assert (run(f"read {source} --dice 2").out, opened) == (f"{shown} 0.5 s: 1 2\n", [source])
