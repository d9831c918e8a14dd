import ctypes
import struct
import subprocess
import sys
import threading
import time
from contextlib import closing
from unittest.mock import Mock

import cv2
import numpy as np
import pytest
from PIL import Image

from pipsight_texts.errors import PipsightError
from pipsight_vision import systems
from pipsight_vision.photos import open_photo
from pipsight_vision.sources import open_source, shots_of
from pipsight_vision.sources.captures import tried_cameras
from tests.webcam import eventually, serving


def write_video(path, frames=30, rate=10):
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v")), rate, (64, 48)
    )
    for _ in range(frames):
        frame = np.zeros((48, 64, 3), np.uint8)
        frame[:, :16] = 255
        writer.write(frame)
    writer.release()
    return path


def refusal(source, fps=None):
    with pytest.raises(PipsightError) as caught:
        list(shots_of(source, fps))
    return caught.value


def test_a_video_gives_every_frame_with_its_time_whatever_its_name(tmp_path):
    folder = tmp_path / "Nopat ä ø"
    folder.mkdir()
    video = write_video(tmp_path / "a.mp4").rename(folder / "heitto 100%d.dat")
    assert [shot.time for shot in open_source(video)] == pytest.approx([n / 10 for n in range(30)])


def test_a_portrait_video_with_a_rotation_tag_is_turned_upright_once(tmp_path):
    path = write_video(tmp_path / "phone.mp4")
    data = path.read_bytes()
    matrix = data.index(b"tkhd") + 44
    quarter_turn_clockwise = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    path.write_bytes(data[:matrix] + quarter_turn_clockwise + data[matrix + 36 :])
    frame = next(iter(open_source(path))).frame
    assert frame.shape == (64, 48, 3)
    assert frame[:12].min() > 200 > 50 > frame[20:].max()


def test_what_is_no_whole_video_is_refused_by_name_and_cause(tmp_path, capfd):
    photo = cv2.imencode(".jpg", np.zeros((48, 64, 3), np.uint8))[1].tobytes()
    mp4, avi = (write_video(tmp_path / name, frames=200).read_bytes() for name in ("whole.mp4", "whole.avi"))
    files = {
        "empty.mp4": (b"", "video_unreadable"),
        "text.mp4": (b"#EXTM3U\nwhole.mp4\n", "video_unreadable"),
        "half-photo.mp4": (photo[: len(photo) // 2], "video_is_photo"),
        "half.mp4": (mp4[: len(mp4) // 2], "video_unreadable"),
        "half.avi": (avi[: len(avi) // 2], "video_cut_short"),
    }
    for name, (data, code) in files.items():
        (tmp_path / name).write_bytes(data)
        error = refusal(tmp_path / name)
        assert (error.code, name in str(error)) == (code, True)
    assert refusal(tmp_path).code == "video_is_folder"
    assert refusal(tmp_path / "none.mp4").code == "photo_missing"
    assert refusal(None).code == "not_a_video_source"
    assert capfd.readouterr().err == ""


def test_a_callers_capture_keeps_its_times_and_stays_open(tmp_path):
    capture = cv2.VideoCapture(str(write_video(tmp_path / "a.mp4", frames=4)))
    assert [shot.time for shot in shots_of(capture)] == pytest.approx([0, 0.1, 0.2, 0.3])
    assert capture.set(cv2.CAP_PROP_POS_FRAMES, 0)
    assert [shot.time for shot in shots_of(capture, fps=2)] == [0, 0.5, 1, 1.5]
    capture.release()
    assert refusal(capture).code == "capture_closed"


def test_a_callers_camera_goes_by_the_clock(monkeypatch):
    capture = Mock(cv2.VideoCapture)
    capture.get.return_value = -1
    capture.read.side_effect = [(True, grey(1)), (True, grey(2)), (False, None), (False, None)]
    monkeypatch.setattr("pipsight_vision.sources.borrowed.time", Mock(perf_counter=iter([7.0, 7.25]).__next__))
    assert [shot.time for shot in shots_of(capture)] == [0, 0.25]
    assert refusal(capture).code == "capture_closed"
    capture.release.assert_not_called()


def test_any_iterable_of_frames_is_timed_by_its_rate():
    frames = [grey(1), grey(2)[..., 0], Image.new("RGB", (64, 48), (9, 6, 3))]
    shots = list(shots_of(iter(frames), fps=4))
    assert [(list(frame[0, 0]), at) for frame, at in shots] == [([1, 1, 1], 0), ([2, 2, 2], 0.25), ([3, 6, 9], 0.5)]
    assert [shot.time for shot in shots_of(np.stack([grey(1)] * 2))] == [0, 1 / 30]


def test_what_holds_no_frames_is_refused():
    assert {refusal(source).code for source in (grey(1), b"video", 1.5)} == {"not_a_video_source"}
    assert {refusal(source).code for source in ([None], ["a.jpg"], [(grey(1), 0.0)])} == {"not_a_frame"}
    assert {refusal([grey(1)], fps).code for fps in (0, -1, "30", float("nan"), True)} == {"fps_impossible"}


def test_an_address_of_another_kind_is_refused_without_showing_its_password():
    error = refusal("ftp://aino:secret@127.0.0.1/video?key=secret")
    assert error.code == "stream_address"
    assert "secret" not in str(error)


@pytest.fixture
def webcam():
    with serving(grey(50)) as server:
        yield server


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def brightness(feed):
    shot = feed.take(0.1)
    return shot and round(shot.frame.mean(), -1)


def test_a_stream_that_drops_is_lost_until_it_returns(webcam):
    with closing(open_source(webcam.address)) as feed:
        assert eventually(lambda: brightness(feed)) == 50
        webcam.show(None)
        eventually(lambda: feed.lost)
        webcam.show(grey(200))
        eventually(lambda: brightness(feed) == 200)
        assert not feed.lost


def test_a_stream_that_does_not_answer_is_refused(webcam):
    webcam.show(None)
    assert refusal(webcam.address).code == "stream_unreachable"


class Cameras:
    """Stands in for OpenCV and for Linux's list of cameras. Each frame holds its camera's mark and its own number."""

    def __init__(self, folder):
        self.folder, self.marks, self.settings, self.frames = folder, {}, {}, 0
        self.asked, self.released = [], []

    def plug(self, marks):
        self.marks = {}
        for file in self.folder.glob("*/*"):
            file.unlink()
        for number, mark in marks.items():
            (self.folder / f"video{number}").mkdir(exist_ok=True)
            (self.folder / f"video{number}" / "name").write_text(f"model {mark}\n")
            (self.folder / f"video{number}" / "index").write_text("0\n")
        self.marks = marks

    def open(self, number, *_):
        cameras, marks = self, self.marks

        class Capture:
            def isOpened(self):
                return number in marks

            def get(self, name):
                return cameras.settings.get(name, 0)

            def set(self, name, value):
                cameras.asked.append(name)
                cameras.settings[name] = value

            def read(self):
                time.sleep(0.002)
                cameras.frames += 1
                return cameras.marks is marks and marks[number] != "busy", (marks[number], cameras.frames)

            def release(self):
                cameras.released.append(marks.get(number))

        return Capture()


@pytest.fixture
def cameras(tmp_path, monkeypatch):
    cameras = Cameras(tmp_path)
    monkeypatch.setattr(systems, "LINUX_CAMERAS", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", cameras.open)
    monkeypatch.setattr(sys, "platform", "linux")
    return cameras


def test_a_missing_camera_and_a_busy_one_are_told_apart(cameras, monkeypatch):
    cameras.plug({0: "busy"})
    assert [refusal(source).code for source in (0, "1", -1)] == ["camera_busy", "camera_missing", "camera_missing"]
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Privacy & Security" in str(refusal(1))


def outcomes():
    return {number: getattr(outcome, "code", outcome) for number, outcome in tried_cameras()}


def test_every_camera_that_linux_lists_is_tried_but_not_its_other_outputs(cameras, tmp_path):
    cameras.plug({2: "busy", 3: "metadata", 10: "table"})
    (tmp_path / "video3/index").write_text("1\n")
    assert outcomes() == {2: "camera_busy", 10: (1280, 720)}
    assert cameras.released == ["busy", "table"]


@pytest.mark.parametrize(
    ("system", "plugged", "expected"),
    [
        ("win32", {0: "busy", 1: "table"}, {0: "camera_busy", 1: (1280, 720)}),
        ("win32", {}, {0: "camera_missing"}),
        ("darwin", {}, {0: "camera_not_allowed"}),
    ],
)
def test_elsewhere_cameras_are_tried_until_one_is_missing(system, plugged, expected, cameras, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    cameras.marks = plugged
    assert outcomes() == expected


def test_a_camera_is_asked_for_mjpg_and_a_slow_reader_gets_its_newest_frame(cameras):
    cameras.plug({0: "lid"})
    with closing(open_source(0)) as feed:
        eventually(lambda: cameras.frames > 30)
        assert feed.take(5).frame[1] >= 30
    assert cameras.settings[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


def test_a_reconnect_follows_its_camera_when_two_swap_numbers(cameras):
    cameras.plug({0: "table", 1: "lid"})
    with closing(open_source(0)) as feed:
        cameras.plug({0: "lid", 1: "table"})
        eventually(lambda: feed.reconnections)
        feed.take(0)
        assert feed.take(5).frame[0] == "table"


FORMAT, WIDTH, HEIGHT, RATE = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS


@pytest.mark.parametrize(
    ("system", "starts_at", "asked"),
    [
        ("win32", (1280, 720, 29.97), []),
        ("win32", (640, 480, 30), [WIDTH, HEIGHT]),
        ("win32", (960, 720, 15), [WIDTH, RATE]),
        ("linux", (1280, 720, 30), [FORMAT]),
        ("darwin", (960, 720, 30), [FORMAT, WIDTH, HEIGHT]),
    ],
)
def test_a_camera_is_asked_only_for_what_it_lacks(system, starts_at, asked, cameras, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    cameras.plug({0: "lid"})
    cameras.settings = dict(zip((WIDTH, HEIGHT, RATE), starts_at, strict=True))
    open_source(0).close()
    assert cameras.asked == asked


@pytest.mark.parametrize(("system", "released"), [("darwin", ["replugged"]), ("linux", ["pulled", "replugged"])])
def test_a_mac_never_releases_a_camera_whose_read_timed_out(system, released, cameras, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(systems, "LINUX_CAMERAS", tmp_path / "unknown")
    cameras.plug({0: "pulled"})
    with closing(open_source(0)) as feed:
        cameras.plug({0: "replugged"})
        eventually(lambda: feed.reconnections)
    assert cameras.released == released


def test_a_mac_finds_a_replugged_camera_only_when_its_main_loop_runs(cameras, monkeypatch, tmp_path):
    plugged = {0: "pulled"}

    def run_loop(*_):
        if threading.current_thread() is threading.main_thread() and cameras.marks != plugged:
            cameras.marks = plugged

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(ctypes, "CDLL", lambda path: Mock(CFRunLoopRunInMode=run_loop))
    monkeypatch.setattr(ctypes, "c_void_p", Mock())
    with closing(open_source(0)) as feed:
        plugged, cameras.marks = {0: "replugged"}, {0: "busy"}
        eventually(lambda: (shot := feed.take(0.05)) and shot.frame[0] == "replugged", 20)


def test_hardware_transforms_are_off_before_opencv_can_load(monkeypatch):
    name = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    monkeypatch.delenv(name)
    program = f"import os, sys, pipsight; print(os.environ['{name}'], 'cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["0", "False"]


def test_a_mac_waits_for_the_answer_to_its_permission_prompt(cameras, monkeypatch, tmp_path):
    answers = iter([0, 0, 0])

    def authorisation():
        if (status := next(answers, 3)) == 3:
            cameras.marks = {0: "lid"}
        return status

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(systems, "_camera_authorisation", authorisation)
    with closing(open_source(0)) as feed:
        assert feed.take(5).frame[0] == "lid"


def test_without_ffmpeg_the_systems_decoder_plays_and_its_refusal_names_the_cause(tmp_path, monkeypatch):
    video, capture = write_video(tmp_path / "a.avi", frames=3), cv2.VideoCapture
    (tmp_path / "b.mp4").write_bytes(b"\0\0\0\x14ftypisom")
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)
    backends = {cv2.CAP_ANY: cv2.CAP_OPENCV_MJPEG, cv2.CAP_FFMPEG: cv2.CAP_MSMF}  # as if FFmpeg were not there
    monkeypatch.setattr(cv2, "VideoCapture", lambda name, backend, _: capture(name, backends[backend]))
    assert len(list(open_source(video))) == 3
    assert refusal(tmp_path / "b.mp4").code == "video_no_decoder"


def test_an_animated_gif_is_a_video_and_other_animations_say_what_they_are(tmp_path):
    first, *rest = (Image.new("RGB", (64, 48), (level,) * 3) for level in (0, 100, 200))
    for name in ("a.gif", "a.webp", "a.png"):
        first.save(tmp_path / name, save_all=True, append_images=rest, duration=100)
    assert [shot.frame[0, 0, 0] for shot in open_source(tmp_path / "a.gif")] == [0, 100, 200]
    for name, code in (("a.gif", "photo_is_video"), ("a.webp", "photo_is_animation"), ("a.png", "photo_is_animation")):
        with pytest.raises(PipsightError) as caught:
            open_photo(tmp_path / name)
        assert caught.value.code == code


def test_the_address_of_a_still_picture_is_refused_as_that():
    with serving(grey(1)) as webcam:
        assert refusal(webcam.address.replace("/video", "/shot.jpg")).code == "stream_is_still"
