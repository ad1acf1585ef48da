from trace_tasks_core import Draws, Guesses, Solution

from .scene import counted_heights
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
        return state.beyond(query).count()

    def partial(self, state: Threshold, query: str) -> Guesses:
        middle = Threshold(state.axes, state.values, (state.axes.scale.maximum + state.axes.scale.step) // 2)
        return {
            "middle of the plot for the threshold": len(middle.past(query)),
            "near marks missed": len(state.past(query, 2 * state.axes.scale.step)),
        }
