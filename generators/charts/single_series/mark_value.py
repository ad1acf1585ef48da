from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution

from .courses import between_gridlines, drifting
from .scene import Series, SeriesTask, any_heights, draw_axes


@dataclass(frozen=True)
class Lookup(Series):
    asked: int


class ChartsMarkValueTask(SeriesTask[Lookup]):
    """Read the value of the mark at one label."""

    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("reading",)
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Lookup:
        axes = draw_axes(draws, level)
        asked = draws.setup.pick(axes.unlabelled or range(len(axes.labels)))
        if axes.awkward:
            value = draws.aim(between_gridlines(axes, axes.scale.ladder()))
            return Lookup(axes, tuple(drifting(draws.answer, axes, {asked: value})), asked)
        heights = any_heights(draws.answer, axes)
        heights[asked] = draws.aim(axes.values(range(1, axes.scale.lines + 1))) // axes.scale.step
        return Lookup(axes, axes.values(heights), asked)

    def solve(self, state: Lookup, query: str) -> Solution:
        value = state.values[state.asked]
        return Solution(value, state.mark(state.asked).id, state.looked_up(state.asked))

    def slots(self, state: Lookup) -> dict[str, object]:
        return {**super().slots(state), "label": state.axes.labels[state.asked]}

    def partial(self, state: Lookup, query: str) -> Guesses:
        value, (step, _, minimum, *_) = state.values[state.asked], state.axes.scale
        neighbours = [mark for mark in (state.asked - 1, state.asked + 1) if mark in range(len(state.values))]
        return {
            "a neighbour read": [state.values[mark] for mark in neighbours],
            "gridlines counted": (value - minimum) // step,
            "nearest even gridline": 2 * step * round(value / (2 * step)),
        }
