"""What the usual boxes are called, and what people type for them."""

from functools import cache
from typing import Any

from pipsight_scoring.files import read_data
from pipsight_texts.catalog import typed_names


def usual_name(box_id: str) -> str:
    return str(_names().get(box_id, {}).get("name", box_id.replace("_", " ").capitalize()))


def usual_aliases(box_id: str) -> tuple[str, ...]:
    """In every language. They are not saved with a game, so old games understand new ones too."""
    return *_names().get(box_id, {}).get("aliases", ()), *typed_names("boxes", box_id)


def usual_ids() -> tuple[str, ...]:
    return tuple(_names())


@cache
def _names() -> dict[str, Any]:
    return read_data("box_names.toml")
