import numpy as np

from pipsight_vision.tracking.exposure import MOST_FRAMES, Exposure
from pipsight_vision.tracking.scene import Scene


def test_an_exposure_is_the_mean_of_its_frames():
    frames = np.random.default_rng(0).integers(0, 256, (7, 90, 160, 3), np.uint8)
    exposure = Exposure(frames[0], Scene(frames[0], 0))
    assert all(exposure.add(frame) for frame in frames[1:])
    assert np.array_equal(exposure.picture(), frames.mean(0).round())


def test_a_long_exposure_ends_before_white_overflows():
    white = np.full((90, 160, 3), 255, np.uint8)
    exposure = Exposure(white, Scene(white, 0))
    assert sum(exposure.add(white) for _ in range(2 * MOST_FRAMES)) == MOST_FRAMES - 1
    assert np.array_equal(exposure.picture(), white)
