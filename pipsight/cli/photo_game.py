"""`play FOLDER --auto-mark`: a whole game from its photos, with no prompt. Every doubt is listed at the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from pipsight.cli import terminal
from pipsight.cli.advice_output import solve_progress
from pipsight.cli.batch import read_photos
from pipsight.cli.game_output import show_computer_turns, show_news, show_standing, view_of
from pipsight.cli.photo_folder import PhotoFolder, photo_id
from pipsight.referee.photo_turns import PhotoRoll, TurnEnds, unmoved
from pipsight.table.commands import Photograph, TakeBest
from pipsight.table.table import Table
from pipsight.text.moves import not_sure_words
from pipsight_scoring.advice import options
from pipsight_scoring.faces import spell
from pipsight_scoring.solver.tables import table_for
from pipsight_texts.errors import PipsightError
from pipsight_vision.reading import Reading

SURE = 0.9  # that a turn ended, or did not


@dataclass(frozen=True, slots=True)
class _Photo:
    path: Path
    reading: Reading
    roll: PhotoRoll


class PhotoGame:
    def __init__(self, table: Table, folder: PhotoFolder, reader: str) -> None:
        self._table, self._folder, self._reader = table, folder, reader
        self._ends = TurnEnds()
        self._doubts: list[tuple[Path, str]] = []

    def run(self) -> None:
        t, table = terminal.translator(), self._table
        show_computer_turns(table)
        if table.game.current:
            with solve_progress(table.game.rules, "solve.progress") as report:
                table_for(table.game.current.position, progress=report)
        photos = list(self._read(self._folder.photos[self._folder.next_for(table.game) :]))
        if photos and table.game.faces:
            self._end_turn_if_due(photos[0].path, [PhotoRoll(table.game.faces), *(each.roll for each in photos)])
        while photos and not table.game.state.dice_done:
            self._record(photos[0])
            self._end_turn_if_due(photos[0].path, [each.roll for each in photos])
            photos.pop(0)
        show_standing(view_of(table))
        if photos:
            terminal.warn(t("play.photos_left", number=len(photos)))
        if self._doubts:
            terminal.show("\n" + t("play.doubts"), style="bold")
        for path, words in sorted(self._doubts, key=lambda doubt: self._folder.photos.index(doubt[0])):
            terminal.show(f"{path.name}: {words}", style="yellow")

    def _read(self, paths: Sequence[Path]) -> Iterator[_Photo]:
        t, dice, before = terminal.translator(), self._table.game.rules.dice, None
        files, emblem = list(map(str, paths)), self._table.game.state.settings.emblem
        for file, seen in read_photos(files, dice=dice, reader=self._reader, emblem=emblem) if paths else ():
            path = Path(file)
            if isinstance(seen, PipsightError):
                self._doubts.append((path, f"{t.error(seen)} {t('play.left_out')}"))
                continue
            reading, whole = seen.reading, len(seen.reading.faces) == dice
            if not reading.sure:
                lines = [spell(reading.faces) or "-", not_sure_words(t, reading)]
                look = t("play.look_at", path=self._folder.annotated(path, seen, lines))
                self._doubts.append((path, "  ".join([*lines, *[t("play.left_out")] * (not whole), look])))
            still = unmoved(before, reading) if before else ()
            if len(still) == dice:
                self._doubts.append((path, f"{t('play.retaken')} {t('play.left_out')}"))
            elif whole:
                yield _Photo(path, before := reading, PhotoRoll(reading.faces, still))

    def _record(self, photo: _Photo) -> None:
        self._table.apply(Photograph(photo.reading, photo=photo_id(photo.path), retake=False))
        terminal.show(f"{photo.path.name}: {spell(photo.reading.faces)}")

    def _end_turn_if_due(self, path: Path, rolls: Sequence[PhotoRoll]) -> None:
        """`rolls` are the one that lies and those still to come."""
        t, table, game = terminal.translator(), self._table, self._table.game
        assert game.current is not None
        moves = cache(partial(options, game.current.position))
        chance = self._ends.chance(rolls, game.rolls_left, game.rules.throws, moves)
        if game.state.thrower(1) is None:
            chance = float(len(rolls) == 1 or not game.rolls_left)  # the game's last turn has all that remain
        ended = chance >= 0.5
        if len(rolls) > 1:
            self._ends.learn(rolls, game.rolls_left, moves, ended=ended)
        if max(chance, 1 - chance) < SURE:
            words = t("play.maybe_ended" if ended else "play.maybe_went_on", name=game.current.name)
            self._doubts.append((path, words))
        if ended:
            table.apply(TakeBest())
            turn = table.game.turns[-1]
            if turn.first_throw and turn.points and game.rules.box(turn.box).first_throw:
                self._doubts.append((path, t("play.first_throw")))
            show_news(view_of(table))
            show_computer_turns(table)
