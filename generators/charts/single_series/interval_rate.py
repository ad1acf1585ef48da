from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, require

from .intervals import Interval, IntervalTask, changing
from .scene import SIZES, any_heights, draw_axes

# The numbers of steps that an interval may span. Too few changes divide by 7, 9 or 11 into an exact decimal.
_SPANS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 25, 30, 40, 50, 60, 75, 80)


def _exact(rng: Stream, changes: Sequence[int], span: int) -> int:
    """One of the changes that leave a rate of at most two decimal places."""
    exact = [change for change in changes if change and 100 * change % span == 0]
    require(exact)
    return rng.pick(exact)


class ChartsIntervalRateTask(IntervalTask):
    """Divide the change between two labels by the number of steps from one to the other."""

    answer_type = "number"
    levels = SIZES | Levels(
        shortest_span=(2, 2, 3, 4, 5, 5, 8, 15, 30, 30),
        longest_span=(4, 5, 6, 8, 12, 16, 25, 40, 80, 80),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Interval:
        axes = draw_axes(draws, level)
        shortest, longest, room = draws.level.shortest_span, draws.level.longest_span, len(axes.labels) - 1
        require(longest <= room or not draws.pinned("longest_span"))
        span = min(draws.setup.pick([span for span in _SPANS if shortest <= span <= longest]), room)
        start = draws.setup.below(len(axes.labels) - span)
        if axes.awkward:
            most = 2 * len(axes.scale.ladder()) // 3
            changes = [axes.scale.unit * rise for rise in range(-most, most + 1)]
            return changing(draws.answer, axes, start, start + span, _exact(draws.answer, changes, span))
        heights = any_heights(draws.answer, axes)
        rises = range(1 - heights[start], axes.scale.lines + 1 - heights[start])
        heights[start + span] = heights[start] + _exact(draws.answer, axes.values(rises), span) // axes.scale.step
        return Interval(axes, axes.values(heights), start, start + span)

    def solve(self, state: Interval, query: str) -> Solution:
        span = state.end - state.start
        rate = state.change / span
        last = f"The labels are {span} steps apart, and {state.change} / {span} = {rate:.10g}."
        return Solution(rate, state.ends, [*state.working(), last])

    def partial(self, state: Interval, query: str) -> Guesses:
        return {
            "sign ignored": abs(state.change) / (state.end - state.start),
            "divided by the marks": state.change / (state.end - state.start + 1),
            "first step only": state.values[state.start + 1] - state.values[state.start],
        }
