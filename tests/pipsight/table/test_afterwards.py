"""The advice level `after`: the player chooses first."""

from pipsight import Game, Store
from pipsight.table.commands import AskAdvice, Mark, Roll, Undo
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.coach.history import history


def view_after(table, *commands):
    for command in commands:
        table.apply(command)
    for advice in table.slow_advice() or ():
        table.take_advice(table.game, advice)
    return table.view(Translator())


def sit():
    return Table(Game.new(["Aino", "Ola"], game="yacht", advice={"Aino": "after", "Ola": "ask"}), None, odds=False)


def test_the_best_move_is_told_only_once_the_player_has_chosen():
    table = sit()
    view = view_after(table, Roll("16666"), AskAdvice())
    assert (view.advice, view.verdict, view.can_ask_advice, view.best_box) == ((), None, False, None)
    view = view_after(table, Roll("12345", kept="1"))
    assert (view.advice, view.verdict.mistake, view.verdict.words.endswith("Better: Keep 6 6 6 6.")) == ((), True, True)
    assert view_after(table, Undo()).verdict is None


def test_the_verdict_on_a_box_stays_until_the_next_player_chooses_who_may_still_ask():
    table = sit()
    verdict = view_after(table, Roll("16666"), Roll("66666", kept="6666"), Mark("yacht")).verdict
    assert (verdict.player, verdict.words, verdict.mistake) == (
        "Aino",
        "“Score 50 in Yacht”: no move was better.",
        False,
    )
    view = view_after(table, Roll("12346"))
    assert (view.verdict, view.advice) == (verdict, ())
    assert view_after(table, AskAdvice()).advice
    assert view_after(table, Roll("11111", kept="1")).verdict is None


def test_a_game_that_ends_at_a_table_is_summed_up_there():
    table, opened = Table(Game.new(["Aino"], game="yacht"), Store()), []
    for box in table.game.rules.boxes:
        table.apply(Mark(box.id, 5 * (box.id == "chance")))
    assert (history(Store(), progress=lambda *_: opened.append(1)).records[0].games, opened) == (1, [])
