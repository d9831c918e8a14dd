"""A solve is begun unasked only if it is short and small."""

import shlex

import pytest

from pipsight import Game, Store
from pipsight.cli.app import run
from pipsight_scoring.advice import advise
from pipsight_scoring.errors import NotSolved
from pipsight_scoring.rules.catalog import GAMES, house_rules_of, load_rules
from pipsight_scoring.solver import tables
from pipsight_scoring.solver.effort import Effort


def flat_game(lower):
    boxes = [f"upper{face}.face = {face}" for face in range(1, 7)]
    boxes += [f"lower{n} = {{ alike = [1], pays = {n + 1} }}" for n in range(lower)]
    return "\n".join(["id = 'family'", "dice = 2", "throws = 1", "bonus = { at = 21, points = 9 }", "[boxes]", *boxes])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def nothing_is_quick(monkeypatch):
    monkeypatch.setattr(tables, "is_quick", lambda rules: False)
    monkeypatch.setattr(tables, "ENDGAME", Effort(0, 0))


@pytest.mark.parametrize("game", [game for game in GAMES if game != "maxi"])
def test_every_five_dice_game_is_solved_unasked_whatever_its_bonus(game):
    offered = {rule.id for rule in house_rules_of(game)}
    for at in range(5, 106, 10):
        rules = [rule for rule in ("extra-yatzy=50", f"bonus-at={at}") if rule.partition("=")[0] in offered]
        assert tables.is_quick(load_rules(game, rules)), rules


def test_a_command_points_to_solve_rather_than_write_a_huge_table(rule_file, folder, capsys):
    path = rule_file(flat_game(16))
    run(["score", "--game", str(path), "1", "2"])
    assert f"pipsight solve {path}" in "".join(capsys.readouterr())
    assert not folder.exists()


def test_python_is_refused_a_huge_table_too(rule_file, folder):
    with pytest.raises(NotSolved, match="pipsight solve"):
        advise("12", game=rule_file(flat_game(16)))
    assert not folder.exists()


def test_solve_never_starts_on_more_than_twenty_lower_boxes_however_quick_they_look(rule_file, folder):
    boxes = "\n".join(f"lower{n} = {{ alike = [2], pays = {n + 1} }}" for n in range(21))
    with pytest.raises(NotSolved, match="too large"):
        tables.solve(load_rules(rule_file(f"dice = 2\nthrows = 1\n[boxes]\n{boxes}")))
    assert not folder.exists()


@pytest.mark.parametrize("edited", [False, True])
def test_the_command_that_is_advised_builds_the_saved_games_table(edited, rule_file, nothing_is_quick):
    path = rule_file(flat_game(1))
    game = Store().load(Store().save(Game.new(["Aino"], game=path).roll("66")))
    if edited:
        rule_file(flat_game(2))
    with pytest.raises(NotSolved) as refusal:
        game.advise()
    arguments = str(refusal.value).partition("Run: pipsight ")[2]
    assert arguments == "solve --saved family"
    assert run(shlex.split(arguments, posix=False)) == 0
    assert tables.is_solved(game.rules)


def test_a_sheet_too_large_to_advise_on_is_scored_and_a_computer_plays_it(rule_file):
    game = Game.new(["Aino"], game=rule_file(flat_game(24)), rules=["columns=1,2"], computers={"Robo": "best"})
    with pytest.raises(NotSolved, match="too large"):
        game.roll("66").advise()
    game = game.roll("66").mark("upper6", column=2).computer_turns()
    assert (game.player("Aino").total, len(game.player("Robo").boxes)) == (24, 1)
