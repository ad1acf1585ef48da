from trace_tasks_core import Draws, Guesses, Solution, listing, only, require

from .courses import CLOSE, Sketch, draw_pair, shortfalls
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

_SIGNS = {"widest": 1, "narrowest": -1}
_SWAP_CHANCE = 0.25
"""How often the two series change places from one period to the next."""
_EXTREME_KEPT = {"widest": 0.1, "narrowest": 0.5}
"""On plain axes, the share that is kept of the draws whose answer lies at a series' highest or lowest value."""


def _extreme_periods(state: Table) -> list[int]:
    """Where either named series has its highest or its lowest value."""
    return sorted({at for series in state.series for sign in (1, -1) for at in leaders(state.line(series), sign)})


def _close_gaps(draws: Draws, axes: Axes, pair: list[int], sign: int, wanted: int) -> Table:
    """Even the narrowest gap is a few units wide, so that it has to be measured like the others."""
    sketch, rng = Sketch.drawn(draws, axes), draws.answer
    spread = sketch.span // 5
    best = rng.integer(spread // 2, spread) + spread * (sign > 0)
    side = rng.pick((1, -1))
    for period, behind in enumerate(shortfalls(draws, len(axes.labels), wanted, spread)):
        side = -side if rng.chance(_SWAP_CHANCE) else side
        sketch.part(period, pair, side * (best - sign * behind))
    return sketch.table(pair)


class ChartsExtremeGapLabelTask(MultiSeriesTask):
    """Name the period in which the values of two named series differ the most, or the least."""

    queries = tuple(_SIGNS)
    answer_type = "string"
    annotation_type = "point_set"
    reasoning = ("comparison", "ranking")
    levels = SIZES | CLOSE
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        axes = draw_axes(draws, level, 3)
        pair, wanted = sorted(draw_pair(draws.setup, axes)), axes.labels.index(draws.aim(axes.labels))
        if axes.awkward:
            return _close_gaps(draws, axes, pair, _SIGNS[query], wanted)
        values = any_values(draws.answer, axes)
        gaps = [abs(period[pair[0]] - period[pair[1]]) for period in values]
        move_leader(values, gaps, _SIGNS[query], wanted)
        table = Table.of(axes, values, pair)
        require(draws.answer.chance(_EXTREME_KEPT[query]) or wanted not in _extreme_periods(table))
        return table

    def solve(self, state: Table, query: str) -> Solution:
        gaps, labels = list(map(abs, state.gaps)), state.axes.labels
        period = only(leaders(gaps, _SIGNS[query]))
        rival = ranking(gaps, _SIGNS[query])[1]
        ends = listing(state.reading(period, series) for series in state.series)
        each = listing(f"{gap} at {label}" for gap, label in zip(gaps, labels, strict=True))
        steps = [
            f"{listing(state.named)} differ by {each}.",
            f"The {query} gap is {gaps[period]}, between {ends} at {labels[period]}.",
            f"The next is {gaps[rival]}, at {labels[rival]}.",
            *state.located(period),
        ]
        return Solution(labels[period], [mark(period, series) for series in state.series], steps)

    def partial(self, state: Table, query: str) -> Guesses:
        scores = {
            "signed gap": state.gaps,
            "spread of all series": [max(values) - min(values) for values in state.values],
            "one series only": state.line(state.series[0]),
        }
        found = {name: leaders(row, _SIGNS[query]) for name, row in scores.items()}
        gaps, extremes = list(map(abs, state.gaps)), _extreme_periods(state)
        found["only where a series is highest or lowest"] = [
            extremes[place] for place in leaders([gaps[period] for period in extremes], _SIGNS[query])
        ]
        found |= judged_roughly(state, gaps, _SIGNS[query])
        return {name: [state.axes.labels[period] for period in best] for name, best in found.items()}
