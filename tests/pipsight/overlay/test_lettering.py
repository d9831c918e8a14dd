"""Every text in the plain window can be read: in the font, whole, and clear of the others."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight.live.keys import legend
from pipsight.overlay import lettering
from pipsight.overlay.canvas import Canvas
from pipsight.overlay.painter import SCREEN, Screen
from pipsight.table.commands import Mark
from pipsight.table.table import Table
from pipsight.text.translator import LANGUAGES, Translator, texts
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules.catalog import GAMES, load_rules
from pipsight_scoring.rules.talk import own_talk

NAMES = ["Mummo", "Aino", "Eero", "Ola", "Åse", "Väinö", "Aleksanteri", "Anna-Liisa", "Bjørn Ove", "Wilma", "Isä", "Li"]


def moments(name, players):
    """A table at each kind of moment, with the most points that each box can hold."""
    rules = load_rules(name)
    game = Game.new(NAMES[: min(max(players, rules.min_players), rules.max_players)], game=name, advice="off")
    thrown = game.roll((1, 2, 3, 6, 6, 6)[-rules.dice :])
    yield Table(thrown.roll(thrown.faces, source="camera", guessed=(6,), doubt="whose"), None)
    for box in (box for box in rules.boxes if box.task):
        table = Table(thrown, None)
        table.apply(Mark(box.id))
        yield table
    while not game.finished:
        if game.story_due:
            yield Table(game, None)
            game = game.mark("bonus", answered=True)
        else:
            box = game.current.position.next_boxes[0]
            game = game.mark(box.id, points=max(rules.possible_points(box)), answered=bool(box.task))
    yield Table(game, None)


class Proof:
    """Stands in for the ink: notes where each line would go, and each text that lost something on the way."""

    def __init__(self, monkeypatch):
        self.lines, self.broken = [], []
        write = Canvas.text

        def text(canvas, words, *arguments, **options):
            first = len(self.lines)
            write(canvas, words, *arguments, **options)
            if " ".join(line for line, *_ in self.lines[first:]).split() != words.split():
                self.broken.append(words)

        monkeypatch.setattr(Canvas, "text", text)
        monkeypatch.setattr(Canvas, "print_line", lambda _, line, size, x, y, __: self.lines.append((line, size, x, y)))

    def of(self, t, table, note=""):
        self.lines, self.broken, view = [], [], table.view(t)
        Screen().draw(None, view, note=note, keys=legend(t, view))
        return self

    @property
    def written(self):
        return " ".join(line for line, *_ in self.lines)

    @property
    def faults(self):
        words = [line for line, *_ in self.lines]
        boxes = np.array(
            [(x + 1, y + 1, x + lettering.width(w, n), y + lettering.height(n) - 1) for w, n, x, y in self.lines]
        )
        outside = ((boxes[:, :2] < 0) | (boxes[:, 2:] > SCREEN)).any(axis=1)
        meet = ((boxes[:, None, :2] < boxes[:, 2:]) & (boxes[:, :2] < boxes[:, None, 2:])).all(axis=2)
        return [
            *(f"cut: {text}" for text in self.broken),
            *(f"outside: {words[n]}" for n in np.flatnonzero(outside)),
            *(f"overlap: {words[a]} / {words[b]}" for a, b in np.argwhere(np.triu(meet, 1))),
        ]


@pytest.fixture
def proof(monkeypatch):
    return Proof(monkeypatch)


@pytest.mark.parametrize("players", [1, 4, 12])
@pytest.mark.parametrize("game", ["smart", "maxi", "triple"])
def test_no_text_is_clipped_or_overlaps_and_every_player_is_shown(proof, game, players):
    for table in moments(game, players):
        for language in LANGUAGES:
            assert proof.of(Translator(language), table).faults == [], language
            assert all(each.name in proof.written and str(each.total) in proof.written for each in table.game.players)


def test_the_proof_finds_a_text_that_cannot_fit(proof):
    assert proof.of(Translator(), Table(Game.new(["Aino"]), None), "word " * 900).faults != []


@pytest.mark.parametrize(("rules", "said"), [(["forced"], "Score 1 in Ones"), ([], "Choose a box.")])
def test_nobody_is_told_to_throw_again_after_the_last_throw(proof, rules, said):
    game = Game.new(["Aino", "Eero"], game="smart", rules=rules).roll("12256").roll("12256").roll("12256")
    written = proof.of(Translator(), Table(game, None)).written
    assert "Roll 3 of 3" in written and said in written and "again" not in written


def test_a_joker_is_explained_on_the_screen(proof):
    t, game = Translator(), Game.new(["Aino"], game="yahtzee").roll("66666").mark("yahtzee").roll("44444")
    assert proof.of(t, Table(game, None)).faults == []
    assert t("advice.joker", points=100) in proof.written and t("advice.joker_own_box", box="Fours") in proof.written


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_letter_that_the_window_can_draw(language):
    talk, games = own_talk(), [load_rules(name) for name in GAMES]
    named = [rules.name for rules in games] + [box.name for rules in games for box in rules.boxes]
    tasks = [talk.task(box.id) for rules in games for box in rules.boxes if box.task]
    spoken = [talk.story, *talk.traits.values(), *(text for task in tasks for text in (task.title, *task.prompts))]
    said = [text for key, text in texts(language).items() if not key.startswith("web.")]
    letters = set("".join((*said, *(text[language] for text in named + spoken), *NAMES, "…·–×|"))) - {"\n"}
    unknown = lettering.mask("\U0010fffd", 20)
    assert len(letters) > 70
    assert [letter for letter in letters if np.array_equal(lettering.mask(letter, 20), unknown)] == []


@given(st.text("aWä -", max_size=80), st.integers(30, 400), st.integers(14, 200))
def test_any_text_is_fitted_into_its_room(text, across, down):
    size, lines = lettering.fit(text, 40, 11, (across, down))
    assert len(lines) * lettering.height(size) <= down
    assert all(lettering.width(line, size) <= across + 8 for line in lines)  # an ellipsis may be wider than a letter
    assert size == 11 or " ".join(lines).split() == text.split()
