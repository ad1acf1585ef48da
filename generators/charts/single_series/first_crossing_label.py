from trace_tasks_core import Draws, Foil, Guesses, Solution, direction, tied_best
from trace_tasks_core.directions import directed
from trace_tasks_core.topics import arranged

from .courses import course_ranking, crowding
from .thresholds import Threshold, ThresholdTask, draw_awkward_sides, draw_sides

_LATER_CROSSINGS = 0.35


def _narrow_crossing(draws: Draws, query: str, level: int) -> Threshold:
    """On awkward axes: the series touches the threshold many times before it first passes it, by as little as can be."""
    axes, threshold, hits, misses = draw_awkward_sides(draws, query, level)
    rng, count, sign = draws.answer, len(axes.labels), direction(query).sign
    first = axes.labels.index(draws.aim(axes.labels[count // 4 :]))
    levels = [sign * level for level in course_ranking(rng, axes, first, rng.integer(1, count // 2))]
    crossings = sum(rng.chance(_LATER_CROSSINGS) for _ in range(first + 1, count))
    later = crowding(draws, hits, crossings) + crowding(draws, misses, count - first - 1 - crossings)
    before = arranged(crowding(draws, misses, first), levels[:first])
    return Threshold(axes, (*before, hits[0], *arranged(later, levels[first + 1 :])), threshold)


class ChartsFirstCrossingLabelTask(ThresholdTask):
    """Name the first label whose value is strictly above, or strictly below, a threshold."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("filtering", "comparison")
    foils = (Foil("narrow crossings missed", share=0.3),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Threshold:
        if draws.level.awkward_axes:
            return _narrow_crossing(draws, query, level)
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
        labels, scale, past = state.axes.labels, state.axes.scale, state.past(query)
        start = scale.minimum if direction(query).sign > 0 else scale.maximum
        values = [abs(value - start) for value in state.values]

        def first_over(limit: float) -> list[str]:
            return [label for label, value in zip(labels[1:], values[1:], strict=True) if value > limit][:1]

        return {
            "most extreme mark": labels[values.index(max(values))],
            "least far past the threshold": tied_best([labels[at] for at in past], [values[at] for at in past], -1),
            "narrow crossings missed": [labels[mark] for mark in state.past(query, 2 * scale.unit)[:1]],
            "first past the middle of the plot": first_over(0.55 * (scale.maximum - scale.minimum)),
            "first near the extreme": first_over(0.7 * max(values) + 0.3 * min(values)),
        }
