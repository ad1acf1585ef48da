from dataclasses import dataclass

from trace_tasks_core import Draws, Solution

from .courses import CLOSE, aim_many, between_gridlines, crowding, following
from .scene import GUIDES, SIZES, Axes, Series, SeriesTask, counted_heights, draw_axes


@dataclass(frozen=True)
class Band(Series):
    low: int
    high: int


def _crowded_band(draws: Draws, axes: Axes, level: int) -> Band:
    """A band on awkward axes, with many marks just inside and just outside each bound."""
    rng, ladder = draws.answer, axes.scale.ladder()
    fifth = len(ladder) // 5
    low = draws.setup.pick(between_gridlines(axes, ladder[fifth : 2 * fifth + 1]))
    high = draws.setup.pick(between_gridlines(axes, ladder[-2 * fifth - 1 : -fifth]))
    first, last = ladder.index(low), ladder.index(high)
    inside, wanted = ladder[first : last + 1], aim_many(draws, axes)
    values = []
    for upper, lower, count in (
        (inside[::-1], inside, wanted),
        (ladder[last + 1 :], ladder[first - 1 :: -1], len(axes.labels) - wanted),
    ):
        high_ones = round(count * rng.uniform(0.25, 0.75))
        values += crowding(draws, upper, high_ones) + crowding(draws, lower, count - high_ones)
    return Band(axes.guided(level, low, high, pins=vars(draws.level)), following(rng, axes, values), low, high)


class ChartsBandCountTask(SeriesTask[Band]):
    """Count the marks whose value lies between two bounds, both included."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")
    levels = SIZES | GUIDES | CLOSE

    def sample(self, draws: Draws, query: str, level: int) -> Band:
        axes = draw_axes(draws, level)
        if axes.awkward:
            return _crowded_band(draws, axes, level)
        step, lines = axes.scale.step, axes.scale.lines
        width = draws.setup.integer(3, lines // 2 - 1)
        low = draws.setup.integer(3, lines - width - 2)
        high = low + width
        misses = [*range(1, low), low - 1, high + 1, *range(high + 1, lines + 1)]
        values = axes.values(counted_heights(draws, axes, level, range(low, high + 1), misses))
        bounds = low * step, high * step
        return Band(axes.guided(level, *bounds, pins=vars(draws.level)), values, *bounds)

    def solve(self, state: Band, query: str) -> Solution:
        return state.things().between(state.value, state.low, state.high).count()

    def slots(self, state: Band) -> dict[str, object]:
        return {**super().slots(state), "low": state.low, "high": state.high}
