from itertools import accumulate, pairwise
from statistics import mode

from trace_tasks_core import Draws, Foil, Guesses, Solution, direction, require, tied_best
from trace_tasks_core.directions import directed

from .courses import crowding, following
from .thresholds import Threshold, ThresholdTask, draw_awkward_sides, draw_sides

_RECORD_CHANCE = 0.08


def _creeping(draws: Draws, query: str, level: int) -> Threshold:
    """On awkward axes: the series sets record after narrow record, and only the threshold tells which one is asked."""
    axes, threshold, _, _ = draw_awkward_sides(draws, query, level)
    rng, count, ladder = draws.answer, len(axes.labels), axes.scale.ladder(direction(query).sign)
    first = axes.labels.index(draws.aim(axes.labels[max(1, count // 5) :]))
    is_record = [rng.chance(_RECORD_CHANCE) or mark in (0, first) for mark in range(count)]
    records = list(accumulate(is_record))
    dips = following(rng, axes, crowding(draws, range(len(ladder) // 2), count))
    rungs = []
    for mark in range(count):
        ceiling = ladder.index(threshold) + 1 + records[mark] - records[first]
        require(0 < ceiling < len(ladder))
        rungs.append(ceiling if is_record[mark] else ceiling - dips[mark] % (ceiling + 1))
    return Threshold(axes, tuple(ladder[rung] for rung in rungs), threshold)


class ChartsFirstCrossingLabelTask(ThresholdTask):
    """Name the first label whose value is strictly above, or strictly below, a threshold."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("filtering", "comparison")
    foils = (Foil("narrow crossings missed", share=0.25), Foil("record after the longest wait", share=0.25))
    reads_order = True
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Threshold:
        if draws.level.awkward_axes:
            return _creeping(draws, query, level)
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

        records = [values.index(record) for record in dict.fromkeys(accumulate(values, max))]
        return {
            "record after the longest wait": labels[max(pairwise(records), key=lambda pair: pair[1] - pair[0])[1]],
            "most extreme mark": labels[values.index(max(values))],
            "least far past the threshold": tied_best([labels[at] for at in past], [values[at] for at in past], -1),
            "narrow crossings missed": [labels[mark] for mark in state.past(query, 2 * scale.unit)[:1]],
            "first past the middle of the plot": first_over(0.55 * (scale.maximum - scale.minimum)),
            "first past the commonest value": first_over(mode(values)),
            "first near the extreme": first_over(0.7 * max(values) + 0.3 * min(values)),
        }
