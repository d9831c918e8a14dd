"""What a game's templates are given. They see nothing else of the game."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pipsight.classroom.at_table import AtTable
from pipsight.table.view import DieView, TableView
from pipsight.web.rooms.pictures import Picture

if TYPE_CHECKING:
    from pipsight.live.session import CameraView


@dataclass(frozen=True, slots=True)
class Scene:
    id: int
    view: TableView
    picture: Picture | None
    next_game: int | None
    camera: "CameraView | None"  # this computer's, if it is at this table
    at_table: AtTable

    @property
    def address(self) -> str:
        return f"/games/{self.id}"

    @property
    def ringed(self) -> tuple[DieView, ...]:
        """The dice that lie in the picture."""
        view, picture = self.view, self.picture
        if picture is None or picture.dice is None:
            return view.dice + view.other_dice
        return picture.placed(view.other_dice if view.waiting else view.dice)
