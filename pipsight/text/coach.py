"""What the coach finds, in plain words. The terminal and the page both say it this way."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pipsight.text.moves import move_words, small_number
from pipsight.text.rules import title_of
from pipsight.text.translator import Translator
from pipsight_scoring.coach.chance import Chance
from pipsight_scoring.faces import spell
from pipsight_scoring.rules.rules import Rules

if TYPE_CHECKING:
    from pipsight_scoring.coach.choices import Choice
    from pipsight_scoring.coach.endgame import WinningMove
    from pipsight_scoring.coach.fairness import Fairness
    from pipsight_scoring.coach.review import Mistake, PlayerReview
    from pipsight_scoring.coach.stats import Habit, PlayerStats


@dataclass(frozen=True, slots=True)
class ReviewLine:
    label: str
    amount: str
    is_sum: bool = False  # of the lines above it


def chance_words(t: Translator, chance: Chance) -> str:
    """'41%', or '41% (simulated)'."""
    percent = t.percent(chance.value)
    return percent if chance.exact else t("coach.simulated", chance=percent)


def winning_words(t: Translator, chances: Mapping[str, Chance]) -> str:
    """The text `coach.winning_method` says how these are worked out."""
    shares = ", ".join(f"{name} {t.percent(chance.value)}" for name, chance in chances.items())
    line = t("coach.winning", chances=shares)
    return line if all(chance.exact for chance in chances.values()) else t("coach.simulated", chance=line)


def told_apart(t: Translator, one: float, other: float) -> tuple[str, str]:
    """Two chances, with decimals if they would look the same without."""
    if t.percent(one) != t.percent(other):
        return t.percent(one), t.percent(other)
    return t("format.percent", amount=t.number(100 * one, 2)), t("format.percent", amount=t.number(100 * other, 2))


def winning_move_words(t: Translator, rules: Rules, move: "WinningMove") -> str:
    chance, other = told_apart(t, move.chance, move.points_chance)
    line = t("coach.to_win", move=move_words(t, rules, move.option), chance=chance, other=other)
    return line if move.exact else f"{line} {t('advice.ignores_saved_rolls')}"


def review_lines(t: Translator, review: "PlayerReview") -> list[ReviewLine]:
    """One player's account, which adds up as it is written. Terms that do not apply are left out."""
    terms = {
        "expected": review.expected,
        "luck": review.luck,
        "mistakes": review.to_win - review.lost,
        "played_to_win": -review.to_win,
        "edited": review.edited,
        "extra_throws": review.extra_throws,
        "not_played": -review.remaining * review.left,
    }
    # The rounding goes to a term that no other screen shows.
    tenths = {term: round(10 * amount) for term, amount in terms.items()}
    heading_for = round(10 * (review.dice_points + review.remaining * (not review.left)))
    tenths["edited" if tenths["edited"] else "luck"] += heading_for - sum(tenths.values())
    lines = [
        ReviewLine(t("coach.estimated" if review.estimate else "coach.expected"), t.number(tenths.pop("expected") / 10))
    ]
    lines += [
        ReviewLine(t(f"coach.{term}"), t.number(amount / 10, signed=bool(amount)))
        for term, amount in tenths.items()
        if amount or (term in ("luck", "mistakes") and not kept_on_paper(review))
    ]
    unfinished = heading_for != 10 * review.dice_points
    digits = 1 if unfinished else 0
    lines.append(
        ReviewLine(
            t("coach.heading_for" if unfinished else "coach.dice_points"), t.number(heading_for / 10, digits), True
        )
    )
    if review.talk:
        lines.append(ReviewLine(t("coach.talk"), t.number(review.talk, 0, signed=True)))
        total = t.number(heading_for / 10 + review.talk, digits)
        lines.append(ReviewLine(t("coach.with_talk" if unfinished else "coach.total"), total, True))
    return lines


def mistake_words(t: Translator, rules: Rules, mistake: "Mistake") -> str:
    when = t("coach.when", turn=mistake.turn, throw=mistake.throw, faces=spell(mistake.roll))
    return f"{when} {_cost_and_better(t, rules, mistake)}"


def choice_words(t: Translator, choice: "Choice") -> str:
    """What a player is told once they have chosen."""
    from pipsight_scoring.coach.review import mistake_of

    rules = choice.player.rules
    if choice.is_mistake:
        return _cost_and_better(t, rules, mistake_of(choice))
    if choice.inferred:
        return t("coach.may_be_best", move=move_words(t, rules, choice.advised))
    praise = (
        "to_win_well"
        if choice.cost
        else "nearly_best"
        if choice.chances and choice.chosen != choice.advised
        else "best"
    )
    return t(f"coach.chose.{praise}", chosen=move_words(t, rules, choice.chosen))


def _cost_and_better(t: Translator, rules: Rules, mistake: "Mistake") -> str:
    chosen, best = move_words(t, rules, mistake.chosen), move_words(t, rules, mistake.best)
    chosen = t("coach.inferred", move=chosen) if mistake.inferred else chosen
    # Finer than the account's line for mistakes, so that the costs add up to it.
    cost = t.number(mistake.cost, 2) if mistake.cost >= 0.1 else small_number(t, mistake.cost)
    if mistake.best_chance and mistake.chance_lost:
        before, after = told_apart(t, mistake.best_chance, mistake.best_chance - mistake.chance_lost)
        key = "coach.cost_both" if mistake.cost else "coach.cost_chance"
        words = t(key, chosen=chosen, cost=cost, before=before, after=after)
    else:
        words = t("coach.cost", chosen=chosen, cost=cost)
    if mistake.best_to_win is None:
        return f"{words} {t('coach.better', best=best)}"
    words = f"{words} {t('coach.better_to_win', to_win=move_words(t, rules, mistake.best_to_win))}"
    return f"{words} {t('coach.for_points', best=best)}" if mistake.cost else words


def worst_first(review: "PlayerReview") -> list["Mistake"]:
    """Between equals, a point is worth a little under a percentage point of the chance of winning."""
    return sorted(review.mistakes, key=lambda mistake: -max(mistake.cost, 100 * mistake.chance_lost))


def habit_words(t: Translator, habit: "Habit") -> str:
    return t("coach.habit", count=habit.count, points=t.number(habit.cost))


def review_notes(t: Translator, review: "PlayerReview") -> list[str]:
    """What the review could not see."""
    counts = {"inferred_keeps": review.inferred_keeps, "unjudged_turns": review.unjudged_turns}
    notes = [t(f"coach.{key}", count=count) for key, count in counts.items() if count]
    return [t("coach.no_dice")] if kept_on_paper(review) else notes


def kept_on_paper(review: "PlayerReview") -> bool:
    """Turns were played, but no throw was entered: any throw brings some luck, good or bad."""
    return len(review.trend) > 1 and not (review.luck or review.lost)


def record_title(t: Translator, record: "PlayerStats") -> str:
    return title_of(t, record.game_name, record.rules)


def fairness_words(t: Translator, dice: "Fairness") -> str:
    from pipsight_scoring.coach.fairness import ENOUGH_TO_CLEAR, FALSE_ALARMS

    if dice.verdict == "too_few":
        return t("coach.too_few", faces=dice.faces, enough=ENOUGH_TO_CLEAR)
    rate = t.percent(FALSE_ALARMS)
    if dice.verdict == "no_sign":
        return t("coach.no_sign", faces=dice.faces, often=t.percent(dice.p_value or 0))
    oddest = max(range(len(dice.counts)), key=lambda place: abs(len(dice.counts) * dice.counts[place] - dice.faces))
    share = t.percent(dice.counts[oddest] / dice.faces)
    return t("coach.unfair", faces=dice.faces, face=oddest + 1, share=share, rate=rate)
