"""What the API takes and gives. These docstrings and descriptions are its reference, at `/openapi.json`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from pipsight.table import commands
from pipsight_scoring.game.game import Game
from pipsight_scoring.rules import rules as scoring_rules
from pipsight_scoring.rules.talk import Talk

Word = Annotated[str, Field(max_length=200)]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=30)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Level = Literal["always", "ask", "after", "off"]
ComputerLevel = Literal["easy", "good", "best"]
ColumnNumber = Annotated[int | None, Field(ge=1, le=100, description="From 1, on a sheet with columns.")]
Throws = Annotated[int | None, Field(ge=1, le=1000, description="How many the turn used, if not all were recorded.")]
GameName = Annotated[Word, Field(description="A game that comes with Pipsight; never a file.")]
HouseRules = Annotated[list[Word], Field(max_length=20, description="House rules, such as `forced` or `bonus-at=42`.")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Refusal(BaseModel):
    """Why a request was refused. Nothing was changed."""

    code: str = Field(description="Names the cause, for programs.")
    message: str = Field(description="The cause in English. Its wording may change.")


class Die(BaseModel):
    """A top face, in pixels of the upright photo."""

    value: int
    confidence: float
    center: tuple[float, float]
    size: float = Field(description="The length of an edge.")


class Problem(BaseModel):
    """One reason why a reading is not sure."""

    code: str
    message: str
    die: int | None = Field(description="An index into `dice`, or null for the whole photo.")


class Reading(BaseModel):
    faces: list[int] = Field(description="Sorted. The best guess, even when not `sure`.")
    sure: bool = Field(description="Whether the roll can be recorded unseen.")
    problems: list[Problem]
    dice: list[Die] = Field(description="Every die seen, most credible first.")


class Position(Strict):
    """A roll, and the sheet of the player who threw it."""

    faces: Faces = Field(examples=[[1, 2, 2, 5, 6]])
    game: GameName = "yatzy"
    rules: HouseRules = []
    filled: dict[Word, Points] = Field(
        {}, max_length=100, description="The points in each filled box: `fours`, or `fours@2`."
    )
    rolls_left: Annotated[int, Field(ge=0, le=100)] = 2


class Option(BaseModel):
    """Either `keep` some dice and throw again, or write `points` in a `box`."""

    keep: list[int] | None = Field(description="Empty to throw all the dice.")
    box: str | None
    points: int | None
    expected_remaining: float = Field(description="Dice points still to come under best play, this turn's included.")
    cost: float = Field(description="Expected points given up against the best move.")
    likely_box: str | None = Field(description="Where a keep most often scores.")
    likely_chance: float | None = Field(description="The chance that it scores there this turn.")
    column: int | None = Field(None, description="The box's, from 1. Only on a sheet with columns, as the next two.")
    likely_column: int | None = None
    estimate: bool = Field(False, description="The values are not exact.")


class Advice(BaseModel):
    faces: list[int]
    pays: dict[str, int] = Field(description="What the roll pays in each box that it may go in.")
    options: list[Option] = Field(description="Every legal move, best first.")


class Rules(BaseModel):
    """A game that can be played."""

    game: str
    dice: int
    boxes: list[str] = Field(description="In sheet order.")
    rules: list[str] = Field(description="Its house rules. One that ends in `=N` takes a number.")


class NewGame(Strict):
    players: list[Word] = Field(max_length=50, examples=[["Aino", "Ola"]])
    game: GameName = "yatzy"
    rules: HouseRules = []
    advice: dict[Word, Level] = Field({}, max_length=50, description="The page's advice level, by player.")
    computers: dict[Word, ComputerLevel] = Field(
        {}, max_length=50, description="Computers' levels, by name. One that is not among the `players` sits last."
    )
    shuffle: bool = Field(False, description="Draws lots for the order of play.")

    def game_with(self, rules: scoring_rules.Rules, talk: Talk | None = None) -> Game:
        return Game.new(
            self.players, game=rules, advice=self.advice, talk=talk, computers=self.computers, shuffle=self.shuffle
        )


class Turn(BaseModel):
    """The last three fields are there only when they apply."""

    player: str
    rolls: list[list[int]]
    rolls_left: int = Field(description="How often the player may still throw.")
    story_due: bool = Field(False, description="The player's SMART story comes first: mark the box `bonus`.")
    possible: list[int] = Field([], description="Faces that may be one more throw. A box would take them.")
    guessed: list[int] = Field([], description="Those of the faces that were not read surely.")


class Column(BaseModel):
    """One of a player's columns."""

    multiplier: int
    boxes: dict[str, int]
    bonus: int
    extra_bonus: int
    subtotal: int
    total: int = Field(description="The subtotal times the multiplier.")


class Player(BaseModel):
    name: str
    boxes: dict[str, int] = Field(description="What the dice paid in each filled box.")
    talk: dict[str, int] = Field(description="What SMART's tasks paid.")
    bonus: int
    extra_bonus: int
    total: int
    columns: list[Column] = Field([], description="Only on a sheet with columns.")
    computer: ComputerLevel | None = Field(None, description="Only for a computer.")


class Sheet(BaseModel):
    """A saved game as it stands."""

    id: int
    moves: int = Field(description="How many moves it has. The next move gives this as `follows`.")
    game: str
    rules: list[str]
    finished: bool
    turn: Turn | None = Field(description="Null once the game is finished.")
    players: list[Player]
    link: str | None = Field(
        description="Opens this table, and only it, on a guest's phone. Null while phones are off."
    )
    screen_dice: Literal["all", "some"] | None = Field(None, description="Only if the program threw for a person.")

    @classmethod
    def of(cls, game: Game, link: str | None) -> "Sheet":
        sheet = game.sheet()
        turn = sheet["turn"] and sheet["turn"] | {"rolls_left": game.rolls_left}
        return cls.model_validate({"id": game.id, "moves": len(game.moves), **sheet, "turn": turn, "link": link})


class Following(Strict):
    follows: int = Field(ge=0, description="The sheet's `moves`. If the game has moved on, this move is refused.")


class Roll(Following):
    """Records all the faces after a throw or, with `kept`, only the rethrown ones."""

    move: Literal["roll"]
    faces: Faces
    kept: Faces | None = Field(None, description="The faces that were not thrown, if known.")
    overrule: bool = Field(False, description="Allows one more throw than the rules do.")

    def command(self) -> commands.Command:
        return commands.Roll(self.faces, kept=self.kept, overrule=self.overrule)


class Throw(Following):
    """The program throws the dice that are not kept. After an undo, the same faces come again."""

    move: Literal["throw"]
    kept: Faces | None = Field(None, description="The faces to keep of the roll before.")

    def command(self) -> commands.Command:
        return commands.Throw(self.kept or ())


class Mark(Following):
    """Ends the turn in a box. `best` is the one that the page advises, and `bonus` settles a SMART story."""

    move: Literal["mark"]
    box: Word
    points: Points | None = Field(None, description="Written in as on paper, with no roll.")
    answered: bool = Field(False, description="The SMART task or story was answered.")
    later: bool = Field(False, description="Leaves a story open.")
    player: Word | None = Field(None, description="Whose story it is, if several are open.")
    column: ColumnNumber = None
    throws: Throws = None
    joker: bool = Field(False, description="The written-in points came of a joker.")

    def command(self) -> commands.Command:
        return commands.Mark(
            self.box,
            points=self.points,
            answered=self.answered,
            later=self.later,
            player=self.player,
            column=self.column,
            throws=self.throws,
            joker=self.joker,
        )


class Correct(Following):
    """Rewrites any cell."""

    move: Literal["correct"]
    player: Word
    box: Word
    points: Points | None = Field(description="Null opens the box again.")
    answered: bool | None = Field(None, description="Null leaves the SMART task as it was.")
    column: ColumnNumber = None
    throws: Throws = None
    joker: bool | None = Field(None, description="Whether the dice were a joker. Null leaves that as it was.")

    def command(self) -> commands.Command:
        return commands.Correct(
            self.player,
            self.box,
            self.points,
            column=self.column,
            answered=self.answered,
            joker=self.joker,
            throws=self.throws,
        )


class MoveBox(Following):
    """Moves what was written in the wrong box to an open one. It uses no turn."""

    move: Literal["move_box"]
    player: Word
    box: Word = Field(description="With columns, as `fours@2`.")
    to: Word
    points: Points | None = Field(None, description="Needed if the dice are unknown and the old points do not fit.")

    def command(self) -> commands.Command:
        return commands.MoveBox(self.player, self.box, self.to, points=self.points)


class Undo(Following):
    """Takes back the newest move that still stands."""

    move: Literal["undo"]

    def command(self) -> commands.Command:
        return commands.Undo()


Move = Annotated[Roll | Throw | Mark | Correct | MoveBox | Undo, Field(discriminator="move")]
