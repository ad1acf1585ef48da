"""The numbers behind a chart: a value for each period and series, and the axes that they are drawn on."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import counted, mention
from trace_tasks_core.draw.rulers import Ruler
from trace_tasks_core.topics import Topic

LOWEST = 2
"""In units. Even this stacked segment has room for its number, or for its pattern."""

MOST_SERIES = 6

_STACK_SHARE, _SIGNED_STACK_SHARE = 0.72, 0.55
"""How long the axis of stacked bars may be, as a share of one value axis for each series."""
_RING_UNITS = 100
"""The most that a ring holds at 4 px each."""


class Axes(NamedTuple):
    """Awkward axes are sized for their `topic`. Lines take turns with so many `line_colours`."""

    label_pool: str
    labels: tuple[str, ...]
    names: tuple[str, ...]
    scale: Ruler
    label_every: int = 1
    line_colours: int = MOST_SERIES
    topic: Topic | None = None
    radial: bool = False

    @property
    def awkward(self) -> bool:
        """Whether values lie between the gridlines, and none is printed."""
        return self.scale.parts > 1

    @property
    def gridlines(self) -> range:
        """The values that a mark may have on plain axes."""
        return range(LOWEST * self.scale.step, self.scale.maximum + 1, self.scale.step)

    @property
    def stack_lines(self) -> int:
        """The most gridlines that stacked bars may span on awkward axes. It fixes the picture's size."""
        share = _SIGNED_STACK_SHARE if self.scale.minimum else _STACK_SHARE
        lines = round(share * len(self.names) * self.scale.lines)
        return min(lines, _RING_UNITS // self.scale.parts) if self.radial else lines


def mark(period: int, series: int) -> str:
    """The name under which a mark is placed."""
    return f"mark_{period}_{series}"


@dataclass(frozen=True)
class Table:
    """`values[period][series]`. `series` and `periods` are the ones that the prompt names."""

    axes: Axes
    values: tuple[tuple[int, ...], ...]
    series: tuple[int, ...] = ()
    periods: tuple[int, ...] = ()

    @classmethod
    def of(
        cls, axes: Axes, values: Iterable[Iterable[int]], series: Iterable[int] = (), periods: Iterable[int] = ()
    ) -> "Table":
        return cls(axes, tuple(map(tuple, values)), tuple(series), tuple(periods))

    @property
    def named(self) -> list[str]:
        return [self.axes.names[series] for series in self.series]

    @property
    def gaps(self) -> list[int]:
        """How far the first named series is above the second, in each period."""
        first, second = self.series
        return [values[first] - values[second] for values in self.values]

    def line(self, series: int) -> list[int]:
        """One series' values."""
        return [values[series] for values in self.values]

    def stacked(self, period: int, series: int) -> tuple[int, int]:
        """Where a stacked segment starts and ends. Negative values stack away from zero too."""
        *earlier, value = self.values[period][: series + 1]
        base = sum(other for other in earlier if other * value > 0)
        return base, base + value

    def stack_scale(self, step: int) -> Ruler:
        """The shortest axis with this step that holds every stack."""
        top = max(sum([value for value in values if value > 0]) for values in self.values)
        foot = min(sum([value for value in values if value < 0]) for values in self.values)
        return Ruler(step, -(-top // step) * step, foot // step * step, self.axes.scale.parts)

    def reading(self, period: int, series: int) -> str:
        """A value, tied to its mark, for a step."""
        return mention(self.values[period][series], mark(period, series))

    def added(self, period: int) -> str:
        """A period's total, as in `40 - 15 + 5 = 30`, for a step."""
        terms = " + ".join(self.reading(period, series) for series in range(len(self.axes.names)))
        return f"{terms.replace('+ -', '- ')} = {sum(self.values[period])}"

    def located(self, *periods: int) -> list[str]:
        """The working that ties each of these periods to a printed label, if it has none of its own."""
        labels, every = self.axes.labels, self.axes.label_every
        return [
            f"{labels[period]} is {counted(past, 'period')} after the printed label {labels[period - past]}."
            for period in periods
            if (past := period % every)
        ]
