from dataclasses import dataclass
from fractions import Fraction

from trace_tasks_core import Draws, Guesses, Solution

from .removals import Removal, draw_removal
from .scene import SeriesTask, any_heights, marks


@dataclass(frozen=True)
class Share(Removal):
    asked: int


class ChartsRemainingShareTask(SeriesTask[Share]):
    """Leave out the marks at some named labels, and give one mark's share of the total that remains."""

    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("reading", "filtering", "aggregation", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Share:
        axes, removed, asked = draw_removal(draws, level)
        return Share(axes, axes.values(any_heights(draws.answer, axes)), removed, asked)

    def solve(self, state: Share, query: str) -> Solution:
        value, label = state.values[state.asked], state.axes.labels[state.asked]
        share = Fraction(value, state.total)
        reduced = "" if share.numerator == value else f", which reduces to {share}"
        last = f"The share of {label} is {value}/{state.total}{reduced}."
        return Solution(share, marks(state.kept), [*state.working(), last])

    def meaning(self, state: Share) -> object:
        return [value // state.axes.scale.step for value in state.values], state.removed, state.asked

    def slots(self, state: Share) -> dict[str, str]:
        return {"removed": state.removed_labels, "label": state.axes.labels[state.asked]}

    def partial(self, state: Share, query: str) -> Guesses:
        value = state.values[state.asked]
        rest = state.total - min(state.values[mark] for mark in state.kept if mark != state.asked)
        guessed = state.axes.values(range(1, state.axes.scale.lines // 3 + 1))
        return {
            "shortest other mark guessed": [Fraction(value, rest + guess) for guess in guessed],
            "nothing removed": Fraction(value, sum(state.values)),
            "others taken as half-way up": Fraction(
                value, value + (len(state.kept) - 1) * state.axes.scale.maximum // 2
            ),
            "equal shares": Fraction(1, len(state.kept)),
        }
