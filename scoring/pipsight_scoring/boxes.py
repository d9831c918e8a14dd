"""One box of a sheet, and what dice pay in it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal

from pipsight_scoring.faces import Faces, every_roll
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
    task: int = 0  # points for answering the box's talking task

    @property
    def upper(self) -> bool:
        return self.face is not None

    def points(self, faces: Faces, *, wild: bool = False) -> int:
        """What the faces pay here. Wild dice, a joker, fit any lower box."""
        if self.face is not None:
            return self.face * faces.count(self.face)
        matched = self._best_match(faces)
        if matched is None and not wild:
            return 0
        if isinstance(self.pays, int):
            return self.pays
        return matched if self.pays == "matched" and matched is not None else sum(faces)

    def _best_match(self, faces: Faces) -> int | None:
        """The highest sum of dice that make the pattern, or None if none do."""
        if self.holds:
            return max((sum(wanted) for wanted in self.holds if _holds(faces, wanted)), default=None)
        if not self.alike:
            return sum(faces)
        candidates = ([face for face in set(faces) if faces.count(face) >= size] for size in self.alike)
        groupings = (chosen for chosen in product(*candidates) if self.same_face or len(set(chosen)) == len(chosen))
        picks = (
            sum(((face,) * size for face, size in zip(chosen, self.alike, strict=True)), ()) for chosen in groupings
        )
        return max((sum(pick) for pick in picks if _holds(faces, pick)), default=None)


@lru_cache(maxsize=512)
def points_by_roll(box: Box, dice: int) -> dict[Faces, int]:
    return {faces: box.points(faces) for faces in every_roll(dice)}


def _holds(faces: Faces, wanted: Faces) -> bool:
    return all(faces.count(face) >= wanted.count(face) for face in wanted)
