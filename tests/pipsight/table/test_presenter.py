"""What a player is shown."""

import pytest

from pipsight import Game
from pipsight.table.cells import cell_view
from pipsight.table.commands import AskAdvice, AskBoxOdds
from pipsight.table.events import EventLog
from pipsight.table.news import news_of
from pipsight.text.translator import Translator
from pipsight_scoring.advice import game_options
from tests.evening import Evening


@pytest.mark.parametrize(
    ("level", "before", "after"), [("always", True, True), ("ask", False, True), ("off", False, False)]
)
def test_advice_is_shown_by_each_players_level(level, before, after):
    evening = Evening(advice={"Aino": level}).throw("66666")
    assert bool(evening.view.advice) == before
    evening.table.apply(AskAdvice())
    evening.table.apply(AskBoxOdds(True))
    assert (bool(evening.view.advice), evening.view.best_box) == (after, "yatzy" if after else None)
    assert any(row.chance for row in evening.view.sheet.rows) == after
    assert bool(evening.rethrow("6", "1").view.advice) == before


def test_dice_to_keep_are_told_from_dice_to_throw_and_no_box_is_marked():
    view = Evening().throw("12666").view
    assert ([die.look for die in view.dice], view.best_box) == (["throw", "throw", "keep", "keep", "keep"], None)


def test_the_only_legal_box_is_already_chosen_whatever_the_advice_level():
    view = Evening(rules=["forced"], advice="off").three_throws().view
    assert (view.best_box, view.reason) == ("ones", "The dice go in Ones.")


def test_a_forced_sheet_keeps_the_order_of_its_rule_file(tmp_path):
    (path := tmp_path / "ours.toml").write_text(
        "forced = true\n[boxes]\nchance.pays = 'sum'\nones.face = 1\nyatzy = { alike = [5], pays = 50 }\nsixes.face = 6"
    )
    rows = Evening(game=path, advice="off").view.sheet.rows
    assert [row.label for row in rows if row.kind == "box"] == ["Chance", "Ones", "Yatzy", "Sixes"]


def test_a_joker_says_what_it_adds_and_why_other_boxes_are_shut():
    game = Game.new(["Aino"], game="yahtzee", advice="off").mark("yahtzee", points=50).roll("44444")
    (note,) = Evening(game).view.notes
    assert ("joker" in note, "100" in note, "Fours" in note) == (True, True, True)


def test_the_move_that_wins_leads_when_the_one_with_most_points_is_a_certain_loss():
    game = Game.new(["Aino", "Ola"]).correct("Aino", "sixes", 12).correct("Aino", "chance", 15)
    for player in game.players:
        for box in (box for box in player.position.open_boxes if box.id != "chance"):
            game = game.correct(player.name, box.id, 0)
    game = game.roll("45566").roll("45566")
    view = Evening(game).view
    assert (game_options(game)[0].box, game.players[0].total - game.players[1].total) == ("chance", 27)
    assert (view.advice[0].words.startswith("Keep"), view.best_box) == (True, None)
    assert "Ola 0%" not in " ".join(view.odds)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda game: game.roll("12256"), "Undone: the throw 1 2 2 5 6."),
        (lambda game: game.mark("ones", points=3), "Undone: 3 in Ones for Aino."),
        (lambda game: game.skip_player(), "Undone: skipping Aino."),
    ],
)
def test_undo_says_what_it_took_back(move, words):
    assert [news.words for news in Evening(move(Game.new(["Aino", "Eero"]))).undo().view.news] == [words]


def test_a_yatzy_and_a_won_bonus_are_news_of_their_own():
    game = Game.new(["Aino"]).mark("fives", points=25).mark("fours", points=20)
    evening = Evening(game).enter("66666").choose("yatzy")
    assert [(news.kind, news.points) for news in evening.view.news] == [("all_alike", 50)]
    news = evening.enter("66612").choose("sixes").view.news
    assert [(each.kind, each.points) for each in news] == [("box", 18), ("bonus", 50)]


def test_a_filled_cell_offers_each_open_box_with_what_its_dice_pay_there():
    evening = Evening().enter("34446").choose("threes")
    cell = cell_view(Translator(), evening.game, 0, "threes")
    targets = {target.box: target.points for target in cell.targets}
    assert (cell.on_turn, cell.points, targets["fours"], "threes" in targets) == (False, 3, 12, False)


def test_a_guess_is_not_called_sure_when_its_box_is_written_unasked():
    evening = Evening(auto_mark="on_throw").lay("6666").throw("6", sure=False)
    log = EventLog(evening.game)
    evening.pick_up().throw("11345")
    assert [event["event"] for event in log.news(evening.game, evening.view)] == ["roll", "mark", "question"]


def test_events_tell_each_roll_amendment_question_and_box_once():
    evening = Evening()
    log = EventLog(evening.game)

    def events():
        return [
            (event["event"], event.get("number"), event.get("sure")) for event in log.news(evening.game, evening.view)
        ]

    evening.lay("1225").throw("6", sure=False)
    assert (events(), events()) == ([("roll", 1, False)], [])
    evening.move("6", "stayed")
    assert events() == [("amend", 1, True)]
    evening.move("5", "turned", "3")
    assert (events(), events()) == ([("question", None, None)], [])
    evening.answer("throw")
    assert events() == [("roll", 2, True)]
    evening.not_a_throw().choose("twos")
    assert events() == [("retract", 2, None), ("mark", None, None)]


def news_after(game, move):
    (news,) = news_of(Translator(), game, move(game))
    return " ".join((news.words, *news.details))


def test_the_news_says_what_was_mended():
    game = Game.new(["Ann"]).mark("threes", points=12)
    assert news_after(game, lambda game: game.move_box("Ann", "threes", "fours")).startswith("Moved Threes to Fours.")
    assert news_after(game, lambda game: game.correct("Ann", "threes", None)).startswith("Threes is open again.")


def test_only_an_upper_box_says_what_the_bonus_needs():
    game = Game.new(["Ann"])
    assert "The bonus needs 59 more." in news_after(game, lambda game: game.mark("ones", points=4))
    assert "bonus" not in news_after(game, lambda game: game.mark("chance", points=20))
