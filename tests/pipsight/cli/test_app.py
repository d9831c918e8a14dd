import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from pipsight.cli.app import COMMANDS

ROOT = Path(__file__).parents[3]
PIPSIGHT = [sys.executable, "-m", "pipsight"]


def environment(*first_on_path, **changes):
    folders = [*first_on_path, ROOT, ROOT / "vision", ROOT / "scoring", ROOT / "models"]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders)), **changes}


def test_the_bare_command_says_how_to_start_playing(run):
    done = run()
    assert done.status == 0
    assert "pipsight serve" in done.out


@pytest.mark.parametrize("words", ["--lang fi rules", "rules --lang FI", "rules --lang=fi_FI.UTF-8"])
def test_the_language_may_stand_anywhere(run, words):
    assert "Sanasto" in run(words).out


@pytest.mark.parametrize("words", ["nonsense", "score", "score 12256 --nonsense", "rules --lang sv", "read a --dice 0"])
def test_wrong_usage_exits_2(run, words):
    done = run(words)
    assert (done.status, done.out) == (2, "")
    assert done.err


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_its_help_in_each_language(run, command):
    pages = [run(f"{command} --help --lang {language}").out for language in ("en", "fi", "no")]
    assert len({page.split("\n\n")[1] for page in pages}) == 3
    assert not re.search(r"help\.[a-z]", "".join(pages))


def test_a_file_name_cannot_steer_the_terminal(run):
    assert "?[2J[red].jpg was not found" in run("read --reader blobs", "\x1b[2J[red].jpg").err


def test_a_file_that_cannot_be_written_is_named(run, photo):
    done = run("read --reader blobs --annotate roll.png/out", photo("roll.png", "3"))
    assert done.status == 1
    assert "Could not use roll.png" in done.err


def test_without_libgl_help_and_typed_faces_work_and_photos_say_what_to_install(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")

    def finished(*words):
        return subprocess.run([*PIPSIGHT, *words], env=environment(tmp_path), capture_output=True, text=True)

    assert "score" in finished("--help").stdout
    assert "Best:" in finished("score", "12256").stdout
    refused = finished("read", "roll.jpg")
    assert refused.returncode == 1
    assert "apt install libgl1" in refused.stderr
    assert "Traceback" not in refused.stderr


@pytest.mark.parametrize(("encoding", "word"), [("ascii", "Tayskasi"), ("cp1252", "Täyskäsi")])
def test_a_narrow_console_still_gets_readable_text(encoding, word):
    done = subprocess.run(
        [*PIPSIGHT, "rules", "yatzy", "--lang", "fi"], env=environment(PYTHONIOENCODING=encoding), capture_output=True
    )
    assert word in done.stdout.decode(encoding)


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PIPSIGHT, "rules", "yatzy"], env=environment(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_a_batch_quietly(photo, tmp_path):
    photos = [tmp_path / photo("roll.png", "12256")] * 500
    with subprocess.Popen(
        [*PIPSIGHT, "read", "--reader", "blobs", *photos],
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background test run ignores it
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, err) == (130, b"")
    assert len(out.splitlines()) < 400


def test_help_is_also_a_command(run):
    assert run("help") == run("--help")
    assert run("help mark") == run("mark --help")
