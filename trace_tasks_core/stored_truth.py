"""Writes what the `ground_truth` column holds: all that the scorer needs to know of a row."""

from collections.abc import Sequence
from typing import Any

from .annotations import Item, split_type
from .answers import LETTERS, answer_text
from .draw import Canvas
from .reply_formats import JSON
from .sampling import Question
from .tolerances import tolerances

GROUND_TRUTH_VERSION = 2
_WITH_REPLY_FORMAT = 3
"""Only rows that need it have this version. A scorer that knows no other format than JSON then refuses just those."""


def stored_truth(
    question: Question, canvas: Canvas, items: Sequence[Item], mode: str, coords: str, reply_format: str = JSON
) -> dict[str, Any]:
    """The ground truth of a drawn question, whose annotation is `items`."""
    task = question.task
    shape, _ = split_type(task.annotation_type)
    annotation: dict[str, Any] = {"type": task.annotation_type, "items": items}
    if shape != "bbox":
        annotation["tolerances"] = tolerances(canvas, question.proof_names, shape)
    return {
        "version": GROUND_TRUTH_VERSION if reply_format == JSON else _WITH_REPLY_FORMAT,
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
        **({"reply_format": reply_format} if reply_format != JSON else {}),
    }
