"""SMART yatzy's traits, tasks and prompts: our own, or a teacher's laid over them."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pipsight_scoring.errors import PipsightError
from pipsight_scoring.fields import Field, Fields
from pipsight_scoring.files import DATA, FilePath, read_toml
from pipsight_scoring.rules.based_on import NEAR
from pipsight_scoring.rules.box_names import usual_ids
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.text import Text

FORMAT = 1
LONGEST_PROMPT = 300
MOST_PROMPTS = 100
_ANY_OTHER_BOX = "one_pair"


@dataclass(frozen=True, slots=True)
class Task:
    """What a lower box asks its player to talk about."""

    title: Text
    prompts: tuple[Text, ...]  # "another question" is the next of these


@dataclass(frozen=True, slots=True)
class Talk:
    """The texts of one game, by box id."""

    traits: Mapping[str, Text] = field(hash=False)
    tasks: Mapping[str, Task] = field(hash=False)
    story: Text  # asks for the story that earns the bonus

    @classmethod
    def from_data(cls, data: object, *, name: str = "talk") -> "Talk":
        """From the keys of a teacher's file. Whatever they leave out stays ours."""
        return _parse(Field(data, name), own_talk())

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "story": self.story.to_data(),
            "traits": {box: trait.to_data() for box, trait in self.traits.items()},
            "tasks": {
                box: {"title": task.title.to_data(), "prompts": [prompt.to_data() for prompt in task.prompts]}
                for box, task in self.tasks.items()
            },
        }

    def task(self, box: str) -> Task:
        """A family's rules may put a task on any box; one that SMART lacks borrows its first."""
        return self.tasks.get(box.partition("@")[0], self.tasks[_ANY_OTHER_BOX])


def load_talk(path: FilePath) -> Talk:
    keys = read_toml(path)
    if not keys:
        raise PipsightError("key_missing", "{file}: {key} is missing.", file=path, key="traits")
    return Talk.from_data(keys, name=str(path))


@cache
def own_talk() -> Talk:
    return _parse(Field(read_toml(DATA / "talk.toml"), "talk.toml"), Talk({}, {}, Text("")))


def _parse(data: Field, base: Talk) -> Talk:
    file = data.table()
    file.check_format(FORMAT)
    file.allow_only(("format", "story", "traits", "tasks"))
    traits, tasks = dict(base.traits), dict(base.tasks)
    for box, entry in _by_box(file.get("traits", {}), upper=True):
        traits[box] = entry.text()
    for box, entry in _by_box(file.get("tasks", {}), upper=False):
        tasks[box] = _task(entry.table(("title", "prompts")), tasks.get(box))
    return Talk(traits, tasks, file.get("story").text(LONGEST_PROMPT) if "story" in file else base.story)


def _by_box(table: Field, *, upper: bool) -> Fields:
    """The table with its keys, which may be the boxes' names in any language, turned into their ids."""
    smart = load_rules("smart")
    entries = [(box.id if (box := smart.find_box(key)) else key, entry.value) for key, entry in table.table()]
    fields = Fields.of(entries, table.file, table.key)
    own = [box.id for box in smart.boxes if box.upper == upper]
    # A family's rules may put a task on a box of any name, and then a whole task can be given for it.
    whole = (key for key, task in fields.values.items() if isinstance(task, Mapping) and len(task) > 1)
    fields.allow_only([*own, *(key for key in whole if not (upper or smart.find_box(key) or _is_near(key, own)))])
    return fields


def _is_near(key: str, names: list[str]) -> bool:
    return key not in usual_ids() and bool(difflib.get_close_matches(key, names, cutoff=NEAR))


def _task(task: Fields, base: Task | None) -> Task:
    title = base.title if base and "title" not in task else task.get("title").text()
    if base and "prompts" not in task:
        return Task(title, base.prompts)
    return Task(title, tuple(prompt.text(LONGEST_PROMPT) for prompt in task.get("prompts").entries(1, MOST_PROMPTS)))
