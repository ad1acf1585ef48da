"""Writes what the `ground_truth` column holds: all that the scorer needs to know of a row."""

from collections.abc import Sequence
from typing import Any

from .annotations import Item, split_type
from .draw import Canvas
from .reply_formats import JSON
from .sampling import Question
from .scoring.ground_truth import RULED_TYPES
from .stated_answers import stored_answer
from .tolerances import tolerances

GROUND_TRUTH_VERSION = 2
_WITH_REPLY_FORMAT = 3
"""Only rows that need it have this version. A scorer that knows no other format than JSON then refuses just those."""
_WITH_RULED_ANSWER = 4
"""For a set, a point, a plan or a tolerance. An older scorer would silently hold the last to the exact number."""


def stored_truth(
    question: Question, canvas: Canvas, items: Sequence[Item], mode: str, coords: str, reply_format: str = JSON
) -> dict[str, Any]:
    """The ground truth of a drawn question, whose annotation is `items`."""
    task = question.task
    shape, _ = split_type(task.annotation_type)
    annotation: dict[str, Any] = {"type": task.annotation_type, "items": items}
    if shape != "bbox":
        annotation["tolerances"] = tolerances(canvas, question.proof_names, shape)
    version = GROUND_TRUTH_VERSION if reply_format == JSON else _WITH_REPLY_FORMAT
    if question.tolerance or task.answer_type in RULED_TYPES:
        version = _WITH_RULED_ANSWER
    return {
        "version": version,
        "task_id": task.task_id,
        "mode": mode,
        "coords": coords,
        "width": canvas.width,
        "height": canvas.height,
        "answer": stored_answer(question, canvas, coords),
        "annotation": annotation,
        **({"reply_format": reply_format} if version in (_WITH_REPLY_FORMAT, _WITH_RULED_ANSWER) else {}),
    }
