from trace_tasks_core import Draws, Guesses, Solution, direction
from trace_tasks_core.directions import directed

from .thresholds import Threshold, ThresholdTask, draw_sides


class ChartsFirstCrossingLabelTask(ThresholdTask):
    """Name the first label whose value is strictly above, or strictly below, a threshold."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("filtering", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> Threshold:
        axes, threshold, hits, misses = draw_sides(draws, query, level)
        first, rng = axes.labels.index(draws.aim(axes.labels[1:])), draws.answer
        # Many crossings are narrow, or the first would stand out to a reader who never finds the threshold.
        narrow = hits[:: direction(query).sign][: 1 + axes.scale.lines // 8]
        hits = [*hits, *[*narrow] * (len(hits) // len(narrow))]
        past = [(rng.chance(0.7) and mark > first) or mark == first for mark in range(len(axes.labels))]
        return Threshold(axes, axes.values(rng.pick(hits if hit else misses) for hit in past), threshold)

    def solve(self, state: Threshold, query: str) -> Solution:
        first, way = state.beyond(query).first(), direction(query)
        if earlier := range(first.one.value):
            closest = max(earlier, key=lambda mark: way.sign * state.values[mark])
            farther = directed("{higher|lower}", way)
            first = first.say(f"Before it, the series gets no {farther} than {state.readings([closest])}.")
        return first.label()

    def partial(self, state: Threshold, query: str) -> Guesses:
        labels, past = state.axes.labels, state.past(query)
        values = [value if direction(query).sign > 0 else state.axes.scale.maximum - value for value in state.values]

        def first_over(limit: float) -> list[str]:
            return [label for label, value in zip(labels[1:], values[1:], strict=True) if value > limit][:1]

        return {
            "most extreme mark": labels[values.index(max(values))],
            "least far past the threshold": labels[min(past, key=values.__getitem__)],
            "first past the middle of the plot": first_over(0.55 * state.axes.scale.maximum),
            "first near the extreme": first_over(0.7 * max(values) + 0.3 * min(values)),
        }
