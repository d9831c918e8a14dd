import pytest

from pipsight import Die, Game, Problem, Reading, Store
from pipsight.table.commands import Answer, Photograph
from pipsight.table.table import Table
from pipsight.text.translator import Translator


def photo(*problems):
    dice = tuple(Die(face, 1, (50 * place, 0), 20) for place, face in enumerate((6, 2, 6, 5, 5)))
    return Photograph(Reading((2, 5, 5, 6, 6), dice, tuple(Problem(code, "", die) for code, die in problems)))


def table_with(*problems):
    table = Table(Game.new(["Aino"]), Store())
    table.apply(photo(*problems))
    return table


def question(table):
    return table.view(Translator()).question


def test_one_answer_gives_every_picture_its_value_and_is_saved():
    table = table_with(("emblem", 0), ("emblem", 2))
    assert (question(table).kind, question(table).detail) == ("emblem", "")
    table.apply(Answer("1", "emblem"))
    saved = Store().load(table.id)
    assert (saved.faces, saved.rolls[-1].guessed, saved.state.settings.emblem) == ((1, 1, 2, 5, 5), (), 1)
    assert question(table) is None


def test_the_next_game_asks_again_and_offers_the_last_answer_first():
    table_with(("emblem", 0)).apply(Answer("1", "emblem"))
    asked = question(table_with(("emblem", 0)))
    assert (asked.answers[0].answer, asked.detail) == ("1", "Last time it was 1.")


@pytest.mark.parametrize("doubt", ["doubtful", "cocked"])
def test_the_answer_settles_no_other_doubt(doubt):
    table = table_with(("emblem", 0), (doubt, 2), ("emblem", 2))
    table.apply(Answer("1", "emblem"))
    assert (table.game.faces, table.game.rolls[-1].guessed, question(table).kind) == ((1, 2, 5, 5, 6), (6,), "photo")
