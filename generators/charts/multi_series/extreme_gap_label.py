from trace_tasks_core import Draws, Guesses, Solution, listing, only

from .scene import MultiSeriesTask, Table, any_values, draw_axes, leaders, mark, move_leader

_SIGNS = {"widest": 1, "narrowest": -1}


def _gaps(state: Table) -> list[int]:
    first, second = state.series
    return [values[first] - values[second] for values in state.values]


class ChartsExtremeGapLabelTask(MultiSeriesTask):
    """Name the period in which the values of two named series differ the most, or the least."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_set"
    reasoning = ("comparison", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level, 3)
        pair = sorted(draws.setup.sample(range(len(axes.names)), 2))
        wanted, values = axes.labels.index(draws.aim(axes.labels)), any_values(draws.answer, axes)
        gaps = [abs(period[pair[0]] - period[pair[1]]) for period in values]
        move_leader(values, gaps, _SIGNS[query], wanted)
        return Table.of(axes, values, pair)

    def solve(self, state: Table, query: str) -> Solution:
        gaps, labels = list(map(abs, _gaps(state))), state.axes.labels
        period = only(leaders(gaps, _SIGNS[query]))
        low, high = sorted(state.values[period][series] for series in state.series)
        each = listing(f"{gap} at {label}" for gap, label in zip(gaps, labels, strict=True))
        steps = [
            f"{listing(state.named)} differ by {each}.",
            f"The {query} gap is {high} - {low} = {high - low}, at {labels[period]}.",
        ]
        return Solution(labels[period], [mark(period, series) for series in state.series], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        scores = {
            "signed gap": _gaps(state),
            "spread of all series": [max(values) - min(values) for values in state.values],
            "one series only": state.line(state.series[0]),
        }
        return {name: [state.axes.labels[at] for at in leaders(row, _SIGNS[query])] for name, row in scores.items()}
