"""Where each format keeps the parts of a row that the checks need."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trace_tasks_core.editions import lasting, lasting_truth
from trace_tasks_core.rows import Row

from .recipe import NATIVE


@dataclass(frozen=True)
class Layout:
    """Each is a column, or `column.field`."""

    id: str
    ground_truth: str
    prompt: str

    def task_id(self, row: Row) -> str:
        """The task that a row's id names."""
        return str(part(row, self.id)).partition(".")[0]

    def truth(self, row: Row) -> dict[str, Any]:
        """What a row's `ground_truth` says in every edition."""
        return lasting_truth(part(row, self.ground_truth))

    def lasting(self, row: Row) -> Row:
        """The part of a row that is the same in every edition."""
        if self == LAYOUTS[NATIVE]:
            return lasting(row)
        return row | {self.prompt: None, self.ground_truth.partition(".")[0]: self.truth(row)}


LAYOUTS = {
    NATIVE: Layout("id", "ground_truth", "prompt"),
    "verl": Layout("extra_info.id", "reward_model.ground_truth", "prompt"),
    "easyr1": Layout("id", "answer", "problem"),
}


def part(row: Mapping[str, Any], path: str) -> Any:
    """The value at `column` or `column.field`, or None."""
    value: Any = row
    for name in path.split("."):
        value = value.get(name) if isinstance(value, Mapping) else None
    return value
