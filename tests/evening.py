"""A table with dice on it, reported as the tracker would. Faces are written as digits."""

import itertools
import math
from dataclasses import replace

from pipsight.table.commands import Adopt, Command
from pipsight.table.table import Table
from pipsight.text.translator import Translator
from pipsight_scoring.game.game import Game
from pipsight_vision.reading import Candidate
from pipsight_vision.tracking.events import RestingDie, Settled

IDS = itertools.count(1)
THOUGHT = 2.0  # seconds before a player touches the dice again


def evidence(face, *, sure=True, flaws=()):
    chance = 0.99 if sure else 0.6
    return Candidate((0, 0), 30, 0.99, tuple(chance if n == face else 0.002 for n in range(1, 7)), flaws)


def digits(faces):
    return "".join(map(str, faces))


class Calling(Command):
    """Any function from one referee to the next, as a command."""

    def __init__(self, function):
        self.given_to = function


class Dice:
    """What is done to the dice, and the tracker's reports of it. Nothing takes time but the wait for a report."""

    def __init__(self):
        self.dice, self.things, self.time = [], {}, 0.0

    def report(self, after, flaws=(), *, improving=False):
        now = self.time + after
        self.dice = [die if die.id in self.things else _arrived(die, self.time, now) for die in self.dice]
        self.dice = [replace(die, problem=(die.problem, *flaws)[-1]) for die in self.dice]
        for die in self.things.values():
            if die.in_sight:
                self.things[die.id] = replace(die, seen=self.time + after / 10)
        self.things |= {die.id: replace(die, fresh=improving) for die in self.dice}
        self.things = {n: replace(die, fresh=die.fresh and die.in_sight) for n, die in self.things.items()}
        dice = tuple(self.things[die.id] for die in self.dice)
        return Settled(now, dice, flaws, tuple(die for die in self.things.values() if not die.in_sight))

    def take(self, faces, thought=THOUGHT):
        """Hide them, as a hand does."""
        self.time += thought
        taken = []
        for face in faces:
            taken.append(next(die for die in self.dice if die.value == int(face)))
            self.dice.remove(taken[-1])
        return taken

    def pick_up(self, faces=None, thought=THOUGHT):
        for die in self.take(digits(die.value for die in self.dice) if faces is None else faces, thought):
            self.things[die.id] = replace(die, seen=self.time, gone=self.time + 0.2)
        return self.settle(0.5)

    def lay(self, faces, way="thrown", *, sure=True, flaws=(), held=False):
        problem = flaws[0] if flaws else None if sure else "doubtful"
        for face in faces:
            self.dice.append(
                RestingDie(next(IDS), evidence(int(face), sure=sure, flaws=flaws), problem, way, held=held)
            )
        return self

    def rethrow(self, old, new, **look):
        return self.pick_up(old).throw(new, **look)

    def move(self, faces, way, becomes=None):
        """`stayed` dice are only read anew."""
        taken = self.take(faces)
        if way != "stayed":
            self.things |= {die.id: replace(die, seen=self.time, gone=self.time + 0.3) for die in taken}
            return self.lay(becomes or faces, way).settle()
        self.dice += [
            replace(d, evidence=evidence(int(f)), problem=None) for d, f in zip(taken, becomes or faces, strict=True)
        ]
        return self.settle()


def _arrived(die, before, now):
    """Until now, its `came` held the way in which it comes."""
    came, hand, bare = {
        "thrown": (now, 0.0, now - 0.1),
        "cup": (now, 0.9, now - 1.0),
        "found": (now, None, -math.inf),
        "uncovered": (now, 0.9, -math.inf),
        "slid": (before + 0.7, 0.9, before),
        "turned": (before + 0.7, 0.9, before),
        "unclear": (before + 2.3, 0.5, before + 1.8),
    }[die.came]
    return replace(die, came=came, hand=hand, bare=bare)


class Evening(Dice):
    """Any other method is the referee's command of that name."""

    def __init__(self, players=("Aino", "Eero"), auto_mark="never", store=None, **options):
        self.store, self.auto_mark = store, auto_mark
        super().__init__()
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
        self.table.see(self.report(after, flaws, improving=improving), arranged=arranged)
        self.time += after
        return self

    def throw(self, faces, after=3.0, **look):
        return self.lay(faces, **look).settle(after)

    def find(self, faces, **options):
        """A new tracker's first report, as after a reload."""
        self.dice, self.things = [], {}
        return self.lay(faces, "found").settle(**options)

    def restart(self):
        self.open(self.store.load(self.table.id) if self.store else self.game)
        return self

    def straight(self):
        return self.throw("12256").rethrow("12", "13").rethrow("1", "4")

    def three_throws(self):
        return self.throw("12256").rethrow("156", "234").rethrow("34", "55")
