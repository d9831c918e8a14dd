"""Schemas for Pydantic's validator, whose mistakes name the key and the cause in the reader's language.

Only its core is used: Pydantic's models would slow every command's start.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from pydantic_core import CoreSchema, PydanticCustomError, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from pipsight_scoring.text import Text, is_printable, nearest_first, quoted, tidy
from pipsight_texts.catalog import languages
from pipsight_texts.errors import PipsightError

Schema = CoreSchema
Key = Schema | tuple[Schema, object]  # with a default, the key may be left out

ANY = core.any_schema()
_NOTHING = core.is_instance_schema(type("Nothing", (), {}))
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[a-z]{2,4})?")  # a saved game may come from a Pipsight with more languages


class Checker:
    """Made once for a schema, and then called with a parsed file and its name. `key` tells where in it the data is."""

    def __init__(self, schema: Schema) -> None:
        self._validator = SchemaValidator(schema)

    def __call__(self, data: object, file: object, key: str = "") -> Any:
        try:
            return self._validator.validate_python(data)
        except ValidationError as invalid:
            # A key that is missing is most often the unknown one, misspelt.
            error = min(invalid.errors(include_url=False), key=lambda each: each["type"] != "key_unknown")
        about = error.get("ctx", {})
        for step in (*error["loc"], about.pop("name", "")):
            key += (
                f"[{step + 1}]"
                if isinstance(step, int)
                else f".{quoted(step)}"
                if step.strip() and step != "[key]"
                else ""
            )
        where = {"file": file, "key": key.lstrip(".") or "…", "value": quoted(repr(error["input"]))}
        if "choices" in about:
            typed = error["loc"][-1] if error["type"] == "key_unknown" else error["input"]
            about["choices"] = nearest_first(str(typed), about["choices"])
        raise PipsightError(_CODES.get(error["type"], "key_not_table"), **where, **about)


# The refusal for each of the validator's kinds of error.
_CODES = {
    "dict_type": "key_not_table",
    "missing": "key_missing",
    "bool_type": "key_not_flag",
    "key_twice": "key_twice",
    "key_unknown": "key_unknown",
    "choice": "key_not_choice",
    "entries": "key_not_list",
    "number": "key_not_number",
    "phrase": "key_not_text",
}


def flag() -> Schema:
    return core.bool_schema(strict=True)


def number(lowest: int, highest: int) -> Schema:
    digits = core.str_schema(strict=True, pattern=r"^\s*[0-9]{1,12}\s*$")
    whole = core.union_schema([core.int_schema(strict=True), digits])
    within = core.chain_schema([whole, core.int_schema(ge=lowest, le=highest)])
    return _refused_as(within, "number", lowest=lowest, highest=highest)


def phrase(longest: int = 60) -> Schema:
    def tidied(typed: str) -> str:
        return shown if is_printable(shown := tidy(typed)) else ""

    steps = [then(core.is_instance_schema(str), tidied), core.str_schema(min_length=1, max_length=longest)]
    return _refused_as(core.chain_schema(steps), "phrase", longest=longest)


def text(longest: int = 60) -> Schema:
    """One phrase for every language, or a table of phrases by language."""
    code = core.str_schema(pattern=f"^({_LANGUAGE_CODE.pattern})$")
    codes = _refused_as(core.union_schema([code, choice(languages())]), "key_unknown", choices=list(languages()))
    by_language = then(
        _as_meant(core.dict_schema(codes, phrase(longest))),
        lambda phrases: Text.by_language({code.replace("_", "-"): each for code, each in phrases.items()}),
    )
    return either(lambda value: isinstance(value, Mapping) and bool(value), by_language, then(phrase(longest), Text))


def choice(choices: Collection[str]) -> Schema:
    by_key = {key_of(each): each for each in choices}
    meant = then(core.is_instance_schema(str), lambda typed: by_key.get(key_of(typed)))
    return _refused_as(core.chain_schema([meant, core.str_schema()]), "choice", choices=list(choices))


def entries(entry: Schema, fewest: int, most: int) -> Schema:
    """A list, as a tuple."""
    sized: list[Schema] = [core.is_instance_schema((list, tuple)), core.list_schema(min_length=fewest, max_length=most)]
    counted = _refused_as(core.chain_schema(sized), "entries", fewest=fewest, most=most)
    return core.chain_schema([counted, core.tuple_variable_schema(entry)])


def record(keys: Mapping[str, Key]) -> Schema:
    """A table that a program wrote."""
    fields = {
        name: core.typed_dict_field(core.with_default_schema(key[0], default=key[1]) if isinstance(key, tuple) else key)
        for name, key in keys.items()
    }
    unknown = _refused_as(_NOTHING, "key_unknown", choices=list(keys))
    return core.typed_dict_schema(fields, extra_behavior="allow", extras_schema=unknown)


def table(keys: Mapping[str, Key], meant: Callable[[str], str] = str) -> Schema:
    """A table that a person wrote: `Full House` and `full-house` are `full_house`, and `meant` may say more."""
    return _as_meant(record(keys), meant)


def by_name(entry: Schema = ANY, meant: Callable[[str], str] = str) -> Schema:
    """Such a table with any keys."""
    return _as_meant(core.dict_schema(values_schema=entry), meant)


def one_of(key: str, kinds: Mapping[str, Schema]) -> Schema:
    """Whichever table its `key` names."""
    named = core.typed_dict_schema({key: core.typed_dict_field(choice(kinds))}, extra_behavior="allow")
    return core.chain_schema([named, core.tagged_union_schema(dict(kinds), key)])


def either(test: Callable[[Any], bool], yes: Schema, no: Schema) -> Schema:
    # The tags are blank, since they would stand in the path to a mistake.
    return core.tagged_union_schema({"": yes, " ": no}, lambda value: "" if test(value) else " ")


def or_null(schema: Schema) -> Schema:
    return core.nullable_schema(schema)


def or_false(schema: Schema) -> Schema:
    """`false` turns it off, and gives None."""
    return core.no_info_before_validator_function(lambda value: None if value is False else value, or_null(schema))


def then(schema: Schema, convert: Callable[[Any], object]) -> Schema:
    return core.no_info_after_validator_function(convert, schema)


@lru_cache(maxsize=512)
def key_of(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", tidy(typed).lower())


def _refused_as(schema: Schema, cause: str, **about: Any) -> Schema:
    return core.custom_error_schema(schema, cause, custom_error_message=cause, custom_error_context=about)


def _as_meant(schema: Schema, meant: Callable[[str], str] = str) -> Schema:
    def rekeyed(given: object) -> object:
        return (
            _merged((meant(key_of(str(key))), value) for key, value in given.items())
            if isinstance(given, Mapping)
            else given
        )

    return core.no_info_before_validator_function(rekeyed, schema)


def _merged(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    merged: dict[str, object] = {}
    for name, value in pairs:
        earlier = merged.get(name)
        # To TOML, [Boxes.a] and [boxes.b] are two tables. To their writer they are one.
        if isinstance(earlier, Mapping) and isinstance(value, Mapping) and earlier.keys().isdisjoint(value):
            merged[name] = {**earlier, **value}
        elif name in merged:
            raise PydanticCustomError("key_twice", "key_twice", {"name": name})
        else:
            merged[name] = value
    return merged


keys_of = Checker(by_name())
_format_of = Checker(number(1, 1_000_000))


def of_format(data: object, file: object, newest: int) -> dict[str, Any]:
    """A file's keys, unchecked but for its format. That comes first, since a newer file may have unknown keys."""
    keys: dict[str, Any] = keys_of(data, file)
    refuse_newer(file, _format_of(keys.get("format", 1), file, "format"), newest)
    return keys


def refuse_newer(file: object, found: int, newest: int) -> None:
    if found > newest:
        raise PipsightError("format_newer", file=file, found=found, newest=newest)
