"""Questions of every task, each with its key and its split. Lines are only ever added, whatever version is raised.

A line holds the state itself, as nested lists. So it outlives a change of sampler, and of any class's or field's name.

python tests/question_record.py   add the tasks that have no lines yet
"""

import json
from dataclasses import is_dataclass
from fractions import Fraction
from pathlib import Path
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from trace_tasks_core.keys import field_names
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.sampling import Question, pose
from trace_tasks_core.splits import SPLITS, instance_seeds

RECORD = Path(__file__).with_name("questions.jsonl")


def plain(value):
    if is_dataclass(value):
        return [plain(getattr(value, name)) for name in field_names(type(value))]
    if isinstance(value, tuple | list):
        return [plain(part) for part in value]
    return str(value) if isinstance(value, Fraction) else value


def restored(kind, stored):
    """The value of a type that `plain` stored. Fields that were added since then take their defaults."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and stored is not None:
        return restored(next(argument for argument in arguments if argument is not NoneType), stored)
    if not isinstance(stored, list):
        return Fraction(stored) if kind is Fraction else stored
    if origin is not None:
        items = [restored(arguments[0], part) for part in stored]
        return items if origin is list else tuple(items)
    hints = get_type_hints(kind)
    return kind(*(restored(hints[name], part) for name, part in zip(field_names(kind), stored, strict=False)))


def question_of(line, state_type):
    task = get_task(line["task_id"])
    return Question(task, 0, line["query"], 0, {}, restored(state_type, line["state"]), None, None)


def recorded():
    return [json.loads(line) for line in RECORD.read_bytes().splitlines()]


def lines_of(task_id):
    task = get_task(task_id)
    for index in range(6):
        split, query = SPLITS[index % 3], task.queries[index % len(task.queries)]
        question = pose(task, next(instance_seeds(task_id, 0, split, index)), query, index % 5 + 1)
        line = {"task_id": task_id, "query": query, "split": split, "key": question.content_key}
        yield json.dumps(line | {"state": plain(question.state)}, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    with RECORD.open("a", encoding="utf-8", newline="\n") as file:
        known = {line["task_id"] for line in recorded()}
        file.writelines(line for task_id in task_ids() if task_id not in known for line in lines_of(task_id))
