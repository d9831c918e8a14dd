"""`play FOLDER`: steps through the photos of a game's rolls. A photo is recorded only once it has had an answer."""

from pathlib import Path

from pipsight.cli import terminal
from pipsight.cli.emblems import ask_emblem, shows_emblem
from pipsight.cli.game_output import show_computer_turns
from pipsight.cli.photo_folder import PhotoFolder, photo_id
from pipsight.cli.prompt import Prompt
from pipsight.cli.words import as_points, word_meant
from pipsight.library.reading import read_photo
from pipsight.table.commands import Adopt, Undo
from pipsight.table.table import Table
from pipsight.text.moves import not_sure_words, too_few_dice
from pipsight_scoring.faces import looks_like_faces, spell
from pipsight_scoring.game.game import Game
from pipsight_scoring.game.moves import Source
from pipsight_texts.errors import PipsightError


class Slideshow:
    def __init__(self, prompt: Prompt, folder: PhotoFolder, reader: str) -> None:
        self._prompt, self._folder, self._reader = prompt, folder, reader
        self._at = folder.next_for(prompt.table.game)
        self._skips: list[tuple[int, int]] = []  # where each skip began, and the game's moves at that time

    def run(self) -> None:
        t, prompt, photos = terminal.translator(), self._prompt, self._folder.photos
        show_computer_turns(prompt.table)
        while self._at < len(photos) and not prompt.view.finished:
            with prompt.forgiving():
                self._step()
        if self._at < len(photos):
            terminal.warn(t("play.photos_left", number=len(photos) - self._at))
        elif not prompt.view.finished:
            terminal.tell(t("play.no_more_photos"))

    def _step(self) -> None:
        t, prompt = terminal.translator(), self._prompt
        if prompt.view.card:
            prompt.talk()
        elif prompt.view.rolls_left:
            self._offer(self._folder.photos[self._at])
        else:
            prompt.show()
            line = prompt.ask(t("play.ask_box"))
            if word_meant(line) == "undo":
                prompt.do(Undo())
            elif not prompt.informs(line):
                prompt.mark(line)

    def _offer(self, photo: Path) -> None:
        t, prompt = terminal.translator(), self._prompt
        terminal.show()
        terminal.show(t("play.photo", number=self._at + 1, of=len(self._folder.photos), name=photo.name), style="bold")
        guess, sure = self._guess(photo)
        rolled, shown = (guess if sure else None), None
        place = self._at, prompt.view.moves
        while place == (self._at, prompt.view.moves):
            if rolled and rolled is not shown:
                (shown := rolled).show()
            question = t("play.ask_photo") if rolled else t("play.ask_confirm") if guess else t("play.ask_retype")
            with prompt.forgiving():
                rolled = self._obey(prompt.ask(question), photo, guess, rolled)

    def _guess(self, photo: Path) -> tuple[Prompt | None, bool]:
        """A trial with the photo's roll, if it shows one, and whether that is sure."""
        t, table = terminal.translator(), self._prompt.table
        rules = table.game.rules
        try:
            seen = read_photo(photo, dice=rules.dice, reader=self._reader, emblem=table.game.state.settings.emblem)
        except PipsightError as refusal:
            terminal.complain(t.error(refusal))
            return None, False
        if shows_emblem(seen.reading) and ask_emblem(table):
            return self._guess(photo)
        reading, whole = seen.reading, len(seen.reading.faces) == rules.dice
        if not reading.sure:
            lines = [spell(reading.faces) or "-", not_sure_words(t, reading)]
            terminal.warn("  ".join(lines) if whole else too_few_dice(t, rules, reading, photo.name, ""))
            terminal.tell(t("play.look_at", path=self._folder.annotated(photo, seen, lines)))
        return self._trial(spell(reading.faces), "photo", photo) if whole else None, reading.sure

    def _trial(self, faces: str, source: Source, photo: Path) -> Prompt:
        """The game with that roll in it, at a table that saves nothing."""
        return Prompt(Table(self._prompt.table.game.roll(faces, source=source, photo=photo_id(photo)), None))

    def _obey(self, line: str, photo: Path, guess: Prompt | None, rolled: Prompt | None) -> Prompt | None:
        """Returns the trial with this photo's roll, once the faces are agreed."""
        t, prompt = terminal.translator(), self._prompt
        first, _, rest = line.partition(" ")
        word = word_meant(first) if line else "next"
        if looks_like_faces(faces := rest if word == "fix" else line):
            return self._trial(faces, "typed", photo)
        if word == "skip":
            self._skips.append((self._at, prompt.view.moves))
            self._at += as_points(rest) or 1
        elif word == "undo" and not rest:
            self._step_back()
        elif (rolled or prompt).informs(line):
            pass
        elif rolled is None:
            return guess if word == "yes" else None
        elif word not in ("next", "yes"):
            rolled.mark(line)
            if rolled.view.turns > prompt.view.turns:
                self._record(rolled.table.game)
        elif rolled.view.rolls_left:
            self._record(rolled.table.game)
        else:
            terminal.warn(t("play.last_throw"))
        return rolled

    def _record(self, tried: Game) -> None:
        """The trial has printed its own news."""
        table = self._prompt.table
        table.apply(Adopt(tried), follows=self._prompt.view.moves)
        self._at += 1

    def _step_back(self) -> None:
        """Show the previous photo again, with all undone that it led to."""
        prompt, game = self._prompt, self._prompt.table.game
        if self._skips and self._skips[-1][1] == prompt.view.moves:
            self._at, _ = self._skips.pop()
            return
        last = self._folder.next_for(game)
        undone = game.undo()
        while last and self._folder.next_for(undone) == last:
            undone = undone.undo()
        prompt.do(Adopt(undone))
        self._at = last - 1 if last else self._at
