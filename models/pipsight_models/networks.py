"""Opens a network with ONNX Runtime."""

import os
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

Name = Literal["finder", "reader"]

NAMES: tuple[Name, ...] = get_args(Name)
SHIPPED = Path(__file__).parent
MOST_THREADS = 4  # the networks are so small that more threads only wait for each other


def usual_threads() -> int:
    return min(MOST_THREADS, os.cpu_count() or 1)


class Network:
    """Takes a batch of BGR pictures as they are: each network normalises its own input. Thread-safe."""

    def __init__(self, name: Name, folder: Path = SHIPPED, threads: int | None = None) -> None:
        # ONNX Runtime reads this once, as it loads, and would otherwise keep and send telemetry.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or usual_threads()
        options.log_severity_level = 3
        # Waking a thread takes longer than one of these layers, so they spin within a run. If they went on between
        # frames, they would drain a laptop's battery and starve the video decoder.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        weights = (folder / f"{name}.onnx").read_bytes()
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def __call__(self, pictures: NDArray[np.uint8]) -> NDArray[np.float32]:
        answer: NDArray[np.float32] = self._session.run(None, {"pictures": pictures})[0]
        return answer
