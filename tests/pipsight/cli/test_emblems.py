import shutil

import pytest

import pipsight


@pytest.fixture
def pictured(shared):
    """Shows 1 2 5 5, and a picture."""
    return shared.resolve() / "photos/odd/fudw/crop.jpg"


@pytest.mark.parametrize("command", ["read", "score"])
def test_a_picture_is_a_doubt_until_its_value_is_given(command, run, pictured):
    assert "--emblem 6" in run(command, pictured).err
    assert [problem["code"] for problem in run(f"{command} --json", pictured).json["problems"]] == ["emblem"]
    given = run(f"{command} --json --emblem 1", pictured).json
    assert (given["faces"], given["sure"]) == ([1, 1, 2, 5, 5], True)


def test_a_game_keeps_the_value_for_its_later_photos(run, pictured):
    run("new Aino --advice off")
    assert run("roll", pictured).status == 1
    assert (run("roll --emblem 1", pictured).status, run("roll", pictured).status) == (0, 0)
    assert [roll.faces for roll in pipsight.Store().load().rolls] == [(1, 1, 2, 5, 5)] * 2


def test_a_folder_of_photos_asks_once(run, pictured, tmp_path):
    (tmp_path / "photos").mkdir()
    shutil.copy(pictured, tmp_path / "photos")
    assert run("play photos --player Aino --advice off", typed="1\n\n").out.count("Which number") == 1
    assert pipsight.Store().load().faces == (1, 1, 2, 5, 5)
