"""Every argument of the public surface, given something of a type that it cannot mean."""

from collections.abc import Iterator

import numpy as np
import pytest

import pipsight

FRAME = np.zeros((48, 64, 3), np.uint8)
NEW = pipsight.Game.new(["Aino", "Ola"])
GAME = NEW.mark("ones", points=3).roll("12256")
TURN = {"faces": "12256", "game": "yatzy", "rules": (), "filled": None, "rolls_left": 1}


def calls(tmp_path):
    store = pipsight.Store()
    saved, file = store.save(GAME), tmp_path / "game.json"
    store.export_game(saved, file)
    return [
        (pipsight.read, {"source": FRAME, "dice": 5, "reader": "blobs", "emblem": 6}),
        (pipsight.watch, {"source": [FRAME], "dice": 5, "reader": "blobs", "emblem": 6, "fps": 30}),
        (pipsight.Tracker, {"dice": 5, "reader": "blobs", "emblem": 6}),
        (pipsight.Tracker(reader="blobs").see, {"frame": FRAME}),
        (pipsight.draw, {"frame": FRAME, "reading": None, "advice": None}),
        *((call, TURN) for call in (pipsight.advise, pipsight.box_odds, pipsight.bonus_chances)),
        *((call, {"game": "yatzy", "rules": ()}) for call in (pipsight.expected_score, pipsight.solve)),
        *((call, {"game": GAME}) for call in (pipsight.review, pipsight.winning_chances, pipsight.winning_move)),
        *((call, {"games": [GAME]}) for call in (pipsight.player_stats, pipsight.fairness)),
        (pipsight.Game.new, {"players": ["A"], "game": "yatzy", "rules": (), "advice": None, "computers": None}),
        (pipsight.Game.new, {"players": ["A", "B"], "game": "smart", "talk": None}),
        (GAME.roll, {"faces": "12256", "kept": None, "source": "typed"}),
        (NEW.mark, {"box": "ones", "points": 3, "column": None, "throws": None, "player": None}),
        (GAME.correct, {"player": "Aino", "box": "ones", "points": 2, "column": None}),
        (GAME.move_box, {"player": "Aino", "box": "ones", "to": "threes", "points": 3}),
        *((call, {"name": "Ola"}) for call in (GAME.player, GAME.add_player, GAME.skip_player, GAME.remove_player)),
        (GAME.rename_player, {"old": "Ola", "new": "Eero"}),
        (GAME.set_advice, {"player": "Ola", "level": "off"}),
        (pipsight.Store, {"folder": tmp_path}),
        (store.save, {"game": GAME}),
        *((call, {"game_id": saved}) for call in (store.load, store.resume, store.delete)),
        (store.export_game, {"game_id": saved, "path": file}),
        (store.import_game, {"path": file}),
    ]


@pytest.mark.parametrize("wrong", [object(), 2.5j, [object()], {object(): 1}], ids=lambda wrong: type(wrong).__name__)
def test_a_wrong_type_is_refused_with_our_own_error(wrong, tmp_path):
    others = []
    for call, arguments in calls(tmp_path):
        for name in arguments:
            try:
                result = call(**arguments | {name: wrong})
                others.append((call.__name__, name, list(result) if isinstance(result, Iterator) else "accepted"))
            except pipsight.PipsightError:
                pass
            except Exception as error:
                others.append((call.__name__, name, repr(error)))
    assert not others, str(others)
