from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pipsight


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def saved():
    return pipsight.Store().load()


def test_a_whole_game_is_played_to_its_winner(run):
    turns = ["1 2 3 4 6", "66666", "best", "1,1,2,2,4", "best"] * 15
    done = run("play --advice off", typed=typed("Anna Liisa, Ola", *turns))
    assert done.status == 0
    assert saved().finished
    assert f"Anna Liisa wins with {saved().players[0].total} points" in done.out


def test_play_goes_on_with_the_current_game_and_forgives_mistakes(run):
    run("new Aino")
    lines = ["\ufeff12257", "nonsense", "chance", "  3 3 3 5 6\r", "fix 33355", "Täyskäsi", "chance 22", "undo", "quit"]
    done = run("play", typed=typed(*lines, "ones 3"))
    assert done.status == 0
    assert "cannot show 7" in done.err
    assert saved().players[0].boxes == {"full_house": 19}


def test_smart_asks_its_questions_and_its_story(run):
    upper = [f"{box} 0" for box in ("enere", "toere", "treere", "firere", "femmere", "seksere") for _ in range(2)]
    lines = ["11234", "1 par", "annet", "ja", "3 like 0", "nei", *upper[:11], "ja", upper[11], "senere"]
    done = run("play --game smart --player Åse --player Ola", typed=typed(*lines))
    questions = [line.rpartition(": ")[2] for line in done.out.splitlines() if "A kind word" in line]
    assert len(set(questions)) == 2
    assert [(player.total, player.owes_story) for player in saved().players] == [(57, False), (0, True)]
    run("play", typed=typed("bonus", "yes"))
    assert saved().players[1].total == 50


def test_a_folder_is_stepped_through(run, photo):
    for number, faces in enumerate(["12346", "33356", "11111", "666666", "1234", "22222"]):
        photo(f"game/{number}.png", faces)
    Path("game/3b.png").touch()
    answers = ["", "33355", "full house", "skip", "sixes", "yes", "sixes", "skip", "12345", "small straight", "quit"]
    done = run("play game --reader blobs --player Aino", typed=typed(*answers))
    assert "3b.png is empty" in done.err
    assert saved().players[0].boxes == {"sixes": 30, "small_straight": 15, "full_house": 19}
    assert [roll.source for turn in saved().turns for roll in turn.rolls] == ["photo", "typed", "photo", "typed"]
    assert saved().rolls == ()


def test_undo_goes_back_to_the_previous_photo(run, photo):
    photo("game/1.png", "33355")
    photo("game/2.png", "66666")
    run("play game --reader blobs --player Aino", typed=typed("chance", "undo", "full house", "yatzy"))
    assert saved().players[0].boxes == {"full_house": 19, "yatzy": 50}


def test_the_third_photo_of_a_turn_needs_a_box(run, photo):
    for number in range(4):
        photo(f"game/{number}.png", "12345")
    done = run("play game --reader blobs --player Aino --advice off", typed=typed("", "", "", "chance"))
    assert "That was the last throw" in done.err
    assert [len(turn.rolls) for turn in saved().turns] == [3]
    assert "type: skip 3" in run("play game --reader blobs").err


WORDS = [
    "12345",
    "ones",
    "ones 3",
    "hytte",
    "best",
    "bonus",
    "yes",
    "later",
    "undo",
    "skip",
    "fix",
    "overrule",
    "sheet",
]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=3).map(" ".join), max_size=12))
def test_no_typing_ends_the_game_with_an_error(run, lines):
    assert run("play --game smart --player A --player B", typed=typed(*lines)).status == 0


def test_the_prompt_takes_the_words_of_the_commands(run):
    run(
        "play --player Aino --advice off", typed=typed("roll 33355", "mark full house", "twos=4", "merkitse sattuma 22")
    )
    assert saved().players[0].boxes == {"twos": 4, "full_house": 19, "chance": 22}


def test_a_keep_or_a_count_of_undos_is_explained_and_changes_nothing(run):
    done = run("play --player Aino --advice off", typed=typed("12256", "Keep 5 6", "pidä 56", "undo 2"))
    assert done.err.count("no need to say what you keep") == 2
    assert "One move is taken back at a time" in done.err
    assert len(saved().moves) == 1


def test_a_name_in_place_of_the_folder_shows_how_to_start(run):
    done = run("play Aino")
    assert done.status == 1
    assert "--player" in done.err
