"""What a lesson leaves: which strengths the stories were about, and which questions were talked about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipsight_scoring.game.game import Game
from pipsight_scoring.game.players import name_key


@dataclass(frozen=True, slots=True)
class PupilCard:
    name: str
    strengths: tuple[str, ...]  # that their stories were about
    told: bool  # a story, whether or not its strength was tapped


@dataclass(frozen=True, slots=True)
class Report:
    strengths: dict[str, int]  # stories about each, in sheet order; empty in a game without stories
    questions: list[tuple[str, int]]  # with how many pupils answered each, the most first
    cards: list[PupilCard]  # table by table


def lesson_report(games: Sequence[Game], language: str) -> Report:
    """A pupil who played several games at their table gets one card."""
    strengths: Counter[str] = Counter()
    cards: dict[tuple[int, str], PupilCard] = {}
    for game in games:
        traits = {box: trait[language] for box, trait in game.talk.traits.items()} if game.rules.story_bonus else {}
        strengths.update(dict.fromkeys(traits.values(), 0))
        for player in game.players:
            if player.computer or (player.left and not player.cells):
                continue
            about = [traits[player.trait]] if player.story == "answered" and player.trait in traits else []
            strengths.update(about)
            key = game.state.lesson.table if game.state.lesson else 0, name_key(player.name)
            card = cards.get(key, PupilCard(player.name, (), False))
            told = card.told or player.story == "answered"
            cards[key] = PupilCard(player.name, tuple(dict.fromkeys((*card.strengths, *about))), told)
    questions = Counter(question for game in games for question in _answered(game, language))
    return Report(dict(strengths), questions.most_common(), list(cards.values()))


def _answered(game: Game, language: str) -> Iterator[str]:
    """The question on the card as each task was answered. One that was answered with no card goes by its title."""
    shown = {(each.intent.seat, each.intent.box): each.intent.prompt for each in game._states[:-1]}
    for player in game.players:
        for box, cell in player.cells.items():
            if cell.talk:
                # A box that was moved since has the question of the one that was first chosen.
                first = box if cell.turn is None else game.turns[cell.turn].box
                task, prompt = game.talk.task(first), shown.get((player.seat, first))
                yield (game.talk.task(box).title if prompt is None else task.prompts[prompt % len(task.prompts)])[
                    language
                ]
