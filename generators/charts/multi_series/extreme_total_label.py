from collections.abc import Callable, Sequence
from statistics import median_high

from trace_tasks_core import Draws, Guesses, Solution, listing, only, require

from .scene import MultiSeriesTask, Table, any_values, draw_axes, leaders, mark, move_leader

_SIGNS = {"largest": 1, "smallest": -1}
_GLANCES: dict[str, Callable[[Sequence[int]], int]] = {
    "tallest marks only": max,
    "shortest marks only": min,
    "middle marks only": median_high,
    "tallest and shortest marks only": lambda values: max(values) + min(values),
}


class ChartsExtremeTotalLabelTask(MultiSeriesTask):
    """Add up all series in each period, and name the period with the largest, or the smallest, total."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_set"
    reasoning = ("aggregation", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level, 3)
        wanted, values = axes.labels.index(draws.aim(axes.labels)), any_values(draws.answer, axes)
        move_leader(values, list(map(sum, values)), _SIGNS[query], wanted)
        # Each glance at a few marks that finds the answer makes the draw less likely to stay.
        for glance in _GLANCES.values():
            require(draws.answer.chance(0.3) or leaders(list(map(glance, values)), _SIGNS[query]) != [wanted])
        return Table.of(axes, values)

    def solve(self, state: Table, query: str) -> Solution:
        totals, labels = list(map(sum, state.values)), state.axes.labels
        period = only(leaders(totals, _SIGNS[query]))
        steps = [
            f"The totals are {listing(f'{total} at {label}' for total, label in zip(totals, labels, strict=True))}.",
            f"The {query} is {' + '.join(map(str, state.values[period]))} = {totals[period]}, at {labels[period]}.",
        ]
        return Solution(labels[period], [mark(period, series) for series in range(len(state.axes.names))], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        scores = {name: list(map(glance, state.values)) for name, glance in _GLANCES.items()}
        scores["one series only"] = state.line(0)
        return {name: [state.axes.labels[at] for at in leaders(row, _SIGNS[query])] for name, row in scores.items()}
