"""A teacher's SMART texts and their editor. They are kept for every later game, in the format that `--talk` reads."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Annotated

import tomli_w
from fastapi import APIRouter, Request, Response
from pydantic import Field

from pipsight.web.api.shapes import Strict, Word
from pipsight.web.context import Games, Words
from pipsight.web.rendering import page
from pipsight_scoring.files import write_own
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.talk import FORMAT, LONGEST_PROMPT, MOST_PROMPTS, Talk, load_talk, own_talk
from pipsight_scoring.storage.store import Store
from pipsight_scoring.storage.teacher_texts import talk_file
from pipsight_scoring.text import Text, is_printable, quoted, tidy
from pipsight_texts.catalog import ENGLISH
from pipsight_texts.errors import PipsightError

LONGEST_TITLE = 60
_OUR_TEXTS = {"format": FORMAT}

Lines = Annotated[str, Field(max_length=50_000)]

router = APIRouter(prefix="/talk")


class Texts(Strict):
    """The editor's fields, in one language, by box."""

    story: Lines
    traits: dict[Word, Lines]
    titles: dict[Word, Lines]
    prompts: dict[Word, Lines]  # one to a line


@router.get("")
def edit_talk(request: Request, store: Games, t: Words) -> Response:
    talk, trouble = _read(store)
    return page(
        request,
        "dialogs/talk.html",
        talk=talk or own_talk(),
        trouble=trouble and t("web.talk.broken", cause=t.error(trouble), copy=_next_copy(talk_file(store)).name),
        rules=load_rules("smart"),
        longest=LONGEST_TITLE,
    )


@router.put("", status_code=204)
def save_talk(texts: Texts, store: Games, t: Words) -> None:
    """What the editor does not show stays: other languages, and the tasks of other boxes. A blank text is ours."""
    before, ours = _read(store)[0] or own_talk(), own_talk()

    def text(field: str, typed: str, longest: int, old: Text | None, *others: Text) -> object:
        _check(field, typed := tidy(typed), longest)
        if unchanged := next((each for each in (old, *others) if each and each[t.language] == typed), None):
            return unchanged.to_data()
        if typed and old and old.given:  # its writer gave it by language, so only this one changes
            return {ENGLISH: old.english, **dict(old.given), t.language: typed}
        return typed

    def task(box: str) -> dict[str, object]:
        old, lines = before.task(box), _prompts(box, texts.prompts.get(box, ""))
        title = text(f"titles.{box}", texts.titles.get(box, ""), LONGEST_TITLE, old.title)
        # Lines can be told to be new wordings of the old ones only while their number is the same.
        replaced = old.prompts if len(lines) == len(old.prompts) else [None] * len(lines)
        prompts = [
            text(f"prompts.{box}", line, LONGEST_PROMPT, was, *old.prompts)
            for line, was in zip(lines, replaced, strict=True)
        ]
        return _filled({"title": title, "prompts": prompts})

    traits = {
        box: text(f"traits.{box}", texts.traits.get(box, ""), LONGEST_TITLE, old) for box, old in before.traits.items()
    }
    data = {
        "traits": _filled(traits),
        "story": text("story", texts.story, LONGEST_PROMPT, before.story),
        "tasks": before.to_data()["tasks"] | {box: task(box) for box in ours.tasks},
    }
    _write(store, Talk.from_data(_filled(data)).to_data())


@router.delete("", status_code=204)
def restore_talk(store: Games) -> None:
    """The file stays, to tell a rematch that Pipsight's own texts are wanted again."""
    _write(store, _OUR_TEXTS, keep_copy=True)


def _read(store: Store) -> tuple[Talk | None, PipsightError | None]:
    try:
        return load_talk(talk_file(store)) if talk_file(store).exists() else None, None
    except PipsightError as refusal:
        return None, refusal


def _write(store: Store, data: Mapping[str, object], *, keep_copy: bool = False) -> None:
    """A file that was written by hand, or is broken, is kept: one slip may be all that spoils an evening's writing."""
    file, talk = talk_file(store), _read(store)[0]
    if file.exists():
        old = file.read_bytes()
        is_editors = talk is not None and old == tomli_w.dumps(talk.to_data()).encode()
        if (keep_copy or not is_editors) and old != tomli_w.dumps(_OUR_TEXTS).encode():
            write_own(_next_copy(file), old)
    write_own(file, tomli_w.dumps(data).encode())


def _next_copy(file: Path) -> Path:
    return next(copy for number in count(1) if not (copy := file.with_suffix(f".old-{number}.toml")).exists())


def _prompts(box: str, typed: str) -> list[str]:
    lines = list(filter(tidy, typed.splitlines()))
    if len(lines) > MOST_PROMPTS:
        raise PipsightError(
            "talk_too_many",
            box=load_rules("smart").box(box).name,
            count=len(lines),
            most=MOST_PROMPTS,
            field=f"prompts.{box}",
        )
    return lines


def _check(field: str, phrase: str, longest: int) -> None:
    if len(phrase) > longest:
        raise PipsightError("talk_too_long", text=quoted(phrase), count=len(phrase), most=longest, field=field)
    if not is_printable(phrase):
        raise PipsightError("talk_unprintable", text=quoted(phrase), field=field)


def _filled(table: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if (tidy(value) if isinstance(value, str) else value)}
