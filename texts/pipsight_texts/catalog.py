"""Each language is a folder of TOML files under `locales`, and a key is the dotted path to a text.

What a language lacks is said in English.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ENGLISH = "en"
LOCALES = Path(__file__).parent / "locales"


@dataclass(frozen=True, slots=True)
class Language:
    name: str  # in itself
    tags: tuple[str, ...]  # its codes in browsers and systems, the most usual first
    aliases: tuple[str, ...]  # what Windows calls it


@cache
def languages() -> dict[str, Language]:
    """By code, English first."""
    found = (folder.name for folder in LOCALES.iterdir() if any(folder.glob("*.toml")))
    return {
        code: Language(
            name=_names(code).get("language.name", code),
            tags=tuple(_listed(_names(code).get("language.tags", code))),
            aliases=tuple(_listed(_names(code).get("language.aliases", ""))),
        )
        for code in sorted(found, key=lambda code: (code != ENGLISH, code))
    }


@cache
def texts(language: str) -> Mapping[str, str]:
    return own_texts(language) if language == ENGLISH else {**texts(ENGLISH), **own_texts(language)}


def own_texts(language: str) -> dict[str, str]:
    return {key: text for file in sorted((LOCALES / language).glob("*.toml")) for key, text in _read(file).items()}


def translated(english: str, language: str) -> str:
    """Rule files and saved games hold their names in English. Those that are Pipsight's own have keys."""
    key = _keys_of_names().get(english)
    return _names(language).get(key, english) if key and language in languages() else english


def typed_names(kind: str, named: str) -> Iterator[str]:
    """What people also type for one of the `games`, `boxes` or `house_rules`, or for playing `without` a rule."""
    for language in languages():
        yield from _listed(_names(language).get(f"typed.{kind}.{named}", ""))


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from flatten(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


@cache
def _keys_of_names() -> dict[str, str]:
    return {text: key for key, text in _names(ENGLISH).items() if key.startswith("names.")}


def _names(language: str) -> Mapping[str, str]:
    """Names may be typed in any language, so this one file is read without the others, for a quick start."""
    return _read(LOCALES / language / "names.toml")


@cache
def _read(file: Path) -> Mapping[str, str]:
    return dict(flatten(tomllib.loads(file.read_text("utf-8")))) if file.exists() else {}


def _listed(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.split(",")))
