from statistics import mode

from trace_tasks_core import Draws, Guesses, Solution

from .courses import aim_many, crowding, following
from .scene import counted_heights
from .thresholds import Threshold, ThresholdTask, draw_awkward_sides, draw_sides


class ChartsThresholdCountTask(ThresholdTask):
    """Count the marks whose value is strictly above, or strictly below, a threshold."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Threshold:
        if draws.level.awkward_axes:
            axes, threshold, hits, misses = draw_awkward_sides(draws, query, level)
            wanted = aim_many(draws, axes)
            values = crowding(draws, hits, wanted) + crowding(draws, misses, len(axes.labels) - wanted)
            return Threshold(axes, following(draws.answer, axes, values), threshold)
        axes, threshold, hits, misses = draw_sides(draws, query, level)
        return Threshold(axes, axes.values(counted_heights(draws, axes, level, hits, misses)), threshold)

    def solve(self, state: Threshold, query: str) -> Solution:
        return state.beyond(query).count()

    def partial(self, state: Threshold, query: str) -> Guesses:
        scale = state.axes.scale
        middle = Threshold(state.axes, state.values, (scale.minimum + scale.maximum + scale.unit) // 2)
        rounded = Threshold(state.axes, state.values, scale.step * round(state.threshold / scale.step))
        commonest = Threshold(state.axes, state.values, mode(state.values))
        return {
            "commonest value for the threshold": len(commonest.past(query)),
            "middle of the plot for the threshold": len(middle.past(query)),
            "near marks missed": len(state.past(query, 2 * scale.unit)),
            **({"nearest gridline for the threshold": len(rounded.past(query))} if scale.parts > 1 else {}),
        }
