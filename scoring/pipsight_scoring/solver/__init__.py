"""Backward induction over every position of a game, and the cache of its results."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # called with (done, total), and only while something is being solved
