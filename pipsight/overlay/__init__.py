"""Draws dice, advice and scores on pictures. Decides nothing."""

from pipsight.overlay.painter import annotate

__all__ = ["annotate"]
