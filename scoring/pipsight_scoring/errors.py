"""The refusals that callers tell apart by their class."""

from types import UnionType

from pipsight_texts.errors import PipsightError


class NotSolved(PipsightError):
    """Advice needs a table that takes minutes to build, and nobody has asked for it yet."""


class DamageError(PipsightError):
    """Programs know all damage to saved games by one code, while players are told which kind it is."""

    def __init__(self, wording: str, /, **details: object) -> None:
        super().__init__(wording, **details)
        self.code = "store_damaged"


def check_type(given: object, kind: type | UnionType, wanted: str) -> None:
    """For an argument of the public surface that would otherwise fail deep inside, as a TypeError."""
    if not isinstance(given, kind):
        raise PipsightError("wrong_type", wanted=wanted, kind=type(given).__name__)
