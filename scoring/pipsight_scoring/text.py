"""Names in each language, and how a typed name is matched to one."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pipsight_texts.catalog import ENGLISH, languages, translated

_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae"})
# Control characters, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Fillers of Hangul and Khmer, the blank of Braille, and selectors of another character's look.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


@dataclass(frozen=True, slots=True)
class Text:
    """A phrase in any language, `text[code]`: as its author gave it, as that language translates it, or in English."""

    english: str
    given: tuple[tuple[str, str], ...] = ()  # the author's own translations, by language

    @classmethod
    def by_language(cls, phrases: Mapping[str, str]) -> "Text":
        """Without an English phrase, the first stands in for it."""
        plain = cls(phrases.get(ENGLISH) or next(iter(phrases.values())))
        # What would be shown anyway is left out, so that texts which read alike are equal.
        own = (
            (code, phrase)
            for code, phrase in phrases.items()
            if phrase != plain[code] or (code != ENGLISH and code not in languages())
        )
        return cls(plain.english, tuple(sorted(own)))

    def __getitem__(self, code: str) -> str:
        given, language = dict(self.given), languages().get(code)
        for tag in (code, *(language.tags if language else ())):
            if tag in given:
                return given[tag]
        return translated(self.english, code)

    def __str__(self) -> str:
        return self.english

    def followed_by(self, label: str) -> "Text":
        return Text.by_language({code: f"{self[code]} {label}" for code in (ENGLISH, *languages())})

    def to_data(self) -> str | dict[str, str]:
        return {ENGLISH: self.english, **dict(self.given)} if self.given else self.english

    def written(self) -> tuple[str, ...]:
        """The phrases that its author wrote."""
        return self.english, *(phrase for _, phrase in self.given)

    def spellings(self) -> tuple[str, ...]:
        return *self.written(), *(self[code] for code in languages())


def fold(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if letter.isalnum())


def tidy(phrase: str) -> str:
    """The phrase composed (NFC), on one line and without stray spaces."""
    return " ".join(unicodedata.normalize("NFC", phrase).replace("\ufeff", "").replace("\u200b", "").split())


def is_printable(phrase: str) -> bool:
    return not any(unicodedata.category(sign) in _UNPRINTABLE or sign in _DIRECTION_OVERRIDES for sign in phrase)


def visible(phrase: str) -> str:
    """Without the characters that leave no mark, such as joiners and fillers."""
    return "".join(sign for sign in phrase if unicodedata.category(sign) != "Cf" and not _BLANK.match(sign)).strip()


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
