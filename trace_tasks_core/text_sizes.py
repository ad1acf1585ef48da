"""How small a task's text is drawn, and on how large a page.

`text_sizes.json` has this for the built-in tasks, by version and level. A version stands for its pictures, so an entry
cannot go stale. Whatever it lacks is measured when it is asked for.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from .draw import Canvas
from .draw.outline import Outline
from .draw.view import Sides
from .errors import GenerationError
from .framing import look_of
from .question import Question
from .sampling import pose
from .task import Task

RECORD = Path(__file__).with_name("text_sizes.json")

_RECORDED_PINS = ("degradation", "font", "theme")
"""The record's samples cover every value of these."""

Smallest = dict[Sides, int]
"""For each size of page, the least size of text that was found on it."""


def smallest_in(question: Question) -> Smallest:
    """One question's page and its least size of text, or nothing if it has no text."""
    task = question.task
    canvas_type = Outline if task.built_in else Canvas  # another package's drawing may read its own pixels
    page = task.draw(question.state, look_of(question, canvas_type))
    return {} if page.smallest_text is None else {(page.width, page.height): page.smallest_text}


def measured(task: Task[Any], level: int, seeds: Iterable[int], pins: Mapping[str, Any] | None = None) -> Smallest:
    """Lay out a question for each seed. The queries take turns."""
    smallest: Smallest = {}
    for seed in seeds:
        try:
            question = pose(task, seed, task.queries[seed % len(task.queries)], level, pins)
        except GenerationError:  # pins may leave a query or a split without questions
            continue
        for sides, size in smallest_in(question).items():
            smallest[sides] = min(size, smallest.get(sides, size))
    return smallest


def recorded(task: Task[Any], level: int, pins: Mapping[str, Any]) -> Smallest | None:
    """What the record says, if it covers this version, level and pins."""
    entry = _record().get(task.task_id)
    if not entry or entry["version"] != task.version or level > len(entry["levels"]) or pins.keys() - _RECORDED_PINS:
        return None
    return {(width, height): size for width, height, size in entry["levels"][level - 1]}


@cache
def _record() -> Any:
    return json.loads(RECORD.read_bytes())
