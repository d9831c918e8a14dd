"""A table with dice on it, reported as the tracker would. Faces are written as digits."""

import itertools
from dataclasses import replace

from pipsight.table.commands import Adopt, Command
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_vision.reading import Candidate
from pipsight_vision.tracking.events import RestingDie, Settled


def evidence(face, *, sure=True, flaws=()):
    chance = 0.99 if sure else 0.6
    return Candidate((0, 0), 30, 0.99, tuple(chance if n == face else 0.002 for n in range(1, 7)), flaws)


def digits(faces):
    return "".join(map(str, faces))


class Calling(Command):
    """Any function from one referee to the next, as a command."""

    def __init__(self, function):
        self.given_to = function


class Evening:
    """Any other method is the referee's command of that name."""

    def __init__(self, players=("Aino", "Eero"), auto_mark="never", store=None, **options):
        self.store, self.auto_mark = store, auto_mark
        self.dice, self.time, self.ids = [], 0.0, itertools.count(1)
        game = players if isinstance(players, Game) else Game.new(players, **options)
        self.open(game.with_settings(mark_on_throw=True) if auto_mark == "on_throw" else game)

    def open(self, game):
        sitting = "never" if self.auto_mark == "on_throw" else self.auto_mark
        self.table = Table(game, self.store, auto_mark=sitting, odds=False)

    def play(self, move):
        self.table.apply(Adopt(move(self.game)))
        return self

    def __getattr__(self, command):
        def do(*arguments, **options):
            self.table.apply(Calling(lambda referee: getattr(referee, command)(*arguments, **options)))
            return self

        return do

    @property
    def game(self):
        return self.table.game

    @property
    def rolls(self):
        return [digits(roll.faces) for roll in self.game.rolls]

    @property
    def kept(self):
        return digits(self.game.rolls[-1].kept)

    @property
    def guessed(self):
        return digits(sorted(die.value for die in self.view.dice if die.problem))

    @property
    def boxes(self):
        return [player.boxes for player in self.game.players]

    @property
    def view(self):
        self.table.wait_for_advice()
        return self.table.view(Translator())

    @property
    def asks(self):
        return self.view.question and self.view.question.kind

    def index_of(self, face):
        return next(die.index for die in self.view.dice + self.view.other_dice if die.value == face)

    def settle(self, after=3.0, flaws=(), *, improving=False, arranged=False):
        self.time += after
        self.table.see(Settled(self.time, tuple(self.dice), flaws, improving=improving), arranged=arranged)
        self.dice = [replace(die, origin="stayed") for die in self.dice]
        return self

    def take(self, faces):
        taken = []
        for face in faces:
            taken.append(next(die for die in self.dice if die.value == int(face)))
            self.dice.remove(taken[-1])
        return taken

    def pick_up(self, faces=None):
        self.take(digits(die.value for die in self.dice) if faces is None else faces)
        return self.settle(0.5)

    def lay(self, faces, origin="thrown", **look):
        self.dice += [RestingDie(next(self.ids), origin, evidence(int(face), **look)) for face in faces]
        return self

    def throw(self, faces, after=3.0, **look):
        return self.lay(faces, **look).settle(after)

    def rethrow(self, old, new, **look):
        return self.pick_up(old).throw(new, **look)

    def move(self, faces, origin, becomes=None):
        moved = zip(self.take(faces), becomes or faces, strict=True)
        self.dice += [RestingDie(die.id, origin, evidence(int(face))) for die, face in moved]
        return self.settle()

    def find(self, faces, **options):
        """A new tracker's first report, as after a reload."""
        self.dice = []
        return self.lay(faces, "found").settle(**options)

    def restart(self):
        self.open(self.store.load(self.table.id) if self.store else self.game)
        return self

    def straight(self):
        return self.throw("12256").rethrow("12", "13").rethrow("1", "4")

    def three_throws(self):
        return self.throw("12256").rethrow("156", "234").rethrow("34", "55")
