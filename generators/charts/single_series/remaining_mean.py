from typing import cast

from trace_tasks_core import Draws, Guesses, Solution, require

from .removals import REMOVALS, Removal, any_values, draw_removal
from .scene import SeriesTask


class ChartsRemainingMeanTask(SeriesTask[Removal]):
    """Leave out the marks at some named labels, and give the mean of the rest."""

    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "filtering", "aggregation")
    levels = REMOVALS

    def sample(self, draws: Draws, query: str, level: int) -> Removal:
        axes, removed, adjusted = draw_removal(draws, level)
        values, scale = any_values(draws.answer, axes), axes.scale
        rest = sum(value for mark, value in enumerate(values) if mark != adjusted and mark not in removed)
        kept = len(values) - len(removed)
        possible = scale.ladder() if axes.awkward else axes.values(range(1, scale.lines + 1))
        exact = [value for value in possible if 100 * (rest + value) % kept == 0]
        require(exact)
        nearest = min(exact, key=lambda value: abs(value - values[adjusted]))
        values[adjusted] = nearest if axes.awkward else draws.answer.pick(exact)
        return Removal(axes, tuple(values), removed)

    def solve(self, state: Removal, query: str) -> Solution:
        total = state.added_up()
        count = len(total.proof)
        mean = cast(int, total.answer) / count
        return Solution(mean, total.proof, [*total.steps, f"Their mean is {total.answer} / {count} = {mean:.10g}."])

    def slots(self, state: Removal) -> dict[str, object]:
        return {**super().slots(state), "removed": state.removed_labels}

    def partial(self, state: Removal, query: str) -> Guesses:
        kept, unit = sorted(state.values[mark] for mark in state.kept), state.axes.scale.unit
        return {
            "divided by all marks": state.total / len(state.values),
            "estimated to a round value": unit * round(state.total / len(kept) / unit),
            "median": (kept[len(kept) // 2] + kept[(len(kept) - 1) // 2]) / 2,
        }
