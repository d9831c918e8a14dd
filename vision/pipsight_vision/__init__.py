"""Turns pictures into dice. Knows no game."""
