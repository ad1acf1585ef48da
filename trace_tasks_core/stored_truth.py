"""Writes what the `ground_truth` column holds: all that the scorer needs to know of a row."""

from collections.abc import Sequence
from typing import Any

from .annotations import Item, split_type
from .answers import LETTERS, answer_text
from .draw import Canvas
from .sampling import Question
from .tolerances import tolerances

GROUND_TRUTH_VERSION = 2


def stored_truth(question: Question, canvas: Canvas, items: Sequence[Item], mode: str, coords: str) -> dict[str, Any]:
    """The ground truth of a drawn question, whose annotation is `items`."""
    task = question.task
    shape, _ = split_type(task.annotation_type)
    annotation: dict[str, Any] = {"type": task.annotation_type, "items": items}
    if shape != "bbox":
        annotation["tolerances"] = tolerances(canvas, question.proof_names, shape)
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
        "annotation": annotation,
    }
