"""Difficulty as named parameters, each with a value for every level."""

from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from .errors import DefinitionError

LEVELS = (1, 2, 3, 4, 5)
"""The levels that every task has, and the default."""

TOP_LEVEL = 10

Value = int | float | str


class Levels(Mapping[str, tuple[Value, ...]]):
    """`Levels(rows=(6, 8, 11, 14, 18), conditions=(1, 1, 2, 2, 3))`. A sampler reads `draws.level.rows`."""

    def __init__(self, **by_level: Sequence[Value]) -> None:
        self._table = {name: tuple(values) for name, values in by_level.items()}
        self.top = max(map(len, self._table.values()), default=LEVELS[-1])
        for name, values in self._table.items():
            if len(values) != self.top or not LEVELS[-1] <= self.top <= TOP_LEVEL:
                raise DefinitionError(
                    f"The level parameter {name!r} has {len(values)} values. Give every parameter one for each level, "
                    f"from level 1 to a top level of {LEVELS[-1]} to {TOP_LEVEL}."
                )
            if not all(isinstance(value, Value) for value in values):
                raise DefinitionError(
                    f"The level parameter {name!r} must hold numbers, names or booleans, so that users can pin it. "
                    "Split a pair or a range into two parameters."
                )

    def __getitem__(self, name: str) -> tuple[Value, ...]:
        return self._table[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)

    def __or__(self, own: "Levels") -> "Levels":
        """A scene's parameters with a task's own, which win. The levels end where those of either do."""
        top = min(self.top, own.top)
        return Levels(**{name: values[:top] for name, values in {**self, **own}.items()})

    def at(self, level: int, pins: Mapping[str, Any]) -> SimpleNamespace:
        """The values at one level, but for those that are pinned."""
        return SimpleNamespace(**{name: pins.get(name, values[level - 1]) for name, values in self._table.items()})


NO_LEVELS = Levels()
