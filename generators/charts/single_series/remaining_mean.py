from typing import cast

from trace_tasks_core import Draws, Guesses, Solution, require

from .removals import REMOVALS, Removal, draw_removal
from .scene import SeriesTask, any_heights


class ChartsRemainingMeanTask(SeriesTask[Removal]):
    """Leave out the marks at some named labels, and give the mean of the rest."""

    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "filtering", "aggregation")
    levels = REMOVALS

    def sample(self, draws: Draws, query: str, level: int) -> Removal:
        axes, removed, adjusted = draw_removal(draws, level)
        heights, (step, _) = any_heights(draws.answer, axes), axes.scale
        rest = sum(height for mark, height in enumerate(heights) if mark != adjusted and mark not in removed)
        kept = len(heights) - len(removed)
        exact = [height for height in range(1, axes.scale.lines + 1) if 100 * step * (rest + height) % kept == 0]
        require(exact)
        heights[adjusted] = draws.answer.pick(exact)
        return Removal(axes, axes.values(heights), removed)

    def solve(self, state: Removal, query: str) -> Solution:
        total = state.added_up()
        count = len(total.proof)
        mean = cast(int, total.answer) / count
        return Solution(mean, total.proof, [*total.steps, f"Their mean is {total.answer} / {count} = {mean:g}."])

    def slots(self, state: Removal) -> dict[str, str]:
        return {"removed": state.removed_labels}

    def partial(self, state: Removal, query: str) -> Guesses:
        kept = sorted(state.values[mark] for mark in state.kept)
        return {
            "divided by all marks": state.total / len(state.values),
            "median": (kept[len(kept) // 2] + kept[(len(kept) - 1) // 2]) / 2,
        }
