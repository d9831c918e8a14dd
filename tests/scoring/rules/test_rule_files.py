import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight import Game
from pipsight.text.translator import Translator
from pipsight_scoring.rules.catalog import GAMES, house_rules_of, load_rules
from pipsight_scoring.rules.rule_format import parse_rules, rules_to_data
from pipsight_scoring.rules.talk import Talk, load_talk, own_talk
from pipsight_scoring.solver.tables import expected_score
from pipsight_scoring.storage.game_format import game_from_data
from pipsight_texts.errors import PipsightError

FORMATS = Path(__file__).parents[1] / "formats"
OURS = (FORMATS / "rules-1.toml").read_text(encoding="utf-8")
BASED = 'based_on = "yatzy"\n'


def test_a_rule_file_of_format_1_opens():
    rules = load_rules(FORMATS / "rules-1.toml")
    assert (rules.name["fi"], rules.bonus.at, rules.bonus.points) == ("Mökkijatsi", 60, 50)
    assert [box.id for box in rules.boxes[-3:]] == ["full_house", "yatzy", "evens"]
    assert (rules.box("yatzy").points((2,) * 5), rules.box("Parilliset").points((1, 2, 4, 6, 6))) == (100, 19)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (OURS.replace("\n", "\r\n"), "utf-8-sig"),
        (OURS.replace("\n", "\r\n"), "utf-16"),
        (OURS, "utf-16-le"),
        (OURS, "cp1252"),
        (re.sub(r'"(.*?)"', r"“\1”", OURS), "cp1252"),
        (OURS.replace("ö", "o\u0308"), "utf-8"),
        (OURS.replace(" = ", "\u00a0= "), "utf-8"),
        (OURS.replace("based_on", "Based-On").replace("boxes.yatzy", "Boxes.Yatzy").replace("100", '"100"'), "utf-8"),
    ],
    ids=["bom", "utf-16", "utf-16 unmarked", "cp1252", "curly quotes", "decomposed", "hard spaces", "capitals"],
)
def test_a_file_means_the_same_however_it_was_saved(text, encoding, rule_file):
    assert load_rules(rule_file(text, encoding)) == load_rules(rule_file(OURS))


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("dice = ", "file_not_toml", "ours.toml"),
        ("dice = 5", "key_missing", "boxes"),
        (BASED + "dise = 5", "key_unknown", "dise is not a key that belongs there. These do: dice"),
        (BASED + "dice = 50", "key_not_number", "dice"),
        (BASED + "forced = 'yes'", "key_not_flag", "forced"),
        (BASED + "bonus = 50", "key_not_table", "bonus"),
        (BASED + "bonus.at = 500", "key_not_number", "bonus.at"),
        (BASED + "without = ['chanse']", "key_not_choice", "It can be: chance"),
        (BASED + "boxes.yatzy.pays = 'lots'", "key_not_choice", "boxes.yatzy.pays"),
        (BASED + "boxes.yatzy.pays = 'sum+lots'", "key_not_number", "boxes.yatzy.pays"),
        (BASED + "boxes.yatzy.pays = 'sum-5'", "key_not_choice", "boxes.yatzy.pays"),
        (BASED + "boxes.ones.first_throw = 5", "rule_keys_clash", "boxes.ones.first_throw"),
        (BASED + "columns = 3", "key_not_list", "columns"),
        (BASED + "boxes.jackpot.task = 5", "key_missing", "boxes.jackpot.pays"),
        (BASED + "boxes.run.holds = [1, 2, 3]", "key_not_list", "boxes.run.holds[1]"),
        (BASED + "boxes.villa.alike = [3, 3]", "rule_too_many_dice", "boxes.villa.alike"),
        (BASED + "boxes.best.pays = 'sum'", "rule_box_reserved", "boxes.best"),
        (BASED + "boxes.bonus.pays = 'sum'", "rule_box_reserved", "boxes.bonus"),
        (BASED + "boxes.more.face = 6", "rule_box_clash", "boxes.sixes"),
        (BASED + "boxes.ones.pays = 5", "rule_keys_clash", "boxes.ones.face"),
        (BASED + "joker.box = 'chance'", "key_not_choice", "joker.box"),
        (BASED + 'name = "\\u001b[31m"', "key_not_text", "name"),
        (BASED + "dice = 5\nDice = 6", "key_twice", "dice"),
        ("based_on = 'poker'", "key_not_choice", "based_on"),
        ("format = 2\nnew_key = 1", "format_newer", "format 2"),
        ("a = " + "[" * 5000, "file_not_toml", "ours.toml"),
        ("#" * 300_000, "file_too_large", "256 kB"),
        ("PK\3\4\0\0", "file_not_text", "ours.toml"),
    ],
    ids=lambda value: ascii(value[-30:]),
)
def test_a_mistake_is_reported_by_key_and_cause(text, code, words, rule_file, refused):
    with refused(code, words):
        load_rules(rule_file(text))


@pytest.mark.parametrize(
    ("faces", "box", "first", "later"),
    [("22266", "full", 48, 48), ("44441", "Carré", 56, 56), ("44412", "carre", 0, 0), ("66666", "yams", 105, 80)],
)
def test_the_manuals_yams_pays_the_dice_and_a_fixed_amount(faces, box, first, later, rule_file):
    manual = (Path(__file__).parents[3] / "docs/rule-files.md").read_text(encoding="utf-8")
    game = Game.new(["A"], game=rule_file(manual.split("```toml")[1].split("```")[0])).roll(faces)
    assert [game.mark(box, throws=throws).players[0].total for throws in (1, 2)] == [first, later]


def test_a_missing_file_is_named(tmp_path, refused):
    with refused("file_unreadable", "nowhere.toml"):
        load_rules(str(tmp_path / "nowhere.toml"))


def test_a_changed_file_is_read_anew(rule_file):
    assert load_rules(rule_file(BASED + "bonus.at = 10"), ["forced"]).bonus.at == 10
    assert load_rules(rule_file(BASED + "bonus.at = 20"), ["forced"]).bonus.at == 20


def test_a_file_is_offered_only_the_house_rules_that_fit_it(rule_file):
    offered = house_rules_of(rule_file(BASED + "bonus = false\nwithout = ['small_straight', 'two_pairs']"))
    assert [rule.id for rule in offered] == ["forced", "five-as-full-house", "extra-yatzy", "columns"]


def test_own_rules_get_their_exact_value(rule_file):
    # Each die is kept on 5 or 6, then on 4 to 6: 14/3 a die.
    assert expected_score(load_rules(rule_file("dice = 4\nboxes.all.pays = 'sum'"))) == pytest.approx(4 * 14 / 3)


@pytest.mark.parametrize("game", GAMES)
def test_rules_survive_being_stored(game):
    rules = load_rules(game, [rule.id for rule in house_rules_of(game) if not rule.sets])
    stored = json.loads(json.dumps(rules_to_data(rules)))
    assert parse_rules(stored, "stored", rules.house_rules) == rules


def test_our_own_talk_has_a_trait_for_each_number_and_six_prompts_for_each_task_in_every_language():
    smart, talk = load_rules("smart"), own_talk()
    assert list(talk.traits) == [box.id for box in smart.upper_boxes]
    for box in smart.lower_boxes:
        assert len({phrase for prompt in talk.tasks[box.id].prompts for phrase in prompt.spellings()}) >= 6 * 3


def test_a_teachers_file_of_format_1_replaces_only_what_it_names():
    talk = Game.new(["A", "B"], game="smart", talk=FORMATS / "talk-1.toml").talk
    assert (talk.traits["ones"]["en"], talk.traits["twos"]) == ("Tålmodighet", own_talk().traits["twos"])
    assert [prompt["no"] for prompt in talk.task("full_house").prompts] == ["Hvem hjalp deg i dag?", "Hva lærte du?"]
    assert talk.task("full_house").title == own_talk().task("full_house").title
    assert Talk.from_data(talk.to_data()) == talk


def test_a_mistake_in_a_teachers_file_is_reported_by_key(rule_file, refused):
    with refused("key_unknown", "traits.sevens"):
        load_talk(rule_file("traits.sevens = 'Luck'"))
    with refused("key_missing", "traits"):
        load_talk(rule_file(""))
    with refused("key_not_list", "tasks.yatzy.prompts"):
        load_talk(rule_file("tasks.yatzy.prompts = []"))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(st.characters(), max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data(), st.sampled_from(["export-2-columns.json", "export-1.json", "export-3.json"]))
def test_any_value_anywhere_in_a_game_and_its_rules_is_read_or_refused_in_words(data, name):
    game = place = json.loads((FORMATS / name).read_text("utf-8"))
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.integers(0, 5))):
            break
        place = place[key]
    place[key] = data.draw(ANYTHING)
    try:
        assert game_from_data(game, name).sheet()["players"]
    except PipsightError as refusal:
        assert Translator("fi").error(refusal).encode()
