"""A teacher's SMART texts and their editor. They are kept for every later game, in the format that `--talk` reads."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import tomli_w
from fastapi import APIRouter, Request, Response
from pydantic import Field

from pipsight.web.api.shapes import Strict, Word
from pipsight.web.context import Games, Words
from pipsight.web.rendering import page
from pipsight_scoring.errors import PipsightError
from pipsight_scoring.files import write_own
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.rules.talk import FORMAT, LONGEST_PROMPT, MOST_PROMPTS, Talk, load_talk, own_talk
from pipsight_scoring.storage.store import Store
from pipsight_scoring.storage.teacher_texts import talk_file
from pipsight_scoring.text import Text, is_printable, quoted, tidy

LONGEST_TITLE = 60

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
        trouble=trouble and t("web.talk.broken", cause=t.error(trouble), copy=_copy_of(talk_file(store)).name),
        rules=load_rules("smart"),
        longest=LONGEST_TITLE,
    )


@router.put("", status_code=204)
def save_talk(texts: Texts, store: Games, t: Words) -> None:
    """A text left as it was keeps its translations. A new one serves in all languages, and a blank one is ours."""
    before = _read(store)[0] or own_talk()

    def kept(field: str, typed: str, longest: int, *known: Text) -> object:
        _check(field, tidy(typed), longest)
        return next((text.to_data() for text in known if text[t.language] == tidy(typed)), typed)

    def trait(box: str) -> object:
        return kept(f"traits.{box}", texts.traits.get(box, ""), LONGEST_TITLE, before.traits[box])

    def task(box: str) -> dict[str, object]:
        old, lines = before.task(box), _prompts(box, texts.prompts.get(box, ""))
        title = kept(f"titles.{box}", texts.titles.get(box, ""), LONGEST_TITLE, old.title)
        prompts = [kept(f"prompts.{box}", line, LONGEST_PROMPT, *old.prompts) for line in lines]
        return _filled({"title": title, "prompts": prompts})

    data = {
        "traits": _filled({box: trait(box) for box in before.traits}),
        "story": kept("story", texts.story, LONGEST_PROMPT, before.story),
        "tasks": {box: task(box) for box in before.tasks},
    }
    _write(store, Talk.from_data(_filled(data)).to_data())


@router.delete("", status_code=204)
def restore_talk(store: Games) -> None:
    """The file stays, to tell a rematch that Pipsight's own texts are wanted again."""
    _write(store, {"format": FORMAT})


def _read(store: Store) -> tuple[Talk | None, PipsightError | None]:
    try:
        return load_talk(talk_file(store)) if talk_file(store).exists() else None, None
    except PipsightError as refusal:
        return None, refusal


def _write(store: Store, data: Mapping[str, object]) -> None:
    file = talk_file(store)
    if _read(store)[1]:
        file.replace(_copy_of(file))  # one slip in it may be all that is wrong with an evening's writing
    write_own(file, tomli_w.dumps(data).encode())


def _copy_of(file: Path) -> Path:
    return file.with_suffix(".broken.toml")


def _prompts(box: str, typed: str) -> list[str]:
    lines = list(filter(tidy, typed.splitlines()))
    if len(lines) > MOST_PROMPTS:
        raise PipsightError(
            "talk_too_many",
            "{box} has {count} questions, and there is room for {most}.",
            box=load_rules("smart").box(box).name,
            count=len(lines),
            most=MOST_PROMPTS,
            field=f"prompts.{box}",
        )
    return lines


def _check(field: str, phrase: str, longest: int) -> None:
    if len(phrase) > longest:
        raise PipsightError(
            "talk_too_long",
            "“{text}” has {count} characters, and there is room for {most}.",
            text=quoted(phrase),
            count=len(phrase),
            most=longest,
            field=field,
        )
    if not is_printable(phrase):
        raise PipsightError(
            "talk_unprintable",
            "“{text}” holds a character that cannot be shown. Type it again.",
            text=quoted(phrase),
            field=field,
        )


def _filled(table: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if (tidy(value) if isinstance(value, str) else value)}
