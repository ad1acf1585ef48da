from trace_tasks_core import Draws, Guesses, Solution, counted, listing

from .scene import MultiSeriesTask, Table, any_values, draw_axes, mark


class ChartsLeadCountTask(MultiSeriesTask):
    """Count the periods in which one named series has a greater value than another."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("comparison", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level)
        first, second = draws.setup.sample(range(len(axes.names)), 2)
        leads, values = draws.aim(range(len(axes.labels) + 1)), any_values(draws.answer, axes)
        for turn, period in enumerate(draws.answer.shuffled(values)):
            period[first], period[second] = sorted((period[first], period[second]), reverse=turn < leads)
        return Table.of(axes, values, (first, second))

    def solve(self, state: Table, query: str) -> Solution:
        (first, second), (name, rival), labels = state.series, state.named, state.axes.labels
        ahead = [period for period, values in enumerate(state.values) if values[first] > values[second]]
        where = f"at {listing(labels[period] for period in ahead)}" if ahead else "nowhere"
        steps = [
            f"In order, {name} has {listing(state.line(first))}, while {rival} has {listing(state.line(second))}.",
            f"{name} is ahead {where}, which makes {counted(len(ahead), 'period')}.",
        ]
        return Solution(len(ahead), [mark(period, first) for period in ahead], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        first = state.series[0]
        middle = sum(state.axes.gridlines) / len(state.axes.gridlines)
        return {
            "ahead of all series": sum(values[first] == max(values) for values in state.values),
            "second series unread": sum(value > middle for value in state.line(first)),
            "above the period's mean": sum(values[first] * len(values) > sum(values) for values in state.values),
        }
