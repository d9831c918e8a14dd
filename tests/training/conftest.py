import importlib.util

import pytest


@pytest.fixture(autouse=True)
def training_extra(missing):
    for package in ("matplotlib", "mujoco", "numba", "onnx", "torch"):
        if importlib.util.find_spec(package) is None:
            missing(f"{package} is not installed; it comes with the train extra")
