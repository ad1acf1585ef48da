from trace_tasks_core import Draws, Guesses, Solution, mention

from .courses import CLOSE_UNITS, Sketch, draw_period
from .scene import Axes, MultiSeriesTask, Table, any_values, draw_axes, mark, set_value

_STIRRED = 3
"""How many marks are moved a little, so that one setup and one answer make many tables."""


def _passing_through(draws: Draws, axes: Axes, series: int, period: int) -> Table:
    """The whole series is lifted towards the value, so that its mark does not stand out."""
    sketch, rng = Sketch.drawn(draws, axes), draws.answer
    wanted = sketch.aim_value(draws)
    sketch.bend(series, {period: wanted})
    sketch.require_room()
    for stirred in rng.sample(range(len(axes.labels)), _STIRRED):
        other = rng.below(len(axes.names))
        sketch.move(stirred, other, sketch.rows[stirred][other] + rng.integer(-CLOSE_UNITS, CLOSE_UNITS))
    sketch.put(period, {series: wanted})
    return sketch.table([series], [period])


class ChartsSeriesValueTask(MultiSeriesTask):
    """Read the value of one named series in one named period."""

    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading",)
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level)
        series, period = draws.setup.below(len(axes.names)), draw_period(draws.setup, axes, range(len(axes.labels)))
        if axes.awkward:
            return _passing_through(draws, axes, series, period)
        wanted, values = draws.aim(axes.gridlines), any_values(draws.answer, axes)
        set_value(values[period], series, wanted)
        return Table.of(axes, values, [series], [period])

    def solve(self, state: Table, query: str) -> Solution:
        (series,), (period,), (name,) = state.series, state.periods, state.named
        key = mention(name, f"legend_{name}")
        found = f"At {state.axes.labels[period]}, the mark that matches the legend's {key} shows"
        steps = [*state.located(period), f"{found} {state.reading(period, series)}."]
        return Solution(state.values[period][series], mark(period, series), steps)

    def slots(self, state: Table) -> dict[str, str]:
        slots = super().slots(state)
        return {"period": slots.pop("start"), **slots}

    def partial(self, state: Table, query: str) -> Guesses:
        (series,), (period,) = state.series, state.periods
        values, line = state.values[period], state.line(series)
        return {
            "legend unread": list(values),
            "a neighbouring period read": [line[other] for other in (period - 1, period + 1) if 0 <= other < len(line)],
            "far end of the stacked segment": sum(values[: series + 1]),
        }
