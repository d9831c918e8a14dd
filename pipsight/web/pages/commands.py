"""Reads what a tap on a game's page asks of the table. Private to the page, unlike the API's moves."""

from functools import cache
from typing import Annotated, Literal

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from pipsight.table import commands

COMMANDS: dict[str, type[commands.Command]] = {
    "enter": commands.Enter,
    "throw": commands.Throw,
    "queue": commands.Queue,
    "amend": commands.Amend,
    "fix": commands.FixDie,
    "ignore": commands.IgnoreDie,
    "not_a_throw": commands.NotAThrow,
    "recount": commands.Recount,
    "answer": commands.Answer,
    "choose": commands.Mark,
    "story": commands.TellStory,
    "correct": commands.Correct,
    "move": commands.MoveBox,
    "undo": commands.Undo,
    "add": commands.AddPlayer,
    "rename": commands.RenamePlayer,
    "skip": commands.SkipPlayer,
    "leave": commands.RemovePlayer,
    "level": commands.SetAdvice,
    "pause": commands.Pause,
    "mark_on_throw": commands.MarkOnThrow,
    "chances": commands.ShowChances,
    "advice": commands.AskAdvice,
    "box_odds": commands.AskBoxOdds,
}

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,40}$")]
"""Made up by the page, which sends the same one again if it hears no answer."""


class Tap(BaseModel):
    """Its other keys are the command's own fields."""

    model_config = ConfigDict(extra="allow")

    do: Literal[tuple(COMMANDS)]  # type: ignore[valid-type]
    follows: int = Field(ge=0)
    id: Name | None = None

    def command(self) -> commands.Command:
        try:
            return _reader(self.do).validate_python(self.model_extra)
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None


@cache
def _reader(do: str) -> TypeAdapter[commands.Command]:
    return TypeAdapter(COMMANDS[do])
