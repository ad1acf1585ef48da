from trace_tasks_core import Draws, Guesses, Solution

from .ranks import Ranking, RankTask, draw_close_ranking, draw_ranking, rank_heights, rank_values
from .scene import draw_axes


class ChartsRankedLabelTask(RankTask):
    """Name the label that has the k-th largest, or the k-th smallest, value."""

    answer_type = "string"
    reasoning = ("ranking",)
    reads_values = False

    def sample(self, draws: Draws, query: str, level: int) -> Ranking:
        axes = draw_axes(draws, level)
        place = axes.labels.index(draws.aim(axes.labels))
        if axes.awkward:
            return draw_close_ranking(draws, axes, query, place, draws.answer.pick(rank_values(draws, axes, query)))
        height = draws.answer.pick(rank_heights(axes, level, vars(draws.level)))
        return draw_ranking(draws, axes, query, level, place, height)

    def solve(self, state: Ranking, query: str) -> Solution:
        return state.ranked(query).label()

    def partial(self, state: Ranking, query: str) -> Guesses:
        return {name: [state.axes.labels[mark] for mark in found] for name, found in state.rivals(query).items()}
