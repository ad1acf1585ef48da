from trace_tasks_core import Draws, Guesses, Solution, only, require

from .courses import CLOSE, CLOSE_UNITS, Sketch, draw_pair, shortfalls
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
    ranking,
    set_value,
)

_SIGNS = {"highest": 1, "lowest": -1}


def _close_extremes(draws: Draws, axes: Axes, pair: tuple[int, int], sign: int) -> Table:
    """The first series comes close to its extreme many times, and does so among the other series."""
    sketch, (first, second), count = Sketch.drawn(draws, axes), pair, len(axes.labels)
    wanted = sketch.aim_value(draws)
    periods = ranking([row[first] + draws.answer.below(sketch.span // 2) for row in sketch.rows], sign)
    behind = sorted(shortfalls(draws, count, 0, sketch.span // 3))
    close = sum(units <= CLOSE_UNITS for units in behind)
    periods[:close] = draws.answer.shuffled(periods[:close])
    best = sketch.ladder[::sign][draws.answer.integer(sketch.span // 2, 3 * sketch.span // 4)]
    sketch.bend(second, {periods[0]: wanted})
    for period, units in zip(periods, behind, strict=True):
        sketch.put(period, {first: sketch.nearest(best - sign * units)})
    sketch.put(periods[0], {first: best, second: wanted})
    return sketch.table(pair)


class ChartsValueAtExtremeTask(MultiSeriesTask):
    """Find the period in which one series is at its highest, or its lowest, and read another series there."""

    queries = tuple(_SIGNS)
    answer_type = "integer"
    annotation_type = "point_map"
    roles = ("extreme", "value")
    reasoning = ("ranking", "reading")
    levels = SIZES | CLOSE

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level)
        first, second = draw_pair(draws.setup, axes)
        if axes.awkward:
            return _close_extremes(draws, axes, (first, second), _SIGNS[query])
        wanted, values = draws.aim(axes.gridlines[1:-1]), any_values(draws.answer, axes)
        period = values[only(leaders([period[first] for period in values], _SIGNS[query]))]
        require(period[first] != wanted)
        set_value(period, second, wanted)
        return Table.of(axes, values, (first, second))

    def solve(self, state: Table, query: str) -> Solution:
        (first, second), (name, other) = state.series, state.named
        period = only(leaders(state.line(first), _SIGNS[query]))
        values, label = state.values[period], state.axes.labels[period]
        rival = ranking(state.line(first), _SIGNS[query])[1]
        steps = [
            f"{name} is {query} at {label}, where it has {state.reading(period, first)}.",
            f"Its next {query} value is {state.reading(rival, first)}, at {state.axes.labels[rival]}.",
            f"At {label}, {other} has {state.reading(period, second)}.",
        ]
        return Solution(values[second], {"extreme": mark(period, first), "value": mark(period, second)}, steps)

    def partial(self, state: Table, query: str) -> Guesses:
        line, sign = state.line(state.series[1]), _SIGNS[query]
        rough = judged_roughly(state, state.line(state.series[0]), sign)
        return {
            **{name: [line[period] for period in near] for name, near in rough.items()},
            "first series unread": line,
            "second series' own extreme": line[leaders(line, sign)[0]],
            "extreme total instead": [line[period] for period in leaders(list(map(sum, state.values)), sign)],
        }
