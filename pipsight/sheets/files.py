"""A sheet as a file for a spreadsheet or a printer."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from pipsight.sheets.model import Sheet, Value
from pipsight.text.translator import Translator

FOLDER = Path(__file__).parent
COLUMNS_A_PAGE = 12


def sheet_csv(sheet: Sheet) -> bytes:
    rows = ((f"{row.label} {row.note}".strip(), *row.values) for row in sheet.rows)
    notes = ([line] + [""] * len(sheet.names) for line in (sheet.standing, sheet.footnote) if line)
    return csv_file([(sheet.title, *sheet.names), *rows, *notes], sheet.language)


def csv_file(rows: Iterable[Iterable[Value]], language: str) -> bytes:
    """UTF-8 with a mark, without which Excel garbles `Åse`. Where decimals take a comma, Excel splits at `;`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=Translator(language)("format.csv_separator"))
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def inert(cell: Value) -> Value:
    """A spreadsheet would run a name such as `=1+1`."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠")) else cell


def sheet_html(sheet: Sheet) -> str:
    """Pages of A4 or Letter, needing no other file. The one style block is always the text of `sheet.css`."""
    from jinja2 import Environment, FileSystemLoader

    templates = Environment(loader=FileSystemLoader(FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages = sheet.parts(COLUMNS_A_PAGE) if sheet.per_player > 1 else [sheet]
    return templates.get_template("sheet.html").render(pages=pages, style=(FOLDER / "sheet.css").read_text("utf-8"))
