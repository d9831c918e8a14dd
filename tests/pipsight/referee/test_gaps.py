"""Throws that no camera saw: the page reloaded or was hidden, or the program started again."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pipsight.table.commands import Mark
from pipsight.table.table import Table
from pipsight.text.translator import LANGUAGES, Translator
from pipsight_scoring.faces import without
from pipsight_scoring.game.game import Game
from pipsight_scoring.option import Option
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError
from tests.evening import Calling, Evening, digits


@pytest.fixture
def rolled():
    return Evening().throw("12256")


def test_several_changed_dice_are_a_throw(rolled):
    rolled.restart().find("22344").rethrow("3", "4")
    assert (rolled.rolls, rolled.asks) == (["12256", "22344", "22444"], None)


def test_one_changed_die_is_a_question_that_outlives_the_dice_and_a_restart(rolled):
    assert (rolled.find("22256").rolls, rolled.asks) == (["12256", "22256"], "offer")
    assert rolled.rethrow("26", "13").restart().asks == "missed"
    assert rolled.answer("no").rolls == ["12256", "12235"]


def test_after_a_restart_a_guess_that_reads_otherwise_may_have_been_thrown_again():
    table = Evening(advice="off").throw("23446", sure=False).rethrow("4", "5", sure=False).restart().find("23346")
    assert (table.asks, table.view.faces) == ("offer", (2, 3, 3, 4, 6))


def test_after_a_restart_the_one_changed_die_is_not_lost_when_it_is_kept():
    table = Evening(advice="off").throw("23456").choose("chance").restart().find("12346").rethrow("2346", "6244")
    assert (table.rolls, table.guessed, table.asks) == (["12446"], "", "missed")


def test_a_box_takes_the_offered_dice_that_are_shown():
    table = Evening().throw("15555").find("55555")
    assert (table.asks, table.choose("fives").boxes[0]) == ("offer", {"fives": 25})


def test_kept_dice_that_differ_show_that_a_throw_was_missed(rolled):
    rolled.restart().find("2244").throw("4")
    assert (len(rolled.rolls), rolled.rolls[-1]) == (3, "22444")


def test_dice_thrown_while_aiming_count_once_some_are_kept():
    table = Evening().find("12256", arranged=True).rethrow("156", "234").rethrow("34", "55")
    assert (table.rolls, table.asks) == (["12256", "22234", "22255"], None)


def test_dice_laid_out_for_aiming_are_nobodys_roll():
    table = Evening().find("12256", arranged=True).pick_up().throw("33445")
    assert (table.rolls, table.asks) == (["33445"], None)


def test_one_die_left_from_aiming_does_not_prove_a_throw():
    table = Evening().find("12256", arranged=True).rethrow("1225", "3344")
    assert (table.rolls, table.asks) == (["33446"], "missed")


def test_a_reload_after_scoring_offers_nothing(rolled):
    assert (rolled.choose("twos").restart().find("12256").rolls, rolled.asks) == ([], None)


def test_the_next_players_first_throw_is_found_after_a_reload(rolled):
    assert rolled.choose("twos").find("33446").rolls == ["33446"]


def test_dice_tidied_in_a_break_are_only_offered(rolled):
    assert (rolled.find("66666", arranged=True).rolls, rolled.asks) == (["12256"], "offer")


def test_dice_that_never_moved_in_a_break_are_kept(rolled):
    rolled.restart().find("226").throw("34")
    assert (rolled.rolls, rolled.kept, rolled.asks) == (["12256", "22346"], "226", None)


def test_a_throw_that_was_taken_back_stays_so_after_a_reload(rolled):
    rolled.rethrow("156", "344").not_a_throw().restart().find("22344")
    assert (rolled.rolls, rolled.asks) == (["12256"], None)


def test_a_pause_survives_a_restart(rolled):
    assert rolled.pause(True).restart().find("66666").rethrow("66", "12").rolls == ["12256"]


@settings(max_examples=40)
@given(st.integers(0, 10**6))
@example(311)
@example(42035)
def test_through_restarts_gaps_and_two_screens_the_count_is_right_or_asked_and_a_box_takes_what_is_shown(seed):
    random, t = Random(seed), Translator()
    table = Evening(store=Store(), advice="off")
    other = Table(Store().load(table.table.id), Store())
    for seat, box in enumerate(["chance", "chance", "sixes"]):
        faces, throws, unseen = (), random.randint(1, 3), False
        for number in range(throws):
            before = faces
            kept = tuple(sorted(random.sample(faces, random.randint(1, 4)))) if number else ()
            new = random.choices(range(1, 7), k=5 - len(kept))
            faces = tuple(sorted((*kept, *new)))
            lying = tuple(sorted(die.value for die in table.dice))
            # No camera can tell that dice were thrown in its absence if they look as they did.
            unseen = random.random() < 0.4 and faces != lying
            if random.random() < 0.3:
                table.restart().find(digits(lying))
            if unseen:
                (table.restart() if random.random() < 0.5 else table).find(digits(faces))
            else:
                table.pick_up(digits(without(before, kept)) if number else None)
                table.throw(digits(new), sure=random.random() < 0.8 or number + 1 == throws)
        screen = random.choice([table.table, other])
        screen.refresh()
        view = screen.view(t)
        assert len(screen.game.rolls) == throws or view.question, (seed, seat)
        assert view.faces == faces or view.question, (seed, seat)
        screen.apply(Mark(box), follows=view.moves)
        assert screen.game.turns[-1].rolls[-1].faces == view.faces


FACES = st.text("123456", min_size=1, max_size=5)
HAND = st.text("123456", min_size=5, max_size=5)
HAPPENINGS = st.one_of(
    st.tuples(st.just("swap"), st.integers(0, 5), FACES, st.sampled_from(["thrown", "thrown", "found", "unclear"])),
    st.tuples(st.just("swap"), st.just(9), HAND, st.sampled_from(["thrown", "found"])),
    st.tuples(st.just("turn"), st.sampled_from("123456")),
    st.tuples(st.just("answer"), st.sampled_from(["yes", "no", "throw", "next", "later", "another", "back"])),
    st.tuples(st.just("fix"), st.integers(-1, 9), st.integers(0, 7)),
    st.tuples(st.just("ignore"), st.integers(-1, 9)),
    st.tuples(st.just("enter"), HAND),
    st.tuples(st.just("choose"), st.sampled_from(["best", "one_pair", "ones"])),
    st.tuples(st.just("count"), st.booleans()),
    st.tuples(st.sampled_from(["undo", "not_a_throw", "restart"])),
)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(HAPPENINGS, st.booleans(), st.booleans()), min_size=25, max_size=40),
    st.sampled_from(["yatzy", "smart"]),
    st.sampled_from(["never", "on_throw"]),
)
def test_no_evening_breaks_the_referee_and_the_dice_shown_are_those_recorded(happenings, game, auto_mark):
    table = Evening(game=game, auto_mark=auto_mark)
    for (name, *details), soon, sure in happenings:
        moves = table.game.moves
        if name == "swap":
            table.dice = table.dice[details[0] :]
            table.lay(details[1], details[2], sure=sure or len(details[1]) == 5).settle(1 if soon else 5)
        elif name == "turn":
            table.move(digits(die.value for die in table.dice[:1]), "turned", details[0][: len(table.dice)])
        else:
            with suppress(PipsightError):
                table.recount(more=details[0]) if name == "count" else getattr(table, name)(*details)
        game, roll = table.game, table.table.referee.roll
        assert game.moves[: len(moves)] == moves
        assert (roll.faces, roll.guessed) == (
            (game.state.throws[-1].faces, game.state.throws[-1].guessed) if game.state.throws else ((), ())
        )
        assert all(table.table.view(Translator(language)).faces == (game.faces or ()) for language in LANGUAGES)
    assert Store().load(Store().save(table.game)).state.hands == table.game.state.hands


def test_typed_faces_still_replace_a_throw_that_lies_in_view_after_a_restart(rolled):
    assert rolled.restart().find("12256").enter("12255").rolls == ["12255"]


def test_all_five_after_an_unanswered_possible_throw_may_be_the_next_players():
    game = Game.new(["Aino", "Eero"]).roll("12346").roll("11346", source="camera", doubt="unseen").roll("11236")
    table = Evening(game)
    table.table.apply(Calling(lambda referee: replace(referee, rank=lambda game: [Option((), None, None, 0, 0)])))
    assert table.find("11236").pick_up().throw("55666").asks == "whose"


def test_a_throw_that_a_busy_store_refused_is_saved_at_the_next_tick(monkeypatch):
    def busy(game):
        raise PipsightError("store_busy", file="games.sqlite")

    table = Evening(store=Store())
    with monkeypatch.context() as patch, pytest.raises(PipsightError):
        patch.setattr(table.store, "save", busy)
        table.throw("12256")
    table.table.tick(1)
    assert Store().load().faces == (1, 2, 2, 5, 6)


def test_a_lone_die_after_the_others_were_set_aside_is_not_taken_for_one_that_fell_off(rolled):
    rolled.rethrow("122", "25").move("2556", "slid").throw("1")
    assert rolled.asks == "offer"
    assert rolled.answer("yes").rolls[2:] == ["12556"]
