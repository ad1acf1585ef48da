from trace_tasks_core import Draws, Guesses, Solution, counted

from .scene import counted_heights, marks
from .thresholds import Threshold, ThresholdTask, draw_sides


class ChartsThresholdCountTask(ThresholdTask):
    """Count the marks whose value is strictly above, or strictly below, a threshold."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Threshold:
        axes, threshold, hits, misses = draw_sides(draws, query, level)
        return Threshold(axes, axes.values(counted_heights(draws, axes, level, hits, misses)), threshold)

    def solve(self, state: Threshold, query: str) -> Solution:
        found, limit = state.past(query), state.threshold
        steps = [f"Strictly {query} {limit}, the chart shows {state.readings(found) if found else 'no value'}."]
        if ties := state.values.count(limit):
            steps.append(f"This leaves out {counted(ties, 'mark')} at exactly {limit}.")
        return Solution(len(found), marks(found), [*steps, f"That makes {counted(len(found), 'mark')}."])

    def partial(self, state: Threshold, query: str) -> Guesses:
        return {
            "ties counted": len(state.past(query, 0)),
            "wrong side": len(state.values) - len(state.past(query, 0)),
            "near marks missed": len(state.past(query, 2 * state.axes.scale.step)),
        }
