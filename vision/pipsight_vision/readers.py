"""Opens a reader by name."""

from functools import cache

from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Reader


@cache
def open_reader(name: str = "neural", *, threads: int | None = None) -> Reader:
    """The one shared reader of that name. `threads` limits the cores that one picture may use."""
    if name == "neural":
        from pipsight_vision.neural.reader import NeuralReader

        return NeuralReader(threads=threads)
    if name == "blobs":
        from pipsight_vision.blobs import BlobReader

        return BlobReader()
    raise PipsightError("unknown_reader", name=name)
