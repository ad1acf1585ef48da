from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from trace_tasks_core import Draws, Guesses, Solution

from .removals import REMOVALS, Removal, any_values, draw_removal
from .scene import SeriesTask


@dataclass(frozen=True)
class Share(Removal):
    asked: int


class ChartsRemainingShareTask(SeriesTask[Share]):
    """Leave out the marks at some named labels, and give one mark's share of the total that remains."""

    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("reading", "filtering", "aggregation", "formula_evaluation")
    levels = REMOVALS

    def sample(self, draws: Draws, query: str, level: int) -> Share:
        axes, removed, asked = draw_removal(draws, level)
        return Share(axes, tuple(any_values(draws.answer, axes)), removed, asked)

    def solve(self, state: Share, query: str) -> Solution:
        value, total = state.values[state.asked], state.added_up()
        share = Fraction(value, cast(int, total.answer))
        reduced = "" if share.numerator == value else f", which reduces to {share}"
        divided = f"The share of {state.mark(state.asked)} is {value}/{total.answer}{reduced}."
        return Solution(share, total.proof, [*total.steps, divided])

    def meaning(self, state: Share) -> object:
        return [value // state.axes.scale.unit for value in state.values], state.removed, state.asked

    def slots(self, state: Share) -> dict[str, object]:
        return {**super().slots(state), "removed": state.removed_labels, "label": state.axes.labels[state.asked]}

    def partial(self, state: Share, query: str) -> Guesses:
        value = state.values[state.asked]
        rest = state.total - min(state.values[mark] for mark in state.kept if mark != state.asked)
        guessed = state.axes.values(range(1, state.axes.scale.lines // 3 + 1))
        half_way = (len(state.kept) - 1) * state.axes.scale.maximum // 2
        return {
            "shortest other mark guessed": [Fraction(value, rest + guess) for guess in guessed],
            "others taken as half-way up": Fraction(value, value + half_way),
            "equal shares": Fraction(1, len(state.kept)),
        }
