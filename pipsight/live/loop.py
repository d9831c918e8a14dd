"""Runs a session until its video ends or its window is closed."""

import time
from collections.abc import Callable

from pipsight.live.controls import Controls
from pipsight.live.recorder import Recorder
from pipsight.live.session import Session
from pipsight.live.window import Window
from pipsight.overlay.screen import Screen

LONGEST_WAIT = 0.25  # seconds between a video's frames; a longer gap is not sat through


def run(session: Session, window: Window | None, recorder: Recorder | None, each_frame: Callable[[], None]) -> None:
    """With a window a video plays at its own pace, or as near as it can. Without one, at full speed."""
    eye, screen = session.eye, Screen()
    controls = Controls(session, screen)
    due = time.monotonic()
    while not (eye.ended or controls.quit or (window and window.closed)):
        before = eye.time
        session.step()
        each_frame()
        if window is None and recorder is None:
            continue
        picture = screen.draw(controls.display(), eye.frame, eye.places)
        if recorder and eye.frame is not None:
            recorder.add(picture, eye.time)
        if window:
            window.show(picture, full_screen=session.preferences.full_screen)
            due = max(due + min(eye.time - before, LONGEST_WAIT), time.monotonic())
            for gesture in window.gestures(0 if eye.length is None else due - time.monotonic()):
                controls.handle(gesture)
