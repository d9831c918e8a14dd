"""How a long job reports."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # called with (done, total), and only while something is being solved
