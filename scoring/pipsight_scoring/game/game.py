"""A game: its rules, who sat down, and every move since."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from pipsight_scoring.errors import check_type
from pipsight_scoring.faces import Faces, TypedFaces
from pipsight_scoring.files import FilePath
from pipsight_scoring.game import marking, seating, seeded_dice, throwing
from pipsight_scoring.game.moves import Doubt, Intent, Move, Pause, Roll, SetAdvice, Setting, Source, Undo
from pipsight_scoring.game.players import Player, checked_level
from pipsight_scoring.game.state import State, Turn, apply, undone
from pipsight_scoring.rules.catalog import GameName, load_rules
from pipsight_scoring.rules.rules import Rules
from pipsight_scoring.rules.talk import Talk, load_talk, own_talk
from pipsight_scoring.text import fold
from pipsight_texts.errors import PipsightError

MOST_MOVES = 20_000  # twelve players of Maxi Yatzy make about 1,000


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """Immutable: each move returns the next game, and a refused one raises PipsightError. Start with `Game.new`."""

    rules: Rules
    started: float  # seconds since 1970
    moves: tuple[Move, ...]
    id: int | None = field(compare=False)  # its number in the store that it was loaded from
    _uid: str  # the same in every copy of the game, in any store
    _seed: str = field(compare=False)  # of the computers' dice
    _states: tuple[State, ...] = field(compare=False)  # the first, and one for each move that has not been undone

    @classmethod
    def new(
        cls,
        players: Iterable[str],
        *,
        game: GameName = "yatzy",
        rules: Iterable[str] = (),
        advice: seating.Advice = None,
        talk: Talk | FilePath | None = None,
        computers: Mapping[str, str] | None = None,
        shuffle: bool = False,
    ) -> Self:
        """`advice` is one level for all, or levels by name. `talk` replaces SMART's traits and prompts.

        `computers` gives each one's level by its name. Those that are not among the `players` sit after them.
        `shuffle` draws lots for the seats.
        """
        agreed = load_rules(game, rules)
        seated = seating.first_players(agreed, players, advice, computers)
        start = State.start(
            seating.by_lot(seated) if shuffle else seated, None if talk is None else _talk(agreed, talk)
        )
        return cls(agreed, time.time(), (), None, os.urandom(16).hex(), seeded_dice.new_seed(), (start,))

    def __repr__(self) -> str:
        totals = ", ".join(f"{player.name} {player.total}" for player in self.players)
        return f"<Game of {self.rules.name}: {totals}>"

    @property
    def state(self) -> State:
        """The table as it is now, with the hands that wait and the doubts about them."""
        return self._states[-1]

    @property
    def players(self) -> tuple[Player, ...]:
        return self.state.players

    def player(self, name: str) -> Player:
        return seating.named(self.players, name)

    @property
    def current(self) -> Player | None:
        """Whose turn it is; None once the game is finished."""
        return self.state.current

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """This turn's throws so far."""
        return self.state.rolls

    @property
    def faces(self) -> Faces | None:
        """The dice that wait for a box or another throw."""
        return self.state.to_score.faces if self.state.to_score else None

    @property
    def rolls_left(self) -> int:
        """How often the current player may still throw."""
        return throwing.rolls_left(self.state)

    @property
    def paused(self) -> bool:
        on = next((move.on for move in reversed(self.moves) if isinstance(move, Pause)), False)
        return on or self.state.settings.held is not None

    @property
    def story_due(self) -> Player | None:
        """The player whose story bonus must be marked before anything else can happen."""
        return self.state.story_due

    @property
    def computer_due(self) -> bool:
        """Whether a computer is on turn. Nothing here plays it: see `computer.turn`."""
        return self.state.computer_due

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.state.turns

    @property
    def talk(self) -> Talk:
        return self.state.talk or own_talk()

    @property
    def finished(self) -> bool:
        return self.current is None

    @property
    def winners(self) -> tuple[Player, ...]:
        """Nobody until the game is finished, and several after a tie. A player who left cannot win."""
        present = [player for player in self.players if not player.left] if self.finished else []
        highest = max((player.total for player in present), default=0)
        return tuple(player for player in present if player.total == highest)

    @property
    def can_undo(self) -> bool:
        # A computer that opens the game has no move before its turn, to be taken back with.
        return self.state.made_by is not None and not self.state.made_by.joined

    def pays(self) -> dict[str, int]:
        """What the dice pay in each box that they may go in; empty before the first throw."""
        return (
            self.current.position.pays(self.faces, first_throw=self.state.first_throw)
            if self.current and self.faces
            else {}
        )

    def sheet(self) -> dict[str, Any]:
        """The score sheet as plain data, fit for JSON."""
        return {
            "game": self.rules.id,
            "rules": list(self.rules.house_rules),
            "finished": self.finished,
            "turn": self.current and {"player": self.current.name, **self._turn_data()},
            "players": [player.to_data() for player in self.players],
        } | ({"screen_dice": self.state.screen_dice} if self.state.screen_dice else {})

    def _turn_data(self) -> dict[str, Any]:
        last = self.state.to_score
        doubts = {"possible": last and last.possible and last.faces, "guessed": last and last.guessed}
        rolls = [list(roll.faces) for roll in self.rolls]
        story = {"story_due": True} if self.story_due else {}
        return {"rolls": rolls} | {key: list(faces) for key, faces in doubts.items() if faces} | story

    def roll(
        self,
        faces: TypedFaces,
        *,
        kept: TypedFaces | None = None,
        overrule: bool = False,
        source: Source = "typed",
        guessed: Faces = (),
        doubt: Doubt | None = None,
        photo: str | None = None,
    ) -> Self:
        """Records all the faces after a throw of the newest hand. `overrule` allows one more than the rules do.

        With `kept`, the faces may also be the rethrown dice alone.
        """
        move = throwing.roll(self.state, faces, kept, source, overrule=overrule, guessed=guessed, doubt=doubt)
        return self._after(replace(move, photo=photo))

    def throw(self, keep: TypedFaces | None = None) -> Self:
        """The program throws all the dice but those to `keep`. After an undo, the same faces come again."""
        return self._after(throwing.throw(self.state, self._seed, keep))

    def queue(
        self,
        faces: TypedFaces,
        *,
        source: Source = "typed",
        guessed: Faces = (),
        doubt: Doubt | None = None,
        photo: str | None = None,
    ) -> Self:
        """Records the first throw of a later turn, while this one waits for its box or story."""
        return self._after(replace(throwing.queue(self.state, faces, source, guessed, doubt), photo=photo))

    def amend(
        self,
        faces: TypedFaces,
        *,
        kept: TypedFaces | None = None,
        source: Source | None = None,
        guessed: Faces = (),
        place: int = -1,
        turn: int | None = None,
    ) -> Self:
        """Replaces a throw's faces. Its keep and source stay unless given, or no longer possible.

        Here and below, `turn` is one of the state's `open_turns`, if the throw is one of that.
        """
        move = throwing.amend(throwing.at_turn(self.state, turn), faces, kept, source, guessed, place)
        return self._after(replace(move, turn=turn))

    def confirm(self, place: int = -1, turn: int | None = None) -> Self:
        """Counts a throw that was in doubt."""
        return self._after(replace(throwing.confirm(throwing.at_turn(self.state, turn), place), turn=turn))

    def retract(self, place: int = -1, turn: int | None = None) -> Self:
        """Takes back a throw."""
        return self._after(replace(throwing.retract(throwing.at_turn(self.state, turn), place), turn=turn))

    def hand_over(self, place: int = -1, turn: int | None = None) -> Self:
        """Makes a throw the next player's first, pending until the hand before it has its box."""
        return self._after(replace(throwing.hand_over(throwing.at_turn(self.state, turn), place), turn=turn))

    def pause(self, on: bool) -> Self:
        return self if on == self.paused else self._after(Pause(on))

    def joining(self, later: "Game") -> Self:
        """A `later` game, whose further moves one undo takes back together with this game's last."""
        return self._replaying(replace(move, joined=True) for move in later.moves[len(self.moves) :])

    def in_one_move(self, later: Self) -> Self:
        """A `later` game, whose further moves one undo takes back, and no more."""
        further = later.moves[len(self.moves) :]
        return later if len(further) < 2 else self._replaying(further[:1]).joining(later)

    def mark(
        self,
        box: str,
        *,
        column: int | None = None,
        answered: bool = False,
        points: int | None = None,
        joker: bool = False,
        throws: int | None = None,
        later: bool = False,
        player: str | None = None,
        trait: str | None = None,
        unasked: bool = False,
    ) -> Self:
        """Ends the turn in a box; `"bonus"` settles a story.

        `points` are written in as on paper, and `joker` says that they came from one.
        `throws` says how many the turn used, if they were not all recorded.
        `later` leaves a story open, `player` says whose it is, and `trait` which upper box it was about.
        `unasked` leaves the hand's doubts open.
        """
        named = None if player is None else self.player(player)
        if fold(str(box)) == "bonus" and points is None:
            if trait and answered and not later:
                return self._after(marking.tell_about(self.state, named, trait))
            return self._after(marking.tell(self.state, named, answered=answered, later=later))
        if fold(str(box)) in ("bonus", "best") and points is not None:
            raise PipsightError("points_need_box")
        if later or (named and named != throwing.on_turn(self.state)):
            raise PipsightError("only_story_waits")
        move = marking.mark(self.state, box, column, points, throws, answered=answered, joker=joker)
        return self._after(replace(move, unasked=unasked))

    def correct(
        self,
        player: str,
        box: str,
        points: int | None,
        *,
        column: int | None = None,
        answered: bool | None = None,
        joker: bool | None = None,
        throws: int | None = None,
    ) -> Self:
        """Rewrites any cell, or the story `"bonus"`; None opens it again. What is not given stays as it was."""
        if fold(str(box)) == "bonus":
            return self._after(marking.correct_story(self.player(player), points, answered))
        owner = self.player(player)
        return self._after(marking.correct(owner, owner.filled_box(box, column), points, answered, joker, throws))

    def move_box(self, player: str, box: str, to: str, *, points: int | None = None) -> Self:
        """Moves what was written in the wrong box to an open one, which uses no turn."""
        return self._after(marking.move_box(self.state, self.player(player), box, to, points))

    def undo(self) -> Self:
        if not self.can_undo:
            raise PipsightError("nothing_to_undo")
        return self._after(Undo())

    def add_player(self, name: str, *, advice: str | None = None, computer: str | None = None) -> Self:
        """Seats a latecomer last, to catch up at the end, or brings back a player who left."""
        return self._after(seating.join(self.state, name, advice, computer))

    def rename_player(self, old: str, new: str) -> Self:
        return self._after(seating.rename(self.state, old, new))

    def skip_player(self, name: str | None = None) -> Self:
        """Passes over this turn, or the named player's next. They make it up at the end."""
        return self._after(seating.skip(self.state, name))

    def remove_player(self, name: str) -> Self:
        """The player leaves. Their column stays on the sheet."""
        return self._after(seating.leave(self.state, name))

    def set_advice(self, player: str, level: str, *, lasting: bool = False) -> Self:
        """Undo passes over a `lasting` change, as over any setting."""
        seat, level = self.player(player).seat, checked_level(level)
        return self._after(Setting("advice", level, seat) if lasting else SetAdvice(seat, level))

    def with_settings(self, **changes: object) -> Self:
        """By the names of `Settings`. One that is so already makes no move."""
        game = self
        for name, value in changes.items():
            game = game if getattr(game.state.settings, name) == value else game._after(Setting(name, value))
        return game

    def rematch(self) -> Self:
        """A new game with the same rules and players, the next of them first. It keeps the settings and counts wins."""
        order = [player for player in (*self.players[1:], self.players[0]) if not player.left]
        levels = {player.name: player.advice for player in order}
        computers = {player.name: player.computer for player in order if player.computer}
        fresh = self.new(list(levels), game=self.rules, advice=levels, talk=self.state.talk, computers=computers)
        start = replace(fresh.state, first_game=self.state.first_game or self._uid, lesson=self.state.lesson)
        earlier = dict(enumerate(self.state.settings.wins))
        wins = tuple(earlier.get(player.seat, 0) + (player in self.winners) for player in order)
        settings = replace(self.state.settings, wins=wins * any(wins), next_game=None)
        return replace(fresh, _states=(start,)).with_settings(**asdict(settings))

    def _intending(self, intent: Intent) -> Self:
        return self if intent == self.state.intent else self._after(intent)

    def _signed(self, command: str | None, *, since: "Game") -> Self:
        """With the name of the command that made the moves since that game."""
        if command is None or len(self.moves) == len(since.moves):
            return self
        return replace(self, moves=(*self.moves[:-1], replace(self.moves[-1], command=command)))

    def _after(self, move: Move) -> Self:
        if len(self.moves) >= MOST_MOVES:
            raise PipsightError("game_too_long", most=MOST_MOVES)
        if self.state.settings.held and not isinstance(move, Setting):
            raise PipsightError("table_held")
        return self._replaying([move])

    def _replaying(self, moves: Iterable[Move]) -> Self:
        added, states = tuple(moves), list(self._states)
        for move in added:
            if isinstance(move, Undo):
                states[-2:] = [undone(states[-1], states[-2])]
            elif isinstance(move, Pause):
                continue
            elif isinstance(move, Setting | Intent) or (move.joined and len(states) > 1):
                states[-1] = apply(states[-1], move)
            else:
                states.append(replace(apply(states[-1], move), made_by=move))
        return replace(self, moves=self.moves + added, _states=tuple(states))


def checked_game(game: Game) -> Game:
    check_type(game, Game, "Game")
    return game


def checked_games(games: Iterable[Game]) -> Iterator[Game]:
    check_type(games, Iterable, "Iterable[Game]")
    return map(checked_game, games)


def _talk(rules: Rules, talk: Talk | FilePath) -> Talk:
    if not rules.talk_points:
        raise PipsightError("no_tasks", game=rules.name)
    return talk if isinstance(talk, Talk) else load_talk(talk)
