"""Any legal sequence of moves, tried at random."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pipsight import Game, Store
from pipsight_scoring.coach.review import review
from pipsight_scoring.game.moves import SetTalk
from pipsight_scoring.storage.game_format import game_from_data, move_to_data, start_to_data
from pipsight_texts.errors import PipsightError

SOLVABLE = [
    ("yatzy", []),
    ("smart", []),
    ("smart", ["forced"]),
    ("yahtzee", []),
    ("yatzy", ["forced"]),
    ("generala", ["columns=1,2"]),
]
VARIANTS = st.sampled_from([*SOLVABLE, ("yacht", []), ("kniffel", []), ("maxi", ["saved-rolls"]), ("triple", [])])
SEEDS = st.integers(0, 2**32)


def attempt(game, random):
    """One move, which may well be illegal."""
    rules, name = game.rules, random.choice(game.players).name
    faces = random.choices(range(1, 7), k=rules.dice) if random.random() < 0.8 else [random.randint(1, 6)] * rules.dice
    box = random.choice((game.current and game.current.position.next_boxes) or rules.boxes)
    other = random.choice(rules.boxes)
    answered = bool(rules.talk_points) and random.random() < 0.5
    usual = [
        lambda: game.roll(faces, overrule=random.random() < 0.5, kept=random.choice([None, (), faces[:1]])),
        lambda: game.mark(box.id, answered=answered),
    ]
    usual += [game.computer_step] * game.computer_due
    rare = [
        lambda: game.mark(box.id, points=random.choice(rules.possible_points(box))),
        lambda: game.mark("bonus", answered=answered, later=random.random() < 0.3, player=random.choice([None, name])),
        lambda: game.correct(name, other.id, random.choice([None, *rules.possible_points(other)[:3]])),
        lambda: game.correct(name, "bonus", random.choice([None, 0, 50])),
        lambda: game.queue(faces, guessed=(faces[0],)),
        lambda: game.roll(faces, overrule=True, doubt=random.choice(["found", "unseen", "nudge", "extra", "whose"])),
        lambda: random.choice([game.confirm, game.retract, game.hand_over])(random.randint(-2, 2)),
        lambda: game.move_box(name, other.id, box.id),
        lambda: game.amend(faces),
        lambda: game.add_player(random.choice("ABC")),
        lambda: game.rename_player(name, random.choice("ABC")),
        lambda: game.skip_player(random.choice([None, name])),
        lambda: game.remove_player(name),
        lambda: game.set_advice(name, random.choice(["off", "ask"]), lasting=random.random() < 0.5),
        lambda: game._after(SetTalk(game.talk)),
        lambda: game.add_player("C", computer=random.choice(["easy", "good"])),
        game.retract,
        game.hand_over,
        game.undo,
    ]
    return random.choice(usual * 8 + rare)()


def history(variant, seed, attempts=200):
    """The game after each move that was allowed."""
    random = Random(seed)
    games = [replace(Game.new(["A", "B"], game=variant[0], rules=variant[1]), _seed=f"{seed:032x}")]
    for _ in range(attempts):
        with suppress(PipsightError):
            games.append(attempt(games[-1], random))
    return games


def _by_computer(move, before):
    return move.joined and before.computer_due


def table(game):
    return game.sheet(), game.players, game.rolls, game.state.pending, game.turns, game.story_due, game.talk


@given(VARIANTS, SEEDS)
def test_any_game_replays_to_the_same_sheet(variant, seed):
    game = Random(seed).choice(history(variant, seed))
    stored = json.dumps(start_to_data(game) | {"moves": [move_to_data(move) for move in game.moves]})
    replayed = game_from_data(json.loads(stored), "stored")
    assert (replayed.moves, replayed._uid, table(replayed)) == (game.moves, game._uid, table(game))


@settings(max_examples=10)
@given(VARIANTS, SEEDS)
def test_a_game_saved_in_any_steps_loads_as_it_was(tmp_path_factory, variant, seed):
    store = Store(tmp_path_factory.mktemp("store"))
    for game in history(variant, seed)[::25]:
        assert table(store.load(store.save(game))) == table(game)


@settings(max_examples=25)
@given(VARIANTS, SEEDS)
def test_undo_restores_the_table_exactly(variant, seed):
    games = history(variant, seed)
    for before, after in pairwise(games):
        if move_to_data(after.moves[-1])["move"] not in ("undo", "setting") and not _by_computer(
            after.moves[-1], before
        ):
            assert table(after.undo()) == table(before)


@settings(max_examples=25)
@given(VARIANTS, SEEDS)
@example(("yahtzee", []), 7)  # leaves a joker on the table, which only some boxes take
def test_any_game_can_be_finished(written, variant, seed):
    game = history(variant, seed)[-1]
    while not game.finished:
        game = game.mark("bonus", player=game.story_due.name) if game.story_due else written(game)
    assert game.winners
    assert all(player.left or len(player.boxes) == len(game.rules.boxes) for player in game.players)


@settings(max_examples=20)
@given(st.sampled_from(SOLVABLE), SEEDS)
def test_the_reviews_sum_holds_however_untidy_the_game(variant, seed):
    game = Random(seed).choice(history(variant, seed))
    for player, part in zip(game.players, review(game), strict=True):
        explained = part.expected + part.luck - part.lost + part.edited + part.extra_throws + part.talk
        assert player.total + part.remaining == pytest.approx(explained, abs=0.01)
