"""Backward induction over every position of a game, and the cache of its results."""
