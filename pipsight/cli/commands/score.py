"""`pipsight score`: the best move for a photographed or typed roll. Saves nothing."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.emblems import tell_of_emblem
from pipsight.cli.options import (
    DEFAULT_GAME,
    EmblemOption,
    ForceOption,
    GameOption,
    JsonOption,
    OddsOption,
    ReaderName,
    ReaderOption,
    RuleOption,
    are_typed_faces,
    parse_filled,
)
from pipsight.cli.score_lines import ScoreLine, show_lines
from pipsight.library.json_output import advice_json
from pipsight.text.moves import aim_words, cost_words, move_words, not_sure_words, too_few_dice
from pipsight_scoring.faces import Faces, spell
from pipsight_scoring.option import Option
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.position import Position
from pipsight_scoring.rules.rules import Rules
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight_vision.reading import Problem, Reading


class Format(StrEnum):
    FULL = "full"
    TABLE = "table"
    CSV = "csv"


@dataclass(frozen=True, slots=True)
class _Question:
    """All that the advice depends on, but the dice."""

    position: Position
    rolls_left: int
    odds: bool
    as_json: bool


def score(
    rolls: Annotated[list[str], typer.Argument(metavar="PHOTO|FOLDER|FACES", help="help.rolls")],
    game: GameOption = None,
    rule: RuleOption = None,
    filled: Annotated[list[str] | None, typer.Option("--filled", metavar="BOX=POINTS,...", help="help.filled")] = None,
    rolls_left: Annotated[int | None, typer.Option("--rolls-left", metavar="N", help="help.rolls_left")] = None,
    reader: ReaderOption = ReaderName.NEURAL,
    emblem: EmblemOption = None,
    annotate: Annotated[Path | None, typer.Option("--annotate", metavar="FILE|DIR", help="help.annotate")] = None,
    form: Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="help.score_format")] = None,
    force: ForceOption = False,
    odds: OddsOption = False,
    as_json: JsonOption = False,
) -> None:
    from pipsight_scoring.advice import checked_turn

    t = terminal.translator()
    rules = load_rules(game or DEFAULT_GAME, rule or ())
    position = Position.of(rules, parse_filled(rules, filled or ()))
    question = _Question(position, rules.throws - 1 if rolls_left is None else rolls_left, odds, as_json)
    checked_turn(position, (1,) * rules.dice, question.rolls_left)  # once, before any photo is read
    if form in (Format.TABLE, Format.CSV) and (as_json or odds):
        raise typer.BadParameter(t("score.one_format"), param_hint="--format")
    if not are_typed_faces(rolls):
        return _score_photos(question, rolls, reader, emblem, annotate, form, force=force)
    if annotate:
        raise typer.BadParameter(t("score.nothing_to_annotate"), param_hint="--annotate")
    faces = rules.roll(" ".join(rolls))
    moves = _moves(question, faces)
    if form in (Format.TABLE, Format.CSV):
        return show_lines(rules, [ScoreLine("", faces, True, next(iter(moves), None))], as_csv=form is Format.CSV)
    return _answer(question, faces, (), moves, [t("score.dice", faces=spell(faces))])


def _score_photos(
    question: _Question,
    names: list[str],
    reader: str,
    emblem: int | None,
    place: Path | None,
    form: Format | None,
    *,
    force: bool,
) -> None:
    from pipsight.cli.batch import read_photos, report_refusal, spread_out

    t, rules, files, album, lines = terminal.translator(), question.position.rules, spread_out(names), None, []
    if place:
        from pipsight.cli.album import Album

        album = Album(place, files, force=force)
    many_on_screen = len(files) > 1 and sys.stdout.isatty() and not (question.as_json or question.odds)
    form = form or (Format.TABLE if many_on_screen else Format.FULL)
    photos = read_photos(files, dice=rules.dice, reader=reader, emblem=emblem, meanwhile=lambda: _get_ready(rules))
    for file, seen in photos:
        if isinstance(seen, PipsightError):
            lines.append(ScoreLine(file))
            report_refusal(file, seen, as_json=question.as_json)
            continue
        reading, whole = seen.reading, len(seen.reading.faces) == rules.dice
        moves = _moves(question, reading.faces) if whole else []
        lines.append(ScoreLine(file, reading.faces, reading.sure, next(iter(moves), None)))
        if album:
            album.add(file, seen, _caption(question, reading, moves), moves[0].keep if moves else None)
        with terminal.reader_may_leave(work_remains=bool(album)):
            if not whole:
                terminal.complain(too_few_dice(t, rules, reading, file, "pipsight score"))
            if form is Format.FULL:
                _score_reading(question, file, reading, moves, spaced=len(files) > 1)
            elif whole and not reading.sure:
                terminal.warn(f"{file}: {not_sure_words(t, reading)}")
    if form is not Format.FULL:
        show_lines(rules, lines, as_csv=form is Format.CSV)
    if any(len(line.faces) < rules.dice for line in lines):
        raise typer.Exit(1)


def _get_ready(rules: Rules) -> None:
    """Load the advice and its cached table. Nothing is solved yet, as the photo may be refused."""
    from pipsight_scoring.solver.tables import is_solved

    import_module("pipsight.cli.roll_advice")
    is_solved(rules)


def _moves(question: _Question, faces: Faces) -> list[Option]:
    from pipsight.cli.roll_advice import ranked_moves

    return ranked_moves(question.position, faces, question.rolls_left)


def _score_reading(question: _Question, file: str, reading: "Reading", moves: list[Option], *, spaced: bool) -> None:
    t, faces = terminal.translator(), spell(reading.faces)
    if len(reading.faces) == question.position.rules.dice:
        doubts = [] if reading.sure else [not_sure_words(t, reading), t("score.check_faces", faces=faces)]
        _answer(question, reading.faces, reading.problems, moves, [f"{file}: {faces}", *doubts])
    elif question.as_json:
        terminal.show_json(advice_json(reading.faces, reading.problems, {}, []))
    if not question.as_json:
        tell_of_emblem(reading)
    if spaced and not question.as_json:
        terminal.show()


def _answer(
    question: _Question, faces: Faces, problems: Sequence["Problem"], moves: list[Option], heading: list[str]
) -> None:
    from pipsight.cli.roll_advice import odds_json, pays_now, show_advice

    position, left = question.position, question.rolls_left
    if question.as_json:
        odds = {"odds": odds_json(position, faces, left, moves)} if question.odds else {}
        terminal.show_json(advice_json(faces, problems, pays_now(position, faces, left), moves) | odds)
        return
    for number, line in enumerate(heading):
        terminal.show(line, style="yellow" if number else "bold")
    show_advice(position, faces, left, moves, odds=question.odds)


def _caption(question: _Question, reading: "Reading", moves: list[Option]) -> list[str]:
    """A doubt comes before the advice that rests on it."""
    t, rules = terminal.translator(), question.position.rules
    lines = [] if reading.sure else [not_sure_words(t, reading)]
    for best in moves[:1]:
        lines += [move_words(t, rules, best), aim_words(t, rules, best)]
    lines += [f"{move_words(t, rules, move)}: {cost_words(t, move)}" for move in moves[1:3]]
    return list(filter(None, lines)) or [spell(reading.faces)]
