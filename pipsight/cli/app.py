"""Finds the command that was asked for, and runs it in the user's language.

A command is a plain function with Typer annotations, or a `typer.Typer` of subcommands. Its summary is the text
`help.commands.NAME`, and the `help=` of each of its parameters is a key too.
"""

import glob
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from pipsight.cli import terminal
from pipsight.library.missing_libraries import missing_libraries
from pipsight.text.translator import LANGUAGES, language_named, system_language
from pipsight_texts.errors import PipsightError

# The module under `pipsight.cli.commands` and the name in it. Only the command that is run gets imported.
COMMANDS: dict[str, str] = {
    "live": "live:live",
    "serve": "serve:serve",
    "play": "play:play",
    "score": "score:score",
    "read": "read:read",
    "new": "new:new",
    "roll": "roll:roll",
    "throw": "roll:throw",
    "hint": "roll:hint",
    "mark": "mark:mark",
    "undo": "mark:undo",
    "correct": "mark:correct",
    "move": "mark:move",
    "player": "players:player",
    "sheet": "sheet:sheet",
    "games": "games:games",
    "resume": "games:resume",
    "delete": "games:delete",
    "undelete": "games:undelete",
    "export": "games:export",
    "import": "games:import_game",
    "review": "coach:review",
    "stats": "coach:stats",
    "rules": "rules:rules",
    "solve": "rules:solve",
    "doctor": "doctor:doctor",
}

REFUSED, WRONG_USAGE = 1, 2


def run(arguments: Sequence[str] | None) -> int:
    """Returns the exit status. With no `arguments`, takes the process's own."""
    terminal.survive_narrow_encodings()
    asked, words = _take_language(_own_arguments() if arguments is None else list(arguments))
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    language = system_language() if asked is None else language_named(asked)
    terminal.speak(language or system_language())
    t = terminal.translator()
    if language is None:
        terminal.complain(t("cli.unknown_language", asked=asked, languages=", ".join(LANGUAGES)))
        return WRONG_USAGE
    try:
        with missing_libraries():
            _command_for(words).main(words, prog_name="pipsight")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except PipsightError as refusal:
        terminal.complain(t.error(refusal))
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or str(error)
        terminal.complain(t("cli.file_failed", path=error.filename, cause=cause) if error.filename else cause)
    return REFUSED


def _own_arguments() -> list[str]:
    """Windows leaves `*.jpg` for the program to expand."""
    if os.name != "nt":
        return sys.argv[1:]
    patterns = {word: sorted(glob.glob(word)) for word in sys.argv[1:] if "*" in word}  # noqa: PTH207
    return [name for word in sys.argv[1:] for name in patterns.get(word) or [word]]


def _take_language(words: list[str]) -> tuple[str | None, list[str]]:
    """Take `--lang` out from wherever it stands: it is needed before any help text is built."""
    asked, rest = None, []
    queue = iter(words)
    for word in queue:
        if word == "--":
            rest += [word, *queue]
        elif word == "--lang":
            asked = next(queue, "")
        elif word.startswith("--lang="):
            asked = word.removeprefix("--lang=")
        else:
            rest.append(word)
    return asked, rest


def _command_for(words: list[str]) -> Any:
    app = typer.Typer(rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
    app.callback(invoke_without_command=True)(_greet)
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"pipsight.cli.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    root = typer.main.get_command(app)
    _translate_help(root, "pipsight")
    return root


def _translate_help(command: Any, name: str) -> None:
    t = terminal.translator()
    command.help = t.get(f"help.commands.{name}", command.help)
    command.short_help = (command.help or "").partition("\n")[0]
    for parameter in command.params:
        parameter.help = parameter.help and t.get(parameter.help, parameter.help)
    for child_name, child in getattr(command, "commands", {}).items():
        _translate_help(child, child_name if name == "pipsight" else f"{name}_{child_name}")


def _greet(
    context: typer.Context,
    _language: Annotated[str | None, typer.Option("--lang", metavar="|".join(LANGUAGES), help="help.lang")] = None,
    version: Annotated[bool, typer.Option("--version", help="help.version")] = False,
) -> None:
    if version:
        from importlib import metadata

        terminal.show(f"pipsight {metadata.version('pipsight')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        terminal.show(terminal.translator()("cli.welcome"))
