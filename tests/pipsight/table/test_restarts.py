"""Whatever decides a later move is saved with the game, and a command that is sent twice is carried out once."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from pipsight.table import commands
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store
from pipsight_texts.errors import PipsightError
from tests.evening import Evening

t = Translator()


def any_command(table, luck):
    view, game = table.view(t), table.game
    faces, box = luck.choices(range(1, 7), k=5), luck.choice(game.rules.boxes).id
    name = luck.choice(game.players).name
    usual = [commands.Enter(faces), commands.Enter(faces), commands.Queue(faces), commands.Mark(box), commands.Undo()]
    usual += [commands.Answer(each.answer, view.asked.kind) for each in view.asked.answers] if view.asked else []
    rare = [
        commands.Pick(box),
        commands.Mark("bonus"),
        commands.MarkOnThrow(luck.random() < 0.8),
        commands.SetAdvice(name, luck.choice(["always", "off"])),
        commands.FixDie(luck.randrange(5), faces[0]),
        commands.Recount(more=luck.random() < 0.5),
        commands.NotAThrow(),
        commands.Correct(name, box, None),
        commands.SkipPlayer(name),
        commands.WriteProposed(),
        commands.Pause(luck.random() < 0.3),
    ]
    return luck.choice(usual * 2 + rare)


def outcome(table):
    view = table.view(t)
    return table.game.sheet(), table.game.moves, view.asked, view.proposal and view.proposal.box


@settings(max_examples=12)
@given(st.sampled_from(["yatzy", "smart"]), st.integers(0, 2**32))
def test_restarts_and_repeated_commands_change_nothing(tmp_path_factory, name, seed):
    luck, store = Random(seed), Store(tmp_path_factory.mktemp("games"))
    game = Game.new(["Aino", "Ola"], game=name).with_settings(mark_on_throw=True)
    for box in game.rules.boxes[: luck.choice([0, 5])]:  # then SMART's stories are near
        game = game.mark(box.id, points=0).mark(box.id, points=0)
    steady, shaky = Table(game, None), Table(game, store)
    for number in range(40):
        command, follows = any_command(steady, luck), len(steady.game.moves)
        with suppress(PipsightError):
            steady.apply(command, follows=follows)
        for _ in range(2):
            shaky = Table(store.load(), store)
            with suppress(PipsightError):
                shaky.apply(command, follows=len(shaky.game.moves), name=f"tap{number}")
        assert outcome(shaky) == outcome(steady), command


def test_undo_takes_back_the_throw_and_not_the_change_of_advice():
    table = Table(Game.new(["Aino"]).roll("12256"), None)
    table.apply(commands.SetAdvice("Aino", "off"))
    table.apply(commands.Undo())
    assert (table.game.faces, table.game.players[0].advice) == (None, "off")


def test_the_next_throw_still_writes_the_box_after_a_restart():
    table = Evening(auto_mark="on_throw", store=Store()).straight().restart().pick_up().throw("11345")
    assert (table.boxes[0], table.game.current.name, table.rolls) == ({"large_straight": 20}, "Eero", ["11345"])


def test_an_automatic_box_that_was_undone_is_not_written_again_after_a_restart():
    table = Evening(auto_mark="on_throw", store=Store()).straight().pick_up().throw("11345")
    while table.boxes[0]:
        table.undo()
    assert table.restart().view.proposal is None
    assert table.pick_up().throw("66666").boxes[0] == {}
