"""The SMART texts that a teacher saved on the page, for every later game that a page or a window starts."""

from pathlib import Path

from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.rules.talk import Talk, load_talk
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError


def talk_file(store: Store) -> Path:
    return store.path.parent / "talk.toml"


def saved_talk(store: Store, rules: Rules) -> Talk | None:
    """None if the game has no talking, or no teacher has used the editor."""
    if not (rules.talk_points and talk_file(store).exists()):
        return None
    try:
        return load_talk(talk_file(store))
    except PipsightError as trouble:
        raise PipsightError("talk_unreadable") from trouble
