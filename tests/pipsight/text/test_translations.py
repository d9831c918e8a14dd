import ast
import plistlib
import string
import sys
import tomllib
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from pipsight.text.translator import LANGUAGES, Translator, language_named, system_language
from pipsight_scoring import schemas
from pipsight_texts.catalog import LOCALES, flatten, own_texts, texts
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import ProblemCode

ROOT = Path(__file__).parents[3]
OTHERS = ["fi", "no"]  # these are kept whole; a further language may leave texts to English
NAMES = ("names.", "typed.", "language.")  # a name may be the same in every language, and be typed in more ways


def places(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.fixture(scope="module")
def calls():
    files = [file for folder in ("pipsight", "scoring", "vision", "models") for file in (ROOT / folder).rglob("*.py")]
    trees = {file: ast.parse(file.read_text("utf-8")) for file in files}
    return [(file, node) for file, tree in trees.items() for node in ast.walk(tree) if isinstance(node, ast.Call)]


def literals(call):
    return [argument.value for argument in call.args if isinstance(argument, ast.Constant)]


def callee(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


@pytest.mark.parametrize("language", list(LANGUAGES)[1:])
def test_every_text_is_translated_with_the_same_places(language):
    english, translated = (
        {key: places(text) for key, text in own_texts(each).items() if not key.startswith(NAMES)}
        for each in ("en", language)
    )
    assert translated == (english if language in OTHERS else {key: english.get(key) for key in translated})


def test_every_refusal_has_a_text_and_gets_its_details_and_every_text_a_refusal(calls):
    english, raised, faults = Translator().section("errors"), set(schemas._CODES.values()), []
    for file, call in calls:
        if callee(call) in ("PipsightError", "NotSolved", "DamageError") and literals(call):
            given = {keyword.arg for keyword in call.keywords}
            raised.add(code := literals(call)[0])
            if len(call.args) > 1 or not (None in given or places(english.get(code, "")) <= given):
                faults.append((file.name, code))
    assert (faults, raised) == ([], set(english))


def test_every_problem_has_a_text():
    assert set(Translator().section("problems")) == set(get_args(ProblemCode))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_files_claim_one_key(language):
    tables = [tomllib.loads(file.read_text("utf-8")) for file in (LOCALES / language).glob("*.toml")]
    claims = Counter(key for table in tables for key, _ in flatten(table))
    assert [key for key, count in claims.items() if count > 1] == []


def test_every_key_in_the_source_has_a_text_and_gets_its_details(calls):
    english = texts("en")
    faults = []
    for file, call in calls:
        given = {keyword.arg for keyword in call.keywords}
        if callee(call) == "t" and literals(call):
            key = literals(call)[0]
            text = english.get(key) or english.get(f"{key}.other")
            if text is None or (None not in given and not places(text) <= given):
                faults.append((file.name, key))
        elif callee(call) in ("Option", "Argument"):
            keys = [keyword.value.value for keyword in call.keywords if keyword.arg == "help"]
            faults += [(file.name, key) for key in keys if key not in english]
    assert faults == []


@pytest.mark.parametrize(("language", "number"), [("en", "248.44"), ("fi", "248,44"), ("no", "248,44")])
def test_finnish_and_norwegian_use_a_decimal_comma(language, number):
    assert Translator(language).number(248.44, 2) == number


def test_a_tiny_loss_is_not_written_as_minus_zero():
    assert Translator().number(-0.001) == "0.0"


@pytest.mark.parametrize(("chance", "text"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")])
def test_only_a_certainty_is_0_or_100_percent(chance, text):
    assert Translator().percent(chance) == text


def test_a_refusal_is_worded_by_its_code():
    refusal = PipsightError("needs_library", cause="{cv2}")
    assert "would not load ({cv2})" in str(refusal) == Translator("en").error(refusal)
    assert "ei latautunut ({cv2})" in Translator("fi").error(refusal)


@pytest.mark.parametrize(
    ("name", "language"),
    [("fi_FI.UTF-8", "fi"), ("NB", "no"), ("nn-NO", "no"), ("Norwegian Bokmål_Norway", "no"), ("fil_PH", None)],
)
def test_locales_are_known_by_each_systems_spelling(name, language):
    assert language_named(name) == language


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "fi_FI.UTF-8"}, "fi"),
        ({"LANG": "fi_FI.UTF-8", "LC_ALL": "nb_NO"}, "no"),
        ({"LANG": "en_US", "LANGUAGE": "sv:nn:en"}, "no"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_environment_picks_the_language(environment, language, monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked directly")
def test_a_mac_without_a_locale_follows_its_system_settings(tmp_path, monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    settings = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(plistlib.dumps({"AppleLanguages": ["sv-SE", "fi-FI"]}, fmt=plistlib.FMT_BINARY))
    assert system_language() == "fi"
