"""What `params` may pin: a scene's looks, and a task's knobs and level parameters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .draw.look import look_axes
from .errors import GenerationError, OptionError, unknown
from .options import DEGRADATIONS
from .phrases import listing
from .sampling import pose
from .task import Task, levels_of


def declared_params(task: Task[Any]) -> dict[str, Sequence[Any]]:
    """All that `params` may pin for a task. A level parameter can take the value that it has at any level."""
    by_level = {name: tuple(dict.fromkeys(values)) for name, values in levels_of(task).items()}
    return {**look_axes(task.scene), **task.knobs, **by_level, "degradation": DEGRADATIONS}


def checked_params(tasks: Sequence[Task[Any]], params: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The pins of each task: those that it declares. Each pin must suit at least one of the tasks."""
    declared = {task.task_id: declared_params(task) for task in tasks}
    pins: dict[str, dict[str, Any]] = {task_id: {} for task_id in declared}
    for name, value in sorted(params.items(), key=lambda pin: str(pin[0])):
        offers = {task_id: axes[name] for task_id, axes in declared.items() if name in axes}
        if not offers:
            raise unknown("param", name, dict.fromkeys(name for axes in declared.values() for name in axes))
        takers = [task_id for task_id, values in offers.items() if value in values]
        if not takers:
            raise unknown(name, value, dict.fromkeys(value for values in offers.values() for value in values))
        for task_id in takers:
            pins[task_id][name] = offers[task_id][offers[task_id].index(value)]
    return pins


def check_levels_allow(task: Task[Any], pins: Mapping[str, Any], levels: Iterable[int], queries: Sequence[str]) -> None:
    """Refuse level parameters that leave a level without questions now, and not when a stream gets to that level."""
    pinned = {name: value for name, value in pins.items() if name in levels_of(task)}
    if not pinned:
        return

    def allows(level: int) -> bool:
        try:
            for query in queries:
                pose(task, 0, query, level, pins)
        except GenerationError:
            return False
        return True

    if barred := [level for level in levels if level <= task.top_level and not allows(level)]:
        others = [level for level in range(1, task.top_level + 1) if level not in barred and allows(level)]
        choice = f"Choose `level` from {listing(others)}, or leave" if others else "Leave"
        raise OptionError(
            f"The params {pinned} leave {task.task_id} no question at level {listing(barred)}. "
            f"{choice} that task out, or change the params."
        )
