"""Editions: a release may say the same question better, and stored rows must not be taken for damaged ones.

A task's `version` covers its questions, pictures, answers and annotations. Its edition covers the rest: the wording,
the working, the traces and the form of `ground_truth`.
"""

import json
from collections.abc import Mapping
from typing import Any

from .task import Task

SHARED_EDITION = 2
"""Raised when every task's rows are revised at once, as by a new `ground_truth` version or new shared wording."""

FIRST_EDITION = "1.1"
"""What a build or a run holds if it does not say."""

REVISED_COLUMNS = ("prompt", "prompts", "rationale", "execution_trace", "render_map", "description")


def edition_of(task: Task[Any]) -> str:
    """The installed edition of a task's rows: the shared one, then the task's own."""
    return f"{SHARED_EDITION}.{task.edition}"


def lasting_truth(ground_truth: str) -> dict[str, Any]:
    """What a `ground_truth` string says in every version of its format."""
    stored = json.loads(ground_truth)
    answer, annotation = stored["answer"], stored["annotation"]
    return {
        **{name: stored[name] for name in ("task_id", "mode", "coords", "width", "height")},
        **{name: stored[name] for name in ("reply_format",) if name in stored},
        "answer": {name: answer[name] for name in ("type", "value", "choices")}
        | {name: answer[name] for name in ("tolerance", "region", "machine") if name in answer},
        "annotation": {
            "type": annotation["type"],
            "items": [{"role": item["role"], "coords": item["coords"]} for item in annotation["items"]],
        },
    }


def lasting(row: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a row that is the same in every edition."""
    kept = {name: value for name, value in row.items() if name not in REVISED_COLUMNS}
    return kept | {"ground_truth": lasting_truth(row["ground_truth"])}
