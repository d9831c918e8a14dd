"""A game's rules in plain words, made from the same data that scores it."""

from pipsight.text.translator import Translator
from pipsight_scoring.faces import spell
from pipsight_scoring.rules.boxes import Box
from pipsight_scoring.rules.house_rules import every_house_rule
from pipsight_scoring.rules.rules import Joker, Rules
from pipsight_scoring.text import Text


def game_title(t: Translator, rules: Rules) -> str:
    """'Yatzy (Forced order, Bonus threshold 42)'."""
    return title_of(t, rules.name, rules.house_rules)


def title_of(t: Translator, game: Text, house_rules: tuple[str, ...]) -> str:
    name, agreed = game[t.language], ", ".join(house_rule_words(t, each) for each in house_rules)
    return f"{name} ({agreed})" if agreed else name


def house_rule_words(t: Translator, spelling: str) -> str:
    """'Bonus threshold 42' for `bonus-at=42`."""
    rule_id, _, value = spelling.partition("=")
    rule = every_house_rule().get(rule_id)
    return f"{rule.name[t.language]} {value}".strip() if rule else spelling


def needs_words(t: Translator, box: Box) -> str:
    """What the dice must show to fit the box."""
    if box.face is not None:
        return t("rules.needs_face", face=box.face)
    if box.holds:
        return t("rules.or").join(map(spell, box.holds))
    if not box.alike:
        return t("rules.needs_nothing")
    if box.second:
        return t("rules.needs_second")
    groups = t.listing(t("rules.needs_alike", count=size) for size in box.alike)
    return groups if box.same_face or len(box.alike) == 1 else t("rules.needs_different", groups=groups)


def pays_words(t: Translator, box: Box) -> str:
    if isinstance(box.pays, int):
        pays = str(box.pays)
    else:
        fits_all = not (box.upper or box.alike or box.holds)
        pays = t("rules.pays_sum") if box.pays == "sum" or fits_all else t("rules.pays_matched")
    if box.plus:
        pays += f" + {box.plus}"
    if box.first_throw:
        pays = t("rules.with_first_throw", pays=pays, points=box.first_throw)
    return t("rules.with_task", pays=pays, points=box.task) if box.task else pays


def rule_paragraphs(t: Translator, rules: Rules) -> list[str]:
    """All that the table of boxes does not say."""
    paragraphs = [
        t("rules.turn", dice=rules.dice, throws=rules.throws, least=rules.min_players, most=rules.max_players)
    ]
    if rules.forced:
        paragraphs.append(t("rules.forced"))
    if rules.saved_rolls:
        paragraphs.append(t("rules.saved_rolls"))
    if rules.bonus is None:
        paragraphs.append(t("rules.no_bonus"))
    elif rules.bonus.at is None:
        paragraphs.append(t("rules.story_bonus", points=rules.bonus.points))
    else:
        paragraphs.append(t("rules.bonus", points=rules.bonus.points, at=rules.bonus.at))
    if any(box.task for box in rules.boxes):
        paragraphs.append(t("rules.tasks"))
    if rules.has_first_throw:
        paragraphs.append(t("rules.first_throw"))
    if rules.has_columns:
        paragraphs.append(t("rules.columns", columns=t.listing(f"×{multiplier}" for multiplier in rules.columns)))
    if rules.joker and (rules.joker.wild or rules.joker.bonus):
        paragraphs.append(_joker_words(t, rules, rules.joker))
    if rules.note:
        paragraphs.append(rules.note[t.language])
    paragraphs.append(t("rules.maximum", points=maximum_words(rules)))
    if rules.maximum != rules.maximum_without_jokers:
        paragraphs[-1] += " " + t("rules.maximum_without_jokers", points=rules.maximum_without_jokers)
    return paragraphs


def _joker_words(t: Translator, rules: Rules, joker: Joker) -> str:
    box = rules.box(joker.box).name[t.language]
    sentences = [t("rules.joker" if joker.wild else "rules.extra_yatzy", box=box, points=joker.bonus)]
    if joker.wild:
        sentences.append(t("rules.joker_forced") if rules.joker_is_bound else t("rules.joker_free"))
    if joker.must_score:
        sentences.append(t("rules.joker_must_score"))
    if rules.has_columns:
        sentences.append(t("rules.joker_columns"))
    return " ".join(sentences)


def maximum_words(rules: Rules) -> str:
    """'374', or '213 + 75' where talking adds to the dice."""
    return f"{rules.maximum} + {rules.talk_points}" if rules.talk_points else str(rules.maximum)
