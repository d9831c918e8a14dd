"""SMART yatzy's traits, tasks and prompts: our own, or a teacher's laid over them."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pipsight_scoring.files import FilePath, read_data, read_toml
from pipsight_scoring.rules.based_on import NEAR
from pipsight_scoring.rules.box_names import usual_ids
from pipsight_scoring.rules.catalog import load_rules
from pipsight_scoring.schemas import ANY, Checker, Key, by_name, entries, of_format, record, table, text
from pipsight_scoring.text import Text, is_printable
from pipsight_texts.errors import PipsightError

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
        return _parse(data, name, own_talk())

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
        raise PipsightError("key_missing", file=path, key="traits")
    return Talk.from_data(keys, name=str(path))


@cache
def own_talk() -> Talk:
    return _parse(read_data("talk.toml"), "talk.toml", Talk({}, {}, Text("")))


def _parse(data: object, name: str, base: Talk) -> Talk:
    file, tasks = _checker()(of_format(data, name, FORMAT), name), dict(base.tasks)
    own = [box.id for box in load_rules("smart").lower_boxes]
    for box, task in file["tasks"].items():
        # A family's rules may put a task on a box of any name, and then a whole task can be given for it.
        if box not in own and (None in task.values() or _is_slip(box, own)):
            Checker(record(dict.fromkeys(own, (ANY, None))))({box: task}, name, "tasks")
        tasks[box] = Task(task["title"] or tasks[box].title, task["prompts"] or tasks[box].prompts)
    traits = {box: trait for box, trait in file["traits"].items() if trait}
    return Talk({**base.traits, **traits}, tasks, file["story"] or base.story)


@cache
def _checker() -> Checker:
    smart = load_rules("smart")

    def box_id(name: str) -> str:
        return box.id if (box := smart.find_box(name)) else name

    task = table({"title": (text(), None), "prompts": (entries(text(LONGEST_PROMPT), 1, MOST_PROMPTS), None)})
    keys: dict[str, Key] = {
        "format": (ANY, FORMAT),
        "story": (text(LONGEST_PROMPT), None),
        "traits": (table({box.id: (text(), None) for box in smart.upper_boxes}, box_id), {}),
        "tasks": (by_name(task, box_id), {}),
    }
    return Checker(record(keys))


def _is_slip(name: str, own: list[str]) -> bool:
    near = name not in usual_ids() and difflib.get_close_matches(name, own, cutoff=NEAR)
    return bool(near or load_rules("smart").find_box(name)) or not is_printable(name)
