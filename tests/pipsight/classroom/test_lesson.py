"""A lesson from its start to next week, and what it leaves."""

import pytest

from pipsight.classroom.at_table import AtTable
from pipsight.classroom.board import table_report
from pipsight.classroom.lesson import go_on, hold, start_lesson
from pipsight.classroom.report import PupilCard, lesson_report
from pipsight.table import commands
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.coach.history import history
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.storage.backup import back_up, restore
from pipsight_scoring.storage.exports import LARGEST_BACKUP, read_json
from pipsight_scoring.storage.lessons import lesson_of, lessons
from pipsight_scoring.storage.players import last_table, recent_players
from pipsight_scoring.storage.rematch import rematch
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError

T = Translator()
SMART = load_rules("smart")


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def lesson(store):
    return lesson_of(store, start_lesson(store, "5B", SMART, [["Emma", "Ola", "Per"], [], ["Liv", "Jon"]]))


def play(game, *, turns=99):
    """Everybody writes the least in the first open box, and passes."""
    while game.current and turns and not game.story_due:
        box = game.current.position.open_boxes[0]
        game, turns = game.mark(box.id, points=0), turns - 1
        game = game.mark("bonus") if game.story_due and turns else game
    return game


def test_a_lone_pupil_and_a_crowded_table_are_refused_and_nothing_is_saved(store):
    for tables in ([["Emma", "Ola"], ["Per"]], [list("ABCDEFG")]):
        with pytest.raises(PipsightError, match="2 to 6"):
            start_lesson(store, "5B", SMART, tables)
    assert store.ids() == []


def test_pupils_stay_out_of_the_familys_players_statistics_and_current_game(store):
    store.save(play(Game.new(["Aino", "Eero"], game="smart")))
    start_lesson(store, "5B", SMART, [["Emma", "Ola"]])
    store.save(finished := play(store.load(2)))
    assert rematch(store, finished) == 3
    assert (recent_players(store), last_table(store).id, store.current_id()) == (["Aino", "Eero"], 1, 1)
    assert {record.name for record in history(store).records} == {"Aino", "Eero"}
    assert [each.tables for each in lessons(store)] == [{1: [2, 3]}]


def test_a_held_table_takes_no_move_until_the_lesson_goes_on(store, lesson):
    table = Table(store.load(1), store)
    table.apply(commands.Enter("12345"))
    hold(store, lesson, "paused")
    for command in (
        commands.Enter("66666"),
        commands.Pause(False),
        commands.Undo(),
        commands.Mark("ones"),
        commands.Mark("yatzy"),
    ):
        with pytest.raises(PipsightError, match="teacher"):
            table.apply(command)
    assert table.game.paused and "teacher" in AtTable.of(T, table.game).held
    go_on(store, lesson)
    table.apply(commands.Mark("ones"))
    assert (table.game.players[0].boxes, table.game.paused) == ({"ones": 1}, False)


def test_next_week_the_absent_are_skipped_and_the_week_after_they_catch_up(store, lesson):
    store.save(play(store.load(1), turns=1))
    hold(store, lesson, "ended")
    go_on(store, lesson, {(1, 1), (2, 0), (2, 1)})
    game = play(store.load(1), turns=4)
    assert [turn.before.name for turn in game.turns] == ["Emma", "Per", "Emma", "Per", "Emma"]
    assert not any(player.left for player in store.load(2).players)  # nobody came, so their table waits
    store.save(game)
    go_on(store, lesson, set())
    assert [len(player.cells) for player in play(store.load(1)).players] == [10, 10, 10]


def test_a_rematch_that_cannot_start_is_not_offered_and_smart_offers_no_review(store, lesson):
    assert AtTable.of(T, play(store.load(1).remove_player("Per"))).offers_rematch
    assert not AtTable.of(T, play(store.load(2).remove_player("Jon"))).offers_rematch
    assert [AtTable.of(T, Game.new(["A", "B"], game=name)).offers_review for name in ("smart", "yatzy")] == [
        False,
        True,
    ]


def test_the_board_tells_the_round_the_turn_what_waits_and_how_long_it_is_still(store, lesson):
    def report(game, *given, later=0):
        table = Table(game, None)
        for command in given:
            table.apply(command)
        found = table_report(table.game, table.view(T), screens=0, now=game.started + 60 * later + 30)
        return found.round, found.turn, found.doing, found.still

    game = store.load(2)
    assert report(game, later=9) == (1, "Liv", "waiting", 0)
    assert report(play(game, turns=3), later=1) == (2, "Jon", "playing", 0)
    assert report(play(game, turns=3), commands.Mark("yatzy", points=50), later=5) == (2, "Jon", "question", 5)
    assert report(play(game, turns=11)) == (6, "Liv", "story", 0)
    assert report(play(game), later=9) == (10, None, "finished", 0)


def test_the_report_counts_the_strengths_and_the_questions_that_stand(store, lesson):
    store.save(play(store.load(2), turns=11))
    table = Table(store.load(2), store)
    for command in (commands.TellStory("Liv", "ones"), commands.Undo(), commands.TellStory("Liv", "twos")):
        table.apply(command)
    for command in (commands.Mark("sixes", points=0), commands.Answer("no"), commands.Mark("yatzy", points=0)):
        table.apply(command)
    table.apply(commands.Answer("another"))
    asked = table.view(T).card.detail
    for command in (commands.Answer("yes"), commands.Mark("one_pair", points=0), commands.Answer("no")):
        table.apply(command)
    report = lesson_report([store.load(2)], "en")
    assert report.strengths == {
        "Courage": 0,
        "Care": 1,
        "Respect": 0,
        "Gratitude": 0,
        "Self-confidence": 0,
        "Curiosity": 0,
    }
    assert report.questions == [(asked, 1)]
    assert report.cards == [PupilCard("Liv", ("Care",), True), PupilCard("Jon", (), False)]


def test_a_lesson_comes_out_of_a_backup_as_it_went_in(store, lesson, tmp_path):
    store.save(play(store.load(2), turns=11).mark("bonus", answered=True, trait="fives"))
    hold(store, lesson, "ended")
    back_up(store, tmp_path / "all.json")
    restore(other := Store(tmp_path / "school"), read_json(tmp_path / "all.json", LARGEST_BACKUP), "all.json")
    assert lessons(other) == [lesson]
    assert [game.state for game in other.games()] == [game.state for game in store.games()]
    assert lesson_report(other.games(), "no").strengths["Selvtillit"] == 1


def test_a_pause_keeps_an_open_question_and_stops_the_countdown(store, lesson):
    game = store.load(2).with_settings(mark_on_throw=True).roll("12345").roll("12346").roll("66666")
    store.save(game)
    table = Table(store.load(2), store)
    table.apply(commands.Mark("yatzy"))
    asked = table.view(T).card
    hold(store, lesson, "paused")
    for now in range(0, 60, 5):
        table.apply(commands.SetCamera("on"))
        table.tick(now)
    go_on(store, lesson)
    table.refresh()
    assert (table.view(T).card, table.game.turns) == (asked, ())
