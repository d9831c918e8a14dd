"""A changed game has the boxes that its writer meant, or is refused."""

import pytest

from pipsight_scoring.rules.catalog import load_rules


@pytest.fixture
def ours(rule_file):
    return lambda text: load_rules(rule_file(f'based_on = "yatzy"\n{text}'))


@pytest.mark.parametrize(
    ("name", "box"),
    [("yahtzee", "yatzy"), ("jatsi", "yatzy"), ("hytte", "full_house"), ('"Täyskäsi"', "full_house")],
)
def test_another_name_of_a_box_means_that_box(ours, name, box):
    rules = ours(f"[boxes.{name}]\npays = 100")
    assert (len(rules.boxes), rules.box(box).pays, rules.box(box).points((1, 2, 3, 4, 6))) == (15, 100, 0)
    assert box not in [each.id for each in ours(f"without = ['{name.strip(chr(34))}']").boxes]


@pytest.mark.parametrize(
    ("box", "likely"),
    [
        ("yatsy = { pays = 100 }", "yatzy"),
        ("yatsy = { alike = [5], pays = 100 }", "yatzy"),
        ("ful_house = { pays = 'sum' }", "full_house"),
        ("chanse = { pays = 'sum' }", "chance"),
    ],
)
def test_a_near_spelling_is_refused_with_the_likely_name(ours, refused, box, likely):
    with refused("rule_box_misspelt", f"Is {likely} meant"):
        ours(f"[boxes]\n{box}")


def test_fixed_points_for_any_dice_must_be_asked_for_in_so_many_words(ours, rule_file, refused):
    with refused("rule_box_no_pattern", "boxes.jackpot"):
        ours("boxes.jackpot.pays = 100")
    with refused("rule_box_no_pattern", "boxes.yatzy"):
        load_rules(rule_file("boxes.yatzy.pays = '50'"))
    assert ours("boxes.gift = { alike = [1], pays = 10 }").box("gift").points((1, 2, 3, 4, 6)) == 10


def test_new_boxes_may_resemble_old_ones(ours):
    boxes = "chance_2.pays = 'sum'\nfive_of_a_kind.alike = [5]\nsmall_strait = { holds = [[1, 2, 3]], pays = 6 }"
    assert len(ours(f"[boxes]\n{boxes}").boxes) == 18


def test_one_key_of_a_box_under_two_names_is_refused(ours, refused):
    with refused("key_twice"):
        ours("boxes.yatzy.pays = 100\nboxes.yahtzee.pays = 80")
