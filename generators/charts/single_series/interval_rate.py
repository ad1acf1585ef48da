from trace_tasks_core import Draws, Guesses, Solution, require

from .intervals import Interval, IntervalTask
from .scene import any_heights, draw_axes

# For each level: how many steps the interval may span.
_SPANS = ((2, 3, 4), (2, 3, 4, 5), (3, 4, 5, 6), (4, 5, 6, 8), (5, 6, 8, 10, 12))


class ChartsIntervalRateTask(IntervalTask):
    """Divide the change between two labels by the number of steps from one to the other."""

    answer_type = "number"

    def sample(self, draws: Draws, query: str, level: int) -> Interval:
        axes = draw_axes(draws, level)
        span = min(draws.setup.pick(_SPANS[level - 1]), len(axes.labels) - 1)
        start, heights = draws.setup.below(len(axes.labels) - span), any_heights(draws.answer, axes)
        rises = range(1 - heights[start], axes.scale.lines + 1 - heights[start])
        exact = [rise for rise in rises if rise and 100 * rise * axes.scale.step % span == 0]
        require(exact)
        heights[start + span] = heights[start] + draws.answer.pick(exact)
        return Interval(axes, axes.values(heights), start, start + span)

    def solve(self, state: Interval, query: str) -> Solution:
        span = state.end - state.start
        rate = state.change / span
        last = f"The labels are {span} steps apart, and {state.change} / {span} = {rate:g}."
        return Solution(rate, state.ends, [*state.working(), last])

    def partial(self, state: Interval, query: str) -> Guesses:
        return {
            "sign ignored": abs(state.change) / (state.end - state.start),
            "divided by the marks": state.change / (state.end - state.start + 1),
            "first step only": state.values[state.start + 1] - state.values[state.start],
        }
