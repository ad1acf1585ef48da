"""Two named marks, which the tasks on change share."""

from dataclasses import dataclass

from .scene import Series, SeriesTask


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
        return [
            f"The chart shows {self.readings((self.start, self.end))}.",
            f"The change is {self.values[self.end]} - {self.values[self.start]} = {self.change}.",
        ]


class IntervalTask(SeriesTask[Interval]):
    annotation_type = "point_map"
    roles = ("start", "end")
    reasoning = ("reading", "formula_evaluation")

    def slots(self, state: Interval) -> dict[str, str]:
        return {"start": state.axes.labels[state.start], "end": state.axes.labels[state.end]}
