"""A series with some marks to be left out, which the what-if tasks share."""

from dataclasses import dataclass

from trace_tasks_core import Draws, Levels, Measure, Solution, Stream, listing, require

from .courses import drifting
from .scene import FEW_MARKS as FEW_MARKS
from .scene import SMALL_SIZES, Axes, Series, any_heights, sized_axes

REMOVALS = SMALL_SIZES | Levels(removed_marks=(2, 2, 3, 3, 4, 4, 5, 5, 6, 7))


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

    def added_up(self) -> Solution:
        """The total of the kept marks, proved by them."""
        kept = self.things().without([self.axes.labels[mark] for mark in self.removed])
        return kept.total(Measure("their values", self.value.of))

    def working(self) -> list[str]:
        """The rationale up to the total."""
        return list(self.added_up().steps)


def any_values(rng: Stream, axes: Axes) -> list[int]:
    """A value for each mark."""
    return drifting(rng, axes, {}) if axes.awkward else list(axes.values(any_heights(rng, axes)))


def draw_removal(draws: Draws, level: int) -> tuple[Axes, tuple[int, ...], int]:
    """The axes, the marks to leave out, and one of the others."""
    size = REMOVALS.at(level, vars(draws.level))
    axes = sized_axes(draws, size, signed=False)
    removals = min(size.removed_marks, len(axes.labels) - 2)
    require(removals == size.removed_marks or not draws.pinned("removed_marks"))
    other, *removed = draws.setup.sample(range(len(axes.labels)), 1 + removals)
    return axes, tuple(sorted(removed)), other
