"""Draws dice, advice and the sheet on pictures. Decides nothing."""

from pipsight.overlay.photo import annotate

__all__ = ["annotate"]
