from trace_tasks_core import Draws, Guesses, Solution, listing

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
        narrow = (hits if query == "above" else hits[::-1])[: 1 + axes.scale.lines // 8]
        hits = [*hits, *[*narrow] * (len(hits) // len(narrow))]
        past = [(rng.chance(0.7) and mark > first) or mark == first for mark in range(len(axes.labels))]
        return Threshold(axes, axes.values(rng.pick(hits if hit else misses) for hit in past), threshold)

    def solve(self, state: Threshold, query: str) -> Solution:
        first, limit = state.past(query)[0], state.threshold
        earlier = listing(state.values[:first])
        steps = [
            f"The series opens with {earlier}, and so far nothing is strictly {query} {limit}.",
            f"Next comes {state.readings([first])}, which is {query} {limit}.",
        ]
        return Solution(state.axes.labels[first], f"mark_{first}", steps)

    def partial(self, state: Threshold, query: str) -> Guesses:
        labels, past = state.axes.labels, state.past(query)
        values = [value if query == "above" else state.axes.scale.maximum - value for value in state.values]

        def first_over(limit: float) -> list[str]:
            return [label for label, value in zip(labels[1:], values[1:], strict=True) if value > limit][:1]

        return {
            "ties counted": labels[state.past(query, 0)[0]],
            "most extreme mark": labels[values.index(max(values))],
            "any mark past the threshold": [labels[mark] for mark in past],
            "least far past the threshold": labels[min(past, key=values.__getitem__)],
            "first past the middle of the plot": first_over(0.55 * state.axes.scale.maximum),
            "first near the extreme": first_over(0.7 * max(values) + 0.3 * min(values)),
        }
