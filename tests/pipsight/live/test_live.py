"""`pipsight live` and `pipsight.watch` from end to end, on the sample clip and on real ones."""

import json
import shutil
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest

import pipsight
from pipsight import hosting
from pipsight.cli.app import run
from pipsight.hosting import HostedTable
from pipsight.live.session import Session
from pipsight.live.tracked_source import TrackedSource
from pipsight.overlay.canvas import GREEN, ORANGE
from pipsight.table import advice
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight.web.lan import network
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store
from pipsight_vision.readers import open_reader
from pipsight_vision.sources import open_source
from tests.sample_game import ROLLS, SAMPLE, saved_rolls, shows, stills, write_video
from tests.webcam import eventually, serving

t = Translator()
ONE_BOX = 'throws = 1\n[boxes.chance]\nname = "Chance"\npays = "sum"'
CLIPS = ["c4570-tirada-1", "c4570-tirada-3", "imciechan-test10es", "imciechan-test6big", "fabsousa-dice-roll"]


@pytest.mark.parametrize("clip", CLIPS)
def test_a_real_clip_gives_exactly_its_labelled_rolls(shared, clip):
    labels = map(json.loads, (shared / "clips" / "labels.jsonl").read_text().splitlines())
    label = next(label for label in labels if label["video"] == f"{clip}.mp4")
    readings = pipsight.watch(shared / "clips" / label["video"], dice=label["dice"])
    assert [list(reading.faces) for reading in readings] == label["rolls"]


@pytest.mark.replay
def test_two_real_clips_joined_are_the_first_two_rolls_of_a_turn(shared, tmp_path):
    shots = (shot for clip in CLIPS[:2] for shot in open_source(shared / "clips" / f"{clip}.mp4"))
    joined = write_video(tmp_path / "joined.avi", (cv2.resize(frame, (540, 1112)) for frame, _ in shots), 30)
    assert run(["live", joined, "--no-window", "--player", "Aino", "--player", "Eero"]) == 0
    assert Store().load().sheet()["turn"] == {"player": "Aino", "rolls": [[1, 1, 2, 3, 4], [2, 2, 2, 2, 4]]}


def test_the_sample_clip_is_played_and_marked_with_a_line_of_json_for_each_event(capsys):
    assert run(["live", str(SAMPLE), "--no-window", "--auto-mark", "--player", "Aino", "--json"]) == 0
    (turn,) = Store().load().turns
    assert [(roll.faces, roll.kept) for roll in turn.rolls] == list(zip(ROLLS, [(), (5, 5, 5), (5, 5, 5)], strict=True))
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [event.pop("time") for event in events] == pytest.approx([1.9, 8.8, 13.7, 13.7], abs=0.5)
    assert events == [
        *(
            {"event": "roll", "player": "Aino", "number": n, "faces": list(f), "sure": True}
            for n, f in enumerate(ROLLS, 1)
        ),
        {"event": "mark", "player": "Aino", "box": "yatzy", "points": 50, "total": 50},
    ]


def test_a_videos_last_hand_gets_its_countdown_and_the_computer_its_turn(one_throw, tmp_path, capsys):
    rules = tmp_path / "short.toml"
    rules.write_text(ONE_BOX)
    seats = ["--player", "Aino", "--computer", "Robo=easy"]
    assert run(["live", one_throw, "--no-window", "--mark-on-throw", "--game", str(rules), *seats]) == 0
    assert Store().load().finished
    assert "Aino · Roll 1 of 1: 2 5 5 5 6\nBest: Score 23 in Chance\nAino: Chance 23\n" in capsys.readouterr().out


def test_a_video_at_full_speed_does_not_outrun_slow_advice(one_throw, monkeypatch, capsys):
    monkeypatch.setattr(advice, "at_once", lambda game: advice.Advice())
    monkeypatch.setattr(hosting, "threading", SimpleNamespace(RLock=threading.RLock))  # it can start no thread
    assert run(["live", one_throw, "--no-window", "--no-save"]) == 0
    assert "Best: Keep 5 5 5" in capsys.readouterr().out


def test_no_save_advises_and_leaves_no_file(one_throw, home, capsys):
    assert run(["live", one_throw, "--no-window", "--no-save"]) == 0
    assert "Best: Keep 5 5 5" in capsys.readouterr().out
    assert not home.exists()


def test_live_continues_the_current_game_unless_told_to_start_one(one_throw, capsys):
    first = Store().save(Game.new(["Aino", "Eero"]).mark("ones", points=3))
    assert run(["live", one_throw, "--no-window", "--advice", "eero=off", "--advice", "ask"]) == 0
    assert (Store().current_id(), saved_rolls()) == (first, ROLLS[:1])
    assert [player.advice for player in Store().load().players] == ["ask", "off"]
    said = capsys.readouterr()
    assert "Best" not in said.out and "Going on with the saved game of Aino and Eero" in said.err
    assert run(["live", one_throw, "--no-window", "--game", "smart"]) == 0
    assert (Store().load().rules.id, len(Store().load().players), saved_rolls()) == ("smart", 2, ROLLS[:1])


@pytest.mark.parametrize("name", ["ilta ä.mp4", "evening.AVI"])
def test_a_recording_shows_the_overlay_and_keeps_time(one_throw, tmp_path, name):
    assert run(["live", one_throw, "--no-window", "--no-save", "--record", str(tmp_path / name)]) == 0
    *_, (last, seconds) = open_source(tmp_path / name)
    assert (last.shape, seconds) == ((720, 1280, 3), pytest.approx(0.9, abs=0.05))
    assert shows(last, GREEN) and shows(last, ORANGE)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["none.mp4", "--no-window"], 1, "none.mp4 was not found"),
        (["999", "--no-window"], 1, "999"),
        (["throw.avi", "--no-window", "--record", "a.gif"], 1, ".mp4 or .avi"),
        (["throw.avi", "--no-window", "--record", "none/a.mp4"], 1, "a.mp4"),
        (["throw.avi", "--no-window", "--record", "throw.avi", "--force"], 1, "input"),
        (["throw.avi", "--no-window", "--auto-mark", "--mark-on-throw"], 2, "either"),
        (["throw.avi", "--no-window", "--window"], 2, "either"),
        pytest.param(
            ["throw.avi", "--port", "0"],
            1,
            "--no-browser",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="has a display"),
        ),
    ],
)
def test_a_start_that_fails_says_why_and_starts_no_game(one_throw, monkeypatch, capsys, arguments, status, cause):
    monkeypatch.chdir(Path(one_throw).parent)
    monkeypatch.delenv("BROWSER", raising=False)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert run(["live", *arguments, "--player", "Aino"]) == status
    assert cause in capsys.readouterr().err
    assert Store().ids() == []


def test_a_recording_replaces_no_file_unasked_and_none_if_the_start_fails(one_throw, tmp_path, capsys):
    (kept := tmp_path / "birthday.mp4").write_bytes(b"a film")
    recorded = ["live", one_throw, "--no-window", "--record", str(kept)]
    assert run(recorded) == 1 and "--force" in capsys.readouterr().err
    with network.listen(0) as taken:
        assert run([*recorded, "--force", "--port", str(taken.getsockname()[1])]) == 1
    assert kept.read_bytes() == b"a film"
    assert run([*recorded, "--force"]) == 0 and len(list(open_source(kept))) > 20


def test_a_recording_shows_the_same_with_phones_let_in_and_so_holds_no_key(one_throw, tmp_path, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [network.LOOPBACK])
    for name, flags in (("alone.avi", []), ("phones.avi", ["--lan", "--port", "0"])):
        seat = ["--player", "Aino", "--advice", "off"]
        assert run(["live", one_throw, "--no-window", *seat, "--record", str(tmp_path / name), *flags]) == 0
    assert (tmp_path / "alone.avi").read_bytes() == (tmp_path / "phones.avi").read_bytes()


def free_space(monkeypatch, *amounts):
    """What the disk has left each time that it is asked. The last amount stays."""
    left, usage = list(amounts), shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=left.pop(0) if left[1:] else left[0]))


def test_a_full_disk_is_named_before_a_recording_begins(one_throw, tmp_path, monkeypatch, capsys):
    free_space(monkeypatch, 0)
    assert run(["live", one_throw, "--no-window", "--player", "Aino", "--record", str(tmp_path / "a.mp4")]) == 1
    said = capsys.readouterr().err
    assert "disk is too full" in said and ".avi" not in said and not (tmp_path / "a.mp4").exists()


def test_a_disk_that_fills_ends_the_recording_playable_and_not_the_game(one_throw, tmp_path, monkeypatch, capsys):
    free_space(monkeypatch, *[10**9] * 4, 0)
    assert run(["live", one_throw, "--no-window", "--player", "Aino", "--record", str(tmp_path / "a.mp4")]) == 1
    assert "stopped early" in capsys.readouterr().err
    assert (len(list(open_source(tmp_path / "a.mp4"))), saved_rolls()) == (7, ROLLS[:1])


def test_a_stream_that_drops_and_returns_loses_nothing():
    def until(condition):
        eventually(lambda: session.step() or condition())

    with (
        serving(stills()["empty"]) as webcam,
        closing(Session(t, webcam.address, lambda at: TrackedSource(open_source(at), open_reader()))) as session,
    ):
        session.table = HostedTable(table := Table(Game.new(["Aino"]), Store(), odds=False))
        until(lambda: session.time > 1.2)
        webcam.show(stills()["first"])
        until(saved_rolls)
        webcam.show(None)
        until(lambda: table.view(t).camera == "lost")
        webcam.show(stills()["fives"])
        until(lambda: len(table.referee.in_view) == 3 and table.view(t).camera == "on")
        picked_up = session.time
        until(lambda: session.time > picked_up + 0.5)
        webcam.show(stills()["second"])
        until(lambda: len(saved_rolls()) == 2)
    assert saved_rolls() == ROLLS[:2]
