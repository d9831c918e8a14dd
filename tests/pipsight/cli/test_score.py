import csv
from pathlib import Path

import pytest

import pipsight

ALL_BUT_CHANCE = (
    "ones=0,twos=0,threes=0,fours=0,fives=0,sixes=0,one_pair=0,two_pairs=0,three_of_a_kind=0,four_of_a_kind=0,"
    "small_straight=0,large_straight=0,full_house=0,yatzy=0"
)


@pytest.mark.parametrize("faces", ["3 5 3 5 3", "33355", "3,3,3,5,5", "3-3-3-5-5", "3, 3, 3, 5, 5"])
def test_faces_may_be_typed_in_any_usual_way(run, faces):
    line = run(f"score {faces} --json").json
    assert list(line) == ["faces", "sure", "problems", "pays", "options"]
    assert line["faces"] == [3, 3, 3, 5, 5]
    assert [line["pays"][box] for box in ("one_pair", "two_pairs", "full_house")] == [10, 16, 19]


def test_the_last_throw_for_chance_keeps_what_beats_an_average_die(run):
    best = run(f"score 1 2 4 5 6 --rolls-left 1 --filled {ALL_BUT_CHANCE} --json").json["options"][0]
    assert (best["keep"], best["box"], best["points"]) == ([4, 5, 6], None, None)
    assert best["expected_remaining"] == pytest.approx(15 + 2 * 3.5)


def test_advice_is_in_plain_words_with_a_decimal_comma(run):
    out = run(f"--lang no score 12456 --rolls-left 1 --filled {ALL_BUT_CHANCE}").out
    assert "Best: Behold 4 5 6\nEnder oftest på Sjanse." in out
    assert "22,0" in out


@pytest.mark.parametrize("filled", ["Täyskäsi=19,ENERE=3", "full house = 19; ones=3,", "full-house=19 ones=3"])
def test_filled_boxes_may_be_typed_loosely(run, filled):
    pays = run("score 12256 --json --filled", filled).json["pays"]
    assert len(pays) == 13
    assert not {"ones", "full_house"} & set(pays)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("1 2 2 5 7", "7"),
        ("1 2 x 5 6", "1 2 x 5 6"),
        ("1 2 2 5", "got 4"),
        ("12256 --filled ones=7", "Ones cannot pay 7"),
        ("12256 --filled onse=1", "onse"),
        ("12256 --filled ones", "'ones'"),
        ("12256 --filled ones=1,enere=2", "twice"),
        ("12256 --rolls-left 3", "not 3"),
        ("12256 --game chess", "chess"),
        ("12256 --rule cheating", "cheating"),
    ],
)
def test_what_is_impossible_is_refused_by_name(run, arguments, named):
    done = run(f"score {arguments}")
    assert (done.status, done.out) == (1, "")
    assert named in done.err


def test_a_folder_named_like_a_face_does_not_hide_typed_faces(run):
    Path("1").mkdir()
    assert run("score 1 2 2 5 6 --json").json["faces"] == [1, 2, 2, 5, 6]


def test_too_few_dice_say_how_to_type_the_faces(run, photo):
    done = run("score --reader blobs --json", photo("roll.png", "1256"))
    assert (done.status, done.json["sure"], done.json["options"]) == (1, False, [])
    assert "Saw 4 dice (1 2 5 6) in roll.png, but Yatzy needs 5" in done.err
    assert "pipsight score 1 2 2 5 6" in done.err


def test_a_spare_die_is_a_doubt_said_before_the_advice(run, photo):
    done = run("score --reader blobs", photo("roll.png", "666666"))
    assert done.status == 0
    assert done.out.index("Not sure: There seem to be more dice") < done.out.index("Best: Score 50 in Yatzy")


def test_annotate_writes_the_file_but_never_over_the_photo(run, photo):
    original = Path(photo("roll.png", "12256")).read_bytes()
    assert run("score roll.png --reader blobs --annotate seen.png").status == 0
    assert Path("seen.png").read_bytes().startswith(b"\x89PNG")
    assert run("score roll.png --reader blobs --annotate ./roll.png").status == 1
    assert Path("roll.png").read_bytes() == original


def test_an_unsolved_game_is_scored_and_says_how_to_get_advice(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PIPSIGHT_CACHE", str(tmp_path / "cache"))
    done = run("score 333555 --game maxi --json")
    assert (done.status, done.json["pays"]["villa"], done.json["options"]) == (0, 24, [])
    assert "pipsight solve maxi" in done.err


def test_solve_gives_the_expected_score(run):
    assert "248.440" in run("solve jatsi").out
    assert pipsight.expected_score("yatzy", rules=[]) == pytest.approx(248.44, abs=0.002)


def test_python_advises_a_yatzy_into_its_box():
    best = pipsight.advise((6, 6, 6, 6, 6), game="yatzy", rules=[], filled={"ones": 3}, rolls_left=2)[0]
    assert (best.keep, best.box, best.points) == (None, "yatzy", 50)


@pytest.mark.parametrize("language", ["en", "fi", "no"])
@pytest.mark.parametrize(
    ("game", "maximum"),
    [
        ("yatzy", "374"),
        ("smart", "213 + 75"),
        ("yahtzee", "1575"),
        ("kniffel", "375"),
        ("yacht", "297"),
        ("maxi", "599"),
    ],
)
def test_rules_give_each_games_maximum_and_house_rules(run, game, maximum, language):
    out = run(f"rules {game} --lang {language}").out
    assert maximum in out
    assert "forced" in out
    assert maximum in run(f"rules --lang {language}").out


def test_a_folder_as_csv_has_a_line_for_each_photo_whatever_became_of_it(run, photo):
    for name, faces in {"1": "66666", "2": "1234", "=3": "234566"}.items():
        photo(f"rolls/{name}.png", faces)
    done = run("score rolls --reader blobs --format csv --rolls-left 0")
    header, *rows = csv.reader(done.out.removeprefix("\ufeff").splitlines())
    rows = {Path(row[0]).stem: row[1:] for row in rows}
    assert (done.status, header) == (1, ["Photo", "Faces", "Sure", "Best move", "Points"])
    assert rows["1"] == ["6 6 6 6 6", "yes", "Score 50 in Yatzy", "50"]
    assert (rows["2"], rows["=3"][1]) == (["1 2 3 4", "no", "", ""], "no")


def test_a_terminal_gets_a_table_of_many_photos_and_a_pipe_all_the_advice(run, photo, monkeypatch):
    names = photo("a.png", "66666"), photo("b.png", "23456")
    assert run("score --reader blobs", *names).out.count("Best:") == 2
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert len(run("score --reader blobs", *names).out.splitlines()) == 3


@pytest.mark.parametrize("command", ["score", "read"])
def test_a_closed_pipe_loses_no_annotated_picture(command, run, photo, monkeypatch):
    def closed(*arguments, **options):
        raise BrokenPipeError

    monkeypatch.setattr("pipsight.cli.terminal.show", closed)
    run(f"{command} --reader blobs --annotate seen", photo("a.png", "66666"), photo("b.png", "23456"))
    assert len(list(Path("seen").iterdir())) == 2
