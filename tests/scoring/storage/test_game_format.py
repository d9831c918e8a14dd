"""The files in `formats` were written by the release of their number, and are never written again."""

import json
import re
import shutil
from pathlib import Path

from pipsight import Game, Store
from pipsight_scoring.computer.turn import computer_step
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.storage import database, game_format
from pipsight_scoring.storage.backup import back_up
from pipsight_scoring.storage.game_format import game_from_data, move_to_data, start_to_data

FORMATS = Path(__file__).parents[1] / "formats"


def exported(name):
    return json.loads((FORMATS / f"export-{name}.json").read_text("utf-8"))


def test_every_format_has_its_file():
    wanted = [f"export-{number}.json" for number in range(1, game_format.FORMAT + 1)]
    wanted += [f"games-{number}.sqlite" for number in range(1, database.FORMAT + 1)]
    assert [name for name in wanted if not (FORMATS / name).exists()] == []


def test_a_game_of_format_2_opens_with_its_columns_computers_and_doubts():
    game = Store().load(Store().import_game(FORMATS / "export-2-columns.json"))
    assert game.rules == load_rules(FORMATS / "rules-1-columns.toml", ["extra-yatzy=40"])
    assert [(each.name, each.computer, each.total, each.saved_rolls) for each in game.players] == [
        ("Åse", None, 3 * (25 + 3), 4),
        ("Robo", "good", 3 * (58 + 25), 3),
        ("Data", "easy", 0, 0),
    ]
    assert (game.faces, game.state.to_score.guessed, game.state.photos, game.paused) == (
        (2, 2, 2, 3, 3),
        (3,),
        {"first"},
        False,
    )
    assert [(roll.faces, roll.doubt) for roll in game.state.hands[1]] == [((6,) * 5, None), ((1, 6, 6, 6, 6), "unseen")]


def test_a_saved_seed_gives_the_computer_the_dice_that_it_gave_then():
    game = game_from_data(exported("2-columns"), "saved")
    again = computer_step(game_from_data(exported("2-columns") | {"moves": []}, "unplayed").mark("ones@1", points=0))
    assert again.faces == game.turns[1].rolls[0].faces


def test_a_game_of_format_1_is_the_same_when_written_in_the_newest():
    old = game_from_data(exported(1), "export-1.json")
    written = json.dumps(start_to_data(old) | {"moves": [move_to_data(move) for move in old.moves]})
    new = game_from_data(json.loads(written), "new")
    assert (new, new.players) == (old, old.players)


def test_no_export_or_backup_holds_the_path_of_a_rule_file(tmp_path):
    Store().path.parent.mkdir()
    shutil.copy(FORMATS / "games-2.sqlite", Store().path)
    Store().save(Game.new(["Aino"], game=FORMATS / "rules-1.toml"))
    Store().export_game(None, export := tmp_path / "game.json")
    back_up(Store(), backup := tmp_path / "all.json")
    assert b"rule_file" in (FORMATS / "games-2.sqlite").read_bytes()
    assert not re.search("rule_file|rules-1.toml", export.read_text("utf-8") + backup.read_text("utf-8"))


def test_a_lessons_game_of_format_3_opens_with_its_table_its_strength_and_its_moved_box():
    game = Store().load(Store().import_game(FORMATS / "export-3-lesson.json"))
    assert (game.state.lesson.title, game.state.lesson.table, game.state.settings.held) == ("5B", 2, "ended")
    assert [(player.name, player.trait, player.total) for player in game.players] == [
        ("Åse", "twos", 50),
        ("Ola", None, 9),
    ]
    moved = game.with_settings(held=None).move_box("Ola", "threes", "full_house")
    assert moved.player("Ola").boxes["full_house"] == 17
