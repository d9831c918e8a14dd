import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product

import numpy as np
import pytest

from pipsight_scoring.advice import advise
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.faces import FACES, every_roll
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.solver import cache as table_cache
from pipsight_scoring.solver import tables
from pipsight_scoring.solver.lattice import lattice_of
from pipsight_scoring.solver.tables import expected_score, is_solved, solve

SMART = load_rules("smart")
SMART_MEAN = pytest.approx(122.8304, abs=0.0002)
SMALL = """
dice = 3
bonus = { at = 9, points = 20 }
joker = { box = "triple", bonus = 15 }
[boxes]
pair = { alike = [2] }
twos = { face = 2 }
triple = { alike = [3], pays = 25 }
fives = { face = 5 }
run = { holds = [[1, 2, 3], [4, 5, 6]], pays = 12 }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def progress_of(rules, **options):
    reports = []
    solve(rules, progress=lambda done, total: reports.append((done, total)), **options)
    return reports


@cache
def outcomes(keep, dice):
    rolls = Counter(tuple(sorted(keep + thrown)) for thrown in product(FACES, repeat=dice - len(keep)))
    return [(roll, count / rolls.total()) for roll, count in rolls.items()]


@cache
def plain_value(position):
    """The definition of best play, with no arrays and no merged states."""
    if not position.open_boxes:
        return 0.0
    rules, lattice = position.rules, lattice_of(position.rules.dice)

    @cache
    def scored(roll, first):
        return max(end.gain + plain_value(end.after) for end in position.endings(roll, first_throw=first))

    kept = {}
    for throw in range(rules.throws, 0, -1):
        first = throw == 1 and rules.has_first_throw
        values = {
            roll: max([scored(roll, first), *(kept[keep] for keep in lattice.keeps_of(roll) if kept)])
            for roll in every_roll(rules.dice)
        }
        kept = {
            keep: sum(values[roll] * chance for roll, chance in outcomes(keep, rules.dice)) for keep in lattice.keeps
        }
    return kept[()]


NO_JOKER = SMALL.replace("joker =", "# ")
RICH = SMALL.replace("[2] }", "[2], pays = 'sum+3', first_throw = 4 }").replace(
    "= 12", "= 'matched+5', first_throw = 9"
)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (SMALL, []),
        (SMALL, ["free-joker"]),
        ("throws = 2" + SMALL, ["forced"]),
        (NO_JOKER, ["extra-yatzy=30"]),
        (NO_JOKER, ["extra-yatzy=30", "forced"]),
        (RICH, []),
        ("throws = 1" + RICH, []),
        (SMALL.replace("bonus = 15", "bonus = 15, must_score = true"), []),
        (NO_JOKER + "double = { alike = [3], pays = 60, second = true }", []),
    ],
    ids=[
        "joker",
        "free joker",
        "forced",
        "extra",
        "forced extra",
        "sums and first throws",
        "one throw",
        "must score",
        "second",
    ],
)
def test_an_odd_game_has_the_value_that_plain_recursion_gives(text, rules, rule_file):
    odd = load_rules(rule_file(text), rules)
    assert expected_score(odd) == pytest.approx(plain_value(Position.of(odd)), abs=1e-4)


def test_generala_is_worth_its_known_mean_with_and_without_first_throws(rule_file):
    plain = "".join(f"boxes.{box.id}.first_throw = 0\n" for box in load_rules("generala").lower_boxes)
    assert expected_score(load_rules("generala")) == pytest.approx(152.1894, abs=0.0002)
    assert expected_score(load_rules(rule_file("based_on = 'generala'\n" + plain))) == pytest.approx(149.8375, abs=2e-4)


def test_advice_on_columns_plays_the_turn_exactly_against_the_sum_of_their_values(rule_file):
    rules = load_rules(rule_file("throws = 2" + RICH), ["columns=1,3"])
    filled = {"triple@1": 25, "triple@2": 25, "fives@1": 10, "pair@2": 0}

    def scored(roll):
        return max(
            end.gain + sum(times * plain_value(own) for times, own in zip((1, 3), end.after.columns, strict=True))
            for end in Position.of(rules, filled).endings(roll)
        )

    options = {option.keep: option for option in advise("155", game=rules, filled=filled)}
    for keep in [(5, 5), (1,), ()]:
        rolls = [tuple(sorted(keep + thrown)) for thrown in product(FACES, repeat=3 - len(keep))]
        assert options[keep].expected_remaining == pytest.approx(np.mean(list(map(scored, rolls))), abs=1e-3)
        assert options[keep].estimate


def test_a_table_is_solved_once_with_progress_and_then_cached():
    assert not is_solved(SMART)
    reports = progress_of(SMART)
    assert reports[0] == (0, 16)
    assert reports[-1] == (16, 16)
    assert is_solved(SMART)
    assert progress_of(SMART) == []


def test_only_rules_that_change_play_get_a_table_of_their_own():
    solve(SMART)
    assert is_solved(load_rules("smart", ["bonus=20"]))
    assert not is_solved(load_rules("smart", ["forced"]))


@pytest.mark.parametrize(
    "damage",
    [lambda raw: raw[:2] + b"\xff" + raw[3:], lambda raw: raw[:100], lambda raw: b"", lambda raw: bytes(len(raw))],
    ids=["one byte", "cut short", "empty", "zeros"],
)
def test_a_damaged_table_is_solved_again(damage, folder, tmp_path, monkeypatch):
    solve(SMART)
    (table,) = folder.glob("*.table")
    (tmp_path / table.name).write_bytes(damage(table.read_bytes()))
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path))
    assert expected_score(SMART) == SMART_MEAN
    assert (tmp_path / table.name).read_bytes() == table.read_bytes()


def test_an_interrupted_solve_goes_on_from_where_it_was():
    def interrupt(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(SMART, progress=interrupt)
    assert not is_solved(SMART)
    assert progress_of(SMART)[0] == (5, 16)
    assert expected_score(SMART) == SMART_MEAN


def test_several_workers_build_the_same_table(tmp_path, monkeypatch):
    alone = solve(SMART).values
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "other"))
    assert np.array_equal(solve(SMART, workers=2).values, alone)


def test_a_script_needs_no_main_guard_to_solve_on_several_cores(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from pipsight_scoring.rules import catalog\n"
        "from pipsight_scoring.solver.tables import solve\n"
        "solve(catalog.load_rules('smart'), workers=2)\n"
    )
    subprocess.run([sys.executable, script], check=True, timeout=120)
    assert is_solved(SMART)


def test_a_worker_that_dies_is_reported(monkeypatch, refused):
    monkeypatch.setenv("PYTHONHASHSEED", "stops Python from starting")
    with refused("solve_stopped"):
        solve(SMART, workers=2)


def test_solvers_that_start_together_share_one_solve():
    with ThreadPoolExecutor(3) as pool:
        assert sum(map(bool, pool.map(progress_of, [SMART] * 3))) == 1


def test_a_cache_that_cannot_be_written_does_not_stop_advice(folder, refused):
    folder.write_text("a file in the folder's place")
    assert expected_score(SMART) == SMART_MEAN
    with refused("cache_unwritable"):
        solve(load_rules("maxi"))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot remove a table while it is mapped")
def test_a_full_cache_drops_its_oldest_table_and_nothing_else(folder, monkeypatch):
    solve(SMART)
    (oldest,) = folder.glob("*.table")
    os.utime(oldest, (0, 0))
    solve(load_rules("smart", ["forced"]))
    (folder / "notes.table").write_text("the user's own")
    monkeypatch.setattr(table_cache, "CACHE_LIMIT", 2 * oldest.stat().st_size)
    solve(load_rules("smart", ["five-as-full-house"]))
    assert (is_solved(SMART), is_solved(load_rules("smart", ["forced"]))) == (False, True)
    assert (folder / "notes.table").exists()


def test_unsolved_maxi_says_how_to_get_advice_and_starts_nothing(folder):
    with pytest.raises(NotSolved, match="pipsight solve maxi --rule bonus-at=84"):
        advise("122566", game="maxi", rules=["bonus-at=84"])
    assert not folder.exists()


def test_unsolved_maxi_is_advised_in_its_largest_endgame_of_nine_boxes():
    filled = {box.id: 0 for box in load_rules("maxi").lower_boxes if box.id not in ("chance", "tower", "maxi_yatzy")}
    assert advise("666666", game="maxi", filled=filled)[0].box == "maxi_yatzy"


def test_an_endgame_solved_alone_has_the_whole_tables_values(monkeypatch):
    position = {"game": "yahtzee", "rules": ["forced"], "filled": {"ones": 3, "twos": 8}}
    whole = advise("33345", **position)
    monkeypatch.setattr(tables, "is_quick", lambda rules: False)
    monkeypatch.setattr(tables, "is_solved", lambda rules: False)
    assert advise("33345", **position) == whole


def test_a_game_too_large_to_solve_is_refused_at_once(rule_file, refused):
    extra = "".join(f"boxes.more{number} = {{ alike = [1], pays = {number} }}\n" for number in range(1, 11))
    with refused("too_large_to_solve", "1000 MB"):
        solve(load_rules(rule_file("based_on = 'maxi'\n" + extra)))
