from dataclasses import dataclass

from trace_tasks_core import Draws, Solution

from .scene import GUIDES, SIZES, Series, SeriesTask, counted_heights, draw_axes


@dataclass(frozen=True)
class Band(Series):
    low: int
    high: int


class ChartsBandCountTask(SeriesTask[Band]):
    """Count the marks whose value lies between two bounds, both included."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")
    levels = SIZES | GUIDES

    def sample(self, draws: Draws, query: str, level: int) -> Band:
        axes = draw_axes(draws, level)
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

    def slots(self, state: Band) -> dict[str, int]:
        return {"low": state.low, "high": state.high}
