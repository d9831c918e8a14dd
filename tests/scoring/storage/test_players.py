from hypothesis import given
from hypothesis import strategies as st

from pipsight import Game, Store
from pipsight_scoring.storage.players import colours, last_table, recent_players, seat_colours

CLASS = [f"Pupil {number}" for number in range(30)]


def test_recent_players_come_newest_first_under_their_latest_names():
    store = Store()
    assert (recent_players(store), last_table(store)) == ([], None)
    store.save(Game.new(["aino", "Mummo"], computers={"Robo": "easy"}))
    store.save(Game.new(["Olla", "Aino"], game="yacht").rename_player("Olla", "Ola").add_player("Eero"))
    assert (recent_players(store), last_table(store).rules.id) == (["Ola", "Aino", "Eero", "Mummo"], "yacht")


def test_a_family_member_keeps_one_colour_whoever_else_plays():
    store, seen = Store(), {}
    for table in (["Aino", "Ola"], ["Eero", "Mummo", "Ola"], ["Kari", "AINO", "Eero", "Åse"], ["Åse", "Mummo"]):
        before_the_game = colours(store, table)
        store.save(Game.new(table))
        assert colours(store, table) == before_the_game
        for name, colour in zip(table, before_the_game, strict=True):
            assert seen.setdefault(name.lower(), colour) == colour
    assert sorted(seen.values()) == [0, 1, 2, 3, 4, 5]


def test_a_colour_outlives_a_rename_a_newcomer_and_later_games():
    store = Store()
    store.save(Game.new(["Aino", "Olla"]))
    first = colours(store, ["Aino", "Olla", "Eero"])
    store.save(store.load().add_player("Eero").rename_player("Olla", "Ola").rename_player("Eero", "Ukki"))
    assert colours(store, ["Aino", "Ola", "Ukki"]) == first
    store.save(Game.new(CLASS[:5]))
    assert colours(store, ["Aino", "Ola", "Ukki"]) == first


def test_a_rename_to_a_name_that_is_known_here_changes_no_colour():
    store = Store()
    store.save(Game.new(["Mummo", "Ukki"]))
    game = Game.new(["Aino", "Player 2"])
    store.save(game)
    assert seat_colours(store, game.rename_player("Player 2", "Mummo")) == seat_colours(store, game)


def test_a_table_of_four_gets_the_clearest_colours_however_many_have_played_here():
    store = Store()
    store.save(Game.new(CLASS[:12]))
    assert all(len(set(colours(store, CLASS[first : first + 4])) & set(range(6))) == 4 for first in range(9))


def test_no_two_at_a_table_share_a_colour_even_in_a_large_class():
    store = Store()
    for first in range(0, len(CLASS), 5):
        store.save(Game.new(CLASS[first : first + 5]))

    @given(st.lists(st.sampled_from([*CLASS, "Guest"]), max_size=12, unique=True))
    def check(table):
        given_out = colours(store, table)
        assert len(set(given_out) & set(range(12))) == len(table)
        assert colours(store, table[::-1]) == given_out[::-1]

    check()
