"""Names in three languages, and how a typed name is matched to one."""

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

LANGUAGES = ("en", "fi", "no")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae"})
# Control characters, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@dataclass(frozen=True, slots=True)
class Text:
    """One phrase in each language: `text["fi"]`."""

    en: str
    fi: str
    no: str

    @classmethod
    def same(cls, phrase: str) -> "Text":
        return cls(phrase, phrase, phrase)

    def __getitem__(self, language: str) -> str:
        return self.to_data().get(language, self.en)

    def __str__(self) -> str:
        return self.en

    def to_data(self) -> dict[str, str]:
        return {"en": self.en, "fi": self.fi, "no": self.no}

    def spellings(self) -> tuple[str, ...]:
        return self.en, self.fi, self.no


def fold(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if letter.isalnum())


def tidy(phrase: str) -> str:
    """The phrase composed (NFC), on one line and without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", phrase).replace("\ufeff", "").replace("\u200b", "").split())


def is_printable(phrase: str) -> bool:
    return not any(unicodedata.category(sign) in _UNPRINTABLE or sign in _DIRECTION_OVERRIDES for sign in phrase)


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, short and harmless enough to repeat in a message."""
    phrase = str(value)
    if len(phrase) <= limit and phrase.isprintable():
        return phrase
    shown = "".join(sign if is_printable(sign) else "?" for sign in phrase[:limit])
    return shown + "…" if len(phrase) > limit else shown


def nearest_first(typed: str, names: Iterable[str]) -> str:
    """The names as a list for a message, led by the one that was probably meant."""
    listed = list(names)
    meant = difflib.get_close_matches(typed[:40].lower(), listed, n=1)
    return ", ".join(dict.fromkeys(meant + listed))
