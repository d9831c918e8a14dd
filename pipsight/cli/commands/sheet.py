"""`pipsight sheet`: the score sheet as text, JSON, CSV, a page to print or a picture."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pipsight.cli import terminal
from pipsight.cli.options import DEFAULT_GAME, ForceOption, GameOption, IdOption, RuleOption, TalkOption
from pipsight.sheets import Sheet, blank_sheet, sheet_csv, sheet_html, sheet_of
from pipsight_scoring.files import Output
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.talk import load_talk
from pipsight_scoring.storage.store import Store

if TYPE_CHECKING:
    from rich.console import RenderableType

STYLES = {"hint": "dim", "task": "dim", "sum": "bold", "total": "bold"}


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    HTML = "html"
    PNG = "png"


SUFFIXES = {
    "": Format.TEXT,
    ".txt": Format.TEXT,
    ".json": Format.JSON,
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".png": Format.PNG,
}


def sheet(
    blank: Annotated[bool, typer.Option("--blank", help="help.blank")] = False,
    form: Annotated[Format | None, typer.Option("--format", case_sensitive=False, help="help.format")] = None,
    output: Annotated[Path | None, typer.Option("--output", metavar="FILE", help="help.output")] = None,
    game: GameOption = None,
    rule: RuleOption = None,
    talk: TalkOption = None,
    game_id: IdOption = None,
    force: ForceOption = False,
) -> None:
    t, store = terminal.translator(), Store()
    if blank:
        laid_out, data = _blank(store, game_id, game, rule or [], talk)
    elif game or rule or talk:
        raise typer.BadParameter(t("sheet.only_blank"))
    else:
        saved = store.load(game_id)
        laid_out, data = sheet_of(t, saved), saved.sheet()
    file = output and Output(output, force=force, inputs=(store.path, game or "", talk or ""))
    form = form or _format_named_by(output)
    if form is Format.PNG and not output and sys.stdout.isatty():
        raise typer.BadParameter(t("sheet.picture_needs_file"), param_hint="--format")
    if file:
        file.write(_encoded(laid_out, data, form))
        terminal.tell(t("sheet.written", file=output))
    elif form is Format.TEXT:
        show_sheet(laid_out)
    else:
        sys.stdout.buffer.write(_encoded(laid_out, data, form))


def show_sheet(laid_out: Sheet) -> None:
    terminal.show(_drawn(laid_out, terminal.width()))


def _blank(
    store: Store, game_id: int | None, game: str | None, house_rules: list[str], talk_file: Path | None
) -> tuple[Sheet, dict[str, Any]]:
    """Of the game that is named, or else of the one being played."""
    if game or house_rules or (game_id is None and store.current_id() is None):
        rules, talk = load_rules(game or DEFAULT_GAME, house_rules), None
    else:
        saved = store.load(game_id)
        rules, talk = saved.rules, saved.talk
    data = {"game": rules.id, "rules": list(rules.house_rules), "finished": False, "turn": None, "players": []}
    return blank_sheet(terminal.translator(), rules, load_talk(talk_file) if talk_file else talk), data


def _format_named_by(output: Path | None) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix not in SUFFIXES:
        raise typer.BadParameter(terminal.translator()("sheet.format_unknown", suffix=suffix), param_hint="--output")
    return SUFFIXES[suffix]


def _encoded(laid_out: Sheet, data: dict[str, Any], form: Format) -> bytes:
    match form:
        case Format.CSV:
            return sheet_csv(laid_out)
        case Format.HTML:
            return sheet_html(laid_out).encode()
        case Format.PNG:
            from pipsight.overlay.sheet_picture import sheet_png

            return sheet_png(laid_out)
        case Format.JSON:
            return f"{json.dumps(data)}\n".encode()
    return terminal.as_text(_drawn(laid_out)).encode()


def _drawn(laid_out: Sheet, width: int = sys.maxsize) -> "RenderableType":
    """Players who do not fit the width get another table below."""
    from rich.console import Group

    labels = [f"  {row.label}" if row.kind == "task" else f"{row.label}  {row.note}".rstrip() for row in laid_out.rows]
    column = 2 + max(4, *map(len, laid_out.names))
    abreast = max(1, (width - max(map(len, (laid_out.title, *labels)))) // column)
    parts: list[RenderableType] = []
    for part in laid_out.parts(abreast):
        names = (column.heading if column.name else f"____ {column.label}".strip() for column in part.columns)
        table = terminal.table(part.title, *names, numeric=range(1, len(part.columns) + 1))
        for label, row in zip(labels, part.rows, strict=True):
            table.add_row(label, *(str(cell) or "." for cell in row.values), style=STYLES.get(row.kind))
        parts += [table, ""]
    return Group(*parts, *filter(None, (laid_out.standing, laid_out.footnote)))
