"""A hand: the throws of one turn, oldest first, with those that only may have been throws among them."""

from dataclasses import replace

from pipsight_scoring.game.moves import Roll

Hand = tuple[Roll, ...]

# A box takes these, since nothing speaks against them. It takes a nudged or a fourth throw only once that is confirmed.
_STANDS_IN = ("found", "few", "unseen", "late")


def counted(hand: Hand) -> Hand:
    return tuple(roll for roll in hand if not roll.possible)


def to_score(hand: Hand) -> Roll | None:
    """The throw whose faces a box would take."""
    return next((roll for roll in reversed(hand) if not roll.possible or roll.doubt in _STANDS_IN), None)


def with_throw(hand: Hand, roll: Roll) -> Hand:
    """Dice that merely lay there are nobody's roll once the turn's first throw is known."""
    if roll.number == 1 and not roll.possible:
        hand = tuple(earlier for earlier in hand if earlier.doubt not in ("found", "few"))
    return (*hand, roll)


def renumbered(hand: Hand) -> Hand:
    """A possible throw has the number that it would get."""
    numbered: list[Roll] = []
    for roll in hand:
        number = len(counted(tuple(numbered))) + 1
        numbered.append(replace(roll, number=number, kept=() if number == 1 else roll.kept))
    return tuple(numbered)


def as_scored(hand: Hand) -> Hand:
    """Writing the hand in a box confirms its faces, and ends every doubt about the count."""
    last = to_score(hand)
    confirmed = (replace(roll, guessed=(), doubt=None) if roll is last else roll for roll in hand)
    return renumbered(tuple(replace(roll, doubt=None) for roll in confirmed if not roll.possible))


def count_doubts(hand: Hand, allowed: int | None) -> list[int]:
    """Which of its throws leave the count open. Earlier possible ones cannot count once all are used."""
    used_up = allowed is not None and len(counted(hand)) >= allowed
    return [n for n, roll in enumerate(hand) if roll.doubt and not (roll.possible and used_up and counted(hand[n:]))]
