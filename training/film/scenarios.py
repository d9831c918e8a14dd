"""What a film shows: the camera, the table, the players' habits and what goes wrong."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar, get_args

import numpy as np

Keep = Literal["leave", "slide", "lift", "row", "remove", "fiddle"]
Throw = Literal["from-outside", "shaken-in-view", "cup-poured", "cup-upturned", "open-palm", "one-by-one"]
Mishap = Literal["same-faces", "bump", "lamp", "mug", "falls-off", "cocked"]
Light = Literal["overhead", "low", "coloured", "screen"]
Surface = Literal["wood", "felt", "checked", "white", "dark", "dotted", "woven", "stone"]
Strategy = Literal["commonest", "advised", "nothing", "farkle"]

KEEPS: tuple[Keep, ...] = get_args(Keep)
THROWS: tuple[Throw, ...] = get_args(Throw)
MISHAPS: tuple[Mishap, ...] = get_args(Mishap)
SURFACES: tuple[Surface, ...] = get_args(Surface)
MOST_DICE = 9  # as many as lie in a palm

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class View:
    """Where the camera stands, and how good it is."""

    name: str
    elevation: float  # degrees above the table
    fps: int
    shutter: float  # seconds
    noise: float  # grey levels
    size: tuple[int, int] = (960, 540)
    handheld: bool = False
    exposure: float = 1.0
    flicker: float = 0.0  # a share of the exposure
    bands: float = 0.0  # the same, for the stripes that a flickering lamp rolls down the picture
    hunting: bool = False  # the focus and the exposure keep searching


LAPTOP = View("laptop", 33, 15, 1 / 20, 4.0)
STAND = View("stand", 72, 30, 1 / 100, 1.5)
PHONE = View("phone", 52, 30, 1 / 50, 2.5)
HANDHELD = replace(PHONE, name="handheld", handheld=True)
DIM = replace(LAPTOP, name="dim", exposure=0.55, flicker=0.04)
PAGE = replace(PHONE, name="page", fps=5)
HUNTING = replace(PHONE, name="hunting", fps=15, hunting=True)
BANDED = replace(STAND, name="banded", fps=15, bands=0.09)
VIEWS = {view.name: view for view in (LAPTOP, STAND, PHONE, HANDHELD, DIM, PAGE, HUNTING, BANDED)}


@dataclass(frozen=True, slots=True)
class Scenario:
    view: View = PHONE
    keep: Keep = "slide"
    throw: Throw = "from-outside"
    mishaps: tuple[Mishap, ...] = ()
    surface: Surface | None = None  # None leaves wood, felt or a checked cloth to the seed
    tray: bool = False
    dice: int = 5
    throws: int = 3  # at most
    strategy: Strategy = "commonest"
    pause: tuple[float, float] = (0.7, 1.5)  # the least and most seconds of thought after a throw
    starts_empty: bool = False  # otherwise the last player's dice lie there
    odd_dice: bool = False  # of any colour, and not ivory, red or blue
    light: Light = "overhead"  # all the others are low, and cast long shadows
    pace: float = 1.0  # how many times as fast as usual the hand moves
    starts_late: bool = False  # in the middle of the first throw
    neighbour: bool = False  # another player's hand rests in view, and shifts now and then

    def __post_init__(self) -> None:
        if not 1 <= self.dice <= MOST_DICE:
            raise ValueError(f"A film has 1 to {MOST_DICE} dice, not {self.dice}.")
        if impossible := set(self.mishaps) - set(possible_mishaps(self.throw, tray=self.tray)):
            raise ValueError(f"{', '.join(sorted(impossible))} cannot happen with this table and way of throwing.")

    @property
    def shaky(self) -> bool:
        return self.view.handheld or "bump" in self.mishaps


def possible_mishaps(throw: Throw, *, tray: bool) -> tuple[Mishap, ...]:
    if throw in ("cup-upturned", "one-by-one"):
        return "same-faces", "bump", "lamp", "mug"
    return tuple(mishap for mishap in MISHAPS if not (tray and mishap == "falls-off"))


def basic_mix(seed: int) -> Scenario:
    """Every 36 seeds hold each mix of three cameras, three ways of keeping and four of throwing once."""
    return Scenario((LAPTOP, STAND, PHONE)[seed % 3], KEEPS[(seed + seed // 12) % 3], THROWS[seed % 4])


def wide_mix(seed: int) -> Scenario:
    """Any camera, table and habits. Every other turn has a mishap, and those of odd seeds have a low light."""
    rng = np.random.default_rng(seed)
    view, keep, throw = pick(rng, tuple(VIEWS.values())), pick(rng, KEEPS), pick(rng, THROWS)
    tray, quick = rng.random() < 0.2, rng.random() < 0.35
    return Scenario(
        replace(view, fps=int(rng.integers(3, 11))) if view is PAGE else view,
        keep,
        throw,
        (pick(rng, possible_mishaps(throw, tray=tray)),) if rng.random() < 0.5 else (),
        pick(rng, SURFACES),
        tray,
        # Nobody can know which dice were carried out of view, unless they are the advised ones.
        strategy="advised" if keep == "remove" or rng.random() < 0.3 else "commonest",
        odd_dice=rng.random() < 0.25,
        light=pick(rng, ("low", "low", "low", "coloured", "screen")) if seed % 2 else "overhead",
        pace=1.4 if quick else 1.0,
        pause=(0.3, 0.8) if quick else (0.7, 1.5),
        starts_late=rng.random() < 0.15,
        neighbour=rng.random() < 0.2,
    )


def pick(rng: np.random.Generator, choices: tuple[_T, ...]) -> _T:
    return choices[rng.integers(len(choices))]


_PLAIN = Scenario(replace(PHONE, fps=15), surface="wood")

NAMED = {
    "tray": replace(_PLAIN, tray=True, keep="lift"),
    "open-palm": replace(_PLAIN, throw="open-palm", keep="leave"),
    "one-by-one": replace(_PLAIN, throw="one-by-one", keep="leave", surface="white"),
    "kept-in-a-row": replace(_PLAIN, keep="row", surface="dark"),
    "kept-out-of-view": replace(_PLAIN, keep="remove", strategy="advised"),
    "kept-fiddled-with": replace(_PLAIN, keep="fiddle", surface="felt"),
    "same-faces": replace(_PLAIN, throw="cup-upturned", keep="leave", mishaps=("same-faces",)),
    "falls-off": replace(_PLAIN, keep="leave", mishaps=("falls-off",)),
    "cocked": replace(_PLAIN, keep="leave", mishaps=("cocked",), surface="felt"),
    "stops-early": replace(_PLAIN, throws=2, surface="stone"),
    "hurried": replace(_PLAIN, keep="leave", pause=(0.0, 0.2), pace=1.4),
    "bump": replace(_PLAIN, keep="leave", mishaps=("bump",), surface="woven"),
    "lamp": replace(_PLAIN, keep="leave", mishaps=("lamp",)),
    "handheld": replace(_PLAIN, view=replace(HANDHELD, fps=15), keep="leave"),
    "dim": replace(_PLAIN, view=DIM, throw="shaken-in-view"),
    "dotted-cloth": replace(_PLAIN, keep="leave", surface="dotted"),
    "3-fps": replace(_PLAIN, view=replace(PAGE, fps=3)),
    "6-fps": replace(_PLAIN, view=replace(PAGE, fps=6), throw="shaken-in-view"),
    "10-fps": replace(_PLAIN, view=replace(PAGE, fps=10), throw="cup-poured"),
    "60-fps": replace(_PLAIN, view=replace(STAND, fps=60, size=(640, 360)), keep="row"),
    "low-lamp": replace(_PLAIN, light="low"),
    "screen-glow": replace(_PLAIN, light="screen", surface="white"),
    "starts-late": replace(_PLAIN, starts_late=True, throw="shaken-in-view"),
    "neighbour": replace(_PLAIN, neighbour=True),
    "mug": replace(_PLAIN, mishaps=("mug",)),
    "hunting": replace(_PLAIN, view=HUNTING),
    "banded": replace(_PLAIN, view=BANDED),
    "odd-dice": replace(_PLAIN, odd_dice=True, throw="cup-poured"),
    "six-dice": replace(_PLAIN, dice=6),
    "catan": replace(_PLAIN, dice=2, throws=5, strategy="nothing", starts_empty=True),
    "one-die": replace(_PLAIN, dice=1, throws=8, strategy="nothing", starts_empty=True),
    "farkle": replace(_PLAIN, dice=6, throws=4, strategy="farkle", keep="remove", starts_empty=True),
}
"""One thing at a time, so that a failure names its cause."""
