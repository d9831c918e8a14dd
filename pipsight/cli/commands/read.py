"""`pipsight read`: the dice in photos, folders, videos and live pictures."""

import os
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.emblems import tell_of_emblem
from pipsight.cli.options import EmblemOption, ForceOption, JsonOption, ReaderName, ReaderOption
from pipsight.library.json_output import reading_json
from pipsight.library.missing_libraries import missing_libraries
from pipsight.text.moves import doubt_words, not_sure_words
from pipsight_scoring.faces import spell
from pipsight_texts.errors import PipsightError

if TYPE_CHECKING:
    from pipsight.cli.album import Album
    from pipsight.cli.throw_log import ThrowLog
    from pipsight_vision.reading import Reading

USUAL_DICE = 5


def read(
    sources: Annotated[list[str], typer.Argument(metavar="PHOTO|FOLDER|VIDEO|CAMERA|URL", help="help.sources")],
    dice: Annotated[int | None, typer.Option("--dice", metavar="N", min=1, max=100, help="help.dice")] = None,
    reader: ReaderOption = ReaderName.NEURAL,
    emblem: EmblemOption = None,
    log: Annotated[Path | None, typer.Option("--log", metavar="FILE.csv", help="help.log")] = None,
    annotate: Annotated[Path | None, typer.Option("--annotate", metavar="DIR", help="help.annotate")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    from pipsight.cli.batch import spread_out

    files = spread_out(sources)
    album = throws = None
    if log:
        from pipsight.cli.throw_log import ThrowLog

        if still := next((file for file in files if not _is_moving(file)), None):
            raise typer.BadParameter(terminal.translator()("log.needs_video", name=still), param_hint="--log")
        throws = ThrowLog(log)
    if annotate:
        from pipsight.cli.album import Album

        album = Album(annotate, files, force=force)
    refused = 0
    for are_videos, run in groupby(files, _is_moving):
        if are_videos and album:
            t = terminal.translator()
            terminal.warn(t("reading.videos_unmarked"))
        if are_videos:
            refused += sum(_show_rolls(file, dice or USUAL_DICE, reader, emblem, throws, as_json) for file in run)
        else:
            refused += _show_photos(list(run), dice, reader, emblem, album, as_json)
    if refused:
        raise typer.Exit(1)


def _is_moving(name: str) -> bool:
    from pipsight_vision.formats import VIDEO, format_at

    return _is_live(name) or format_at(Path(name)) == VIDEO


def _is_live(name: str) -> bool:
    """A camera's number or a stream's address. A file of that name comes first."""
    with missing_libraries():
        from pipsight_vision.sources import camera_number

    return (camera_number(name) is not None or "://" in name) and not os.path.isfile(name)  # noqa: PTH113


def _show_photos(
    files: list[str], dice: int | None, reader: str, emblem: int | None, album: "Album | None", as_json: bool
) -> int:
    """Returns how many were refused."""
    from pipsight.cli.batch import read_photos, report_refusal

    refused = 0
    for file, seen in read_photos(files, dice=dice, reader=reader, emblem=emblem):
        if isinstance(seen, PipsightError):
            report_refusal(file, seen, as_json=as_json)
            refused += 1
            continue
        if album:
            album.add(file, seen, [spell(seen.reading.faces) or "-", *doubt_words(terminal.translator(), seen.reading)])
        with terminal.reader_may_leave(work_remains=bool(album)):
            _show(file, seen.reading, as_json)
    return refused


def _show_rolls(file: str, dice: int, reader: str, emblem: int | None, log: "ThrowLog | None", as_json: bool) -> bool:
    """Returns whether it was refused."""
    from pipsight.cli.batch import report_refusal
    from pipsight.library.watch import watch
    from pipsight_vision.sources.captures import without_secrets

    rolls, source, file = 0, file if _is_live(file) else Path(file), without_secrets(file) if "://" in file else file
    try:
        for reading in watch(source, dice=dice, reader=str(reader), emblem=emblem):
            if log:
                log.add(file, reading, live=isinstance(source, str))
            with terminal.reader_may_leave(work_remains=bool(log)):
                _show(file, reading, as_json)
            rolls += 1
    except PipsightError as refusal:
        report_refusal(file, refusal, as_json=as_json)
        return True
    if not rolls:
        t = terminal.translator()
        terminal.tell(t("reading.no_rolls", name=file, dice=dice))
    return False


def _show(file: str, reading: "Reading", as_json: bool) -> None:
    if as_json:
        terminal.show_json({"image": file, **reading_json(reading)})
        return
    t = terminal.translator()
    where = file if reading.time is None else f"{file} {t.number(reading.time)} s"
    doubts = "" if reading.sure else "  " + not_sure_words(t, reading)
    terminal.show(f"{where}: {spell(reading.faces) or '-'}{doubts}", style=None if reading.sure else "yellow")
    tell_of_emblem(reading)
