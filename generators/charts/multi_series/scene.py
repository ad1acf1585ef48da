"""Several named series over the same periods, drawn as grouped bars, stacked bars or lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Scene, Stream, Task, only, tied_best
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, on
from trace_tasks_core.draw.figure import FIGURE_AXES, figure, legend
from trace_tasks_core.draw.plot import GRID_STEPS, MARKERS, Plot, Scale, category_plot, marker, rule
from trace_tasks_core.topics import GROUPS, PERIODS, period_labels, period_topic

VARIANTS = ("grouped_bar", "stacked_bar", "horizontal_stacked_bar", "multi_line")
MULTI_SERIES = Scene("charts", "multi_series", {"scene_variant": VARIANTS, **FIGURE_AXES})

LOWEST = 2
"""In gridlines. Even this stacked segment has room for its number."""

# For each level: the series, the periods and the gridlines.
_MARKER_RADIUS = 8
_LEVELS = ((2, 4, 8), (3, 5, 10), (3, 7, 10), (4, 8, 12), (5, 9, 12))


class Axes(NamedTuple):
    label_pool: str
    labels: tuple[str, ...]
    names: tuple[str, ...]
    scale: Scale

    @property
    def gridlines(self) -> range:
        """The values that a mark may have."""
        return range(LOWEST * self.scale.step, self.scale.maximum + 1, self.scale.step)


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

    def line(self, series: int) -> list[int]:
        """One series' values."""
        return [values[series] for values in self.values]


def draw_axes(draws: Draws, level: int, fewest_series: int = 2) -> Axes:
    """The periods, the series' names and the grid."""
    rng, (series, periods, lines) = draws.setup, _LEVELS[level - 1]
    pool, step = draws.knob("label_pool", PERIODS), rng.pick(GRID_STEPS)
    names = rng.sample(GROUPS[rng.pick(tuple(GROUPS))], max(series, fewest_series))
    return Axes(pool, period_labels(rng, pool, periods), tuple(names), Scale(step, step * lines))


def any_values(rng: Stream, axes: Axes) -> list[list[int]]:
    """No two series are equal in one period, so no point of a line hides another."""
    return [rng.sample(axes.gridlines, len(axes.names)) for _ in axes.labels]


def leaders(scores: Sequence[int], sign: int) -> list[int]:
    """Where the highest score is, or the lowest if `sign` is -1."""
    return tied_best(range(len(scores)), scores, sign)


def move_leader(values: list[list[int]], scores: Sequence[int], sign: int, wanted: int) -> None:
    """Swap the one period that leads into the wanted place."""
    now = only(leaders(scores, sign))
    values[now], values[wanted] = values[wanted], values[now]


def mark(period: int, series: int) -> str:
    """The name under which a mark is placed."""
    return f"mark_{period}_{series}"


class MultiSeriesTask(Task[Table]):
    scene = MULTI_SERIES
    knobs = {"label_pool": PERIODS}

    def meaning(self, state: Table) -> object:
        return state.values, state.series, state.periods

    def slots(self, state: Table) -> dict[str, str]:
        periods = [state.axes.labels[period] for period in state.periods]
        return dict(
            [*zip(("first", "second"), state.named, strict=False), *zip(("start", "end"), periods, strict=False)]
        )

    def draw(self, state: Table, look: Look) -> Canvas:
        (pool, labels, names, scale), variant, rng = state.axes, look["scene_variant"], look.layout
        topic, count, horizontal = period_topic(rng, pool), len(names), variant == "horizontal_stacked_bar"
        stacked = "stacked" in variant
        if stacked:
            tallest = sum(state.axes.gridlines[-count:]) // scale.step
            step = scale.step * (2 if tallest < 20 else 4 if scale.step == 25 else 5)
            scale = Scale(step, -(-max(map(sum, state.values)) // step) * step)
            size = (170 + 16 * tallest, 460) if horizontal else (240 + 56 * len(labels), max(460, 170 + 9 * tallest))
        else:
            size = (max(560, 100 + len(labels) * (16 * count + 18)), 460)
        canvas, room = figure(look, f"{topic.title} by {pool}", *size)
        colours, shapes = rng.sample(canvas.theme.series[:6], count), rng.sample(MARKERS, count)
        if stacked:  # so that all of the numbers are white, or all black
            colours = [legible(colour, on(canvas.theme.ink)) for colour in colours]

        def swatch(series: int, at: Point) -> None:
            if variant == "multi_line":
                marker(canvas, shapes[series], at, _MARKER_RADIUS, colours[series])
                canvas.rect(Box.at(at, 36, 2), colours[series])
            else:
                canvas.rect(Box.at((at[0] + 6, at[1]), 22, 18), colours[series], radius=3, needed=True)

        room = legend(canvas, look, room, names, swatch)
        plot = category_plot(canvas, room, labels, scale, (pool.capitalize(), topic.unit), horizontal)
        canvas.place("plot", plot.box)
        if variant == "multi_line":
            _draw_lines(canvas, plot, state, colours, shapes)
        else:
            rule(canvas, plot)
            (_draw_stacks if stacked else _draw_groups)(canvas, plot, state, colours, rng.uniform(0.68, 0.82))
        return canvas


def _draw_lines(canvas: Canvas, plot: Plot, state: Table, colours: Sequence[Colour], shapes: Sequence[str]) -> None:
    rule(canvas, plot, slots=True)
    lines = [[plot.at(*spot) for spot in enumerate(state.line(series))] for series in range(len(colours))]
    for series, points in enumerate(lines):
        for period, point in enumerate(points):
            marker(canvas, shapes[series], point, _MARKER_RADIUS, colours[series])
            canvas.place(mark(period, series), point, size=2 * _MARKER_RADIUS)
    for points, colour in zip(lines, colours, strict=True):
        canvas.polyline(points, colour, 2.5)


def _draw_groups(canvas: Canvas, plot: Plot, state: Table, colours: Sequence[Colour], share: float) -> None:
    width = min(54, int(plot.pitch * share / len(colours) / 2) * 2)
    for period, values in enumerate(state.values):
        for series, value in enumerate(values):
            bar = plot.bar(period, 0, value, width - 2, width * (series - (len(values) - 1) / 2))
            canvas.rect(bar, colours[series], needed=True)
            canvas.place(mark(period, series), bar)


def _draw_stacks(canvas: Canvas, plot: Plot, state: Table, colours: Sequence[Colour], share: float) -> None:
    for period, values in enumerate(state.values):
        for series, value in enumerate(values):
            below = sum(values[:series])
            segment = plot.bar(period, below, below + value, min(96, plot.pitch * share))
            gap = 2 if series else 0
            shown = segment._replace(x0=segment.x0 + gap) if plot.horizontal else segment._replace(y1=segment.y1 - gap)
            canvas.rect(shown, colours[series], needed=True)
            canvas.text(str(value), shown.center, 14 if len(values) > 3 else 16, on(colours[series]), bold=True)
            canvas.place(mark(period, series), segment)
