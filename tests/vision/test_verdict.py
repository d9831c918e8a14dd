import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsight_vision.emblems import known_emblem, unknown_emblem
from pipsight_vision.reading import Candidate, Survey
from pipsight_vision.verdict import decide


def die(value, presence=0.999, chance=0.999, flaws=()):
    chances = tuple(chance if face == value else (1 - chance) / 5 for face in range(1, 7))
    return Candidate((50.0 * value, 50.0), 30.0, presence, chances, flaws)


def problems(reading):
    return [(problem.code, problem.die) for problem in reading.problems]


ROLL = tuple(die(value) for value in (5, 2, 6, 1, 2))


def test_plain_dice_are_sure_and_sorted():
    for count in (None, 5):
        reading = decide(Survey(ROLL), count)
        assert (reading.faces, reading.sure) == ((1, 2, 2, 5, 6), True)


def test_an_empty_table_is_never_sure():
    for count in (None, 5):
        assert problems(decide(Survey(()), count)) == [("no_dice", None)]


def test_a_missing_die_is_reported():
    assert problems(decide(Survey(ROLL), 6)) == [("too_few", None)]


def test_a_spare_die_is_listed_and_never_silently_dropped():
    reading = decide(Survey((*ROLL, die(3, presence=0.9))), 5)
    assert (reading.faces, len(reading.dice)) == ((1, 2, 2, 5, 6), 6)
    assert problems(reading) == [("too_many", 5)]


def test_a_faint_spare_die_that_is_blamed_is_listed_too():
    reading = decide(Survey((*ROLL, die(3, presence=0.4))), 5)
    assert (problems(reading), reading.dice[5].value) == ([("too_many", 5)], 3)


def test_a_hundred_dice_are_read_and_more_are_too_many():
    assert decide(Survey(ROLL * 20)).sure
    assert problems(decide(Survey((*ROLL * 20, die(3))))) == [("too_many", 100)]


def test_a_picture_is_a_problem_until_its_value_is_given():
    pictured = unknown_emblem(Candidate((0.0, 0.0), 30.0, 0.999, (0.001,) * 6), 0.994)
    unknown, known = decide(Survey((pictured,))), decide(Survey((known_emblem(pictured, 1),)))
    assert (unknown.faces, problems(unknown)) == ((6,), [("emblem", 0)])
    assert (known.faces, known.sure) == ((1,), True)


@pytest.mark.parametrize("chance", [0.3, 0.7])
@pytest.mark.parametrize("emblem", [1, 6])
def test_a_face_that_may_be_a_three_or_a_picture_is_never_sure(chance, emblem):
    unclear = unknown_emblem(Candidate((0.0, 0.0), 30.0, 0.999, (0, 0, 1 - chance, 0, 0, 0)), chance)
    known = known_emblem(unclear, emblem)
    assert not decide(Survey((unclear,))).sure
    assert problems(decide(Survey((known,)))) == [("doubtful", 0)]
    assert known.chances[emblem - 1] > chance
    assert known.chances[2] + known.chances[emblem - 1] == pytest.approx(1)


def test_a_faint_die_is_a_best_guess_only_when_the_count_asks_for_it():
    survey = Survey((*ROLL[:4], die(4, presence=0.4)))
    assert decide(survey).faces == (1, 2, 5, 6)
    assert problems(decide(survey)) == [("doubtful", None)]
    assert decide(survey, 5).faces == (1, 2, 4, 5, 6)
    assert problems(decide(survey, 5)) == [("doubtful", 4)]


def test_a_count_makes_no_roll_out_of_faint_things():
    coins = tuple(die(6, presence, chance=0.3) for presence in (0.34, 0.04, 0.03, 0.03, 0.02))
    reading = decide(Survey(coins), 5)
    assert (reading.faces, reading.dice, problems(reading)) == ((), (), [("no_dice", None)])


@pytest.mark.parametrize("count", [None, 1, 5])
def test_a_faint_thing_with_no_face_to_read_is_no_die(count):
    assert problems(decide(Survey((die(6, 0.6, chance=0.25),)), count)) == [("no_dice", None)]


@pytest.mark.parametrize("count", [None, 1])
def test_a_lone_faint_die_with_a_plain_face_is_still_the_best_guess(count):
    reading = decide(Survey((die(5, presence=0.15),)), count)
    assert (reading.faces, problems(reading)) == ((5,), [("doubtful", 0)])


@pytest.mark.parametrize("last", [die(2, presence=0.92), die(2, chance=0.92)])
def test_with_no_count_each_die_must_be_plainer(last):
    assert (decide(Survey((*ROLL[:4], last)), 5).sure, decide(Survey((*ROLL[:4], last))).sure) == (True, False)


def test_a_problem_points_at_its_die():
    reading = decide(Survey((die(3, presence=0.95, flaws=("cocked",)), die(1), die(4, 0.98, chance=0.6))))
    assert {(code, reading.dice[index].value) for code, index in problems(reading)} == {("cocked", 3), ("doubtful", 4)}


def test_a_flaw_of_the_whole_view_spoils_plain_dice():
    assert problems(decide(Survey(ROLL, ("low_angle",)), 5)) == [("low_angle", None)]


@given(st.lists(st.builds(die, st.integers(1, 6), st.floats(0, 1), st.floats(0.2, 1)), max_size=8))
def test_a_picture_is_sure_of_one_count_at_most(candidates):
    survey = Survey(tuple(candidates))
    sure = [reading for count in (None, *range(1, 10)) if (reading := decide(survey, count)).sure]
    assert len({reading.faces for reading in sure}) <= 1
