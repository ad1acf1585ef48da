from collections.abc import Callable, Sequence
from statistics import median_high

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, only, require

from .courses import CLOSE, Sketch, shortfalls
from .scene import (
    SIZES,
    Axes,
    MultiSeriesTask,
    Table,
    any_values,
    draw_axes,
    judged_roughly,
    leaders,
    mark,
    move_leader,
    ranking,
)

_SIGNS = {"largest": 1, "smallest": -1}
_GLANCES: dict[str, Callable[[Sequence[int]], int]] = {
    "tallest marks only": max,
    "shortest marks only": min,
    "middle marks only": median_high,
    "tallest and shortest marks only": lambda values: max(values) + min(values),
    "two shortest marks only": lambda values: sum(sorted(values)[:2]),
    "two tallest marks only": lambda values: sum(sorted(values)[-2:]),
}
_KEPT = 0.28
"""The chance that a draw stays, for each glance at a few marks that finds its answer."""


def _close_totals(draws: Draws, axes: Axes, sign: int, wanted: int) -> Table:
    """All series share the change that brings a period to its total, so that no one mark shows it."""
    sketch, count = Sketch.drawn(draws, axes), len(axes.names)
    best = sum(map(sum, sketch.rows)) // len(axes.labels) + sign * sketch.span // 8
    for period, behind in enumerate(shortfalls(draws, len(axes.labels), wanted, sketch.span // 2)):
        row, total = sketch.rows[period], best - sign * behind
        for turn, series in enumerate(2 * draws.answer.shuffled(range(count))):  # a second round mends any rounding
            if missing := total - sum(row):
                sketch.move(period, series, row[series] + missing / max(1, count - turn))
    return sketch.table()


class ChartsExtremeTotalLabelTask(MultiSeriesTask):
    """Add up all series in each period, and name the period with the largest, or the smallest, total."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_set"
    reasoning = ("aggregation", "ranking")
    # Without negative values, the top of a stack is its total.
    levels = SIZES | CLOSE | Levels(signed_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 1.0, 1.0, 1.0))
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level, 3)
        wanted = axes.labels.index(draws.aim(axes.labels))
        if axes.awkward:
            return _close_totals(draws, axes, _SIGNS[query], wanted)
        # The numbers are part of the setup, as few sets of them pass. Where each one stands is left to the answer.
        numbers, sign = any_values(draws.setup, axes), _SIGNS[query]
        best = only(leaders(list(map(sum, numbers)), sign))
        for glance in _GLANCES.values():
            require(draws.setup.chance(_KEPT) or leaders(list(map(glance, numbers)), sign) != [best])
        values = [draws.answer.shuffled(period) for period in draws.answer.shuffled(numbers)]
        move_leader(values, list(map(sum, values)), sign, wanted)
        return Table.of(axes, values)

    def solve(self, state: Table, query: str) -> Solution:
        totals, labels = list(map(sum, state.values)), state.axes.labels
        period = only(leaders(totals, _SIGNS[query]))
        rival = ranking(totals, _SIGNS[query])[1]
        steps = [
            f"The totals are {listing(f'{total} at {label}' for total, label in zip(totals, labels, strict=True))}.",
            f"The {query} is {state.added(period)}, at {labels[period]}.",
            f"The next is {state.added(rival)}, at {labels[rival]}.",
            *state.located(period),
        ]
        return Solution(labels[period], [mark(period, series) for series in range(len(state.axes.names))], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        scores = {name: list(map(glance, state.values)) for name, glance in _GLANCES.items()}
        scores["one series only"] = state.line(0)
        if state.axes.scale.minimum:
            scores["negative values left out"] = [sum(max(0, value) for value in values) for values in state.values]
            scores["positive values left out"] = [sum(min(0, value) for value in values) for values in state.values]
        found = {name: leaders(row, _SIGNS[query]) for name, row in scores.items()}
        found |= judged_roughly(state, list(map(sum, state.values)), _SIGNS[query])
        return {name: [state.axes.labels[period] for period in best] for name, best in found.items()}
