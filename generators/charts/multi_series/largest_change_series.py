from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, only, require

from .courses import CLOSE_UNITS, Sketch, draw_period, shortfalls
from .scene import SIZES, Axes, MultiSeriesTask, Table, any_values, draw_axes, judged_roughly, leaders, mark, ranking

_SIGNS = {"increase": 1, "decrease": -1}
_CONTRARY_CHANCE = 0.65
"""How often, on awkward axes, one series moves even further the other way."""


def _changes(state: Table) -> list[int]:
    return _differences(*(state.values[period] for period in state.periods))


def _differences(start: Sequence[int], end: Sequence[int]) -> list[int]:
    return [after - before for before, after in zip(start, end, strict=True)]


def _places_gained(start: Sequence[int], end: Sequence[int]) -> list[int]:
    return _differences(*([sorted(period).index(value) for value in period] for period in (start, end)))


def _shares_gained(start: Sequence[int], end: Sequence[int]) -> list[float]:
    return [(after - before) / abs(before) for before, after in zip(start, end, strict=True)]


def _two_periods(rng: Stream, axes: Axes, sign: int, wanted: int) -> list[list[int]]:
    """The values at the start and at the end, on plain axes."""
    start, end = (rng.sample(axes.gridlines, len(axes.names)) for _ in range(2))
    gains = [sign * change for change in _differences(start, end)]
    now = only(leaders(gains, 1))
    # Another series moves the same way, and often one moves further the other way.
    require(sorted(gains)[-2] > 0 and (rng.chance(0.5) or -min(gains) > gains[now]))
    # The biggest mover tends to pass the most series and to move most in percent, so many such draws are turned down.
    require(rng.chance(0.18) or leaders(_places_gained(start, end), sign) != [now])
    require(rng.chance(0.25) or leaders(_shares_gained(start, end), sign) != [now])
    for period in (start, end):
        period[now], period[wanted] = period[wanted], period[now]
    return [start, end]


def _close_changes(draws: Draws, axes: Axes, sign: int) -> Table:
    """Several series move by nearly as much, between two periods that lie far apart."""
    sketch, rng, count = Sketch.drawn(draws, axes), draws.answer, len(axes.labels)
    start = draw_period(draws.setup, axes, range(count // 3))
    end = draw_period(draws.setup, axes, range(count - count // 3, count))
    wanted = axes.names.index(draws.aim(axes.names))
    best = rng.integer(sketch.span // 6, sketch.span // 3)
    behind = shortfalls(draws, len(axes.names), wanted, best)
    if rng.chance(_CONTRARY_CHANCE):
        behind[behind.index(max(behind))] = 2 * best + rng.integer(1, CLOSE_UNITS)
    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    for series in rng.shuffled(range(len(axes.names))):
        change = sign * (best - behind[series])
        taken = [*starts.values(), *(value - change for value in ends.values())]
        middle = (sketch.rows[start][series] + sketch.rows[end][series]) / 2
        starts[series] = sketch.nearest(middle - change / 2, taken, change)
        ends[series] = starts[series] + change
        sketch.bend(series, {start: starts[series], end: ends[series]})
    sketch.put(start, starts)
    sketch.put(end, ends)
    return sketch.table(periods=(start, end))


class ChartsLargestChangeSeriesTask(MultiSeriesTask):
    """Name the series that gains, or loses, the most from one named period to another."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("formula_evaluation", "ranking")
    levels = SIZES | Levels(close_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.25, 0.5, 0.6, 0.8, 0.8))
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes, sign = draw_axes(draws, level, 4), _SIGNS[query]
        if axes.awkward:
            return _close_changes(draws, axes, sign)
        start, before_end = sorted(draws.setup.sample(range(len(axes.labels) - 1), 2))
        end = before_end + 1  # a period lies between the two, so that no single step is the whole change
        # Few such pairs pass, so one is kept with the setup while the other periods are drawn again.
        pair = _two_periods(draws.setup, axes, sign, axes.names.index(draws.aim(axes.names)))
        values = any_values(draws.answer, axes)
        values[start], values[end] = pair
        return Table.of(axes, values, periods=(start, end))

    def solve(self, state: Table, query: str) -> Solution:
        changes, names, (start, end) = _changes(state), state.axes.names, state.periods
        series = only(leaders(changes, _SIGNS[query]))
        rival = ranking(changes, _SIGNS[query])[1]
        moves = listing(
            f"{name} goes from {state.reading(start, one)} to {state.reading(end, one)}"
            for one, name in enumerate(names)
        )
        steps = [
            *state.located(start, end),
            f"Between {state.axes.labels[start]} and {state.axes.labels[end]}, {moves}.",
            f"The largest {query} is {abs(changes[series])}, for {names[series]}.",
            f"The next is {abs(changes[rival])}, for {names[rival]}.",
        ]
        return Solution(names[series], {"start": mark(start, series), "end": mark(end, series)}, steps)

    def partial(self, state: Table, query: str) -> Guesses:
        (start, end), sign = state.periods, _SIGNS[query]
        found = {
            "ranks only": leaders(_places_gained(state.values[start], state.values[end]), sign),
            **judged_roughly(state, _changes(state), sign),
            "changes in percent": leaders(_shares_gained(state.values[start], state.values[end]), sign),
            "first step only": leaders(_differences(state.values[start], state.values[start + 1]), sign),
            "last step only": leaders(_differences(state.values[end - 1], state.values[end]), sign),
            "end only": leaders(state.values[end], sign),
            "start only": leaders(state.values[start], -sign),
            "any that moves that way": [series for series, change in enumerate(_changes(state)) if sign * change > 0],
            "either direction": leaders(list(map(abs, _changes(state))), 1),
        }
        return {name: [state.axes.names[series] for series in best] for name, best in found.items()}
