"""A series with some marks to be left out, which the what-if tasks share."""

from dataclasses import dataclass

from trace_tasks_core import Draws, listing

from .scene import FEW_MARKS, Axes, Series, draw_axes

_REMOVED = (2, 2, 3, 3, 4)


@dataclass(frozen=True)
class Removal(Series):
    removed: tuple[int, ...]

    @property
    def kept(self) -> list[int]:
        return [mark for mark in range(len(self.values)) if mark not in self.removed]

    @property
    def total(self) -> int:
        """The sum of the kept values."""
        return sum(self.values[mark] for mark in self.kept)

    @property
    def removed_labels(self) -> str:
        return listing(self.axes.labels[mark] for mark in self.removed)

    def working(self) -> list[str]:
        """The rationale up to the total."""
        return [
            f"Without {self.removed_labels}, the chart shows {self.readings(self.kept)}.",
            f"These {len(self.kept)} values add up to {self.total}.",
        ]


def draw_removal(draws: Draws, level: int) -> tuple[Axes, tuple[int, ...], int]:
    """The axes, the marks to leave out, and one of the others."""
    axes = draw_axes(draws, level, FEW_MARKS)
    other, *removed = draws.setup.sample(range(len(axes.labels)), 1 + _REMOVED[level - 1])
    return axes, tuple(sorted(removed)), other
