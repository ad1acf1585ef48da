"""A task's named levels as text, for the listing, the catalogue and the gallery."""

import json

from trace_tasks_core.registry import TaskRecord


def level_range(record: TaskRecord) -> str:
    """`1-10`, as `--level` takes it."""
    return f"1-{record.top_level}"


def level_table(record: TaskRecord) -> list[list[str]]:
    """A heading of level numbers, then a line for each parameter, with its values as `--params` takes them."""
    heading = ["level", *(str(level) for level in range(1, record.top_level + 1))]
    return [heading, *([name, *map(_written, values)] for name, values in record.levels.items())]


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
