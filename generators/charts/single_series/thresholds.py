"""A value to be passed upwards or downwards, which the tasks on thresholds share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Things, direction

from .courses import CLOSE, between_gridlines
from .scene import GUIDES, SIZES, Axes, Series, SeriesTask, draw_axes


@dataclass(frozen=True)
class Threshold(Series):
    threshold: int

    def past(self, side: str, margin: int = 1) -> list[int]:
        """The marks that are at least `margin` `above`, or `below`, the threshold."""
        sign = direction(side).sign
        return [mark for mark, value in enumerate(self.values) if sign * (value - self.threshold) >= margin]

    def beyond(self, side: str) -> Things[int]:
        """The marks that are strictly `above`, or `below`, the threshold."""
        return self.things().beyond(self.value, direction(side), self.threshold)


class Sides(NamedTuple):
    """Axes, a threshold on a gridline, and the heights that are and are not past it."""

    axes: Axes
    threshold: int
    hits: Sequence[int]
    misses: Sequence[int]


def draw_sides(draws: Draws, side: str, level: int) -> Sides:
    """Misses favour the threshold itself, so that reading the word "strictly" matters."""
    axes = draw_axes(draws, level)
    lines = axes.scale.lines
    height = draws.setup.integer(lines // 5 + 1, lines - lines // 5)
    above, below = range(height + 1, lines + 1), range(1, height)
    hits, others = (above, below) if direction(side).sign > 0 else (below, above)
    threshold = height * axes.scale.step
    misses = [*others, *[height] * (1 + len(others) // 4)]
    return Sides(axes.guided(level, threshold, pins=vars(draws.level)), threshold, hits, misses)


def draw_awkward_sides(draws: Draws, side: str, level: int) -> Sides:
    """The same on awkward axes, but with values for heights, from the threshold outwards."""
    axes = draw_axes(draws, level)
    ladder = axes.scale.ladder(direction(side).sign)
    quarter = len(ladder) // 4
    threshold = draws.setup.pick(between_gridlines(axes, ladder[quarter:-quarter]))
    rung = ladder.index(threshold)
    return Sides(axes.guided(level, threshold, pins=vars(draws.level)), threshold, ladder[rung + 1 :], ladder[rung::-1])


class ThresholdTask(SeriesTask[Threshold]):
    queries = ("above", "below")
    levels = SIZES | GUIDES | CLOSE

    def slots(self, state: Threshold) -> dict[str, object]:
        return {**super().slots(state), "threshold": state.threshold}
