"""From a tap to the last of six screens' updates, on an idle server and while a phone films. Needs Linux."""

import json
import os
import queue
import re
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPSConnection
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import cv2

CLIP = Path(__file__).parent.parent / "sample_images" / "game.mp4"
LANGUAGES = ("en", "en", "fi", "fi", "no", "no")  # of the screens
FRAME_RATE = 15  # the page's
ROUNDS = 8  # of each kind, in turn, so that a machine's moods fall on both alike
TAPS = 40  # in a round
GROWTH = 1.1  # the most that memory may grow from the second round to the last
ON_LOOPBACK = (
    "from pipsight.web.lan import network; from pipsight.cli import main; network.listen_at = lambda *_: []; main()"
)


class Device:
    """With a key, it comes in over HTTPS as a phone does."""

    def __init__(self, port: int, key: str = "") -> None:
        self.headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        if key:
            unchecked = ssl._create_unverified_context()  # the server is this benchmark's own child
            self.connection = HTTPSConnection("127.0.0.1", port, timeout=120, context=unchecked)

    def send(self, method: str, path: str, body: bytes | dict[str, Any] = b"") -> tuple[int, Any]:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request(method, path, content, self.headers)
        response = self.connection.getresponse()
        return response.status, json.loads(response.read() or "null")


class Screen:
    """Notes when each table arrives, with its number of moves."""

    def __init__(self, port: int, game: str, language: str, key: str = "") -> None:
        self._arrivals: queue.Queue[tuple[int, float]] = queue.Queue()
        self._device = Device(port, key)
        self._device.connection.request("GET", f"{game}/events?lang={language}", headers=self._device.headers)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self._device.connection.getresponse():
            if moves := re.search(rb'data-moves=\\"(\d+)', line):
                self._arrivals.put((int(moves[1]), time.perf_counter()))

    def showed(self, moves: int) -> float:
        while (arrival := self._arrivals.get(timeout=120))[0] < moves:
            pass
        return arrival[1]


@contextmanager
def served() -> Iterator[tuple[int, int]]:
    """The port and the process of a server with no saved games."""
    command = [sys.executable, "-c", ON_LOOPBACK, "serve", "--port", "0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=os.environ | {"PIPSIGHT_HOME": home}
        ) as server,
    ):
        try:
            assert server.stdout is not None
            yield int(re.findall(rb":(\d+)/", server.stdout.readline())[0]), server.pid
        finally:
            server.terminate()


def clip_frames() -> list[bytes]:
    clip, frames = cv2.VideoCapture(str(CLIP)), []
    while (frame := clip.read()[1]) is not None:
        jpeg = cv2.imencode(".jpg", cv2.resize(frame, (1280, 720)), (cv2.IMWRITE_JPEG_QUALITY, 85))[1]
        frames.append(jpeg.tobytes())
    return frames


@contextmanager
def filming(port: int, game: str, frames: list[bytes], rates: list[float], key: str = "") -> Iterator[None]:
    done = threading.Event()

    def film() -> None:
        phone, began = Device(port, key), time.perf_counter()
        for count, frame in enumerate(cycle(frames), 1):
            shot = time.perf_counter()
            status, _ = phone.send("POST", f"{game}/frames?camera=phone&shot={shot}", frame)
            assert status == 200
            if done.wait(max(0, shot + 1 / FRAME_RATE - time.perf_counter())):
                rates.append(count / (time.perf_counter() - began))
                break
        phone.send("DELETE", f"{game}/frames?camera=phone")

    thread = threading.Thread(target=film)
    thread.start()
    yield
    done.set()
    thread.join()


def tap_times(player: Device, game: str, screens: list[Screen], luck: Random) -> Iterator[float]:
    """Milliseconds. Each tap edits a cell, which is legal whatever the camera has recorded."""
    for _ in range(TAPS):
        time.sleep(luck.uniform(0.1, 0.4))
        moves = player.send("GET", f"/api/v1{game}")[1]["moves"]
        edit = {"do": "correct", "player": "Ola", "box": "chance", "points": luck.randint(5, 30), "follows": moves}
        tapped = time.perf_counter()
        status, _ = player.send("POST", f"{game}/commands", edit)
        assert status in (200, 409)  # the camera may have moved first
        if status == 200:
            yield 1000 * (max(screen.showed(moves + 1) for screen in screens) - tapped)


def megabytes(pid: int) -> float:
    return int(re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000


def main() -> None:
    frames, luck = clip_frames(), Random(0)
    idle: list[float] = []
    busy: list[float] = []
    rates: list[float] = []
    memory: list[float] = []
    with served() as (port, pid):
        player = Device(port)
        game = player.send("POST", "/games", {"players": ["Aino", "Ola"]})[1]["go"]
        player.send("POST", f"{game}/commands", {"do": "enter", "faces": [1, 2, 2, 5, 6], "follows": 0})
        screens = [Screen(port, game, language) for language in LANGUAGES]
        with filming(port, game, frames, []):
            list(tap_times(player, game, screens, luck))  # loads the networks and the tables
        for _ in range(ROUNDS):
            idle += tap_times(player, game, screens, luck)
            with filming(port, game, frames, rates):
                busy += tap_times(player, game, screens, luck)
            memory.append(megabytes(pid))
    for name, times in (("idle", idle), ("filming", busy)):
        print(f"{name:8} {len(times)} taps  median {median(times):.1f} ms  95th percentile {slowest(times):.1f} ms")
    limit = 2 * slowest(idle) + 20
    print(f"limit    {limit:.1f} ms, with {median(rates):.1f} frames a second")
    print(f"memory   {' '.join(f'{size:.0f}' for size in memory)} MB")
    sys.exit(slowest(busy) > limit or memory[-1] > GROWTH * memory[1])


def slowest(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


if __name__ == "__main__":
    main()
