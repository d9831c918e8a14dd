"""Each sign has a say, and the fitted weights tell the plain cases apart."""

import math
from dataclasses import replace

import pytest

from pipsight_vision.tracking.events import RestingDie
from pipsight_vision.tracking.signs import die_odds, in_company, thrown_odds
from tests.evening import evidence


def thing(number, face=3, came=10.0, **more):
    return RestingDie(
        **{"id": number, "evidence": evidence(face), "problem": None, "came": came, "hand": 0.0, "bare": came - 0.1}
        | more
    )


LANDED = thing(1)
HELD = thing(1, hand=1.0, held=True)
GONE = replace(HELD, seen=12.0)
PASSING = thing(1, hand=1.0, seen=10.5)
BEFORE = thing(0, came=0.0, seen=9.8)


@pytest.mark.parametrize(
    ("likelier", "less_likely"),
    [
        ([LANDED], [replace(LANDED, evidence=replace(evidence(3), presence=0.75))]),
        ([LANDED], [replace(LANDED, problem="doubtful")]),
        ([LANDED], [replace(LANDED, bare=-math.inf)]),
        ([LANDED], [HELD]),
        ([GONE], [GONE, thing(2, face=5, came=12.2, hand=1.0, apart={1: 0.5})]),
        ([replace(LANDED, seen=10.5)], [PASSING]),
        ([GONE], [GONE, thing(2, came=12.2)]),
        ([HELD, thing(2)], [HELD]),
        ([PASSING, thing(2, hand=1.0)], [PASSING, replace(PASSING, id=2)]),
        ([PASSING, replace(PASSING, id=2), thing(3)], [PASSING, replace(PASSING, id=2)]),
        ([LANDED], [replace(LANDED, missed=0.3)]),
    ],
)
def test_each_sign_of_a_die_counts(likelier, less_likely):
    assert die_odds(likelier[0], likelier) > die_odds(less_likely[0], less_likely)


def odds(away, *, off=0.0, hand=1.0, edges=5.0, taken=1.0, company=False, face=4, along=()):
    """Of a die that is last seen at 10 s, and whose place is empty soon after."""
    old = thing(1, came=0.0, seen=10.0, gone=10.1, taken=taken)
    new = thing(3, face, came=10 + away, hand=hand, bare=10.1 + off, apart={1: edges})
    return thrown_odds(old, new, [old, *along, new], company=company)


@pytest.mark.parametrize(
    ("thrown", "moved"),
    [
        ({"away": 1.2, "company": True}, {"away": 0.5, "company": True}),
        ({"away": 3, "edges": 0, "company": True}, {"away": 1.5, "edges": 0, "company": True}),
        ({"away": 2.2}, {"away": 2.2, "edges": 0}),
        ({"away": 0.7, "off": 0.3}, {"away": 0.7}),
        ({"away": 3, "off": 1}, {"away": 3, "off": 2.7}),
        ({"away": 1.2, "off": 1}, {"away": 1.2, "off": 0.8}),
        ({"away": 0.7, "hand": 0}, {"away": 0.7, "hand": 0, "taken": 0}),
        ({"away": 2, "edges": 0}, {"away": 2, "edges": 0, "face": 3}),
        ({"away": 2, "company": True, "along": [thing(2, came=12.0)]}, {"away": 2, "company": True}),
    ],
)
def test_each_sign_of_a_throw_counts(thrown, moved):
    assert odds(**thrown) > odds(**moved)


def test_dice_that_roll_in_or_come_from_a_cup_were_thrown_and_a_lifted_or_knocked_one_was_not():
    assert min(odds(1.5, off=1.3, hand=0), odds(3, off=1.2), odds(2.5, off=0.5, company=True)) > 3
    assert max(odds(0.8), odds(0.1, hand=0, taken=0, company=True)) < -3


def test_a_die_that_is_only_uncovered_is_no_company():
    uncovered = thing(2, hand=1.0, apart={0: 0.1})
    assert in_company(LANDED, [LANDED, uncovered])
    assert not in_company(LANDED, [BEFORE, LANDED, uncovered])
