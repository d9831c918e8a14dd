from pipsight.table.events import EventLog
from pipsight_scoring.computer.turn import computer_step, computer_turns
from tests.evening import Evening


def robo_on_turn(**options):
    evening = Evening(["Aino"], computers={"Robo": "easy"}, **options).three_throws().choose("chance")
    evening.play(computer_step)
    return evening


def test_throws_made_while_the_computer_plays_are_the_next_persons():
    evening = robo_on_turn()
    own = evening.rolls
    evening.pick_up().throw("11345").rethrow("11", "26")
    assert (evening.rolls, evening.asks) == (own, None)
    evening.play(computer_turns)
    assert (evening.game.current.name, evening.rolls) == ("Aino", ["11345", "23456"])
    assert evening.rethrow("6", "1").rolls[-1] == "12345"


def test_the_dice_that_were_scored_are_no_throw_after_the_computers_turn():
    evening = robo_on_turn()
    evening.play(computer_turns)
    assert evening.restart().find("22255").game.state.throws == ()


def test_a_waiting_throw_is_told_once_though_the_computer_plays_before_it():
    evening = robo_on_turn().pick_up().throw("11345")
    log = EventLog(evening.game)
    evening.play(computer_turns)
    assert {event["player"] for event in log.news(evening.game, evening.view)} == {"Robo"}


def test_a_finished_hand_counts_down_when_the_computer_is_next():
    evening = Evening(["Aino"], "on_throw", computers={"Robo": "easy"}).three_throws()
    evening.table.tick(0.0)
    assert evening.view.proposal.countdown
