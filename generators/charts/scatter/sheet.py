"""Lays points out on a grid's rungs, so that no marker or letter touches another."""

from collections.abc import Callable
from math import ceil

from trace_tasks_core import Reject, Stream

from .scene import Cell, Grid

Source = Callable[[], Cell | None]
"""Proposes a cell, or nothing if this try was no good."""

AROUND_A_BOUND = (-1, 0, 0, 1, 1, 2)
"""How many rungs inside a bound a point is put, when it is meant to be hard to judge."""

_APART = 18
"""The fewest pixels between two markers' middles, along one axis or the other."""
_TRIES = 60
_STEEPEST_TREND = 0.7


class Sheet:
    """The room that is taken so far. On a fine grid, a letter takes as much again above its point."""

    def __init__(self, grid: Grid) -> None:
        self.rungs, self.apart = grid.rungs, ceil(_APART / grid.pitch)
        self.inside = range(ceil(self.apart / 2), self.rungs - ceil(self.apart / 2) + 1)
        self._letter_rows = self.apart * grid.is_fine
        self._taken = [0] * (self.rungs + self.apart)  # a bit for each column

    def take(self, cell: Cell, lettered: bool = False) -> bool:
        """Claim the room for a point, if it is free."""
        x, y = cell
        top = y + self._letter_rows * lettered
        if x not in self.inside or y not in self.inside or top not in self.inside:
            return False
        rows, columns = range(y, top + self.apart), (1 << self.apart) - 1 << x
        for row in rows:
            if self._taken[row] & columns:
                return False
        for row in rows:
            self._taken[row] |= columns
        return True

    def place(self, source: Source, lettered: bool = False) -> Cell:
        """The first free cell that the source proposes."""
        for _ in range(_TRIES):
            if (cell := source()) and self.take(cell, lettered):
                return cell
        raise Reject


def bell(rng: Stream) -> float:
    """A number from -1 to 1, and most often near 0."""
    return rng.uniform() - rng.uniform()


def trend(rng: Stream, rungs: int) -> Callable[[], Cell]:
    """A source of points that thin out from the middle, around a slope of their own."""
    slope, middle = rng.uniform(-_STEEPEST_TREND, _STEEPEST_TREND), rungs / 2

    def cell() -> Cell:
        across = 1.15 * bell(rng)
        up = slope * across + (1.1 - abs(slope) / 2) * bell(rng)
        return round(middle * (1 + across)), round(middle * (1 + up))

    return cell
