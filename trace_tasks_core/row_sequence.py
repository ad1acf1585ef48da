"""A split's rows by position."""

from collections.abc import Sequence
from typing import Any, overload

from .notebook import ShownRow
from .plan import Plan
from .rows import Row


class RowSequence(Sequence[Row]):
    """Draws each row when it is asked for. It holds only settings, so any length costs the same."""

    def __init__(self, plan: Plan, split: str, indices: range) -> None:
        self._plan, self._split, self._indices = plan, split, indices

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, position: int) -> Row: ...
    @overload
    def __getitem__(self, position: slice) -> "RowSequence": ...
    def __getitem__(self, position: int | slice) -> "Row | RowSequence":
        try:
            index = self._indices[position]
        except IndexError:
            raise IndexError(f"There are {len(self):,} rows, so none at {position}; raise num_examples.") from None
        except TypeError:
            raise TypeError(f"Rows are taken by position or by slice, not by {position!r}.") from None
        if isinstance(index, range):
            return RowSequence(self._plan, self._split, index)
        return ShownRow(self._plan.row(self._split, index, encoded=False))

    def __repr__(self) -> str:
        return f"<{len(self):,} {self._split} rows of {self._plan.name}>"


def rows(name: str = "all", split: str = "train", **options: Any) -> RowSequence:
    """The rows that `load_dataset` gives for these options, each as quick to reach as the first."""
    plan = Plan(name, **options)
    return RowSequence(plan, split, plan.indices(split))
