from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention

from .courses import CLOSE_UNITS, Sketch, draw_pair
from .scene import SIZES, Axes, MultiSeriesTask, Table, any_values, draw_axes, mark


def _neck_and_neck(draws: Draws, axes: Axes, pair: tuple[int, int]) -> Table:
    """Two series that keep overtaking each other, mostly by very little."""
    sketch, rng, count = Sketch.drawn(draws, axes), draws.answer, len(axes.labels)
    leads = draws.aim(range(count // 5, count - count // 5 + 1))
    for turn, period in enumerate(rng.shuffled(range(count))):
        gap = rng.integer(1, CLOSE_UNITS if rng.chance(draws.level.close_share) else sketch.span // 4)
        sketch.part(period, pair, gap if turn < leads else -gap)
    return sketch.table(pair)


class ChartsLeadCountTask(MultiSeriesTask):
    """Count the periods in which one named series has a greater value than another."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("comparison", "counting")
    levels = SIZES | Levels(close_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.4, 0.6, 0.85, 0.85))
    edition = 3

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level)
        first, second = draw_pair(draws.setup, axes)
        if axes.awkward:
            return _neck_and_neck(draws, axes, (first, second))
        leads, values = draws.aim(range(len(axes.labels) + 1)), any_values(draws.answer, axes)
        for turn, period in enumerate(draws.answer.shuffled(values)):
            period[first], period[second] = sorted((period[first], period[second]), reverse=turn < leads)
        return Table.of(axes, values, (first, second))

    def solve(self, state: Table, query: str) -> Solution:
        (first, second), (name, rival), labels = state.series, state.named, state.axes.labels
        ahead = [period for period, gap in enumerate(state.gaps) if gap > 0]
        pairs = (
            f"{state.reading(at, first)} and {state.reading(at, second)} at {labels[at]}" for at in range(len(labels))
        )
        where = listing(mention(labels[period], mark(period, first)) for period in ahead)
        steps = [
            f"{name} and {rival} have {'; '.join(pairs)}.",
            f"{name} is ahead {f'at {where}' if ahead else 'nowhere'}, which makes {counted(len(ahead), 'period')}.",
        ]
        if behind := [period for period in range(len(labels)) if period not in ahead]:
            miss = max(behind, key=state.gaps.__getitem__)
            steps.insert(1, f"The nearest miss is {labels[miss]}, where {name} is behind by {-state.gaps[miss]}.")
        return Solution(len(ahead), [mark(period, first) for period in ahead], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        first, scale = state.series[0], state.axes.scale
        middle = (scale.minimum + scale.maximum) / 2 + scale.unit
        return {
            "narrowest leads missed": sum(gap > scale.unit for gap in state.gaps),
            "ahead of all series": sum(values[first] == max(values) for values in state.values),
            "second series unread": sum(value > middle for value in state.line(first)),
            "above the period's mean": sum(values[first] * len(values) > sum(values) for values in state.values),
        }
