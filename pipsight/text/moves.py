"""Moves and readings in plain words. The terminal, the overlay and the page all say it this way."""

from typing import TYPE_CHECKING

from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.option import Option
from pipsight_scoring.rules.rules import Rules

if TYPE_CHECKING:
    from pipsight_vision.reading import Reading


def box_name(t: Translator, rules: Rules, box: str) -> str:
    return rules.box(box).name[t.language]


def move_words(t: Translator, rules: Rules, option: Option) -> str:
    """'Keep 2 2', 'Throw all the dice again' or 'Score 19 in Full house'."""
    if option.box_id is None:
        return t("move.keep", faces=spell(option.keep)) if option.keep else t("move.throw_all")
    return score_words(t, rules, option.box_id, option.points or 0)


def score_words(t: Translator, rules: Rules, box: str, points: int) -> str:
    name = box_name(t, rules, box)
    return t("move.score", points=points, box=name) if points else t("move.scratch", box=name)


def aim_words(t: Translator, rules: Rules, option: Option) -> str:
    """For a keep, the box that it most likely ends in and the chance of scoring there. Empty for a box."""
    if option.likely_box_id is None or option.likely_chance is None:
        return ""
    box = rules.box(option.likely_box_id)
    if is_made(rules, option):
        return t(
            "move.aim_more" if box.upper or not (box.alike or box.holds) else "move.made", box=box.name[t.language]
        )
    return t("move.aim", box=box.name[t.language], chance=t.percent(option.likely_chance))


def is_made(rules: Rules, keep: Option) -> bool:
    """Whether the kept dice score in their likely box already, so that no chance of scoring there is left to give."""
    if keep.likely_box_id is None:
        return False
    box = rules.box(keep.likely_box_id)
    return box.points(keep.keep or ()) > 0 or not (box.upper or box.alike or box.holds)


def cost_words(t: Translator, option: Option) -> str:
    """'costs 1.3', or 'just as good'."""
    return t("move.cost", points=small_number(t, option.cost)) if option.cost else t("move.as_good")


def small_number(t: Translator, points: float) -> str:
    """With enough decimals that a real difference never shows as none."""
    if points >= 0.1 or not points:
        return t.number(points)
    return t.number(points, 2) if points >= 0.005 else f"<{t.number(0.01, 2)}"


def doubt_words(t: Translator, reading: "Reading") -> list[str]:
    """Why a reading is not sure: each reason once, with the faces that it is about."""
    faces: dict[str, list[str]] = {}
    for problem in reading.problems:
        about = faces.setdefault(t(f"problems.{problem.code}"), [])
        if problem.die is not None:
            about.append(str(reading.dice[problem.die].value))
    return [
        t("reading.about_die", problem=why, face=t.listing(about)) if about else why for why, about in faces.items()
    ]


def not_sure_words(t: Translator, reading: "Reading") -> str:
    return t("reading.not_sure", why=" ".join(doubt_words(t, reading)))


def example_roll(rules: Rules) -> str:
    return spell(((1, 2, 2, 5, 6) * 2)[: rules.dice])


def too_few_dice(t: Translator, rules: Rules, reading: "Reading", photo: str, command: str) -> str:
    """What was seen, what to change, and how to type the roll after `command` instead."""
    saw = t(
        "reading.saw",
        count=len(reading.faces),
        name=photo,
        faces=f" ({spell(reading.faces)})" if reading.faces else "",
        game=rules.name[t.language],
        dice=rules.dice,
    )
    causes = (
        t(f"problems.{problem.code}")
        for problem in reading.problems
        if problem.code in ("dark", "blurred", "low_angle", "small")
    )
    example = example_roll(rules)
    return " ".join([saw, *causes, t("reading.type_instead", command=f"{command} {example}".strip())])
