"""How this computer was last set."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields

from pipsight_scoring.files import write_own
from pipsight_scoring.storage.store import home_folder
from pipsight_texts.errors import PipsightError

FILE_NAME = "live.json"
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Preferences:
    """Three taps set them again, so a file that cannot be read or written is no reason to stop."""

    camera: int = 0
    mirrored: bool = False
    phones: bool = False  # may join

    @classmethod
    def load(cls) -> "Preferences":
        saved = _saved()
        if saved.get("format") != FORMAT:
            return cls()
        usable = (field.name for field in fields(cls) if type(saved.get(field.name)) is field.type)
        return cls(**{name: saved[name] for name in usable})  # type: ignore[arg-type]

    def save(self) -> None:
        if _saved().get("format", FORMAT) != FORMAT:
            return  # a later release's file
        with suppress(PipsightError):
            write_own(home_folder() / FILE_NAME, json.dumps({"format": FORMAT, **asdict(self)}).encode())


def _saved() -> dict[str, object]:
    try:
        with (home_folder() / FILE_NAME).open("rb") as file:
            saved = json.loads(file.read(4096))
    except (OSError, ValueError, RecursionError):
        return {}
    return saved if isinstance(saved, dict) else {}
