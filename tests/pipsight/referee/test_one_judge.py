"""One judge for cameras, photos and taps: nothing goes unexplained, and later evidence mends what came before."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pipsight_scoring.faces import without
from pipsight_scoring.storage.store import Store
from pipsight_vision.tracking.events import RestingDie, Settled
from pipsight_vision.tracking.rolls import Rolls
from tests.evening import Dice, Evening, digits, evidence

WAYS = ["thrown", "cup", "found", "uncovered", "slid", "unclear"]


def photo(faces, flaws=(), *, last=()):
    """`flaws` are of the whole photo, and `last` of its last die."""
    dice = [RestingDie(n, evidence(int(f), flaws=last if n == 4 else ()), None, 0) for n, f in enumerate(faces)]
    return Settled(0, tuple(dice), flaws).reading(5)


class Watched(Dice):
    """Dice that `watch` follows, with no game."""

    def __init__(self):
        super().__init__()
        self.rolls, self.readings = Rolls(5), []

    def settle(self, after=3.0):
        self.rolls.see(self.report(after))
        self.time += after
        self.readings += iter(lambda: self.rolls.due(self.time), None)
        return self


@settings(max_examples=30)
@given(st.integers(0, 10**6))
@example(398)  # two throws are taken back as the next one lands
def test_no_plain_steady_changed_hand_goes_unexplained(seed):
    luck, table, watched = Random(seed), Evening(), Watched()
    hand = ()
    for _ in range(4):
        gone = digits(luck.sample(hand, luck.randint(1, 5))) if hand else ""
        new, way = digits(luck.choices(range(1, 7), k=len(gone) or 5)), luck.choice(WAYS)
        for dice in table, watched:
            dice.pick_up(gone).lay(new, way).settle()
        before, hand = hand, tuple(sorted(die.value for die in table.dice))
        if hand != before:
            assert watched.readings[-1].faces == hand
            assert table.game.state.throws[-1].faces == hand or table.table.referee.questions


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_a_turn_by_camera_by_photos_and_by_taps_makes_the_same_moves(seed):
    luck, tables = Random(seed), [Evening(auto_mark="on_throw") for _ in range(3)]
    filmed, photographed, tapped = tables
    hand = ()
    for number in range(4):  # the last is the next player's
        kept = tuple(sorted(luck.sample(hand, luck.randint(1, 4)))) if 0 < number < 3 else ()
        new = digits(luck.choices(range(1, 7), k=5 - len(kept)))
        filmed.pick_up(digits(without(hand, kept))).throw(new)
        hand = tuple(sorted((*kept, *map(int, new))))
        photographed.photograph(photo(hand), kept=kept or None)
        tapped.enter(hand, kept=kept or None)
    turns = [[(roll.faces, roll.kept) for roll in (*each.game.turns[0].rolls, *each.game.rolls)] for each in tables]
    assert turns[0] == turns[1] == turns[2]
    assert filmed.boxes == photographed.boxes == tapped.boxes != [{}, {}]


@pytest.mark.parametrize("give", [lambda table, f: table.enter(f), lambda table, f: table.photograph(photo(f))])
def test_the_next_throw_writes_the_box_of_a_tapped_or_photographed_straight(give):
    table = give(give(Evening(auto_mark="on_throw"), "23456"), "11345")
    assert (table.boxes[0], table.game.current.name, table.rolls) == ({"large_straight": 20}, "Eero", ["11345"])


@pytest.mark.parametrize("doubt", [{"flaws": ("dark",)}, {"flaws": ("blurred",)}, {"last": ("cocked",)}])
@pytest.mark.parametrize("earlier", [[], ["12256", "22234"]])
def test_a_retake_replaces_the_doubtful_photo(doubt, earlier):
    table = Evening(auto_mark="on_throw", store=Store())
    for faces in earlier:
        table.photograph(photo(faces))
    table.photograph(photo("22255", **doubt)).restart().photograph(photo("22246"))
    assert (table.rolls, table.boxes, table.asks) == ([*earlier, "22246"], [{}, {}], None)
    assert table.undo().rolls[-1] == "22255"


@pytest.mark.parametrize(
    "corrected", [lambda table: table.fix(table.index_of(3), 6), lambda t: t.move("3", "stayed", "6")]
)
def test_the_correction_of_a_kept_die_runs_back_through_the_turn(corrected):
    table = Evening().lay("1266").throw("3", sure=False).rethrow("12", "45").rethrow("4", "1")
    corrected(table)
    rolls = [(digits(roll.faces), digits(roll.kept), roll.guessed) for roll in table.game.rolls]
    assert rolls == [("12666", "", ()), ("45666", "666", ()), ("15666", "5666", ())]


def test_a_die_that_was_turned_and_then_kept_is_a_guess():
    table = Evening().throw("12256").move("5", "turned", "3").rethrow("16", "44")
    assert (table.rolls, table.guessed) == (["12256", "22344"], "3")


@pytest.mark.parametrize(("held", "rolls"), [(False, ["12256", "12236"]), (True, ["12256"])])
def test_a_lone_die_that_is_soon_taken_again_was_thrown_only_if_it_lay_clear_of_the_hand(held, rolls):
    table = Evening().throw("12256").pick_up("5").lay("3", "cup", held=held).settle(2.0, improving=True)
    assert table.pick_up("3", thought=0.7).settle(0.1).rolls == rolls


def test_a_throw_whose_box_is_written_is_not_saved_again_when_it_is_seen_in_a_new_light():
    table = Evening(auto_mark="on_throw").throw("12256").rethrow("156", "234").rethrow("4", "4")
    last = table.dice[-1].id
    table.pick_up().throw("11345")
    table.things[last] = replace(table.things[last], hand=0.6, bare=table.things[last].came - 2.5)
    assert (len(table.settle().settle().game.turns), table.rolls) == (1, ["11345"])


def test_a_die_that_falls_from_a_palm_was_thrown_though_a_kept_one_has_its_face():
    table = (
        Evening()
        .throw("26666")
        .pick_up("6666")
        .pick_up()
        .throw("3")
        .pick_up()
        .lay("6", "cup", held=True)
        .settle(improving=True)
    )
    table.take("6", thought=1.0)
    assert (table.throw("6", after=0.3).settle().rolls, table.asks) == (["26666", "36666", "66666"], None)


def test_a_die_that_rolls_to_where_one_with_its_face_lay_long_ago_was_thrown():
    table = Evening().throw("12256")
    six = table.dice[-1].id
    table.pick_up("6").lay("6")
    table.dice[-1] = replace(table.dice[-1], apart={six: 0.2})
    assert (table.settle(5).rolls, table.asks) == (["12256"] * 2, None)


def with_a_fourth_throw_unanswered():
    table = Evening(auto_mark="on_throw", store=Store()).three_throws().rethrow("55", "22")
    return table.pick_up().throw("12666").rethrow("12", "34").rethrow("34", "15").pick_up().throw("11345").restart()


def test_play_and_advice_go_on_though_nobody_answers():
    table = with_a_fourth_throw_unanswered()
    assert (table.boxes[0], len(table.boxes[1]), table.rolls) == ({"twos": 6}, 1, ["11345"])
    assert (table.view.headline, bool(table.view.advice)) == ("Aino", True)
    assert table.view.question.words == "Aino has no throws left. Count 2 2 2 2 2 anyway?"


@pytest.mark.parametrize(("answer", "points", "last"), [("no", 6, "22255"), ("yes", 10, "22222")])
def test_a_late_answer_mends_the_sheet(answer, points, last):
    table = with_a_fourth_throw_unanswered().answer(answer).restart()
    assert (table.boxes[0], digits(table.game.turns[0].rolls[-1].faces)) == ({"twos": points}, last)
    assert (table.asks, table.rolls, table.undo().asks) == (None, ["11345"], "extra")


def test_a_box_written_from_a_guess_is_asked_about_until_it_is_corrected():
    table = Evening(auto_mark="on_throw").lay("6666").throw("6", sure=False).pick_up().throw("11345")
    assert (table.boxes[0], table.asks) == ({"yatzy": 50}, "written")
    assert table.play(lambda game: game.correct("Aino", "yatzy", 0)).asks is None


def test_a_late_answer_about_whose_throw_it_was_moves_the_later_turns_on():
    table = Evening(["Aino", "Eero", "Ola"], "on_throw", Store()).throw("12666").pick_up().throw("22345")
    table.rethrow("2", "6").pick_up().throw("11345")
    assert (table.boxes[0], table.game.current.name, table.asks) == ({"large_straight": 20}, "Eero", "whose")
    table.answer("next").restart()
    assert [digits(turn.rolls[-1].faces) for turn in table.game.turns] == ["12666", "23456"]
    assert (table.boxes[1], table.game.current.name, table.rolls) == ({"large_straight": 20}, "Ola", ["11345"])


def test_too_many_throws_for_one_turn_show_whose_they_were():
    table = Evening(auto_mark="on_throw").throw("12666").pick_up().throw("22345").rethrow("2", "1").rethrow("1", "6")
    assert (table.game.current.name, table.rolls, table.asks) == ("Eero", ["22345", "12345", "23456"], None)


def test_a_throw_does_not_complete_the_dice_that_lay_there_at_the_start():
    table = Evening().find("1335").pick_up().throw("11235")
    assert (table.rolls, table.guessed, table.asks) == (["11235"], "", None)


def test_a_lone_die_that_the_cup_gives_back_with_its_face_counts_and_is_asked_about():
    table = Evening().throw("12256").pick_up("5").lay("5", "cup").settle(2.0)
    assert (table.rolls, table.asks) == (["12256", "12256"], "offer")


def test_dice_that_are_back_together_with_their_faces_were_thrown():
    table = Evening().throw("12256").pick_up("156").lay("156", "cup").settle(1.6)
    assert table.rolls == ["12256", "12256"]
