import os
import pickle
import sys
from pathlib import Path

import pytest

from pipsight_scoring.errors import NotSolved
from pipsight_scoring.files import Output, read_text, write_own
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.talk import load_talk

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
NORDIC = ["Mökkijatsi", "Hytte på fjellet", "Å", "Hääyö", "Æ Ø Å", "Kärsivällisyys… ja ’muu’", "€5 – ½"]
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's links, modes and pipes")


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_short_nordic_files_give_their_names_in_every_encoding(rule_file, encoding):
    for name in NORDIC:
        assert load_rules(rule_file(f'based_on = "yatzy"\r\nname = "{name}"\r\n', encoding)).name["en"] == name
        assert load_talk(rule_file(f'[traits]\nones = "{name}"\n', encoding)).traits["ones"]["en"] == name


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["Sámi čáhci", "🎲🎲🎲", "Яцзы", "骰子"])
def test_other_scripts_survive_whatever_a_comment_claims(rule_file, name, encoding):
    text = f'# coding: cp1252\n##########\nname = "{name}"\n'
    assert read_text(rule_file(text, encoding), limit=1024) == text


def test_rare_signs_in_a_longer_file_are_not_taken_for_windows_text(rule_file):
    text = (Path(__file__).parent / "formats/rules-1.toml").read_text("utf-8").replace("Mökkijatsi", "蕉董更瑚")
    assert load_rules(rule_file(text)).name["en"] == "蕉董更瑚"


def test_a_picture_is_no_text(tmp_path, refused):
    (path := tmp_path / "ours.toml").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10")
    with refused("file_not_text"):
        read_text(path, limit=1024)


@pytest.mark.parametrize("old", [[], [b"old"]])
def test_a_full_disk_leaves_the_old_file_or_none(tmp_path, monkeypatch, refused, old):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    for content in old:
        Output(tmp_path / "sheet.csv").write(content)
    monkeypatch.setattr(os, "fsync", full)
    with refused("file_unwritable", "sheet.csv", "No space left"):
        Output(tmp_path / "sheet.csv", force=True).write(b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == old


@not_on_windows
def test_a_private_file_gets_its_folder_and_stays_private_when_written_through_a_link(tmp_path):
    write_own(key := tmp_path / "home" / "key.txt", b"old")
    (link := tmp_path / "link").symlink_to(key)
    Output(link, force=True).write(b"new")
    assert (key.read_bytes(), key.stat().st_mode & 0o777) == (b"new", 0o600)


@not_on_windows
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        Output(pipe).write(b"sheet")
        assert reader.read() == b"sheet"


def test_a_refusal_shows_its_filled_message_also_from_another_process():
    refusal = pickle.loads(pickle.dumps(NotSolved("player_left", player="Ola")))
    assert repr(refusal) == "NotSolved('player_left', 'Ola has left the game.')"


def test_a_windows_file_of_a_few_letters_is_not_taken_for_utf_16(rule_file):
    assert read_text(rule_file('story="Å"\n', "cp1252"), limit=1024) == 'story="Å"\n'


def test_a_file_that_appears_during_the_work_is_not_replaced(tmp_path, refused):
    output = Output(path := tmp_path / "game.mp4")
    with refused("file_unwritable"), output.drafted() as draft:
        draft.write_bytes(b"ours")
        path.write_bytes(b"theirs")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"theirs"]


def test_a_draft_that_stays_empty_replaces_nothing_even_by_force(tmp_path):
    (path := tmp_path / "game.mp4").write_bytes(b"last week")
    with Output(path, force=True).drafted() as draft:
        assert draft.suffix == ".mp4"
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"last week"]
