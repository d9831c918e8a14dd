"""Shoots a take through a real camera's blur, shake, exposure, noise and compression."""

import math
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.film.acting import Take
from training.film.dice import HALF, Floats, Rng
from training.film.renderer import Renderer, Sight, camera_of
from training.film.scenarios import View
from training.film.timeline import UP
from training.film.world import RATE

BUMP_SECONDS = 0.35
EXPOSURE_SPEED = 2.5  # how many times a second the automatic exposure would close its gap


def frames(take: Take) -> Iterator[tuple[Frame, float]]:
    """Each frame in BGR, with its time, as a camera gives them but uncompressed. They are the same each time."""
    world, poses = take.timeline.world, take.timeline.poses
    view, rng = world.scenario.view, np.random.default_rng(take.seed)
    sensor, shake = _Sensor(rng, view), _Shake(rng, view, take.timeline.bumps)
    exposed = max(1, round(view.shutter * RATE))
    renderer = Renderer(world)
    for number in range(math.ceil((len(poses) - exposed) * view.fps / RATE)):
        time, first = number / view.fps, number * RATE // view.fps
        moments = poses[first : first + exposed : 2 if exposed > 3 else 1]
        picture = sensor.gather([renderer.draw(pose) for pose in moments])
        if world.scenario.shaky:
            picture = shake.seen(picture, time, renderer.camera)
        yield sensor.read_out(picture, number), time


def places_of_dice(take: Take) -> Callable[[float], Floats]:
    """For a time, the pixel at which the film shows the middle of each die's top."""
    world, poses, rng = take.timeline.world, take.timeline.poses, np.random.default_rng(take.seed)
    _, shake = _Sensor(rng, world.scenario.view), _Shake(rng, world.scenario.view, take.timeline.bumps)
    world.arrange(poses[0])
    camera = camera_of(world)

    def places(time: float) -> Floats:
        pixels, _ = camera.pixels(poses[round(time * RATE)].dice[:, :3] + HALF * UP)
        return np.asarray(cv2.perspectiveTransform(pixels[None], shake.warp(time, camera))[0], float)

    return places


def save(take: Take, path: Path, crf: int = 25) -> None:
    """Write an H.264 film with ffmpeg. A higher `crf` gives a smaller and coarser one."""
    view, unfinished = take.timeline.world.scenario.view, path.with_stem(f"{path.stem}.part")
    source = "-f rawvideo -pix_fmt bgr24 -s {}x{} -r {} -i -".format(*view.size, view.fps)
    command = f"ffmpeg -v error -y {source} -threads 1 -preset veryfast -crf {crf} -pix_fmt yuv420p".split()
    path.parent.mkdir(parents=True, exist_ok=True)
    with subprocess.Popen([*command, unfinished.absolute()], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin is not None
        for frame, _ in frames(take):
            encoder.stdin.write(frame.data)
    if encoder.returncode:
        raise subprocess.CalledProcessError(encoder.returncode, command)
    unfinished.replace(path)


class _Sensor:
    def __init__(self, rng: Rng, view: View) -> None:
        self._rng, self._view = rng, view
        width, height = view.size
        self._noise = (128.5 + view.noise * rng.standard_normal((2 * height, width, 3), np.float32)).astype(np.uint8)
        self._gathered: tuple[Sequence[Frame], Frame] | None = None
        self._gain, self._level = 1.0, 0.0

    def gather(self, moments: Sequence[Frame]) -> Frame:
        """What the lens makes of the pictures that pass while the shutter is open."""
        if self._gathered is None or any(a is not b for a, b in zip(moments, self._gathered[0], strict=True)):
            mean = moments[0]
            for count, moment in enumerate(moments[1:], 2):
                mean = np.asarray(cv2.addWeighted(mean, 1 - 1 / count, moment, 1 / count, 0), np.uint8)
            self._gathered = moments, np.asarray(cv2.GaussianBlur(mean, (5, 5), 0.8), np.uint8)
        return self._gathered[1]

    def read_out(self, picture: Frame, number: int) -> Frame:
        view, brightness = self._view, float(picture[::8, ::8].mean())
        self._level, time = self._level or brightness, number / view.fps
        self._gain += (self._level / brightness - self._gain) * EXPOSURE_SPEED / view.fps
        gain = self._gain * view.exposure * (1 + view.flicker * math.sin(2.1 * number))
        if view.hunting:
            gain *= 1 + 0.15 * math.sin(3 * time)
            picture = np.asarray(cv2.GaussianBlur(picture, (0, 0), 2.5), np.uint8) if time % 1.7 < 0.25 else picture
        if view.bands:
            rows = 1 - view.bands * (1 + np.sin(np.linspace(0, 21, len(picture)) + 19 * time))
            shades = cv2.resize((255 * rows).astype(np.uint8)[:, None], picture.shape[1::-1])
            picture = np.asarray(cv2.multiply(picture, cv2.merge([shades] * 3), scale=1 / 255), np.uint8)
        noise = self._noise[self._rng.integers(len(picture)) :][: len(picture)]
        return np.asarray(cv2.addWeighted(picture, gain, noise, 1, -128), np.uint8)


class _Shake:
    """A camera that turns about its lens, so that one wide picture holds all that it can see."""

    def __init__(self, rng: Rng, view: View, bumps: Sequence[float]) -> None:
        self._view = view
        self._bumps = [(time, rng.choice((-1, 1), 3) * rng.uniform(0.01, 0.025, 3)) for time in bumps]
        self._hertz, self._phases = rng.uniform(0.2, 2.5, (3, 4)), rng.uniform(0, 2 * np.pi, (3, 4))

    def warp(self, time: float, camera: Sight) -> Floats:
        wide, narrow = (
            np.array([[camera.focal, 0, (width - 1) / 2], [0, camera.focal, (height - 1) / 2], [0, 0, 1]])
            for width, height in (camera.size, self._view.size)
        )
        return np.asarray(narrow @ cv2.Rodrigues(self._turn(time))[0] @ np.linalg.inv(wide), float)

    def seen(self, picture: Frame, time: float, camera: Sight) -> Frame:
        frame = cv2.warpPerspective(picture, self.warp(time, camera), self._view.size, borderMode=cv2.BORDER_REPLICATE)
        turned = self._turn(time) - self._turn(time - self._view.shutter)
        down, across = (1 + round(abs(camera.focal * way)) for way in turned[:2])
        return np.asarray(cv2.blur(frame, (across, down)) if across * down > 1 else frame, np.uint8)

    def _turn(self, time: float) -> Floats:
        """Pitch, yaw and roll, in radians."""
        turn: Floats = np.zeros(3)
        for start, jolt in self._bumps:
            if time > start:
                share = min(1, (time - start) / BUMP_SECONDS)
                turn = jolt + (turn - jolt) * (1 - share) * math.cos(11 * share)
        if self._view.handheld:
            turn = turn + 0.0016 * (np.sin(2 * np.pi * self._hertz * time + self._phases) / self._hertz).sum(axis=1)
        return turn
