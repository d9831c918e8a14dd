from collections import Counter
from dataclasses import replace

import pytest

from pipsight import Game, Store
from pipsight_scoring.computer.habits import HABITS, by_habit
from pipsight_scoring.game.seeded_dice import thrown_dice
from pipsight_scoring.rules.catalog import GAMES, load_rules
from pipsight_scoring.rules.position import Position


def against(level="good", players=("Aino",), seed="seed", **options):
    return replace(Game.new(players, computers={"Robo": level}, **options), _seed=seed)


def thrown(game):
    return [roll.faces for roll in game.turns[-1].rolls]


def test_a_computer_sits_last_unless_it_is_named_among_the_players():
    assert [(each.name, each.computer) for each in against().players] == [("Aino", None), ("Robo", "good")]
    assert [each.computer for each in against(" Best", ["robo", "Aino"]).players] == ["best", None]
    assert [each.computer for each in against().rematch().players] == ["good", None]
    assert Game.new(["Aino"]).add_player("Robo", computer="easy").player("Robo").computer == "easy"


def test_lots_can_put_anyone_first():
    games = [Game.new(["Aino", "Ola"], computers={"Robo": "easy"}, shuffle=True) for _ in range(100)]
    assert {(game.current.name, game.computer_due) for game in games} == {("Aino", 0), ("Ola", 0), ("Robo", 1)}
    assert all([player.seat for player in game.players] == [0, 1, 2] for game in games)


def test_impossible_computers_are_refused_by_name(refused):
    with refused("computer_unknown", "hard", "easy, good or best"):
        against("hard")
    with refused("name_taken", "ROBO"):
        Game.new(["Aino"], computers={"Robo": "easy", "ROBO": "best"})
    with refused("computers_not_mapping"):
        Game.new(["Aino"], computers=["Robo"])
    with refused("player_count", "13"):
        against(players=list("ABCDEFGHIJKL"))
    with refused("name_taken", "Ola"):
        Game.new(["Aino", "Ola"]).remove_player("Ola").add_player("Ola", computer="best")


def test_a_mark_does_not_play_the_computer_and_nobody_plays_for_it(refused):
    game = against().mark("ones", points=0)
    assert (game.computer_due, game.rolls, len(game.moves)) == (True, (), 1)
    game = game.computer_step()
    for move in (lambda: game.mark("chance"), lambda: game.mark("best"), lambda: game.mark("yatzy", points=0)):
        with refused("computer_turn", "Robo"):
            move()
    for move in (lambda: game.amend("11111"), game.retract):
        with refused("no_throw"):
            move()
    with refused("source_unknown"):
        against().roll("66666", source="computer")


def test_one_undo_takes_back_its_turn_with_the_move_before():
    before = against().roll("12345")
    for after in (before.mark("chance").computer_turns(), before.mark("chance").computer_step()):
        assert after.undo().sheet() == before.sheet()


def test_an_opening_turn_cannot_be_undone():
    game = against(players=["Robo", "Aino"]).computer_turns()
    assert (len(game.turns), game.can_undo) == (1, False)
    assert game.roll("12345").undo().sheet() == game.sheet()


def test_nothing_that_a_player_does_changes_its_dice():
    game = against()
    first = game.mark("ones", points=0).computer_turns()
    again = first.undo().roll("66666").mark("yatzy").computer_turns()
    skipped = game.skip_player("Robo").mark("ones", points=0).mark("twos", points=0).computer_turns()
    assert thrown(first) == thrown(again) == thrown(skipped)
    assert thrown(first) != thrown(first.mark("twos", points=0).computer_turns())
    assert thrown(first) != thrown(against(seed="other").mark("ones", points=0).computer_turns())


def test_its_dice_are_fair():
    faces = Counter(face for turn in range(3000) for face in enumerate(thrown_dice("seed", 1, turn, 1, 8)))
    # Four standard deviations, for each of the eight dice.
    assert len(faces) == 48
    assert all(abs(count - 500) < 82 for count in faces.values())


def test_its_turn_survives_a_restart_and_is_saved_once(tmp_path):
    store = Store(tmp_path)
    begun = against().mark("ones", points=0).computer_step()
    number = store.save(begun)
    screens = [store.load(number).computer_turns() for _ in range(2)]
    assert thrown(screens[0]) == thrown(screens[1]) == thrown(begun.computer_turns())
    store.save(screens[0])
    assert [turn.seat for turn in store.load(number).computer_turns().turns] == [0, 1]


def test_real_dice_skip_its_seat():
    game = against(players=["Aino", "Robo", "Ola"]).roll("12345").queue("22222")
    assert game.state.thrower(1).name == "Ola"
    game = game.mark("chance").computer_step().roll("22223").computer_turns()
    assert (game.current.name, [roll.faces for roll in game.rolls]) == ("Ola", [(2,) * 5, (2, 2, 2, 2, 3)])
    assert {roll.source for roll in game.turns[-1].rolls} == {"computer"}
    early = against().mark("ones", points=0).roll("33333").computer_turns()
    assert (early.current.name, early.faces) == ("Aino", (3,) * 5)


@pytest.mark.parametrize(
    ("name", "level", "rules"),
    [*((name, "good", ()) for name in GAMES), ("maxi", "good", ["saved-rolls"]), ("yahtzee", "easy", ["forced"])],
)
def test_it_plays_every_game_to_the_end_by_the_rules(name, level, rules):
    game = Game.new([], computers={"A": level, "B": level}, game=name, rules=rules)
    played = replace(game, _seed=name).computer_turns()
    by_hand = Game.new(["A", "B"], game=name, rules=rules)
    for turn in played.turns:
        for roll in turn.rolls:
            by_hand = by_hand.roll(roll.faces, kept=roll.kept)
        by_hand = by_hand.mark(turn.box)
        by_hand = by_hand.mark("bonus") if by_hand.story_due else by_hand
    assert played.finished
    assert [player.total for player in played.players] == [player.total for player in by_hand.players]


def test_in_smart_it_talks_for_no_points(refused):
    game = Game.new([], computers={"A": "easy", "B": "best"}, game="smart")
    assert game.player("B").talk_to_come == 0
    game = game.computer_turns()
    assert (game.finished, game.player("B").talk_total) == (True, 0)
    with refused("computer_silent"):
        game.correct("B", "bonus", 50)
    with refused("computer_silent"):
        game.correct("B", "yatzy", 0, answered=True)


def test_best_follows_the_advice():
    game = against("best", ["Robo", "Aino"])
    while game.computer_due:
        advised, game = game.advise()[0] if game.faces else None, game.computer_step()
        made = game.moves[-1]
        assert advised is None or (advised.keep, advised.box) == (
            getattr(made, "kept", None),
            getattr(made, "box", None),
        )


def test_best_gives_up_points_to_win():
    """For points, Chance keeps fours before the last throw. With 29 to match, a four is a sure loss."""
    seen = set()
    for seed in range(12):
        game = against("best", game="yacht", seed=str(seed))
        for box in game.rules.boxes:
            lead = 29 if box.id == "chance" else min(game.rules.possible_points(box))
            game = game.correct("Aino", box.id, lead)
            game = game if box.id == "chance" else game.correct("Robo", box.id, lead)
        turn = game.computer_turns().turns[-1]
        seen |= {face for roll in turn.rolls for face in roll.kept}
    assert 6 in seen
    assert 4 not in seen


def test_easy_grabs_the_points_that_good_saves_its_boxes_for():
    start = Position.of(load_rules("yatzy"))
    easy, good = (by_habit(HABITS[level], start, (1, 1, 1, 4, 6), 0, first_throw=False) for level in ("easy", "good"))
    assert (easy, good) == ("chance", "ones")
