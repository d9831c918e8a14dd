"""Table tops: made-up materials and print, or real pictures."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from pipsight_vision.reading import Frame
from training.render import colours
from training.render.dice import LAYOUTS
from training.render.glyphs import word
from training.render.scene import Floats, Rng, Tabletop

SIDE = 320
DENSITY = 30  # pixels to a die's edge, at which printed dice and cards come out about as large as real dice


def random_table(rng: Rng, pictures: Sequence[Frame] = ()) -> Tabletop:
    """A third are cut from `pictures`, if any are given."""
    real = len(pictures) > 0 and rng.random() < 0.36
    texture = pictures[int(rng.integers(len(pictures)))] if real else random_texture(rng)
    return Tabletop(
        texture=texture,
        density=float(np.exp(rng.uniform(2.5, 4)) if real else DENSITY * rng.uniform(0.8, 1.3)),
        yaw=rng.uniform(0, 7) if rng.random() < 0.7 else rng.normal(0, 0.1),
        backdrop=pictures[int(rng.integers(len(pictures)))] if len(pictures) else board(rng),
        depth=rng.uniform(8, 40),
        mirror=rng.uniform(0.05, 0.35) if rng.random() < 0.1 else 0,
        sheen=rng.uniform(0, 0.35) if rng.random() < 0.3 else 0,
    )


def random_texture(rng: Rng) -> Frame:
    return _MAKERS[rng.integers(len(_MAKERS))](rng)


def _noise(rng: Rng, columns: int, rows: int) -> Floats:
    coarse = rng.standard_normal((rows, columns), np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC), np.float32)


def _shaded(colour: Floats, relief: Floats) -> Frame:
    planes = [cv2.convertScaleAbs(np.maximum(relief + 1, 0), alpha=255 * channel) for channel in colour]
    return np.asarray(cv2.merge(planes), np.uint8)


def _ink(colour: Floats) -> tuple[float, ...]:
    return tuple(float(255 * channel) for channel in colour)


def plain(rng: Rng) -> Frame:
    colour = colours.white(rng) * rng.uniform(0.75, 1) if rng.random() < 0.45 else colours.anything(rng)
    return _shaded(colour, _noise(rng, 4, 4) * rng.uniform(0, 0.07) + _noise(rng, 160, 160) * rng.uniform(0, 0.03))


def grain(rng: Rng) -> Frame:
    rings = np.sin(np.linspace(0, rng.uniform(20, 150), SIDE, dtype=np.float32) + _noise(rng, 5, 3) * rng.uniform(1, 5))
    fibres = _noise(rng, int(rng.integers(60, 250)), int(rng.integers(4, 40)))
    return _shaded(colours.wood(rng), rings * rng.uniform(0, 0.13) + fibres * rng.uniform(0.02, 0.12))


def speckle(rng: Rng) -> Frame:
    """Felt, carpet or stone."""
    cells = int(np.exp(rng.uniform(3.2, 5.6)))
    return _shaded(colours.anything(rng), _noise(rng, cells, cells) * rng.uniform(0.03, 0.3) + _noise(rng, 7, 7) * 0.06)


def weave(rng: Rng) -> Frame:
    thread = np.sin(np.arange(SIDE, dtype=np.float32) * np.exp(rng.uniform(-2.3, 0.7)))
    if rng.random() < 0.5:
        thread = np.tanh(4 * thread + rng.uniform(-3, 3))
    cloth = (thread * thread[:, None], (thread + thread[:, None]) / 2, thread + 0 * thread[:, None])[rng.integers(3)]
    return _shaded(colours.anything(rng), cloth * rng.uniform(0.05, 0.45) + _noise(rng, 120, 120) * 0.04)


def plaid(rng: Rng) -> Frame:
    """Gingham, tartan or tiles. Where two stripes cross is a dark spot in a pale square, much like a one."""
    pitch, place = np.exp(rng.uniform(2.3, 4.2)), np.arange(SIDE)
    ground = (colours.white, colours.white, colours.anything)[rng.integers(3)](rng)
    cloth = np.tile(ground.astype(np.float32), (SIDE, SIDE, 1))
    for _ in range(rng.choice((1, 1, 2, 3))):
        stripe = ((place / pitch + rng.random()) % 1 < rng.choice((0.5, rng.uniform(0.06, 0.5)))).astype(np.float32)
        cover = np.minimum(rng.uniform(0.35, 0.65) * (stripe + stripe[:, None]), 1)[..., None]
        cloth += cover * (colours.anything(rng).astype(np.float32) - cloth)
    cloth *= 1 + _noise(rng, 150, 150)[..., None] * rng.uniform(0, 0.07)
    rows, columns = np.indices((SIDE, SIDE), np.float32) + _noise(rng, 6, 6) * rng.uniform(0, 2)  # creases
    creased = cv2.remap(cloth, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.convertScaleAbs(creased, alpha=255), np.uint8)


def dots(rng: Rng) -> Frame:
    texture, pitch = plain(rng), int(rng.integers(9, 50))
    ink, radius, stagger = _ink(colours.anything(rng)), max(2, int(pitch * rng.uniform(0.1, 0.35))), rng.integers(2)
    for row, column in np.ndindex(SIDE // pitch + 1, SIDE // pitch + 1):
        centre = (int(pitch * (column + stagger * (row % 2) / 2)), pitch * row)
        cv2.circle(texture, centre, radius, ink, -1, cv2.LINE_AA)
    return texture


def chequers(rng: Rng) -> Frame:
    squares = np.arange(SIDE) // rng.integers(12, 48)
    palette = np.array([colours.white(rng), (colours.black, colours.anything)[rng.integers(2)](rng)])
    return np.asarray(255 * palette[(squares + squares[:, None]) % 2], np.uint8)


def board(rng: Rng) -> Frame:
    """A game board or a bright cloth."""
    texture, palette = plain(rng), [_ink(colours.anything(rng)) for _ in range(4)]
    for _ in range(rng.integers(8, 60)):
        x, y, u, v = (int(place) for place in rng.integers(0, SIDE, 4))
        ink, size, kind = palette[rng.integers(4)], int(rng.integers(3, 32)), rng.random()
        if kind < 0.4:
            cv2.circle(texture, (x, y), size, ink, int(rng.choice([-1, -1, 2])), cv2.LINE_AA)
        elif kind < 0.65:
            cv2.rectangle(texture, (x, y), (x + size, y + size + u % 20), ink, int(rng.choice([-1, 2])))
        elif kind < 0.85:
            cv2.line(texture, (x, y), (u, v), ink, 1 + size // 8, cv2.LINE_AA)
        else:
            cv2.putText(texture, word(rng, 1 + u % 6), (x, y), v % 5, size / 18, ink, 1 + u % 3, cv2.LINE_AA)
    return texture


def score_sheet(rng: Rng) -> Frame:
    """Ruled paper with text and small pictures of dice."""
    paper = colours.white(rng) if rng.random() < 0.85 else colours.pastel(rng)
    texture = _shaded(paper, _noise(rng, 4, 4) * 0.03)
    ink = _ink(colours.black(rng) if rng.random() < 0.7 else colours.vivid(rng) * 0.7)
    pitch, left = int(rng.integers(26, 52)), int(rng.integers(60, 150))
    side, across, filled = int(pitch * rng.uniform(0.6, 0.85)), int(rng.choice([0, 1, 1, 3, 3])), rng.random() < 0.35
    for x in range(left + across * (side + 3) + 6, SIDE, int(rng.integers(25, 70))):
        cv2.line(texture, (x, 0), (x, SIDE), ink, 1)
    for y in range(0, SIDE, pitch):
        cv2.line(texture, (0, y), (SIDE, y), ink, 1)
        for x in (left - 75, int(rng.integers(left + 110, 2 * SIDE))):
            cv2.putText(texture, word(rng, 5), (x, y + pitch * 2 // 3), 0, 0.55, ink, 1, cv2.LINE_AA)
        value = int(rng.integers(1, 7))
        for column in range(across):
            x, top = left + column * (side + 3), y + (pitch - side) // 2
            cv2.rectangle(texture, (x, top), (x + side, top + side), ink, -1 if filled else 1 + side // 30)
            for u, v in LAYOUTS[value]:
                centre = (round(x + side * (0.5 + 0.27 * u)), round(top + side * (0.5 + 0.27 * v)))
                cv2.circle(texture, centre, max(2, side // 10), _ink(paper) if filled else ink, -1, cv2.LINE_AA)
    return texture


def cards(rng: Rng) -> Frame:
    """Playing cards strewn on another surface."""
    texture = (plain, grain, speckle)[rng.integers(3)](rng)
    size = np.exp(rng.uniform(-1.3, 0.1))
    for _ in range(rng.integers(1, 2 + int(4 / size))):
        card, value = np.full((140, 100, 3), _ink(colours.white(rng)), np.uint8), int(rng.integers(1, 10))
        ink, pointed = _ink(colours.red(rng) if rng.random() < 0.5 else colours.black(rng)), rng.random() < 0.4
        cv2.rectangle(card, (0, 0), (99, 139), (120, 120, 120), 1)
        for corner in ((4, 18), (84, 134)):
            cv2.putText(card, str(value), corner, 0, 0.55, ink, 2, cv2.LINE_AA)
        for u, v in LAYOUTS[value]:
            x, y = 50 + 21 * u, 70 + 40 * v
            cv2.fillConvexPoly(card, np.array([(x - 9, y), (x, y - 12), (x + 9, y), (x, y + 12)]), ink, cv2.LINE_AA)
            for lobe in () if pointed else (-4, 4):
                cv2.circle(card, (x + lobe, y - 4), 6, ink, -1, cv2.LINE_AA)
        place = cv2.getRotationMatrix2D((50, 70), rng.uniform(0, 360), size)
        place[:, 2] = place[:, 2] + rng.uniform(0, SIDE - 100, 2)
        cv2.warpAffine(card, place, (SIDE, SIDE), texture, cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)
    return texture


_MAKERS: tuple[Callable[[Rng], Frame], ...] = (
    *(plain,) * 8,
    *(plaid,) * 4,
    *(dots,) * 2,
    *(cards,) * 2,
    *(grain,) * 4,
    *(speckle,) * 2,
    *(score_sheet,) * 2,
    *(board,) * 2,
    chequers,
    weave,
)
