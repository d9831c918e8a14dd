"""Settings are saved with the game, but Undo passes over them."""

import json
from pathlib import Path

from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import SetAdvice
from pipsight_scoring.game.settings import Settings
from pipsight_scoring.storage.game_format import game_from_data, move_to_data, start_to_data
from pipsight_scoring.storage.store import Store

TWO = Game.new(["Aino", "Ola"])


def test_undo_takes_back_the_throw_and_leaves_the_advice_off():
    game = TWO.roll("12256").set_advice("Aino", "off", lasting=True).with_settings(mark_on_throw=True).undo()
    for each in (game, Store().load(Store().save(game))):
        assert (each.faces, each.players[0].advice, each.state.settings.mark_on_throw) == (None, "off", True)


def test_undoing_a_latecomer_takes_their_advice_level_along():
    game = TWO.add_player("Eero").set_advice("Eero", "off", lasting=True).undo().add_player("Kari")
    assert [(each.name, each.advice) for each in game.roll("12345").undo().players][2:] == [("Kari", "always")]


def test_an_undo_in_a_game_of_format_2_still_took_back_a_change_of_advice():
    data = start_to_data(TWO) | {"format": 2, "moves": [move_to_data(SetAdvice(0, "off")), {"move": "undo", "time": 1}]}
    assert game_from_data(json.loads(json.dumps(data)), "old").players[0].advice == "always"


def test_rematches_keep_the_settings_and_count_each_players_wins(tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text('[boxes.chance]\npays = "sum"')
    game = Game.new(["Aino", "Ola"], game=rules).with_settings(mark_on_throw=True)
    for first, second in ((30, 5), (5, 30), (9, 9)):  # Aino wins twice, as the first and as the second, and then ties
        game = game.mark("chance", points=first).mark("chance", points=second).rematch()
    assert [player.name for player in game.players] == ["Ola", "Aino"]
    assert game.state.settings == Settings(mark_on_throw=True, wins=(1, 3))


def test_a_game_of_format_3_opens_with_its_settings_and_its_open_card():
    store = Store()
    game = store.load(store.import_game(Path(__file__).parents[1] / "formats" / "export-3.json"))
    assert (game.state.settings.mark_on_throw, game.state.settings.wins, game.players[1].advice) == (
        True,
        (2, 1),
        "off",
    )
    assert (game.state.intent.box, game.moves[-1].command, game.faces) == ("full_house", "k3x9", (2, 2, 5, 5, 5))
