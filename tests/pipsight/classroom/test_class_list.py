"""A class list gives the same pupils however it was written down."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight import Game
from pipsight.classroom.class_list import read_class_list
from pipsight.classroom.lesson import seated
from pipsight_texts.errors import PipsightError

PARTS = [("Emma", "Hansen"), ("Åse Marie", "Ødegård"), ("Ola", "Berg-Lie"), ("Saša", "Ilić"), ("Noor", "al Amin")]
NAMES = [" ".join(parts) for parts in PARTS]


def rows(form, end="\n"):
    return "".join(form.format(n=n, first=first, last=last) + end for n, (first, last) in enumerate(PARTS, 1))


@pytest.mark.parametrize(
    "text",
    [
        rows("{first} {last}"),
        "\ufeff" + rows("  {first}\u00a0{last} ", "\r\n\r\n"),
        rows("{n}. {first} {last}"),
        rows("• {first} {last},"),
        rows("{first}\t{last}"),
        rows("{n}\t{first}\t{last}\t5B\tJ\tpupil{n}@example.org"),
        rows("{n};{first};{last};0{n}.03.2015"),
        rows('"{first}","{last}"'),
        "Navn\n" + rows("{first} {last}"),
        "Solvang skole\t\t\n\t\t\nEtternavn\tFornavn\tForesatt\n" + rows("{last}\t{first}\tKari {last}"),
        "Nro;Sukunimi;Etunimi\n" + rows("{n};{last};{first}") + ";;\nYhteensä;5;",
        "Name,Guardian\n" + rows("{first} {last},Kari {last}"),
        ", ".join(NAMES),
        "\t".join(NAMES),
        "; ".join(f"{name} <pupil@example.org>" for name in NAMES),
        f"Hei!\nHer er elevene i dag: {', '.join(NAMES[:-1])} og {NAMES[-1]}.\nMvh Kari",
        f"Gruppe 1: {NAMES[0]} og {NAMES[1]}\nGruppe 2:\n- {NAMES[2]}\n- {NAMES[3]} & {NAMES[4]}",
        f"Moi,\nTässä on huomisen tunnin lista\n{rows('{first} {last}')}Terveisin Liisa",
    ],
)
def test_a_list_from_a_spreadsheet_or_a_message_gives_its_pupils(text):
    assert read_class_list(text).pupils == NAMES


def test_a_comma_on_every_line_parts_a_name_but_several_part_pupils():
    assert read_class_list("Hansen, Emma\nBerg, Ola\nLie, Per").pupils == ["Hansen Emma", "Berg Ola", "Lie Per"]
    assert len(read_class_list("Emma, Ola, Per\nLiv, Jon, Siv\nAli, Eva, Tor").pupils) == 9
    assert len(read_class_list("Emma\tOla\tPer\tIda\nLiv\tJon\tSiv\tMia").pupils) == 8


def test_two_emmas_stay_two_people():
    assert read_class_list("Emma\nOla\nemma\nEmma 1\nEmma H.").pupils == [
        "Emma 2",
        "Ola",
        "emma 3",
        "Emma 1",
        "Emma H.",
    ]


def test_what_is_not_taken_for_a_name_is_shown():
    assert read_class_list("Klasse 5B\nEmma\nOla\n=1+1\nHusk terninger!").left_out == ["Klasse 5B", "Husk terninger!"]


def test_a_whole_school_is_refused():
    with pytest.raises(PipsightError, match="120"):
        read_class_list("Emma\n" * 121)


@given(st.text(st.sampled_from('aAøE \t\n\r,;:."-1@&\u200d\0') | st.characters(), max_size=60))
def test_whatever_is_pasted_gives_names_that_can_sit_at_one_table(text):
    pupils = read_class_list(text).pupils[:12]
    assert not pupils or [player.name for player in Game.new(pupils).players] == pupils


@given(st.integers(2, 120), st.integers(2, 6), st.booleans())
def test_everyone_gets_one_seat_at_even_tables_and_nobody_sits_alone(count, size, shuffle):
    pupils = list(map(str, range(count)))
    tables = seated(pupils, size, shuffle=shuffle)
    sizes = list(map(len, tables))
    assert sorted(pupil for table in tables for pupil in table) == sorted(pupils)
    assert min(sizes) >= max(2, max(sizes) - 1) and max(sizes) <= max(size, 3)
    assert len(tables) <= -(-count // size)
