"""`pipsight review` and `pipsight stats`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pipsight.cli import terminal
from pipsight.cli.commands.games import name_damaged
from pipsight.cli.game_output import show_game
from pipsight.cli.options import IdOption, JsonOption
from pipsight.table.advice import has_race, may_see_review
from pipsight_scoring.game.game import Game
from pipsight_scoring.storage.store import Store

if TYPE_CHECKING:
    from pipsight_scoring.coach.fairness import Fairness
    from pipsight_scoring.coach.review import PlayerReview
    from pipsight_scoring.coach.stats import PlayerStats

LATEST = 5  # games in a player's trend
HABITS = 3  # a player's costliest kinds of mistake
BAR = 40  # letters


def review(as_json: JsonOption = False, game_id: IdOption = None) -> None:
    from pipsight_scoring.coach.review import review as review_game

    t, game = terminal.translator(), Store().load(game_id)
    with terminal.progress(t("solve.progress", game=game.rules.name[t.language])) as report:
        reviews = review_game(game, progress=report)
    if as_json:
        terminal.show_json({"players": [each.to_data() for each in reviews]})
        return
    show_game(game)
    for player, found in zip(game.players, reviews, strict=True):
        terminal.show()
        if may_see_review(game, player):
            _show_review(game, found)
        else:
            terminal.show(t("coach.hidden", name=player.name))
    if game.current and has_race(game) and may_see_review(game, game.current):
        _show_race(game)


def _show_review(game: Game, player: "PlayerReview") -> None:
    from pipsight.text.coach import mistake_words, review_lines, review_notes, worst_first

    t = terminal.translator()
    table = terminal.table(player.name, "", numeric=(1,))
    for line in review_lines(t, player):
        table.add_row(line.label, line.amount, style="bold" if line.is_sum else None)
    terminal.show(table)
    for words in (*(mistake_words(t, game.rules, each) for each in worst_first(player)), *review_notes(t, player)):
        terminal.show(f"  {words}")


def _show_race(game: Game) -> None:
    from pipsight.table.advice import in_time
    from pipsight.table.advice_views import race_lines

    t = terminal.translator()
    *_, advice = in_time(game, bonus=False, race=True)
    for line in race_lines(t, game.rules, advice):
        terminal.show(f"\n{line}")
    if advice.winning and not (advice.to_win and advice.to_win.differs):
        terminal.show(t("coach.winning_method"))


def stats(
    log: Annotated[Path | None, typer.Argument(metavar="FILE.csv", help="help.stats_log")] = None,
    as_json: JsonOption = False,
    game_id: IdOption = None,
) -> None:
    if log and game_id is not None:
        raise typer.BadParameter(terminal.translator()("log.or_game"), param_hint="--id")
    return _log_stats(log, as_json) if log else _game_stats(as_json, game_id)


def _log_stats(log: Path, as_json: bool) -> None:
    from pipsight.cli.throw_log import tally
    from pipsight_scoring.coach.fairness import Fairness

    t, found = terminal.translator(), tally(log)
    dice = Fairness(found.counts)
    if as_json:
        terminal.show_json({"dice": _dice_json(dice), "throws": found.throws, "left_out": found.left_out})
        return
    _show_dice(dice)
    terminal.show(t("log.throws", throws=found.throws, left_out=found.left_out))
    if found.left_out:
        terminal.show(t("log.bias"), style="yellow")


def _game_stats(as_json: bool, game_id: int | None) -> None:
    from pipsight_scoring.coach.fairness import fairness
    from pipsight_scoring.coach.history import history
    from pipsight_scoring.coach.stats import player_stats

    t, store = terminal.translator(), Store()
    with terminal.progress(t("coach.progress")) as report:
        if game_id is None:
            found = history(store, progress=report)
            records, dice, damaged = found.records, found.dice, found.damaged
        else:
            games = [store.load(game_id)]
            records, dice, damaged = player_stats(games, progress=report), fairness(games), []
    name_damaged(damaged)
    if as_json:
        terminal.show_json({"players": list(map(_record_json, records)), "dice": _dice_json(dice), "damaged": damaged})
        return
    _show_records(records)
    terminal.show()
    _show_dice(dice)


def _record_json(record: "PlayerStats") -> dict[str, Any]:
    names = ("name", "game", "rules", "games", "wins", "mean", "best", "mean_lost", "lost_per_turn")
    habits = [{"kind": habit.kind, "count": habit.count, "cost": habit.cost} for habit in record.habits]
    lists = {"results": list(map(asdict, record.results)), "habits": habits}
    return {name: getattr(record, name) for name in names} | lists


def _dice_json(dice: "Fairness") -> dict[str, Any]:
    return {name: getattr(dice, name) for name in ("counts", "faces", "p_value", "verdict")}


def _show_records(records: Sequence["PlayerStats"]) -> None:
    from pipsight.text.coach import habit_words, record_title

    t = terminal.translator()
    if not records:
        terminal.show(t("coach.no_games"))
        return
    headers = ("player", "game", "games", "wins", "mean", "best", "lost", "lately")
    table = terminal.table(*(t(f"coach.headers.{header}") for header in headers), numeric=range(2, 7))
    for record in records:
        losses = [t.number(result.lost_per_turn) for result in record.results if result.lost_per_turn is not None]
        table.add_row(
            record.name,
            record_title(t, record),
            str(record.games),
            str(record.wins),
            t.number(record.mean),
            str(record.best),
            "" if record.lost_per_turn is None else t.number(record.lost_per_turn, 2),
            " ".join(losses[-LATEST:]),
        )
    terminal.show(table)
    terminal.show(t("coach.lost_method"))
    for record in (record for record in records if record.habits):
        terminal.show(f"\n{record.name}, {record_title(t, record)}", style="bold")
        for habit in record.habits[:HABITS]:
            terminal.show(f"  {t(f'coach.kinds.{habit.kind}')}: {habit_words(t, habit)}")


def _show_dice(dice: "Fairness") -> None:
    from pipsight.text.coach import fairness_words

    t = terminal.translator()
    if dice.faces:
        low, high = dice.usual_range
        unit = max(high, *dice.counts) / BAR
        for face, count in enumerate(dice.counts, 1):
            terminal.show(f"{face}  {'█' * round(count / unit):{BAR}}  {count}")
        start, end = round(low / unit), round(high / unit)
        usual = f"{' ' * start}|{'-' * (end - start - 2)}|"
        terminal.show(f"   {usual:{BAR}}  {t('coach.usual', low=round(low), high=round(high))}")
    terminal.show(fairness_words(t, dice))
    terminal.show(t("coach.fairness_method"))
