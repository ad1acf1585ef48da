from trace_tasks_core import Draws, Guesses, Solution, direction

from .ranks import Ranking, RankTask, draw_close_ranking, draw_ranking, rank_heights, rank_values
from .scene import draw_axes


class ChartsRankedValueTask(RankTask):
    """Find the k-th largest, or the k-th smallest, mark and read its value."""

    answer_type = "integer"
    reasoning = ("ranking", "reading")

    def sample(self, draws: Draws, query: str, level: int) -> Ranking:
        axes = draw_axes(draws, level)
        if axes.awkward:
            value = draws.aim(rank_values(draws, axes, query))
            return draw_close_ranking(draws, axes, query, draws.answer.below(len(axes.labels)), value)
        heights = rank_heights(axes, level, vars(draws.level))
        values = axes.values(heights, mirrored=direction(query).sign < 0)
        height = heights[values.index(draws.aim(values))]
        return draw_ranking(draws, axes, query, level, draws.answer.below(len(axes.labels)), height)

    def solve(self, state: Ranking, query: str) -> Solution:
        return state.ranked(query).read(state.value)

    def partial(self, state: Ranking, query: str) -> Guesses:
        return {name: [state.values[mark] for mark in found] for name, found in state.rivals(query).items()}
