"""No command replaces a file unasked, and none replaces what it reads."""

import os
from pathlib import Path

import pytest

from pipsight_scoring.storage.store import Store

WRITERS = [
    "export old.json",
    "export old.json --all",
    "sheet --output old.json",
    "read a.png --reader blobs --annotate old.jpg",
    "score a.png --reader blobs --annotate old.jpg",
]


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_is_replaced_only_by_force(run, photo, command):
    run("new Aino")
    photo("a.png", "12256")
    (old := Path(next(word for word in command.split() if word.startswith("old")))).write_bytes(b"precious")
    outcome = run(command)
    assert (outcome.status, old.read_bytes()) == (1, b"precious")
    assert "--force" in outcome.err
    assert run(f"{command} --force").status == 0
    assert old.read_bytes() != b"precious"


def test_annotating_a_glob_of_two_photos_spares_the_first(run, photo):
    before = Path(photo("a.png", "12256")).read_bytes()
    assert run("read --reader blobs --annotate a.png", photo("b.png", "33355")).status == 1
    assert Path("a.png").read_bytes() == before


def test_not_even_force_replaces_an_input(run, photo):
    store = Store()
    run("new Aino")
    Path("ours.txt").write_text('based_on = "yatzy"')
    os.link(photo("a.png", "12256"), "twin.png")
    photo("a-annotated.jpg", "66666")
    inputs = [store.path, *map(Path, ("ours.txt", "a.png", "a-annotated.jpg"))]
    before = [path.read_bytes() for path in inputs]
    for words in (
        ("export", store.path),
        ("export --all", store.path),
        ("sheet --format text --output", store.path),
        ("sheet --blank --game ours.txt --output ours.txt",),
        ("read a.png --reader blobs --annotate twin.png",),
        ("read a.png a-annotated.jpg --reader blobs --annotate .",),
    ):
        assert "never replaced" in run(*words, "--force").err
    assert [path.read_bytes() for path in inputs] == before


def test_a_folder_is_annotated_again_in_place(run, photo):
    photo("rolls/a.png", "12256")
    for _ in range(2):
        assert run("read rolls --reader blobs --annotate rolls").status == 0
    assert sorted(path.name for path in Path("rolls").iterdir()) == ["a-annotated.jpg", "a.png"]
