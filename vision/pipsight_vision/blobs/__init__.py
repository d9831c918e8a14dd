"""The classical reader: round blobs, grouped into the six layouts. It needs no model, and suits views from above."""

from pipsight_vision.blobs.reader import BlobReader

__all__ = ["BlobReader"]
