"""Films turns and whole games whose every throw is known, and prints where each film is."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

import cv2

from pipsight_scoring.game.game import Game
from pipsight_texts.errors import PipsightError
from training.film import library
from training.film.acting import act_game, act_turn
from training.film.committed import remake
from training.film.scenarios import KEEPS, MISHAPS, NAMED, SURFACES, THROWS, VIEWS, Light, Scenario, basic_mix, wide_mix

MIXES = {"basic": basic_mix, "wide": wide_mix}


def turns(arguments: argparse.Namespace) -> Iterator[Path]:
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.count):
        yield library.add(arguments.folder, str(seed), act_turn(MIXES[arguments.mix](seed), seed))


def scenarios(arguments: argparse.Namespace) -> Iterator[Path]:
    for number, name in enumerate(NAMED):
        if name in arguments.only:
            yield library.add(arguments.folder, name, act_turn(NAMED[name], arguments.seed + number))


def game(arguments: argparse.Namespace) -> Iterator[Path]:
    view = VIEWS[arguments.view]
    scenario = Scenario(
        replace(view, fps=arguments.fps or view.fps, size=tuple(arguments.size)),
        arguments.keep,
        arguments.throw,
        tuple(arguments.mishap),
        arguments.surface,
        arguments.tray,
        starts_empty=True,
        light=arguments.light,
    )
    names = [f"Player {number + 1}" for number in range(arguments.players)]
    start = Game.new(names, game=arguments.game, rules=arguments.rule)
    take = act_game(scenario, arguments.seed, start, own_habits=arguments.own_habits, ending=arguments.ending)
    if arguments.dry_run:
        print(json.dumps(take.label))
    else:
        yield library.cached(take)


def tests(arguments: argparse.Namespace) -> Iterator[Path]:
    return remake(arguments.only)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m training.film", description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("turns", help="a turn for each of a run of seeds")
    command.set_defaults(run=turns)
    command.add_argument("folder", type=Path)
    command.add_argument("first_seed", type=int)
    command.add_argument("count", type=int)
    command.add_argument("--mix", choices=MIXES, default="basic")

    command = commands.add_parser("scenarios", help="a turn for each named scenario")
    command.set_defaults(run=scenarios)
    command.add_argument("folder", type=Path)
    five = [name for name, scenario in NAMED.items() if scenario.dice == 5]
    command.add_argument("--only", nargs="+", choices=NAMED, default=five, help="those with five dice, unless given")
    command.add_argument("--seed", type=int, default=0)

    command = commands.add_parser("game", help="a whole game, played as advised, and kept in the cache")
    command.set_defaults(run=game)
    command.add_argument("--game", default="yatzy", help="a name or a rule file")
    command.add_argument("--rule", action="append", default=[], help="a house rule")
    command.add_argument("--players", type=int, default=2)
    command.add_argument("--seed", type=int, default=0)
    command.add_argument("--view", choices=VIEWS, default="stand")
    command.add_argument("--fps", type=int, choices=range(1, 61), metavar="1..60")
    command.add_argument("--size", type=int, nargs=2, default=(960, 540), metavar=("WIDTH", "HEIGHT"))
    command.add_argument("--surface", choices=SURFACES)
    command.add_argument("--light", choices=get_args(Light), default="overhead")
    command.add_argument("--tray", action="store_true")
    command.add_argument("--keep", choices=KEEPS, default="slide")
    command.add_argument("--throw", choices=THROWS, default="from-outside")
    command.add_argument("--own-habits", action="store_true", help="each player keeps and throws in their own way")
    command.add_argument("--mishap", action="append", default=[], choices=MISHAPS)
    command.add_argument("--ending", type=float, default=15, help="seconds that the last hand lies there")
    command.add_argument("--dry-run", action="store_true", help="print the labels, and film nothing")

    command = commands.add_parser("tests", help="the films in tests/films")
    command.set_defaults(run=tests)
    command.add_argument("--only", nargs="+", default=[])
    return parser


def main() -> None:
    parser = _parser()
    arguments = parser.parse_args()
    cv2.setNumThreads(1)  # its threads would cost more than they save, with the encoder running beside them
    try:
        for video in arguments.run(arguments):
            print(video, flush=True)
    except (PipsightError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
