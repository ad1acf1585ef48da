from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, counted

from .scene import Series, SeriesTask, counted_heights, draw_axes, marks


@dataclass(frozen=True)
class Band(Series):
    low: int
    high: int


class ChartsBandCountTask(SeriesTask[Band]):
    """Count the marks whose value lies between two bounds, both included."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Band:
        axes = draw_axes(draws, level)
        step, lines = axes.scale.step, axes.scale.lines
        width = draws.setup.integer(3, lines // 2 - 1)
        low = draws.setup.integer(3, lines - width - 2)
        high = low + width
        misses = [*range(1, low), low - 1, high + 1, *range(high + 1, lines + 1)]
        values = axes.values(counted_heights(draws, axes, level, range(low, high + 1), misses))
        return Band(axes.guided(level, low * step, high * step), values, low * step, high * step)

    def solve(self, state: Band, query: str) -> Solution:
        found = [mark for mark, value in enumerate(state.values) if state.low <= value <= state.high]
        shown = state.readings(found) if found else "no value"
        steps = [
            f"From {state.low} to {state.high} inclusive, the chart shows {shown}.",
            f"That makes {counted(len(found), 'mark')}.",
        ]
        return Solution(len(found), marks(found), steps)

    def slots(self, state: Band) -> dict[str, int]:
        return {"low": state.low, "high": state.high}

    def partial(self, state: Band, query: str) -> Guesses:
        return {
            "lower bound only": sum(value >= state.low for value in state.values),
            "upper bound only": sum(value <= state.high for value in state.values),
            "bounds left out": sum(state.low < value < state.high for value in state.values),
        }
