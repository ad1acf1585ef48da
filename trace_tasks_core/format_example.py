"""The made-up reply that ends a prompt."""

from collections.abc import Sequence
from typing import Any

from .annotations import Item, project, split_type
from .answers import LETTERS
from .errors import DefinitionError
from .sampling import Question

_EXAMPLE_COORDS = ([112, 64, 238, 171], [265, 190, 374, 286], [31, 305, 140, 398], [300, 24, 420, 133])


def format_example(listed: Sequence[Any], question: Question) -> tuple[Any, Any]:
    """An answer and an annotation, drawn from the wording stream, so that they say nothing of the truth."""
    task = question.task
    examples = listed or LETTERS[: len(task.options(question.state))]
    if not examples:
        raise DefinitionError(f'{task.task_id} has an open answer, so its bundle entry needs "examples".')
    answer = question.stream("wording/example").pick(examples)
    shape, _ = split_type(task.annotation_type)
    items = [
        Item(role=role, coords=_EXAMPLE_COORDS[position % 4][: 2 if shape == "point" else 4])
        for position, role in enumerate(task.roles or ("", ""))
    ]
    return answer, project(task.annotation_type, items, "pixel", 0, 0)
