import csv
from pathlib import Path

import pytest

from pipsight import Die, Problem, Reading

LOG = Path("tower.csv")
HEADER = "time,source,seconds,faces,kept,sure,problems\n"


def throw(time, faces, kept=0, problem=None):
    dice = tuple(Die(int(face), 1, (0, 0), 20, thrown=n >= kept) for n, face in enumerate(faces))
    return Reading(tuple(sorted(map(int, faces))), dice, (Problem(problem, ""),) if problem else (), time)


@pytest.fixture
def filming(monkeypatch):
    return lambda *throws: monkeypatch.setattr("pipsight.library.watch.watch", lambda source, **options: throws)


def logged(delimiter=","):
    rows = csv.DictReader(LOG.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
    return [(row["faces"], row["kept"], row["sure"], row["problems"]) for row in rows]


def test_each_throw_is_a_line_and_only_sure_thrown_dice_are_counted(run, filming):
    filming(throw(5, "16"), throw(9, "63", kept=1), throw(14, "4", problem="too_few"), throw(20, "", problem="no_dice"))
    assert run("read 0 --dice 2 --log tower.csv").status == 0
    assert logged() == [
        ("1 6", "", "yes", ""),
        ("3", "6", "yes", ""),
        ("4", "", "no", "too_few"),
        ("", "", "no", "no_dice"),
    ]
    stats = run("stats tower.csv --json").json
    assert (stats["dice"]["counts"], stats["throws"], stats["left_out"]) == ([1, 0, 1, 0, 0, 1], 4, 2)
    assert "Left out, as not read surely: 2." in run("stats tower.csv").out


def test_a_restarted_camera_carries_on_and_does_not_log_the_dice_that_lay_there(run, filming):
    filming(throw(5, "16"))
    run("read 0 --dice 2 --log tower.csv")
    filming(throw(0.4, "16"), throw(6, "16"), throw(9, "22"))
    run("read 0 --dice 2 --log tower.csv")
    assert [faces for faces, *_ in logged()] == ["1 6", "1 6", "2 2"]


def test_a_video_that_is_read_again_adds_only_what_is_new(run, filming):
    Path("pöytä.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(20))
    for throws in ((throw(5, "16"),), (throw(5, "16"), throw(9, "16"))):
        filming(*throws)
        run("read pöytä.mp4 --dice 2 --log tower.csv")
    assert len(logged()) == 2


def test_a_line_cut_short_is_left_out_and_spoils_no_other(run, filming):
    LOG.write_text(HEADER + "2026-01-01 10:00:00,0,5.00,1 ")
    filming(throw(5, "23"))
    run("read 0 --dice 2 --log tower.csv")
    stats = run("stats tower.csv --json").json
    assert (stats["dice"]["counts"], stats["left_out"]) == ([0, 1, 1, 0, 0, 0], 1)


def test_a_log_that_a_spreadsheet_has_saved_is_added_to_in_its_own_form(run, filming):
    LOG.write_text("sure;faces;kept;problems\r\nTOSI;5 5;;\r\n", "utf-8-sig")
    filming(throw(5, "23"))
    run("read 0 --dice 2 --log tower.csv")
    assert logged(";") == [("5 5", "", "TOSI", ""), ("2 3", "", "yes", "")]
    assert run("stats tower.csv --json").json["dice"]["counts"] == [0, 1, 1, 0, 2, 0]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"name,grade\nAino,9\n", "not a log of throws"), (HEADER.encode("utf-16"), "UTF-16")]
)
def test_another_file_is_left_as_it_is(content, cause, run, filming):
    LOG.write_bytes(content)
    filming(throw(5, "23"))
    outcome = run("read 0 --log tower.csv")
    assert (outcome.status, cause in outcome.err, LOG.read_bytes()) == (1, True, content)


@pytest.mark.parametrize("line", [",,,1 7,,yes,", ",,,1 2,,maybe,", ",,,1,2,3,,yes,"])
def test_a_line_that_cannot_be_read_is_named(line, run):
    LOG.write_text(HEADER + ",,,1 2,,yes,\n" + line)
    outcome = run("stats tower.csv")
    assert (outcome.status, "line 3 of tower.csv" in outcome.err) == (1, True)


def test_photos_are_not_logged(run, photo):
    assert (run("read --log tower.csv", photo("roll.png", "12")).status, LOG.exists()) == (2, False)
