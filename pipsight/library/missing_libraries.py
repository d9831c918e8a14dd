"""Says what to install when OpenCV or ONNX Runtime will not load."""

from collections.abc import Iterator
from contextlib import contextmanager

from pipsight_texts.errors import PipsightError


@contextmanager
def missing_libraries() -> Iterator[None]:
    """Wrap code that imports or calls `pipsight_vision` or OpenCV."""
    try:
        yield
    except ImportError as error:
        refusal = _missing_library(error)
        if refusal is None:
            raise
        raise refusal from error


def _missing_library(error: ImportError) -> PipsightError | None:
    cause = str(error)
    if any(library in cause for library in ("libGL", "libglib", "libgthread", "libxcb")):
        return PipsightError("needs_libgl", cause=cause)
    if "onnxruntime" in cause and "DLL" in cause:
        return PipsightError("needs_visual_cpp")
    if (error.name or "").partition(".")[0] in ("cv2", "onnxruntime"):
        return PipsightError("needs_library", cause=cause)
    return None
