from trace_tasks_core import Draws, Guesses, Solution, only, require

from .scene import MultiSeriesTask, Table, any_values, draw_axes, leaders, mark

_SIGNS = {"highest": 1, "lowest": -1}


class ChartsValueAtExtremeTask(MultiSeriesTask):
    """Find the period in which one series is at its highest, or its lowest, and read another series there."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "point_map"
    roles = ("extreme", "value")
    reasoning = ("ranking", "reading")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level)
        first, second = draws.setup.sample(range(len(axes.names)), 2)
        wanted, values = draws.aim(axes.gridlines[1:-1]), any_values(draws.answer, axes)
        period = values[only(leaders([period[first] for period in values], _SIGNS[query]))]
        require(period[first] != wanted)
        if wanted in period:
            period[period.index(wanted)] = period[second]
        period[second] = wanted
        return Table.of(axes, values, (first, second))

    def solve(self, state: Table, query: str) -> Solution:
        (first, second), (name, other) = state.series, state.named
        period = only(leaders(state.line(first), _SIGNS[query]))
        values, label = state.values[period], state.axes.labels[period]
        steps = [
            f"{name} is {query} at {label}, where it has {values[first]}.",
            f"At {label}, {other} has {values[second]}.",
        ]
        return Solution(values[second], {"extreme": mark(period, first), "value": mark(period, second)}, steps)

    def partial(self, state: Table, query: str) -> Guesses:
        line, sign = state.line(state.series[1]), _SIGNS[query]
        return {
            "first series unread": line,
            "second series' own extreme": line[leaders(line, sign)[0]],
            "extreme total instead": [line[period] for period in leaders(list(map(sum, state.values)), sign)],
        }
