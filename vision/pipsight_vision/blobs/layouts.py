"""Proposes every group of pips that lies as one of a die's six faces."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from pipsight_vision.blobs.pips import Pip, Vector

# From corner pip to opposite corner pip, in pip radii. A wider range finds odder dice, and more that are none.
SHORTEST_DIAGONAL, LONGEST_DIAGONAL = 2.6, 11.5
MOST_MATES = 12  # of one pip; without a limit, a spotted cloth has millions of layouts
SLACK = 0.7  # how far a pip may be from its place, in radii


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    pips: tuple[Pip, ...]
    center: Vector
    radius: float  # of a pip
    shape: Vector  # of a pip, and so the slant of the whole face
    reach: float  # from the centre to a corner pip, as if seen from straight above

    @property
    def value(self) -> int:
        return len(self.pips)


def layouts_of(pips: list[Pip]) -> Iterator[Layout]:
    """Layouts may share pips: a five also holds a four, two threes, and twos."""
    mates = _mates(pips)
    order = {pip: index for index, pip in enumerate(pips)}
    for first in pips:
        yield _layout((first,))
        later = [pip for pip in mates[first] if order[pip] > order[first]]
        for second in later:
            if _span(first, second) >= SHORTEST_DIAGONAL:
                between = [pip for pip in mates[first] if pip in mates[second]]
                yield from map(_layout, _across(first, second, between, later))


def _mates(pips: list[Pip]) -> dict[Pip, list[Pip]]:
    """For each pip, the others that could share its face."""
    centers = np.array([complex(*pip.center) for pip in pips])
    radii = np.array([pip.radius for pip in pips])
    mates = {}
    for pip, center in zip(pips, centers, strict=True):
        apart = np.abs(centers - center) / pip.radius
        near = (apart > 1.2) & (apart < 1.3 * LONGEST_DIAGONAL) & (np.abs(np.log(radii / pip.radius)) < 0.42)
        nearest_first = (pips[index] for index in apart.argsort() if near[index])
        mates[pip] = list(islice((other for other in nearest_first if _could_pair(pip, other)), MOST_MATES))
    return mates


def _could_pair(first: Pip, second: Pip) -> bool:
    unlike = float(np.linalg.det(first.shape + second.shape)) / 4  # 1 for ellipses of one shape
    return first.dark == second.dark and unlike < 1.22 and 1.7 < _span(first, second) < LONGEST_DIAGONAL


def _across(first: Pip, second: Pip, between: list[Pip], later: list[Pip]) -> Iterator[tuple[Pip, ...]]:
    """The faces that have these two pips in opposite corners."""
    middle = _midway(first, second, between)
    yield first, second
    if middle:
        yield first, second, middle
    for left, right in combinations([pip for pip in between if pip in later], 2):
        if not _is_rectangle(first, left, second, right):
            continue
        corners = first, left, second, right
        if 0.7 < _span(first, left) / _span(first, right) < 1.43:
            yield corners
            if middle:
                yield *corners, middle
        for one, other in ((left, right), (right, left)):
            sides = _midway(first, one, between), _midway(second, other, between)
            if sides[0] and sides[1]:
                yield *corners, sides[0], sides[1]


def _midway(first: Pip, second: Pip, others: list[Pip]) -> Pip | None:
    place = (first.center + second.center) / 2
    return next((pip for pip in others if np.hypot(*(pip.center - place)) < SLACK * pip.radius), None)


def _is_rectangle(a: Pip, b: Pip, c: Pip, d: Pip) -> bool:
    """Whether the corners, in this order, could be a rectangle seen at a slant."""
    if np.hypot(*(a.center + c.center - b.center - d.center)) > 2 * SLACK * a.radius:
        return False
    sides, diagonals = _span(a, b) / _span(a, d), _span(a, c) / _span(b, d)
    return 0.4 < sides < 2.5 and 0.72 < diagonals < 1.39


def _span(first: Pip, second: Pip) -> float:
    """In pip radii, with the slant taken out."""
    return 2 * _flat_length(first.center - second.center, first.shape + second.shape) / (first.radius + second.radius)


def _flat_length(offset: Vector, shape: Vector) -> float:
    (xx, xy), (_, yy) = shape.tolist()
    x, y = offset.tolist()
    return float(((yy * x * x - 2 * xy * x * y + xx * y * y) / (xx * yy - xy * xy) ** 0.5) ** 0.5)


def _layout(pips: tuple[Pip, ...]) -> Layout:
    center = np.mean([pip.center for pip in pips], axis=0)
    radius = sum(pip.radius for pip in pips) / len(pips)
    shape = np.sum([pip.shape for pip in pips], axis=0)
    shape /= np.sqrt(np.linalg.det(shape))
    # A lone pip shows no spacing, so it gets the usual one.
    reach = max(_flat_length(pip.center - center, shape) for pip in pips) if len(pips) > 1 else 2.6 * radius
    return Layout(pips, center, radius, shape, reach)
