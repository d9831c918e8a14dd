import pytest

from pipsight import Game

SMART = Game.new(["Aino", "Ola"], game="smart")
LOWER = ["one_pair", "three_of_a_kind", "full_house", "yatzy"]


@pytest.fixture
def story(written):
    """Aino has just filled her last upper box."""
    return written(SMART, but=["sixes", *LOWER]).roll("66612").mark("sixes")


def test_advice_is_on_request_by_default():
    assert SMART.current.advice == "ask"


def test_an_answered_task_pays_even_when_the_dice_miss_and_a_pass_does_not():
    aino, ola = SMART.roll("12346").mark("yatzy", answered=True).roll("33355").mark("hytte").players
    assert (aino.boxes, aino.talk, aino.total) == ({"yatzy": 0}, {"yatzy": 10}, 10)
    assert (ola.talk, ola.total) == ({"full_house": 0}, 19)


def test_the_turn_waits_for_the_story_which_needs_no_threshold(story, refused):
    with refused("story_due", "Aino"):
        story.roll("12345")
    told = story.mark("bonus", answered=True)
    assert (told.player("Aino").sum_1, told.current.name) == (18 + 50, "Ola")
    assert story.mark("bonus").player("Aino").sum_1 == 18


def test_a_story_is_offered_once_and_not_early(story, refused):
    with refused("story_not_open"):
        SMART.mark("bonus", answered=True)
    with refused("story_not_open"):
        story.mark("bonus").mark("bonus", answered=True, player="Aino")


def test_a_story_left_for_later_can_be_told_in_anothers_turn(story):
    game = story.mark("bonus", later=True).roll("12345").mark("bonus", answered=True)
    assert (game.player("Aino").bonus, game.current.name, len(game.rolls)) == (50, "Ola", 1)


def test_with_two_stories_open_the_teller_must_be_named(story, refused):
    game = story.mark("bonus", later=True).mark("sixes", points=6).mark("bonus", later=True)
    with refused("story_whose", "Aino, Ola"):
        game.mark("bonus", answered=True)
    assert [player.bonus for player in game.mark("bonus", answered=True, player="Ola").players] == [0, 50]


def test_the_game_waits_for_a_story_that_is_its_last_move(written):
    game = written(SMART, but=["ones"]).mark("ones", points=5).mark("bonus").mark("ones", points=0)
    assert (game.finished, game.mark("bonus", later=True).story_due.name) == (False, "Ola")
    assert [player.name for player in game.mark("bonus", later=True).mark("bonus", answered=True).winners] == ["Ola"]


def test_stories_still_open_at_the_end_are_asked_for_in_order(written):
    game = written(SMART).correct("Ola", "bonus", None).correct("Aino", "bonus", None).mark("bonus", answered=True)
    assert (game.player("Aino").bonus, game.story_due.name) == (50, "Ola")


def test_a_throw_made_during_a_story_waits_for_the_next_player(story):
    assert story.sheet()["turn"]["story_due"]
    assert story.queue("12345").mark("bonus").sheet()["turn"] == {"player": "Ola", "rolls": [[1, 2, 3, 4, 5]]}


def test_talk_and_story_can_be_corrected(story):
    game = story.mark("bonus").mark("yatzy", points=0, answered=True)
    assert game.correct("Ola", "yatzy", 50).player("Ola").total == 60
    assert game.correct("Ola", "yatzy", 50, answered=False).player("Ola").total == 50
    assert game.correct("Aino", "bonus", 50).player("Aino").bonus == 50
    assert game.correct("Aino", "bonus", None).player("Aino").owes_story
    assert game.correct("Aino", "bonus", 50).correct("Aino", "ones", None).player("Aino").bonus == 0


def test_a_perfect_game_makes_213_and_75():
    game = SMART
    while not game.finished:
        box = game.current.position.open_boxes[0]
        game = game.mark(box.id, points=game.rules.possible_points(box)[-1], answered=True)
        game = game.mark("bonus", answered=True) if game.story_due else game
    assert (game.players[0].dice_total, game.players[0].talk_total) == (213, 75)
