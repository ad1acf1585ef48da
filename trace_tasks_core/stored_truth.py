"""Writes what the `ground_truth` column holds: all that the scorer needs to know of a row."""

from collections.abc import Sequence
from typing import Any

from .annotations import Item
from .answers import LETTERS, answer_text
from .draw import Canvas
from .sampling import Question

GROUND_TRUTH_VERSION = 1


def stored_truth(question: Question, canvas: Canvas, items: Sequence[Item], mode: str, coords: str) -> dict[str, Any]:
    """The ground truth of a drawn question, whose annotation is `items`."""
    task = question.task
    return {
        "version": GROUND_TRUTH_VERSION,
        "task_id": task.task_id,
        "mode": mode,
        "coords": coords,
        "width": canvas.width,
        "height": canvas.height,
        "answer": {
            "type": task.answer_type,
            "value": answer_text(question.solution.answer),
            "choices": list(LETTERS[: len(task.options(question.state))]),
        },
        "annotation": {"type": task.annotation_type, "items": items},
    }
