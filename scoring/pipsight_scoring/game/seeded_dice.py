"""The dice that the program throws, for a computer or a person.

They are settled when the game begins, so that no undo can fish for others.
"""

import hashlib
import os

from pipsight_scoring.faces import SIDES, Faces


def new_seed() -> str:
    return os.urandom(16).hex()


def thrown_dice(seed: str, seat: int, turn: int, throw: int, count: int) -> Faces:
    """The faces of so many dice. A hash, unlike a random generator, is the same in every Python."""
    number = int.from_bytes(hashlib.sha256(f"{seed} {seat} {turn} {throw}".encode()).digest())
    return tuple(number // SIDES**die % SIDES + 1 for die in range(count))
