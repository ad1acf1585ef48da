"""Two named marks, which the tasks on change share."""

from dataclasses import dataclass

from trace_tasks_core import Stream, require

from .courses import between_gridlines, drifting
from .scene import Axes, Series, SeriesTask


@dataclass(frozen=True)
class Interval(Series):
    start: int
    end: int

    @property
    def change(self) -> int:
        return self.values[self.end] - self.values[self.start]

    @property
    def ends(self) -> dict[str, str]:
        """The proof."""
        return {"start": self.mark(self.start).id, "end": self.mark(self.end).id}

    def working(self) -> list[str]:
        """The rationale up to the change."""
        before, after = self.values[self.start], self.values[self.end]
        less = f"({before})" if before < 0 else before
        found = [*self.looked_up(self.start), *self.looked_up(self.end)]
        return [*found, f"The change is {after} - {less} = {self.change}."]


def changing(rng: Stream, axes: Axes, start: int, end: int, change: int) -> Interval:
    """A series on awkward axes that changes by so much between two marks. Where it can, neither is on a gridline."""
    hidden = between_gridlines(axes, axes.scale.ladder())
    befores = _befores(hidden, change) or _befores(axes.scale.ladder(), change)
    require(befores)
    before = rng.pick(befores)
    return Interval(axes, tuple(drifting(rng, axes, {start: before, end: before + change})), start, end)


def _befores(values: list[int], change: int) -> list[int]:
    allowed = set(values)
    return [value for value in values if value + change in allowed]


class IntervalTask(SeriesTask[Interval]):
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("reading", "formula_evaluation")

    def slots(self, state: Interval) -> dict[str, object]:
        return {**super().slots(state), "start": state.axes.labels[state.start], "end": state.axes.labels[state.end]}
