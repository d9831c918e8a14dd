import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pipsight
from pipsight.text.rules import game_title
from pipsight.text.translator import Translator
from pipsight_scoring import schemas
from pipsight_scoring.rules.catalog import GAMES, load_rules
from pipsight_scoring.rules.house_rules import every_house_rule
from pipsight_scoring.rules.talk import own_talk
from pipsight_scoring.storage.game_format import start_to_data
from pipsight_texts.catalog import LOCALES, languages, own_texts

FIRST_EXPORT = Path(__file__).parents[2] / "scoring/formats/export-1.json"
SWEDISH = """
[language]
name = "Svenska"
[names]
ones = "Ettor"
care = "Omtanke"
forced_order = "Tvångsordning"
[typed.boxes]
full_house = "kåk"
"""
COMMANDS = """
import sys
from pipsight.cli.app import run
for line in ("new --rule Tvångsordning A", "new B", "mark kåk --points 19", f"import {sys.argv[1]}", "sheet", "games"):
    assert run([*line.split(maxsplit=3 - 2 * line.startswith("import")), "--lang", "sv_SE"]) == 0, line
"""


def test_a_new_folder_is_a_language_and_what_it_lacks_is_said_in_english(tmp_path):
    copy = shutil.copytree(LOCALES.parent, tmp_path / "pipsight_texts")
    (swedish := copy / "locales/sv").mkdir()
    (swedish / "names.toml").write_text(SWEDISH, "utf-8")
    (swedish / "sheets.toml").write_text('sheet.bonus = "Bonuspoäng"', "utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", COMMANDS, FIRST_EXPORT],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    # The sheet is of a game that was saved before the language existed.
    wanted = ("Yatzy (Tvångsordning)", "Ettor", "Omtanke", "Bonuspoäng", "Twos", "Respect")
    assert [words for words in wanted if words not in done.stdout] == []


def test_a_saved_game_names_no_language():
    saved = json.dumps(start_to_data(pipsight.Game.new(["A"], game="yahtzee")))
    assert '"Ones"' in saved
    assert [code for code in languages() if f'"{code}"' in saved] == []


def test_a_text_keeps_a_language_that_is_not_installed_and_knows_ours_by_their_other_codes():
    phrases = {"en": "Evens", "nb": "Partall", "pt-br": "Pares"}
    text = schemas.Checker(schemas.text())(phrases, "ours.toml")
    assert (text["no"], text["fi"], text.to_data()) == ("Partall", "Evens", phrases)


@pytest.mark.parametrize("code", ["fi", "no"])
def test_the_names_translate_our_data_and_nothing_else(code):
    talk = own_talk()
    sentences = {talk.story, *talk.traits.values()}
    sentences |= {text for task in talk.tasks.values() for text in (task.title, *task.prompts)}
    sentences |= {rule.about for rule in every_house_rule().values()}
    sentences |= {load_rules(game).note for game in GAMES} - {None}
    names = {box.name for game in GAMES for box in load_rules(game).lines} | {load_rules(game).name for game in GAMES}
    names |= {rule.name for rule in every_house_rule().values()}
    english = own_texts("en")
    phrases = {english[key] for key in own_texts(code) if key.startswith("names.")}
    assert set(map(str, sentences)) <= phrases <= set(map(str, sentences | names))


@pytest.mark.parametrize(
    ("code", "title"),
    [("en", "Yatzy (Forced order, Bonus threshold 42)"), ("fi", "Yatzy (Pakkojärjestys, Bonusraja 42)")],
)
def test_a_title_names_its_house_rules_in_the_language(code, title):
    assert game_title(Translator(code), load_rules("yatzy", ["forced", "bonus-at=42"])) == title
