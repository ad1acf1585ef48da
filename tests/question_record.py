"""Questions of every task, each with its key and its split. Lines are only ever added, whatever version is raised.

A line holds the state itself, as nested lists. So it outlives a change of sampler, and of any class's or field's name.
"""

import json
from dataclasses import is_dataclass
from fractions import Fraction
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from scene_folders import read_text, record_path, scene_of, write_text

from trace_tasks_core.keys import field_names
from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import Question, pose
from trace_tasks_core.schema import state_type
from trace_tasks_core.splits import SPLITS, instance_seeds
from trace_tasks_core.task import LEVELS

RECORD = "questions.jsonl"
FIRST_LINES = 6
"""How many lines a task has for the levels 1 to 5. Each higher level adds one, which names its level."""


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


def question_of(line, kind):
    task = get_task(line["task_id"])
    return Question(task, 0, line["query"], 0, {}, restored(kind, line["state"]), None, None)


def written_lines(task_id):
    """A task's lines as they stand in its scene's file."""
    lines = read_text(record_path(scene_of(task_id), RECORD)).splitlines(keepends=True)
    return [line for line in lines if json.loads(line)["task_id"] == task_id]


def recorded(task_id):
    return [json.loads(line) for line in written_lines(task_id)]


def moved(task_id):
    """The task's recorded questions that now have another key or split."""
    task, found = get_task(task_id), []
    for line in recorded(task_id):
        question = question_of(line, state_type(type(task)))
        if (question.content_key, question.split) != (line["key"], line["split"]):
            found.append(line["key"])
    return found


def missing_lines(task_id):
    task, known = get_task(task_id), recorded(task_id)
    lines = [] if known else [_line(task, index, LEVELS[index % len(LEVELS)]) for index in range(FIRST_LINES)]
    for level in range(LEVELS[-1] + 1, task.top_level + 1):
        if all(line.get("level") != level for line in known):
            lines.append(_line(task, level, level) | {"level": level})
    return [json.dumps(line, separators=(",", ":")) + "\n" for line in lines]


def _line(task, index, level):
    split, query = SPLITS[index % len(SPLITS)], task.queries[index % len(task.queries)]
    question = pose(task, next(instance_seeds(task.task_id, 0, split, index)), query, level)
    line = {"task_id": task.task_id, "query": query, "split": split, "key": question.content_key}
    return line | {"state": plain(question.state)}


def add_missing(task_id):
    path = record_path(scene_of(task_id), RECORD)
    write_text(path, read_text(path) + "".join(missing_lines(task_id)))
