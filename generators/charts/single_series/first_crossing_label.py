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
        past = [(rng.chance(0.6) and mark > first) or mark == first for mark in range(len(axes.labels))]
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
        labels, extreme = state.axes.labels, (max if query == "above" else min)(state.values)
        return {
            "ties counted": labels[state.past(query, 0)[0]],
            "most extreme mark": labels[state.values.index(extreme)],
            "any mark past the threshold": [labels[mark] for mark in state.past(query)],
        }
