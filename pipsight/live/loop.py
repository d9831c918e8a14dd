"""Steps a session, and draws it for the plain window and the recorder."""

import time
from collections.abc import Callable

from pipsight.live import keys
from pipsight.live.recorder import Recorder
from pipsight.live.session import Session
from pipsight.live.window import Window
from pipsight.overlay.painter import STAGE, Screen

LONGEST_WAIT = 0.25  # seconds between a video's frames; a longer gap is not sat through


def run(
    session: Session,
    goes_on: Callable[[], bool],
    *,
    window: Window | None = None,
    recorder: Recorder | None = None,
    paced: bool = True,
    simple: bool = False,
) -> None:
    """`goes_on` is asked after each frame. If `paced`, a video plays at its own speed, or as near as it can."""
    t, screen, due = session.t, Screen(simple=simple), time.perf_counter()
    while not (window and window.closed):
        before = session.time
        session.step()
        if not goes_on():
            return
        wait = min(session.time - before, LONGEST_WAIT) if paced and session.is_video else 0
        due = max(due + wait, time.perf_counter())
        if session.table and (window or recorder):
            view, aim = session.table.view(t), session.camera_view(t).aim
            note = f"{aim} {t('live.aim_key')}" if aim else session.note(t)
            picture = session.picture((STAGE.width, STAGE.height))
            drawn = screen.draw(picture, view, note=note, keys=keys.legend(t, view) if window else "")
            if recorder and picture is not None:
                recorder.add(drawn, session.time)
                if trouble := recorder.new_trouble():
                    session.tell(trouble)
            key = window and window.show(drawn, due - time.perf_counter())
            if key == "q":
                return
            if key == "enter" and aim:
                session.aimed = True
            elif key and (command := keys.command_of(key, view)):
                session.give(command, follows=view.moves)
        time.sleep(max(0, due - time.perf_counter()))
