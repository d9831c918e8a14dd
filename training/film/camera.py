"""Shoots a script, with a real camera's shake, blur, flicker and noise."""

import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from pipsight_vision.sources import Shot
from training.film.layers import Layer, die_layer, hand_layer
from training.film.script import Script, Stay
from training.film.stage import Stage
from training.render.picture import render
from training.render.scene import Floats, Rng

LONGEST_SHUTTER = 1 / 40
BUMP_SECONDS = 0.35


class Film:
    """Iterate for the frames. They are made as they are asked for, and are the same each time."""

    def __init__(self, rng: Rng, stage: Stage, script: Script) -> None:
        self.stage, self.script = stage, script
        camera = stage.scene.camera
        self.size = camera.width, camera.height
        self._table = render(stage.scene).pixels
        self._noise = np.clip(rng.normal(128, stage.noise, (camera.height + 16, camera.width, 3)), 0, 255).astype(
            np.uint8
        )
        self._jolts = rng.uniform(-0.04, 0.04, (len(script.bumps), 2)) * camera.height
        self._tremors = rng.uniform((0.2, 0), (2.5, 7), (3, 4, 2))  # hertz and phase, of x, y and roll
        self._shutter = min(0.6 / stage.rate, LONGEST_SHUTTER)

    def __iter__(self) -> Iterator[Shot]:
        return self.between(0, self.script.length)

    def between(self, start: float, end: float) -> Iterator[Shot]:
        resting: dict[Stay, Layer | None] = {}
        for index in range(math.ceil(start * self.stage.rate), math.ceil(end * self.stage.rate)):
            time = index / self.stage.rate
            stays = [stay for stay in self.script.stays if stay.start <= time < stay.end]
            resting = {s: resting.get(s) or self._die(s, s.rest + 1) for s in stays if time - self._shutter >= s.rest}
            stays.sort(key=lambda stay: -stay.at(time)["center"][1])
            frame = self._table.copy()
            for layers in ([resting.get(stay) or self._die(stay, time) for stay in stays], [self._hand(time)]):
                for draw in (Layer.cast_shadow, Layer.paint):
                    for layer in filter(None, layers):
                        draw(layer, frame)
            yield Shot(self._exposed(self._shaken(frame, time), index), time)

    def save(self, path: Path) -> None:
        """Write an `.avi` as MJPG, or an `.mp4`."""
        codec = cv2.VideoWriter.fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        writer = cv2.VideoWriter(str(path), codec, self.stage.rate, self.size)
        for frame, _ in self:
            writer.write(frame)
        writer.release()

    def _die(self, stay: Stay, time: float) -> Layer | None:
        return die_layer(self.stage.scene, self._table, stay.at(time), stay.at(time - self._shutter))

    def _hand(self, time: float) -> Layer | None:
        hand = self.script.hand_at(time)
        before = self.script.hand_at(time - self._shutter)
        return hand_layer(self.stage.scene.camera, hand, before or hand, self.stage.skin) if hand else None

    def _pose(self, time: float) -> Floats:
        """The camera's x and y in pixels, and its roll in degrees."""
        pose: Floats = np.zeros(3)
        for bump, jolt in zip(self.script.bumps, self._jolts, strict=True):
            if time > bump:
                share = min(1, (time - bump) / BUMP_SECONDS)
                pose[:2] = jolt + (pose[:2] - jolt) * (1 - share) * math.cos(11 * share)
        if self.stage.view == "handheld":
            hertz, phase = self._tremors[..., 0], self._tremors[..., 1]
            sway = (np.sin(2 * np.pi * hertz * time + phase) / hertz).sum(axis=1)
            pose = pose + sway * (self.size[1] / 400, self.size[1] / 400, 0.08)
        return pose

    def _shaken(self, frame: Frame, time: float) -> Frame:
        now, before = self._pose(time), self._pose(time - self._shutter)
        if now.any():
            move = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), now[2], 1)
            move = move + np.column_stack([np.zeros((2, 2)), now[:2]])
            frame = np.asarray(cv2.warpAffine(frame, move, self.size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
        across, down = (1 + round(abs(way)) for way in (now - before)[:2])
        return np.asarray(cv2.blur(frame, (across, down)), np.uint8) if across * down > 1 else frame

    def _exposed(self, frame: Frame, index: int) -> Frame:
        time = index / self.stage.rate
        dimmed = sum(change <= time for change in self.script.lamp_changes) % 2
        gain = self.stage.exposure * (1 - 0.25 * dimmed) * (1 + self.stage.flicker * math.sin(2.1 * index))
        noise = self._noise[index * 7 % 16 :][: self.size[1]]
        return np.asarray(cv2.addWeighted(cv2.GaussianBlur(frame, (3, 3), 0.6), gain, noise, 1, -128), np.uint8)
