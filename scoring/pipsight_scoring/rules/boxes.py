"""One box of a sheet, and what dice pay in it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations, product
from typing import Literal

from pipsight_scoring.faces import FACES, SIDES, Faces, every_roll
from pipsight_scoring.text import Text

Pay = int | Literal["matched", "sum"]


@dataclass(frozen=True, slots=True)
class Box:
    """A box asks for one `face`, for groups `alike`, for faces that the roll `holds`, or for nothing."""

    id: str
    name: Text
    aliases: tuple[str, ...] = ()
    face: int | None = None
    alike: tuple[int, ...] = ()  # sizes of the groups: (3, 2) is a full house
    same_face: bool = False  # whether two groups may show the same face
    holds: tuple[Faces, ...] = ()  # any one of these will do
    pays: Pay = "matched"  # fixed points, the dice that fit, or all the dice
    plus: int = 0  # added to the dice that it pays
    first_throw: int = 0  # added when it is made on a turn's first throw
    second: bool = False  # pays only once the joker's box holds points, as a Double Generala does
    task: int = 0  # points for answering the box's talking task
    column: int = 1
    multiplier: int = 1  # its column's, which the box's own points do not include
    line: str = ""  # on a sheet with columns, the id that it has in each of them

    @property
    def upper(self) -> bool:
        return self.face is not None

    @property
    def plain_id(self) -> str:
        """`fours`, in whichever column."""
        return self.line or self.id

    def in_column(self, column: int, multiplier: int, label: str) -> "Box":
        name = self.name.followed_by(label)
        return replace(
            self, id=id_in_column(self.id, column), name=name, column=column, multiplier=multiplier, line=self.id
        )

    def points(self, faces: Faces, *, wild: bool = False, first_throw: bool = False) -> int:
        """What the faces pay here. Wild dice, a joker, fit any lower box."""
        if self.face is not None:
            return self.face * faces.count(self.face)
        matched = self._best_match(faces)
        if matched is None and not wild:
            return 0
        extra = self.plus + first_throw * self.first_throw
        if isinstance(self.pays, int):
            return self.pays + extra
        return (matched if self.pays == "matched" and matched is not None else sum(faces)) + extra

    def _best_match(self, faces: Faces) -> int | None:
        """The highest sum of dice that make the pattern, or None if none do."""
        if not (self.holds or self.alike):
            return sum(faces)
        dice = _as_bits(faces)
        return next(
            (points for points, wanted in _patterns(self.alike, self.same_face, self.holds) if wanted & dice == wanted),
            None,
        )


def id_in_column(line: str, column: int | None) -> str:
    return line if column is None else f"{line}@{column}"


@lru_cache(maxsize=512)
def points_by_roll(box: Box, dice: int, first_throw: bool = False) -> dict[Faces, int]:
    return {faces: box.points(faces, first_throw=first_throw) for faces in every_roll(dice)}


@lru_cache(maxsize=512)
def _patterns(alike: tuple[int, ...], same_face: bool, holds: tuple[Faces, ...]) -> list[tuple[int, int]]:
    """Every set of dice that fits, as its sum and its bits, highest sum first."""
    groupings = product(FACES, repeat=len(alike)) if same_face else permutations(FACES, len(alike))
    fitting = holds or [
        sum(((face,) * size for face, size in zip(faces, alike, strict=True)), ()) for faces in groupings
    ]
    return sorted({(sum(dice), _as_bits(dice)) for dice in fitting}, reverse=True)


@lru_cache(maxsize=4096)
def _as_bits(faces: Faces) -> int:
    """A bit for the first 1, for the second 1, and so on, so that one AND tells if some dice are among others."""
    return sum(1 << (SIDES * nth + face - 1) for face in set(faces) for nth in range(faces.count(face)))
