"""A long exposure of a still table: averaging its frames takes away the noise of a dim room."""

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from pipsight_vision.tracking.scene import Scene

MOST_FRAMES = 256  # so that the sum fits in 16 bits, at half the memory of floats


class Exposure:
    """Starts with the frame that `scene` was given last."""

    def __init__(self, frame: Frame, scene: Scene) -> None:
        self._scene, self._opened = scene, scene.now
        self._sum, self._frames = frame.astype(np.uint16), 1

    def add(self, frame: Frame) -> bool:
        """False if anything has moved or it is full, which ends the exposure."""
        if self._frames == MOST_FRAMES:
            return False
        if self._scene.now.pose is not self._opened.pose or self._scene.changed_since(self._opened):
            return False
        self._sum += frame
        self._frames += 1
        return True

    def picture(self) -> Frame:
        return np.asarray(cv2.convertScaleAbs(self._sum, alpha=1 / self._frames), np.uint8)
