"""Aiming, letting the camera go, and a whole game with no touch."""

import time
from random import Random

from pipsight.hosting import HostedTable
from pipsight.live import session
from pipsight.live.commentary import Commentary
from pipsight.table.commands import Enter
from tests.evening import digits

THREE_BOXES = """
[boxes.chance]
pays = "sum"
[boxes.evens]
holds = [[2, 4, 6]]
pays = "sum"
[boxes.odds]
holds = [[1, 3, 5]]
pays = "sum"
"""


def test_aiming_says_what_to_change_and_ends_by_itself_without_a_roll(sit):
    sitting = sit(aim=True)
    assert "4 of 5" in sitting.lay("1234", "found").settle().shown.aim
    assert "Raise" in sitting.lay("6").settle(flaws=("low_angle",)).wait(9).shown.aim
    assert sitting.settle().shown.aimed_well
    assert (sitting.wait(2).shown.aim, sitting.rolls) == ("", [])
    assert (sitting.throw_all("12256").rolls, sitting.asks) == (["12256"], None)


def test_a_throw_during_aiming_counts_once_dice_are_kept_from_it_though_nobody_answers(sit):
    sitting = sit(aim=True).throw("12256").wait(2)
    assert (sitting.shown.aim, sitting.asks) == ("", "offer")
    sitting.rethrow("156", "234").rethrow("34", "55")
    assert (sitting.rolls, sitting.asks) == (["12256", "22234", "22255"], None)


def test_a_turn_that_is_played_before_the_dice_read_surely_ends_the_aiming(sit):
    sitting = sit(aim=True).lay("1225").throw("6", sure=False).wait(9)
    assert sitting.shown.aim
    sitting.rethrow("156", "234").rethrow("34", "55")
    assert (sitting.shown.aim, sitting.rolls) == ("", ["12256", "22234", "22255"])


def test_laying_a_hard_die_anew_while_aiming_is_no_throw(sit):
    sitting = sit(aim=True).lay("1225").throw("6", sure=False).rethrow("6", "3").wait(2)
    assert (sitting.shown.aim, sitting.rolls) == ("", [])


def test_dice_that_are_tapped_end_the_aiming(sit):
    sitting = sit(aim=True).lay("123", "found").settle()
    sitting.table.apply(Enter("12256"))
    assert (sitting.wait(0).shown.aim, sitting.rolls, sitting.asks) == ("", ["12256"], None)


def test_a_reconnect_that_may_be_another_camera_is_never_silent(sit):
    sitting = sit(aim=True)
    sitting.session.aimed = True
    assert not sitting.wait(0).shown.aim
    sitting.camera.reconnections += 1
    assert sitting.wait(0).shown.aim and "right one" in sitting.shown.trouble


def test_a_camera_that_is_missing_is_named_and_another_can_be_chosen(sit):
    sitting = sit()
    sitting.session.wanted = 1
    assert "No camera was found" in sitting.wait(0).shown.trouble and sitting.view.camera == "none"
    sitting.session.wanted = 2
    assert (sitting.wait(0).shown.trouble, sitting.throw("12256").rolls) == ("", ["12256"])


def test_a_camera_is_let_go_once_nobody_has_looked_or_played_for_a_while(sit, monkeypatch):
    sitting = sit()
    first, sitting.session.watched = sitting.camera, time.monotonic() - 2 * session.UNWATCHED_SECONDS
    assert not sitting.throw("12256").camera.closed
    monkeypatch.setattr(HostedTable, "idle_seconds", 2 * session.UNWATCHED_SECONDS)
    monkeypatch.setattr(session, "RETRY_SECONDS", 0)
    assert sitting.wait(1).camera.closed and sitting.view.camera == "none"
    sitting.session.watched = time.monotonic()
    assert sitting.wait(1).camera is not first and sitting.view.camera == "on"


def test_an_arrow_chooses_another_box_for_the_next_throw_to_confirm(sit):
    sitting = sit(auto_mark="on_throw").three_throws()
    assert sitting.view.proposal.box == "twos"  # for 2 2 2 5 5
    assert sitting.press("down", "up", "up").throw_all("11234").boxes[0] == {"one_pair": 10}


def test_a_countdown_confirms_the_box_before_a_computer_whose_throws_come_one_by_one(sit):
    sitting, seen = sit(["Aino"], computers={"Robo": "good"}, auto_mark="on_throw").three_throws(), []
    for _ in range(30):
        view = sitting.wait(1).view
        seen.append((view.headline, view.roll))
    assert [len(boxes) for boxes in sitting.boxes] == [1, 1]
    assert seen.count(("Aino", (3, 3))) == 9 and seen.count(("Robo", (1, 3))) >= 2


def test_four_players_go_from_start_to_ranking_with_no_key_pressed(sit, tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text(THREE_BOXES)
    sitting, luck = sit(["Aino", "Eero", "Mummo", "Ola"], auto_mark="on_throw", game=rules), Random(1)
    commentary, events, hands = Commentary(sitting.session), [], []

    def faces(count):
        return digits(luck.choices(range(1, 7), k=count))

    for _ in range(4 * 3):
        sitting.throw_all(faces(5))
        for _ in range(2):
            sitting.rethrow(digits(die.value for die in sitting.dice[:3]), faces(3))
        hands.append(tuple(sorted(die.value for die in sitting.dice)))
    assert sitting.view.proposal.countdown == 10
    for _ in range(20):
        if sitting.wait(1) and commentary.follow():
            events += commentary.events
    assert [turn.rolls[-1].faces for turn in sitting.game.turns] == hands
    assert (len(sitting.view.ranking), events[-1]["event"]) == (4, "finished")
