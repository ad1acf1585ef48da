"""Makes a stored row again, and says where it differs."""

from collections import defaultdict
from functools import cached_property
from io import BytesIO
from typing import Any

from PIL import Image

from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.rows import Row, replay

from .errors import few
from .recipe import NATIVE, Recipe


class Replayer:
    """Replays the rows of those tasks that are installed at the version that made them."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, installed = recipe, set(task_ids())
        reasons = defaultdict(list)
        self.current = set()
        for task_id, version in recipe.task_versions.items():
            if task_id not in installed:
                reasons["a task that is not installed"].append(task_id)
            elif (now := get_task(task_id).version) != version:
                age = "an older" if version < now else "a newer"
                reasons[f"{age} task version"].append(f"{task_id}: {version}, now {now}")
            else:
                self.current.add(task_id)
        self.notes = [
            f"{recipe.config} has rows made by {reason} ({few(tasks, '; ')}). They cannot be replayed here; "
            "they can still be loaded and scored."
            for reason, tasks in reasons.items()
        ]

    @cached_property
    def _plan(self) -> Plan | None:
        """The build's own plan, which a trainer's rows need, as they do not carry their seeds."""
        try:
            plan = self.recipe.plan()
            if plan.task_versions() == self.recipe.task_versions:
                return plan
        except TraceTasksError:
            pass
        self.notes.append(f"{self.recipe.config} was not replayed: the installed tasks are not those that made it.")
        return None

    def changes(self, row: Row, split: str, index: int) -> list[str] | None:
        """The columns that come out differently now, or None if the row cannot be replayed."""
        try:
            if self.recipe.format == NATIVE:
                if row["task_id"] in self.recipe.task_versions and row["task_id"] not in self.current:
                    return None
                fresh = replay(row)
            elif self._plan:
                fresh = self.recipe.row(self._plan, split, index)
            else:
                return None
            return [name for name in row if name in fresh and _comparable(row[name]) != _comparable(fresh[name])]
        except (TraceTasksError, ValueError, OSError) as error:
            return [f"that it cannot be made or decoded ({error})"]


def _comparable(value: Any) -> Any:
    """A value with each picture as its pixels, since two CPUs may encode the same pixels differently."""
    if isinstance(value, dict) and isinstance(value.get("bytes"), bytes):
        value = Image.open(BytesIO(value["bytes"]))
    if isinstance(value, Image.Image):
        return value.size, value.convert("RGB").tobytes()
    return [_comparable(item) for item in value] if isinstance(value, list) else value
