"""Finds the tasks whose answer is a point. It needs a picture, and is in its pixels even without an annotation."""

from collections.abc import Mapping
from typing import Any

from trace_tasks_core.registry import get_task, task_ids


def point_tasks(settings: Mapping[str, Any]) -> list[str]:
    """Those of a run with these settings, as far as they are installed."""
    installed = sorted(set(task_ids()) & set(settings.get("task_versions", ())))
    return [task_id for task_id in installed if get_task(task_id).answer_type == "point"]
