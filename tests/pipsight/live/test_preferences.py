import json

import pytest

from pipsight.live.preferences import Preferences


@pytest.mark.parametrize(
    ("saved", "camera"),
    [
        (b'{"format": 1, "camera": 2, "mirrored": false, "full_screen": false}', 2),  # as the first release wrote it
        ('{"format": 1,\r\n "camera": 2}'.encode("utf-16"), 2),
        (b'{"format": 1, "camera": "/etc"}', 0),
        (b"[" * 9000, 0),
        (b"\xff", 0),
    ],
    ids=range(5),
)
def test_saved_preferences_open_and_damaged_ones_are_the_defaults(home, saved, camera):
    home.mkdir()
    (home / "live.json").write_bytes(saved)
    assert Preferences.load() == Preferences(camera=camera)


def test_a_later_releases_preferences_are_left_alone(home):
    home.mkdir()
    (home / "live.json").write_text('{"format": 2}')
    Preferences(camera=1).save()
    assert json.loads((home / "live.json").read_text()) == {"format": 2}
