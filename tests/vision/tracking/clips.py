"""Drawn tables, and a reader that only counts holes, so that a failure is the tracker's own."""

import math

import cv2
import numpy as np

from pipsight.overlay.canvas import Canvas, Rect
from pipsight_vision.reading import Candidate, Survey
from pipsight_vision.tracking.tracker import Tracker

SIZE = (400, 240)
EDGE = 22
CLOTH = (70, 110, 40)
A, B, C = (120, 60), (200, 130), (300, 80)
D, E, F = (150, 170), (250, 50), (320, 180)


class HoleCounter:
    def __init__(self, certainty=lambda look: 1.0):
        self.looks, self.certainty = 0, certainty

    def survey(self, frame):
        self.looks += 1
        white = (frame[..., 0] > max(50, 0.5 * frame[..., 0].max())).astype(np.uint8)
        outlines, tree = cv2.findContours(white, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        found = []
        for index, outline in enumerate(outlines):
            x, y, width, height = cv2.boundingRect(outline)
            pips = int((tree[0, :, 3] == index).sum())
            if 1 <= pips <= 6 and abs(width - EDGE) < 4 and abs(height - EDGE) < 4:
                sure = self.certainty(self.looks)
                chances = tuple(sure if face == pips else (1 - sure) / 5 for face in range(1, 7))
                found.append(Candidate((x + width / 2, y + height / 2), EDGE, 0.99, chances))
        return Survey(tuple(found))


class Clip:
    """Films what is done to `dice`, a dict from place to face."""

    def __init__(self, dice=(), rate=20, sway=0, shadow=0, marks=True):
        self.dice, self.rate, self.sway, self.shadow, self.marks = dict(dice), rate, sway, shadow, marks
        self.frames, self.shift, self.gain = [], np.zeros(2), 1.0

    @property
    def now(self):
        return len(self.frames) / self.rate

    def shares(self, seconds):
        count = round(seconds * self.rate)
        return [(n + 1) / count for n in range(count)]

    def shoot(self, moving=(), hand=None, palm=None):
        canvas = Canvas.blank(*SIZE, CLOTH)
        shift = self.shift + self.sway * np.array([math.sin(5 * self.now), math.cos(3 * self.now)])
        for y in range(20, SIZE[1] * self.marks, 55):
            cv2.circle(canvas.pixels, np.round(shift + np.array([370, y])).astype(int), 9, (30, 50, 20), -1)
        for x, y in self.dice if self.shadow else ():
            cv2.line(canvas.pixels, (x, y), (x + self.shadow, y), (25, 40, 15), EDGE)
        if palm:
            cv2.line(canvas.pixels, (-400, palm[1]), palm, (100, 140, 210), 130)
        for place, face in [*self.dice.items(), *moving]:
            canvas.face(face, Rect.around(np.round(place + shift), EDGE, EDGE))
        if hand is not None:
            cv2.line(canvas.pixels, (-400, int(hand[1])), np.round(hand).astype(int), (100, 140, 210), 70)
        self.frames.append((cv2.convertScaleAbs(canvas.pixels, alpha=self.gain), self.now))

    def wait(self, seconds=0.5, hand=None):
        for _ in self.shares(seconds):
            self.shoot(hand=hand)
        return self

    def throw(self, dice):
        for n, share in enumerate(self.shares(0.5)[:-1]):
            self.shoot([((x - 260 * (1 - share) ** 1.5, y), 1 + (f + n) % 6) for (x, y), f in dice.items()])
        self.dice |= dice
        self.rest = self.now
        return self.wait()

    def glide(self, start, end, seconds=0.2):
        for share in self.shares(seconds):
            self.shoot(hand=np.add(start, share * np.subtract(end, start)))

    def handle(self, place, becomes, *, to=None, hold=0.0):
        """The hand covers `place`, and moves on `to` another; then the dice in `becomes` lie there instead."""
        to = to or place
        self.glide((-50, place[1]), place)
        self.dice.pop(place)
        self.glide(place, to, 0.2 if to == place else 0.5)
        self.dice |= becomes
        self.wait(hold, hand=to).glide(to, (-50, to[1]))
        return self.wait()

    def pick_up(self, *places):
        for place in places:
            self.handle(place, {})
        return self

    def events(self, reader=None, **options):
        tracker, reports = Tracker(reader or HoleCounter(), 3, **options), []
        for frame, time in self.frames:
            tracker.see(frame, time)
            reports += filter(None, [tracker.report])
        return reports

    def readings(self, reader=None, dice=3):
        return list(Tracker(reader or HoleCounter(), dice).watch(self.frames))

    def thrown_last(self):
        return sorted((die.value, die.thrown) for die in self.readings()[-1].dice)

    def doubts(self):
        return [(roll.faces, [problem.code for problem in roll.problems]) for roll in self.readings()]

    def rolls(self, reader=None):
        return [(roll.faces, roll.sure) for roll in self.readings(reader)]


def thrown(**options):
    return Clip(**options).wait().throw({A: 1, B: 4, C: 6})
