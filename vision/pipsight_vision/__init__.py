"""Turns pictures into dice. Knows no game."""

import os

# With these on, some Windows cameras take a minute to open. OpenCV reads the setting as it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
