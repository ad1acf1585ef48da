from trace_tasks_core import Draws, Guesses, Solution

from .intervals import Interval, IntervalTask, changing
from .scene import any_heights, draw_axes


class ChartsValueChangeTask(IntervalTask):
    """Read the values at two labels, and give the later one less the earlier one."""

    answer_type = "integer"

    def sample(self, draws: Draws, query: str, level: int) -> Interval:
        axes = draw_axes(draws, level)
        start, end = sorted(draws.setup.sample(axes.unlabelled or range(len(axes.labels)), 2))
        if axes.awkward:
            unit, most = axes.scale.unit, 2 * len(axes.scale.ladder()) // 3
            return changing(draws.answer, axes, start, end, draws.aim(range(-unit * most, unit * most + 1, unit)))
        step, lines = axes.scale.step, axes.scale.lines
        rise = draws.aim(range(-step * (lines - 3), step * (lines - 2), step)) // step
        heights = any_heights(draws.answer, axes)
        heights[start] = draws.answer.integer(max(1, 1 - rise), min(lines, lines - rise))
        heights[end] = heights[start] + rise
        return Interval(axes, axes.values(heights), start, end)

    def solve(self, state: Interval, query: str) -> Solution:
        return Solution(state.change, state.ends, state.working())

    def partial(self, state: Interval, query: str) -> Guesses:
        return {
            "sign ignored": abs(state.change),
            "gridlines counted": state.change // state.axes.scale.step,
            "last step only": state.values[state.end] - state.values[state.end - 1],
        }
