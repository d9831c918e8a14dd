"""`pipsight roll`, `throw` and `hint`: a throw in a saved game, and the advice on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from pipsight.cli import terminal
from pipsight.cli.emblems import tell_of_emblem
from pipsight.cli.game_output import show_standing, show_turn, show_verdict, view_of
from pipsight.cli.open_table import open_table, ready_table
from pipsight.cli.options import (
    EmblemOption,
    IdOption,
    JsonOption,
    OddsOption,
    ReaderName,
    ReaderOption,
    are_typed_faces,
)
from pipsight.library.json_output import advice_json
from pipsight.table.advice import may_see_advice
from pipsight.table.commands import Roll, SetEmblem, Throw
from pipsight.table.table import Table
from pipsight.text.moves import doubt_words, too_few_dice
from pipsight_scoring.faces import parse_keep, spell
from pipsight_scoring.game.game import Game

if TYPE_CHECKING:
    from pipsight_vision.reading import Problem, Reading


def roll(
    dice: Annotated[list[str], typer.Argument(metavar="PHOTO|FACES", help="help.roll")],
    kept: Annotated[str | None, typer.Option("--kept", metavar="22|none", help="help.kept")] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help="help.confirm")] = False,
    overrule: Annotated[bool, typer.Option("--overrule", help="help.overrule")] = False,
    reader: ReaderOption = ReaderName.NEURAL,
    emblem: EmblemOption = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
    game_id: IdOption = None,
) -> None:
    table = ready_table(game_id, quiet=as_json)
    if emblem:
        table.apply(SetEmblem(emblem))
    problems: Sequence[Problem] = ()
    if are_typed_faces(dice):
        table.apply(Roll(" ".join(dice), kept=kept, overrule=overrule))
    else:
        reading = _trusted_reading(table.game, dice, kept, reader, confirm=confirm, as_json=as_json)
        table.apply(Roll(reading.faces, kept=kept, overrule=overrule, source="photo"))
        problems = reading.problems
    _show_throw(table, problems, odds=odds, as_json=as_json)


def throw(
    keep: Annotated[list[str] | None, typer.Argument(metavar="[KEPT FACES]", help="help.throw")] = None,
    odds: OddsOption = False,
    as_json: JsonOption = False,
    game_id: IdOption = None,
) -> None:
    table = ready_table(game_id, quiet=as_json)
    table.apply(Throw(" ".join(keep) if keep else ()))
    _show_throw(table, (), odds=odds, as_json=as_json)


def _show_throw(table: Table, problems: Sequence["Problem"], *, odds: bool, as_json: bool) -> None:
    t = terminal.translator()
    if as_json:
        _show_json(table.game, problems, odds=odds)
        return
    show_verdict(table)
    show_standing(view_of(table))
    show_turn(table, asked=odds, odds=odds)
    if tasks := view_of(table).tasks:
        terminal.show("\n" + "\n".join(tasks))
        terminal.tell(t("game.how_to_answer"))


def hint(odds: OddsOption = False, game_id: IdOption = None) -> None:
    table = open_table(game_id)
    show_standing(view_of(table))
    show_turn(table, asked=True, odds=odds)


def _trusted_reading(
    game: Game, names: list[str], kept: str | None, reader: str, *, confirm: bool, as_json: bool
) -> "Reading":
    from pipsight.library.reading import read_throw

    t, rules = terminal.translator(), game.rules
    if len(names) > 1:
        raise typer.BadParameter(t("game.one_photo"), param_hint="PHOTO")
    held = 0 if kept is None else len(parse_keep(kept))
    reading = read_throw(names[0], dice=rules.dice, kept=held, reader=reader, emblem=game.state.settings.emblem).reading
    if not reading.faces or len(reading.faces) not in (rules.dice, rules.dice - held):
        refusal = too_few_dice(t, rules, reading, names[0], "pipsight roll")
        refusal += f" {t('game.say_kept')}" * bool(reading.faces and not held)
    elif reading.sure or confirm:
        return reading
    else:
        refusal = t("game.unsure", name=names[0], faces=spell(reading.faces), why=" ".join(doubt_words(t, reading)))
    if as_json:
        terminal.show_json(advice_json(reading.faces, reading.problems, {}, []))
    terminal.complain(refusal)
    tell_of_emblem(reading)
    raise typer.Exit(1)


def _show_json(game: Game, problems: Sequence["Problem"], *, odds: bool) -> None:
    """Of the throw just made, which is a later player's while an earlier hand waits for its box."""
    from pipsight.cli.roll_advice import odds_json, ranked_moves

    player, faces, left = (
        game.state.thrower(len(game.state.hands) - 1),
        game.state.throws[-1].faces,
        game.state.throws_left,
    )
    assert player is not None
    first = game.state.throws[-1].number == 1
    wanted = may_see_advice(player, asked=True)
    moves = ranked_moves(player.position, faces, left, first_throw=first) if wanted else []
    turn: dict[str, object] = {"player": player.name, "rolls_left": left}
    if odds and wanted:
        turn["odds"] = odds_json(player.position, faces, left, moves)
    terminal.show_json(advice_json(faces, problems, player.position.pays(faces, first_throw=first), moves) | turn)
