"""Makes a stored row again, and says where it differs."""

from collections import defaultdict
from io import BytesIO
from typing import Any

from PIL import Image

from trace_tasks_core.editions import edition_of
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.rows import Row, replay

from .errors import few
from .layouts import LAYOUTS
from .placement import Placement
from .recipe import NATIVE, Recipe


class Replayer:
    """Replays the rows of those tasks that are installed at the version that made them."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, installed = recipe, set(task_ids())
        self._plan = Placement(recipe).plan
        reasons = defaultdict(list)
        self.current = set()
        self._revised = {}
        for task_id, version in recipe.task_versions.items():
            if task_id not in installed:
                reasons["a task that is not installed"].append(task_id)
            elif (now := get_task(task_id).version) != version:
                age = "an older" if version < now else "a newer"
                reasons[f"{age} task version"].append(f"{task_id}: {version}, now {now}")
            else:
                self.current.add(task_id)
                if (edition := edition_of(get_task(task_id))) != recipe.editions[task_id]:
                    self._revised[task_id] = f"{task_id}: {recipe.editions[task_id]}, now {edition}"
        self.notes = [
            f"{recipe.config} has rows made by {reason} ({few(tasks, '; ')}). They cannot be replayed here; "
            "they can still be loaded and scored."
            for reason, tasks in reasons.items()
        ]
        if self._revised:
            self.notes.append(
                f"{recipe.config} has rows of another edition ({few(list(self._revised.values()), '; ')}). A replay "
                "compares their pictures, answers and annotations, but not their wording, rationales or traces."
            )
        if self._plan is None and self.current:
            done = "replayed from their own columns" if recipe.format == NATIVE else "not replayed"
            self.notes.append(
                f"The installed tasks do not give the recipe of {recipe.config}, so its rows' seeds and places were "
                f"not checked, and they were {done}."
            )

    def changes(self, row: Row, split: str, index: int) -> list[str] | None:
        """The columns that come out differently now, or None if the row cannot be replayed."""
        layout = LAYOUTS[self.recipe.format]
        task_id = layout.task_id(row)
        try:
            if task_id in self.recipe.task_versions and task_id not in self.current:
                return None
            if self._plan:
                fresh = self.recipe.row(self._plan, split, index)
            elif self.recipe.format == NATIVE:
                fresh = replay(row)
            else:
                return None
            if task_id in self._revised:
                row, fresh = layout.lasting(row), layout.lasting(fresh)
            return [name for name in row if name in fresh and _comparable(row[name]) != _comparable(fresh[name])]
        except (TraceTasksError, ValueError, LookupError, TypeError, OSError) as error:
            return [f"that it cannot be made or decoded ({error})"]


def _comparable(value: Any) -> Any:
    """A value with each picture as its pixels, since two CPUs may encode the same pixels differently."""
    if isinstance(value, dict) and isinstance(value.get("bytes"), bytes):
        value = Image.open(BytesIO(value["bytes"]))
    if isinstance(value, Image.Image):
        return value.size, value.convert("RGB").tobytes()
    return [_comparable(item) for item in value] if isinstance(value, list) else value
