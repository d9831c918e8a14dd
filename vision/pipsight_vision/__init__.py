"""Turns pictures into dice. Knows no game."""

import os

# With these on, some Windows cameras take a minute to open. OpenCV reads the setting as it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# We say what is wrong with a video. FFmpeg would fill the terminal with its own view of it.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
