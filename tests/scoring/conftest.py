from contextlib import contextmanager

import pytest

import pipsight  # noqa: F401 (brings the languages)
from pipsight_texts.errors import PipsightError


@pytest.fixture(scope="session")
def refused():
    """`with refused(code, *words):` expects that refusal, with those words in its message."""

    @contextmanager
    def expect(code, *words):
        with pytest.raises(PipsightError) as caught:
            yield
        assert caught.value.code == code, str(caught.value)
        assert [word for word in words if word not in str(caught.value)] == [], str(caught.value)

    return expect


@pytest.fixture(scope="session")
def written():
    """Plays on, writing each turn's lowest score in the first open box, until only the named boxes are left."""

    def play(game, *, but=()):
        while (game := game.computer_turns()).current and (
            boxes := [box for box in game.current.position.open_boxes if box.id not in but]
        ):
            box = next((box for box in boxes if box.id in game.pays()), boxes[0])  # a joker may not go everywhere
            game = game.mark(box.id, points=game.rules.possible_points(box)[0])
            if game.story_due:
                game = game.mark("bonus")
        return game

    return play


@pytest.fixture
def rule_file(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "ours.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return write
