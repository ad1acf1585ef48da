from trace_tasks_core import Draws, Guesses, Solution, listing, only, require

from .scene import MultiSeriesTask, Table, any_values, draw_axes, leaders, mark

_SIGNS = {"increase": 1, "decrease": -1}


def _changes(state: Table) -> list[int]:
    start, end = (state.values[period] for period in state.periods)
    return [after - before for before, after in zip(start, end, strict=True)]


class ChartsLargestChangeSeriesTask(MultiSeriesTask):
    """Name the series that gains, or loses, the most from one named period to another."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("formula_evaluation", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes, sign = draw_axes(draws, level, 4), _SIGNS[query]
        periods = sorted(draws.setup.sample(range(len(axes.labels)), 2))
        wanted, values = axes.names.index(draws.aim(axes.names)), any_values(draws.answer, axes)
        start, end = (values[period] for period in periods)
        gains = [sign * (after - before) for before, after in zip(start, end, strict=True)]
        now = only(leaders(gains, 1))
        # The biggest mover tends to start or end at an extreme, so most such draws are turned down.
        plain = now in leaders(end, sign) or now in leaders(start, -sign)
        require(draws.answer.chance(0.3) or not plain)
        # Another series moves the same way, and often one moves further the other way.
        require(sorted(gains)[-2] > 0 and (draws.answer.chance(0.4) or -min(gains) > gains[now]))
        for period in (start, end):
            period[now], period[wanted] = period[wanted], period[now]
        return Table.of(axes, values, periods=periods)

    def solve(self, state: Table, query: str) -> Solution:
        changes, names, (start, end) = _changes(state), state.axes.names, state.periods
        series = only(leaders(changes, _SIGNS[query]))
        moves = listing(
            f"{name} goes from {a} to {b}"
            for name, a, b in zip(names, state.values[start], state.values[end], strict=True)
        )
        steps = [
            f"Between {state.axes.labels[start]} and {state.axes.labels[end]}, {moves}.",
            f"The largest {query} is {abs(changes[series])}, for {names[series]}.",
        ]
        return Solution(names[series], {"start": mark(start, series), "end": mark(end, series)}, steps)

    def partial(self, state: Table, query: str) -> Guesses:
        (start, end), sign = state.periods, _SIGNS[query]
        found = {
            "end only": leaders(state.values[end], sign),
            "start only": leaders(state.values[start], -sign),
            "any that moves that way": [series for series, change in enumerate(_changes(state)) if sign * change > 0],
            "either direction": leaders(list(map(abs, _changes(state))), 1),
        }
        return {name: [state.axes.names[series] for series in best] for name, best in found.items()}
