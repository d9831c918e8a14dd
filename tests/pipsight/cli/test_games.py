import json
from pathlib import Path

import pytest
from PIL import Image

import pipsight

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]


@pytest.fixture
def sheet(run):
    return lambda options="": run(f"sheet --format json {options}").json


@pytest.fixture
def run_all(run):
    def run_all(*commands):
        for command in commands:
            done = run(command)
            assert done.status == 0, (command, done.err)
        return done

    return run_all


def test_a_turn_is_recorded_and_the_next_player_is_up(run_all, sheet):
    run_all("new Aino Ola", "roll 1 3 3 5 6", "roll 33355 --kept 335")
    assert sheet()["turn"] == {"player": "Aino", "rolls": [[1, 3, 3, 5, 6], [3, 3, 3, 5, 5]]}
    assert "Aino scores 19 in Full house" in run_all("mark full house").out
    assert sheet() == {
        "game": "yatzy",
        "rules": [],
        "finished": False,
        "turn": {"player": "Ola", "rolls": []},
        "players": [
            {"name": "Aino", "boxes": {"full_house": 19}, "talk": {}, "bonus": 0, "extra_bonus": 0, "total": 19},
            {"name": "Ola", "boxes": {}, "talk": {}, "bonus": 0, "extra_bonus": 0, "total": 0},
        ],
    }


def test_advice_is_for_the_players_own_sheet(run_all):
    line = run_all("new Aino", "mark yatzy --points 0", "roll 66666 --json").json
    assert "yatzy" not in line["pays"]
    assert (line["player"], line["options"][0]["box"]) == ("Aino", "sixes")


@pytest.mark.parametrize("best", ["best", "PARAS", "beste"])
def test_mark_best_takes_the_best_box(run_all, best):
    assert run_all("new Aino", "roll 66666", f"mark {best} --json").json["players"][0]["boxes"] == {"yatzy": 50}


@pytest.mark.parametrize(
    ("before", "illegal"),
    [
        (["mark ones --points 3", "roll 11234"], "mark ones"),
        (["roll 12345"] * 3, "roll 12345"),
        ([], "mark chance"),
        ([], "mark twos --points 3"),
        (["roll 12345"], "roll 66666 --kept 12"),
        ([], "undo"),
        ([], "correct Eero ones 3"),
        ([], "correct Aino ones many"),
        ([], "mark bonus --answered"),
        ([], "roll missing.jpg"),
        ([], "roll 12345 --id 99"),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(run, run_all, before, illegal):
    run_all("new Aino --advice off", *before)
    moves = pipsight.Store().load().moves
    done = run(illegal)
    assert (done.status, done.out, bool(done.err)) == (1, "", True)
    assert pipsight.Store().load().moves == moves


def test_a_fourth_throw_can_be_overruled(run_all, sheet):
    run_all("new Aino --advice off", *["roll 12345"] * 3, "roll 66666 --overrule")
    assert len(sheet()["turn"]["rolls"]) == 4


def test_a_doubtful_photo_waits_for_confirmation(run, run_all, photo, sheet):
    run_all("new Aino")
    refused = run("roll --reader blobs --json", photo("spare.png", "666666"))
    assert (refused.status, refused.json["sure"], sheet()["turn"]["rolls"]) == (1, False, [])
    assert "--confirm" in refused.err
    assert run("roll --reader blobs --confirm", photo("few.png", "1234")).status == 1
    run_all("roll spare.png --reader blobs --confirm", f"roll {photo('plain.png', '12256')} --reader blobs")
    rolls = pipsight.Store().load().rolls
    assert [(roll.faces, roll.source) for roll in rolls] == [((6,) * 5, "photo"), ((1, 2, 2, 5, 6), "photo")]


def test_each_player_gets_as_much_advice_as_they_chose(run, run_all):
    run_all("new --advice ask=ask --advice off --advice ALWAYS=always Always Ask Off")
    seen = []
    for _ in range(3):
        seen.append(["Best:" in run(command).out for command in ("roll 12256", "hint")])
        run_all("mark chance")
    assert seen == [[True, True], [False, True], [False, False]]


def test_advice_that_is_off_hides_the_moves_and_odds_in_json_too(run_all):
    line = run_all("new Aino", "player advice Aino off", "roll 12256 --odds --json").json
    assert line["options"] == []
    assert "odds" not in line


def test_smart_pays_for_tasks_and_waits_for_the_story(run, run_all, sheet):
    run_all("new --game smart Åse Ola", "roll 12346", "mark hytte --answered", "mark yatzy --points 0")
    run_all(*(f"mark {box} --points 0" for box in UPPER[:5] for _ in range(2)))
    assert "Åse may now tell a story" in run_all("mark sixes --points 6").out
    assert [run("roll 12345").status, run("mark bonus").status] == [1, 2]
    run_all("mark bonus --later", "roll 12345", "mark bonus --answered --player åse")
    assert [(player["talk"], player["bonus"], player["total"]) for player in sheet()["players"]] == [
        ({"full_house": 5}, 50, 61),
        ({"yatzy": 0}, 0, 0),
    ]


def test_a_teachers_traits_replace_ours(run_all):
    Path("class.toml").write_text('[traits]\nones = "Tålmodighet"\n', "utf-16")
    out = run_all("new --game smart --talk class.toml Åse Ola", "sheet").out
    assert "Tålmodighet" in out
    assert "Pipsight's own" not in out


def test_any_cell_can_be_corrected_opened_and_undone(run, run_all, sheet):
    run("new", "Anna Liisa", "Anna")
    run_all("mark full_house --points 19", "correct anna liisa full house 28")
    assert sheet()["players"][0]["total"] == 28
    run("correct", "Anna Liisa", "täyskäsi", "open")
    assert sheet()["players"][0]["boxes"] == {}
    run_all("undo", "undo")
    assert sheet()["players"][0]["total"] == 19


def test_players_come_and_go(run_all, sheet):
    run_all("new Aino Eero", "player add Ola", "player rename Eero Bjørn", "player skip")
    assert sheet()["turn"]["player"] == "Bjørn"
    run_all("player leave Bjørn")
    assert sheet()["turn"]["player"] == "Ola"


def test_a_rematch_starts_with_the_next_player(run_all, sheet):
    run_all("new --game Yacht --rule tvungen Aino Ola", "new --again")
    assert (sheet()["game"], sheet()["rules"], sheet()["turn"]["player"]) == ("yacht", ["forced"], "Ola")


@pytest.mark.parametrize(
    "words", ["new", "new --again Aino", "mark ones --answered --pass", "correct Aino 3", "resume x"]
)
def test_wrong_usage_exits_2(run, run_all, words):
    run_all("new Aino")
    assert run(words).status == 2


def test_games_are_listed_resumed_and_deleted(run, run_all, sheet):
    run_all("new Aino", "new Ola", "mark chance --points 20 --id 1")
    assert sheet("--id 1")["players"][0]["total"] == 20
    assert [line.split()[:2] for line in run("games").out.splitlines() if "*" in line] == [["2", "*"]]
    run_all("resume 1", "delete 2")
    assert sheet()["turn"]["player"] == "Aino"
    assert "Ola" not in run("games").out


def test_a_game_travels_whole_to_another_machine(run_all, sheet, monkeypatch, tmp_path):
    run_all("new Åse Ola --advice off", "roll 33355", "mark one_pair", "roll 12345", "export evening.json")
    original = sheet()
    monkeypatch.setenv("PIPSIGHT_HOME", str(tmp_path / "elsewhere"))
    run_all("import evening.json")
    assert sheet() == original


def test_the_name_of_the_output_picks_the_format_but_never_the_store(run, run_all, sheet):
    run_all("new Aino", "sheet --output s.json", "sheet --output s.HTML", "sheet --output s.txt")
    assert json.loads(Path("s.json").read_text()) == sheet()
    assert Path("s.HTML").read_text("utf-8").startswith("<!DOCTYPE html>")
    assert "Aino to throw." in Path("s.txt").read_text("utf-8")
    assert run("sheet --output", pipsight.Store().path).status == 1
    assert sheet()["turn"]["player"] == "Aino"


def test_a_blank_sheet_needs_no_game_and_saves_none(run_all, home):
    assert "Tower" in run_all("sheet --blank --game maxi").out
    assert not home.exists()


def test_names_are_not_markup_in_the_terminal(run, run_all):
    run_all("new [red] [/x] :smile: <b>")
    for command in ("sheet", "games"):
        assert all(name in run(command).out for name in ("[red]", "[/x]", ":smile:", "<b>"))


def test_a_narrow_terminal_gets_the_players_in_several_tables(run_all, monkeypatch):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]
    monkeypatch.setattr("pipsight.cli.terminal.width", lambda: 80)
    out = run_all(f"new {' '.join(names)}", "sheet").out
    assert all(name in out for name in names)
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize("names", ["Aino,Ola", "Aino, Ola", "Aino , Ola,"])
def test_commas_part_names(names, run_all):
    run_all(f"new {names} --advice off")
    assert [(player.name, player.advice) for player in pipsight.Store().load().players] == [
        ("Aino", "off"),
        ("Ola", "off"),
    ]


def test_a_game_named_without_its_option_is_pointed_out(run):
    assert "--game smart" in run("new SMART Aino Ola").err
    assert "--game" not in run("new Maxi Ola --game yatzy").err + run("new Aino Ola").err


def test_points_may_follow_the_box(run, run_all, sheet):
    run_all("new Aino", "mark chance 22", "mark full house=19", "mark 3 like 9")
    assert run("mark ones 3 --points 4").status == 2
    assert sheet()["players"][0]["boxes"] == {"three_of_a_kind": 9, "full_house": 19, "chance": 22}


def test_an_answer_in_a_box_without_a_task_is_pointed_out(run):
    run("new Aino Ola --game smart")
    assert "Sixes has no task" in run("mark sixes --points 18 --answered").err
    assert "no task" not in run("mark one pair --points 12 --answered").err


@pytest.mark.parametrize("name", ["sheet.pdf", "sheet.XLSX"])
def test_text_is_not_passed_off_as_another_format(name, run):
    done = run("sheet --blank --output", name)
    assert (done.status, Path(name).exists()) == (2, False)
    assert ".html" in done.err
    assert run("sheet --blank --format text --output", name).status == 0


def test_an_id_is_not_taken_as_the_file_to_export_to(run):
    run("new Aino")
    done = run("export 1")
    assert (done.status, Path("1").exists()) == (2, False)
    assert "--id 1" in done.err


def test_a_hint_after_the_game_asks_for_no_throw(run, run_all):
    Path("short.toml").write_text("[boxes.ones]\nface = 1\n")
    run_all("new Aino --game short.toml", "mark ones 3")
    done = run("hint")
    assert "Aino wins with 3" in done.out
    assert not done.err


@pytest.mark.parametrize("names", ["Aino and Eero", "Aino ja Eero", "Aino og Eero", "Aino & Eero", "Aino, and Eero"])
def test_and_is_no_player(names, run_all):
    run_all(f"new {names}")
    assert [player.name for player in pipsight.Store().load().players] == ["Aino", "Eero"]


def test_a_name_may_hold_or_be_a_conjunction(run):
    run("new Aino Ja", "Mum and Dad", "Ola")
    assert [player.name for player in pipsight.Store().load().players] == ["Aino", "Ja", "Mum and Dad", "Ola"]


def test_lots_are_drawn_for_who_starts(run_all, sheet):
    starters = {run_all("new Aino Eero Ola --shuffle") and sheet()["turn"]["player"] for _ in range(20)}
    assert len(starters) > 1


def test_the_rethrown_dice_are_enough_once_the_kept_ones_are_named(run, run_all, photo, sheet):
    run_all("new Aino --advice off", "roll 12666", "roll 4 6 --kept 666")
    assert "--kept" in run("roll --reader blobs", photo("one.png", "5")).err
    run_all("roll one.png --reader blobs --kept 6666")
    assert sheet()["turn"]["rolls"][1:] == [[4, 6, 6, 6, 6], [5, 6, 6, 6, 6]]


def test_a_photo_of_all_the_dice_may_name_the_kept_ones_too(run_all, photo, sheet):
    run_all("new Aino --advice off", "roll 12666", f"roll {photo('all.png', '46666')} --reader blobs --kept 666")
    assert sheet()["turn"]["rolls"][1] == [4, 6, 6, 6, 6]


def test_a_hand_that_was_played_past_is_only_scored_and_further_rolls_are_the_next_players(run_all):
    pipsight.Store().save(pipsight.Game.new(["Aino", "Eero"]).roll("12666").roll("12345").hand_over())
    assert "Best: Score" in run_all("hint").out
    line = run_all("roll 23456 --json").json
    assert (line["player"], line["faces"], line["rolls_left"]) == ("Eero", [2, 3, 4, 5, 6], 1)
    assert pipsight.Store().load().faces == (1, 2, 6, 6, 6)


def test_a_doubt_from_the_camera_shows_in_the_terminal_and_is_answered_at_the_prompt(run, run_all, sheet):
    pipsight.Store().save(pipsight.Game.new(["Aino"], advice="off").roll("12666", source="camera", doubt="found"))
    assert "Count 1 2 6 6 6 as a throw of Aino?" in run_all("hint").err
    run("play", typed="yes\n")
    assert sheet()["turn"] == {"player": "Aino", "rolls": [[1, 2, 6, 6, 6]]}


def test_a_joker_is_explained_and_cannot_be_written_in_elsewhere(run, run_all):
    out = run_all("new Aino --game yahtzee --advice off", "mark yahtzee 50", "roll 44444").out
    assert "A joker: 100 more" in out
    assert "It must go in Fours" in out
    assert run("mark large straight --points 40").status == 1


@pytest.mark.parametrize("words", ["Aino threes fours", "aino threes to fours 12", "Aino kolmoset 4"])
def test_a_score_moves_to_another_box_and_uses_no_turn(words, run_all, sheet):
    run_all("new Aino Ola --advice off", "mark threes 12", "mark ones 1", "roll 44455", f"move {words}")
    assert (sheet()["players"][0]["boxes"], sheet()["turn"]) == (
        {"fours": 12},
        {"player": "Aino", "rolls": [[4, 4, 4, 5, 5]]},
    )


def test_undo_says_what_it_took_back(run_all):
    assert "the throw 1 2 2 5 6" in run_all("new Aino", "roll 12256", "player advice Aino off", "undo").out


def test_a_column_is_named_with_its_option(run, run_all, sheet):
    run_all("new Aino --game triple --advice off", "roll 44412")
    assert run("mark fours").status == 1
    run_all("mark fours --column 2")
    assert sheet()["players"][0]["total"] == 24
    run_all("correct Aino fours 16 --column 2")
    assert sheet()["players"][0]["total"] == 32


def test_a_computers_turn_is_printed_at_once_and_undone_with_the_move_before(run_all, sheet):
    out = run_all("new Aino --computer Robo=best", "mark chance 20").out
    played = sheet()
    assert "Robo, throw 1 of 3" in out
    assert out.count("Robo scores") == 1
    assert (played["turn"]["player"], len(played["players"][1]["boxes"])) == ("Aino", 1)
    run_all("undo")
    assert [player["boxes"] for player in sheet()["players"]] == [{}, {}]
    assert run_all("mark chance 20 --json").json == played


@pytest.mark.parametrize("game", ["smart", "triple"])
def test_the_sheet_can_be_a_picture_with_every_player_on_it(game, run_all):
    sizes = []
    for names in ("Åse Ola", "Åse Ola Aino Eero Mummo Bjørn"):
        run_all(f"new {names} --game {game}", "sheet --output s.png --force")
        with Image.open("s.png") as picture:
            sizes.append(picture.width * picture.height)
    assert sizes[1] > 1.2 * sizes[0]


def test_roll_adds_a_throw_even_after_a_doubtful_photo(run_all, sheet):
    pipsight.Store().save(pipsight.Game.new(["Aino"], advice="off").roll("12666", source="photo", guessed=(1,)))
    run_all("roll 34666")
    assert len(sheet()["turn"]["rolls"]) == 2


def test_a_moved_score_is_paid_as_a_first_throw_only_if_it_was_one(run_all, sheet):
    run_all("new Aino --game generala --advice off", "roll 22333", "mark threes --throws 3", "move Aino threes full")
    assert sheet()["players"][0]["boxes"] == {"full_house": 30}
