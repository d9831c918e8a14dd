"""`pipsight.read` of a 1280×720 array, against resizing it and running a network shaped like YOLOv5n."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

import pipsight
from benchmarks.commands import SAMPLE
from benchmarks.grading import PHOTOS, labelled
from pipsight_models.networks import usual_threads
from pipsight_vision.readers import open_reader
from pipsight_vision.reading import Frame
from pipsight_vision.verdict import decide

LIMIT = 0.5


def yardstick(threads: int) -> Callable[[Frame], object]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "yardstick.onnx")
        subprocess.run([sys.executable, PHOTOS.parent / "bin" / "make-yardstick", path], check=True)
        session = onnxruntime.InferenceSession(path.read_bytes(), options)
    return lambda frame: session.run(None, {"image": cv2.dnn.blobFromImage(frame, 1 / 255, (640, 384))})


def at_720p(frame: Frame) -> Frame:
    """Fitted inside 1280×720, with its border pixels drawn out to the sides."""
    scale = min(1280 / frame.shape[1], 720 / frame.shape[0])
    fitted = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    below, right = 720 - fitted.shape[0], 1280 - fitted.shape[1]
    return np.asarray(cv2.copyMakeBorder(fitted, 0, below, 0, right, cv2.BORDER_REPLICATE), np.uint8)


def milliseconds(
    jobs: list[Callable[[Frame], object]], frames: list[Frame], repeats: int, clock: Callable[[], float]
) -> list[float]:
    """Each job's mean over the frames of its median time. The jobs take turns, to meet the same noise."""
    times = np.zeros((len(jobs), len(frames), repeats))
    for frame, repeat, job in np.ndindex(len(frames), repeats, len(jobs)):
        began = clock()
        jobs[job](frames[frame])
        times[job, frame, repeat] = clock() - began
    return [1000 * statistics.fmean(np.median(one, axis=1)) for one in times]


def main() -> None:
    jobs = [lambda frame: pipsight.read(frame, dice=5), yardstick(usual_threads())]
    real = [at_720p(frame) for frame, faces in labelled(PHOTOS / "check") if len(faces) == 5]
    sample = np.asarray(cv2.imread(str(SAMPLE)), np.uint8)
    ratios = []
    for name, frames, repeats in (("the sample", [sample], 101), (f"{len(real)} real rolls", real, 9)):
        ours, theirs = milliseconds(jobs, frames, repeats, time.perf_counter)
        ratios.append(ours / theirs)
        print(f"{name}, {usual_threads()} threads: {ours:.1f} ms against {theirs:.1f} ms, ratio {ratios[-1]:.2f}")
    # Other programs disturb this one far less.
    cv2.setNumThreads(1)
    alone = [lambda frame: decide(open_reader(threads=1).survey(frame, 5), 5), yardstick(1)]
    ours, theirs = milliseconds(alone, real, 5, time.thread_time)
    print(f"{len(real)} real rolls, CPU time of 1 thread: {ours:.1f} ms against {theirs:.1f} ms, {ours / theirs:.2f}")
    sys.exit(max(ratios) > LIMIT)


if __name__ == "__main__":
    main()
