"""Puts one moment of a game into a `TableView`."""

from collections.abc import Iterator

from pipsight.sheets.model import Offer, sheet_of, standing_words
from pipsight.table import news
from pipsight.table.advice import Advice, bonus_is_open, has_race, may_see_advice
from pipsight.table.advice_views import advice_notes, box_odds_views, move_views, pay_views, race_lines, verdict_view
from pipsight.table.dice import dice_of_table
from pipsight.table.moment import Moment
from pipsight.table.questions import problem_words, question_due, question_view, task_words
from pipsight.table.view import PlayerView, ProposalView, TableView
from pipsight.text.moves import aim_words, box_name, score_words
from pipsight.text.rules import game_title
from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.game.game import Game

RECENT = 20  # moves, among which a screen that heard no answer looks for its command

# A player can do something about these at once. Other guesses are only marked until the hand is scored.
_WORTH_SAYING = ("cocked", "stacked", "cut_off", "low_angle", "dark", "blurred", "small", "too_few", "ghost")


def view_of(t: Translator, moment: Moment) -> TableView:
    referee, game, advised = moment.referee, moment.referee.game, moment.advised
    player, roll, pays = game.current, game.state.to_score, {} if game.computer_due else game.pays()
    advice = moment.advice if advised else Advice(())
    best = advice.moves[0] if advice.moves else None
    lone_box = next(iter(pays)) if len(pays) == 1 and not game.rolls_left else None
    best_box = moment.picked or lone_box or (best.box_id if best else None)
    can_ask_box_odds = advised and bool(roll and game.rolls_left)
    wants_odds = player and roll and can_ask_box_odds and moment.box_odds_asked
    box_odds = box_odds_views(t, player.position, roll.faces, game.rolls_left) if player and roll and wants_odds else ()
    dice, other_dice = dice_of_table(referee, best.keep if best else None)
    question = question_due(referee, scoring=bool(best_box))
    players, dice_done, newest = _players(game, moment.colours), game.state.dice_done, referee.newest
    return TableView(
        moves=len(game.moves),
        turns=len(game.turns),
        title=game_title(t, game.rules),
        game_name=game.rules.name[t.language],
        players=players,
        current=player.seat if player else None,
        computer_plays=bool(game.computer_due),
        headline=player.name if player else standing_words(t, game),
        status=_status(t, game),
        roll=(roll.number, player.throws_allowed) if player and roll else None,
        rolls_left=game.rolls_left,
        throws_left=game.state.throws_left,
        keepable=newest.faces if newest and game.state.throws_left else (),
        on_screen=_on_screen(game),
        kept=(roll and roll.kept) or (),
        photo_time=newest.time if newest and newest.source == "photo" else None,
        dice_count=game.rules.dice,
        dice=dice,
        other_dice=other_dice,
        can_ignore_dice=len(referee.in_view) > game.rules.dice,
        waiting=bool(game.state.pending and pays),
        advice=move_views(t, game.rules, advice.moves or (), advice.bonus),
        reason="" if referee.choosing else _reason(t, game, advice),
        verdict=verdict_view(t, game, moment.advice.chosen),
        unsolved=advice.unsolved is not None,
        pays=pay_views(t, game.rules, pays),
        best_box=best_box,
        best_words=score_words(t, game.rules, best_box, pays[best_box]) if best_box else "",
        sheet=sheet_of(t, game, Offer(pays, best_box, {odds.box: odds.chance for odds in box_odds})),
        question=question_view(t, referee, question) if question else None,
        card=question_view(t, referee, referee.card) if referee.card else None,
        tasks=tuple(task_words(t, game, box) for box in pays if game.rules.box(box).task),
        proposal=_proposal(t, moment, shown=moment.proposed == best_box or referee.choosing),
        notes=tuple(filter(None, _notes(t, moment, asking=bool(question and question.kind in ("faces", "photo"))))),
        odds=tuple(race_lines(t, game.rules, advice)),
        expects_odds=bool(best) and has_race(game) and game.state.settings.chances,
        expects_bonus=bool(best and player and bonus_is_open(player.position)),
        box_odds=box_odds,
        can_ask_advice=bool(roll) and may_see_advice(player, asked=True) and not (advised or referee.choosing),
        can_ask_box_odds=can_ask_box_odds,
        can_undo=game.can_undo or referee.choosing,
        paused=game.paused,
        marks_on_throw=game.state.settings.mark_on_throw,
        shows_chances=game.state.settings.chances,
        commands=tuple(move.command for move in game.moves[-RECENT:] if move.command),
        camera=referee.camera,
        ranking=tuple(sorted(players, key=lambda each: each.place)) if dice_done else (),
        news=tuple(news.news_of(t, *moment.news)) if moment.news else (),
        news_number=len(moment.news[1].moves) if moment.news else 0,
        last_box=news.box_words(t, game.turns[-1]) if game.turns else "",
    )


def _on_screen(game: Game) -> bool:
    people = [turn for turn in game.turns if turn.rolls and not turn.before.computer]
    thrower = game.state.thrower(len(game.state.hands) - 1)
    own = [turn for turn in people if thrower and turn.seat == thrower.seat]
    rolls = game.state.throws or next((turn.rolls for turn in reversed(own or people)), ())
    return bool(rolls) and rolls[-1].source == "screen"


def _players(game: Game, colours: tuple[int, ...]) -> tuple[PlayerView, ...]:
    """A player who left ranks below all who stayed."""
    earlier = dict(enumerate(game.state.settings.wins))
    standings = [(not player.left, player.total) for player in game.players]
    return tuple(
        PlayerView(
            player.seat,
            player.name,
            player.total,
            player.advice,
            player.left,
            player.computer,
            place=1 + sum(other > standing for other in standings),
            won=player in game.winners,
            colour=colours[player.seat],
            wins=earlier.get(player.seat, 0) + (player in game.winners) if earlier else None,
        )
        for player, standing in zip(game.players, standings, strict=True)
    )


def _status(t: Translator, game: Game) -> str:
    roll = game.state.to_score
    if game.current is None:
        return t("table.finished")
    if game.paused:
        return t("table.paused")
    if game.story_due:
        return t("table.provisional") if game.state.dice_done else t("table.story")
    if roll is None:
        return t("table.computer_plays") if game.computer_due else t("table.throw")
    if game.state.pending and not game.computer_due:
        return t("table.box_waits", faces=spell(roll.faces))
    return t(
        "table.possible_roll" if roll.possible else "table.roll", number=roll.number, most=game.current.throws_allowed
    )


def _reason(t: Translator, game: Game, advice: Advice) -> str:
    if game.faces is None:
        return ""
    if game.computer_due:
        kept = game.state.to_score and game.state.to_score.kept
        return t("table.computer_kept", faces=spell(kept)) if kept else ""
    if advice.to_win and advice.to_win.differs:
        return t("table.plays_to_win")
    if advice.moves:
        return aim_words(t, game.rules, advice.moves[0])
    if advice.moves is None:
        return t("table.solving")
    if advice.unsolved:
        return t.error(advice.unsolved)
    if len(pays := game.pays()) == 1:
        box = box_name(t, game.rules, next(iter(pays)))
        return t("table.throw_or_write", box=box) if game.rolls_left else t("table.write", box=box)
    return t("table.throw_or_choose") if game.rolls_left else t("table.choose")


def _proposal(t: Translator, moment: Moment, *, shown: bool) -> ProposalView | None:
    game, box = moment.referee.game, moment.proposed
    # With throws left, only the advice finishes a hand, and saying so would give that advice away.
    if box is None or not (shown or moment.countdown is not None or not game.rolls_left):
        return None
    if not shown and moment.advised and moment.advice.moves is None:  # the box will be named in a moment
        return None
    what = t("proposal.box", points=game.pays()[box], box=box_name(t, game.rules, box)) if shown else t("proposal.best")
    if moment.countdown is None:
        return ProposalView(box if shown else None, t("proposal.on_throw", what=what), None)
    return ProposalView(box if shown else None, t("proposal.soon", what=what), moment.countdown)


def _notes(t: Translator, moment: Moment, *, asking: bool) -> Iterator[str]:
    referee, game = moment.referee, moment.referee.game
    if referee.camera == "lost":
        yield t("table.camera_lost")
    if game.state.pending and (player := game.state.thrower(len(game.state.hands) - 1)):
        yield t(
            "table.queued",
            player=player.name,
            number=game.state.pending[-1].number,
            faces=spell(game.state.pending[-1].faces),
        )
    if not asking and not referee.improving:
        yield problem_words(t, (die.problem for die in referee.roll.dice if die.problem in _WORTH_SAYING))
    if game.current and game.faces:
        yield from advice_notes(t, game.current.position, game.faces, (moment.advised and moment.advice.moves) or ())
