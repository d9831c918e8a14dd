"""Fits the weights of the judge's signs to wide films, and writes them into `tracking/fitted.py`.

python -m training.film.fit FOLDER FIRST_SEED COUNT

Films that the folder lacks are made first.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from pipsight_vision.readers import open_reader
from pipsight_vision.sources import shots_of
from pipsight_vision.tracking import fitted
from pipsight_vision.tracking.events import RestingDie, Settled
from pipsight_vision.tracking.signs import Signs, die_signs, in_company, thrown_signs
from pipsight_vision.tracking.tracker import Tracker
from training.film import library
from training.film.acting import act_turn
from training.film.dice import Floats
from training.film.scenarios import wide_mix
from training.film.truth import Fact, Truth

SHRINK = 0.05  # pulls the weights towards zero, since real players are less regular than filmed ones

Example = tuple[Signs, bool]
Known = list[tuple[RestingDie, Fact | None]]


def known_things(reports: Iterable[Settled], truth: Truth) -> Known:
    """Each thing as it was last reported, in the order in which they came, and what it was."""
    known: dict[int, tuple[RestingDie, Fact | None]] = {}
    for report in reports:
        things = *report.dice, *report.others
        facts = truth.facts([thing for thing in things if thing.in_sight], report.time)
        for thing in things:
            known[thing.id] = thing, known.get(thing.id, (thing, None))[1] or facts.get(thing.id)
    return sorted((each for each in known.values() if each[0].seen >= each[0].came), key=lambda each: each[0].came)


def die_examples(known: Known) -> Iterator[Example]:
    things = [thing for thing, _ in known]
    return ((die_signs(thing, things), fact is not None) for thing, fact in known)


def thrown_examples(known: Known, *, company: bool) -> Iterator[Example]:
    """One for each time that a die was seen to come again, with others or alone."""
    things, last = [thing for thing, _ in known], dict[int, tuple[RestingDie, Fact]]()
    for new, fact in known:
        if fact:
            old, was = last.get(fact.die, (None, None))
            if old and old.seen <= new.came and new.hand is not None and in_company(new, things) == company:
                yield thrown_signs(old, new, things), fact != was
            last[fact.die] = new, fact


def weights(examples: Sequence[Example]) -> Signs:
    """A sign that would speak the wrong way gets no say: that is an accident of the films. The first is a constant."""
    x, y = np.array([list(signs.values()) for signs, _ in examples], float), np.array([so for _, so in examples])
    while (found := _regression(x, y))[1:].min() < 0:
        x[:, 1 + found[1:].argmin()] = 0
    return dict(zip(examples[0][0], found.round(1).tolist(), strict=True))


def _regression(x: Floats, y: Floats) -> Floats:
    """Logistic, by Newton's method."""
    found = np.zeros(x.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-x @ found))
        curvature = (x.T * chance * (1 - chance)) @ x + SHRINK * np.eye(len(found))
        found -= np.linalg.solve(curvature, x.T @ (chance - y) + SHRINK * found)
    return found


def source(films: Sequence[Known], seeds: range) -> str:
    text = f'"""Written by `training.film.fit`, from the wide films of seeds {seeds[0]} to {seeds[-1]}."""\n'
    kinds: dict[str, Callable[[Known], Iterator[Example]]] = {
        "DIE": die_examples,
        "THROWN_ALONE": partial(thrown_examples, company=False),
        "THROWN_WITH_OTHERS": partial(thrown_examples, company=True),
    }
    for name, examples_of in kinds.items():
        examples = [example for known in films for example in examples_of(known)]
        lines = "".join(f'    "{sign}": {weight},\n' for sign, weight in weights(examples).items())
        text += f"\n{name} = {{  # {sum(so for _, so in examples)} of {len(examples)} were\n{lines}}}\n"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    seeds, films = range(options.first_seed, options.first_seed + options.count), []
    for seed in seeds:
        take, video = act_turn(wide_mix(seed), seed), options.folder / f"{seed}.mp4"
        if not video.exists():
            library.add(options.folder, str(seed), take)
        films.append(known_things(Tracker(open_reader(threads=1), 5).reports(shots_of(video)), Truth.of(take)))
    Path(fitted.__file__).write_text(source(films, seeds), "utf-8")


if __name__ == "__main__":
    main()
