import pipsight


def test_the_program_throws_what_is_not_kept_and_undo_brings_the_same_dice(run):
    run("new Aino --game yacht")
    first = run("throw --json").json
    kept = first["faces"][:2]
    second = run("throw --json", *kept).json
    assert (first["rolls_left"], second["rolls_left"], pipsight.Store().load().rolls[1].kept) == (2, 1, tuple(kept))
    run("undo")
    assert run("throw --json", *kept).json == second
    assert "Played with dice on the screen." in run("sheet").out


def test_dice_that_are_not_there_cannot_be_kept(run):
    run("new Aino --advice off")
    run("roll 12345")
    done = run("throw 6 6")
    assert (done.status, done.err) == (1, "6 6 cannot be kept, since the dice show 1 2 3 4 5.\n")


def test_advice_afterwards_names_the_best_move_once_the_player_has_chosen(run):
    run("new Aino --game yacht --advice Aino=after")
    assert "Keep" not in run("roll 16666").out + run("hint").out
    assert "Better: Keep 6 6 6 6." in run("throw 1").out
    run("undo"), run("roll 66666 --kept 6666")
    assert "Better: Score 50 in Yacht." in run("mark ones").out
    assert "Better" not in run("throw").out


def test_a_whole_game_is_played_at_the_prompt_with_no_dice(run):
    lines = ["throw", "heitä", "keep", "best"] * 12
    done = run("play --game yacht --player Aino --advice after", typed="".join(f"{line}\n" for line in lines))
    game = pipsight.Store().load()
    assert (game.finished, game.sheet()["screen_dice"], {len(turn.rolls) for turn in game.turns}) == (True, "all", {3})
    assert done.out.count("“") == 36
