"""Words and numbers in one language, and which language the user wants."""

import locale
import os
import plistlib
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pipsight_scoring.text import Text
from pipsight_texts.catalog import ENGLISH, languages, texts
from pipsight_texts.errors import PipsightError

LANGUAGES = {code: language.name for code, language in languages().items()}


@dataclass(frozen=True, slots=True)
class Translator:
    """Words and numbers in one language. Call it with a key and the details for that text's `{places}`."""

    language: str = ENGLISH

    def __call__(self, key: str, /, **details: object) -> str:
        """A key that has the subkeys `one` and `other` takes its form from the detail `count`."""
        if "count" in details and key not in self:
            key += ".one" if details["count"] == 1 else ".other"
        return texts(self.language)[key].format(**details)

    def __contains__(self, key: str) -> bool:
        return key in texts(self.language)

    @property
    def tags(self) -> tuple[str, ...]:
        """The language's codes in browsers, by which its voices are known."""
        return languages()[self.language].tags

    def get(self, key: str, default: str) -> str:
        return texts(self.language).get(key, default)

    def section(self, prefix: str) -> dict[str, str]:
        """Every text under `prefix`, unformatted, by the rest of its key."""
        start = f"{prefix}."
        return {key.removeprefix(start): text for key, text in texts(self.language).items() if key.startswith(start)}

    def number(self, value: float, digits: int = 1, *, signed: bool = False) -> str:
        text = f"{value:{'+' if signed else ''}z.{digits}f}"
        return text.replace(".", self("format.decimal_mark"))

    def percent(self, chance: float) -> str:
        """Whole percent, but never 0 or 100 for what could still go the other way."""
        amount = str(round(100 * chance))
        if amount == "0" and chance > 1e-9:
            amount = "<1"
        elif amount == "100" and chance < 1 - 1e-6:
            amount = ">99"
        return self("format.percent", amount=amount)

    def listing(self, items: Iterable[str]) -> str:
        """'Aino, Eero and Ola'."""
        *first, last = list(items) or [""]
        return self("format.and", first=", ".join(first), last=last) if first else last

    def error(self, refusal: PipsightError) -> str:
        details = {
            name: detail[self.language] if isinstance(detail, Text) else detail
            for name, detail in refusal.details.items()
        }
        return texts(self.language)[f"errors.{refusal.wording}"].format(**details)


def language_named(name: str) -> str | None:
    """The language meant by a name such as 'fi', 'nb_NO.UTF-8', 'nn-NO' or 'Finnish_Finland', if we have it."""
    words = re.split(r"[^\w]|_", name.strip().lower())
    known = {
        spelling.lower(): code
        for code, language in reversed(languages().items())
        for spelling in (language.name, *language.tags, *language.aliases)
    } | {code.lower(): code for code in languages()}
    return known.get("-".join(words[:2])) or known.get(words[0])


def system_language() -> str:
    """The first of the user's languages that we have, or else English."""
    return next(filter(None, map(language_named, _preferred_locales())), ENGLISH)


def _preferred_locales() -> list[str]:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    from_environment = [*os.environ.get("LANGUAGE", "").split(":"), chosen]
    return from_environment if any(from_environment) else _desktop_locales()


def _desktop_locales() -> list[str]:
    """Windows, and macOS outside a terminal, keep the language out of the environment."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    try:
        preferences = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
    except (OSError, RuntimeError, ValueError):
        return []
    return list(preferences.get("AppleLanguages", []))
