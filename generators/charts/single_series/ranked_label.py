from trace_tasks_core import Draws, Guesses, Solution

from .ranks import Ranking, RankTask, draw_ranking, rank_heights
from .scene import draw_axes


class ChartsRankedLabelTask(RankTask):
    """Name the label that has the k-th largest, or the k-th smallest, value."""

    answer_type = "string"
    reasoning = ("ranking",)

    def sample(self, draws: Draws, query: str, level: int) -> Ranking:
        axes = draw_axes(draws, level)
        place = axes.labels.index(draws.aim(axes.labels))
        return draw_ranking(draws, axes, query, level, place, draws.answer.pick(rank_heights(axes, level)))

    def solve(self, state: Ranking, query: str) -> Solution:
        mark = state.order(query)[state.rank - 1]
        return Solution(state.axes.labels[mark], f"mark_{mark}", state.working(query))

    def partial(self, state: Ranking, query: str) -> Guesses:
        return {name: [state.axes.labels[mark] for mark in found] for name, found in state.rivals(query).items()}
