"""One series of values over consecutive periods, drawn as any of six kinds of chart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from trace_tasks_core import Draws, Scene, Stream, Task, listing
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, mix
from trace_tasks_core.draw.colours import MARK_CONTRAST
from trace_tasks_core.draw.figure import FIGURE_AXES, figure
from trace_tasks_core.draw.plot import GRID_STEPS, Plot, Scale, category_plot, guide, marker, rule
from trace_tasks_core.topics import MAX_PERIODS, PERIODS, period_labels, period_topic

VARIANTS = ("line", "area", "bar", "horizontal_bar", "dot", "lollipop")
SINGLE_SERIES = Scene("charts", "single_series", {"scene_variant": VARIANTS, **FIGURE_AXES})

FEW_MARKS = ((6,), (7,), (8, 9), (10, 11), (12, 13))
"""Mark counts by level, for tasks that add the values up."""

_MANY_MARKS = (range(6, 9), range(9, 12), range(12, 15), range(15, 18), range(18, MAX_PERIODS + 1))
_GRIDLINES = (10, 12, 16, 20, 24)


class Axes(NamedTuple):
    """`guides` are the values at which a dashed line helps the reader."""

    label_pool: str
    labels: tuple[str, ...]
    scale: Scale
    guides: tuple[int, ...] = ()

    def values(self, heights: Iterable[int], mirrored: bool = False) -> tuple[int, ...]:
        """The values on these gridlines, which count from the bottom, or from the top if `mirrored`."""
        return tuple(self.scale.step * (self.scale.lines + 1 - height if mirrored else height) for height in heights)

    def guided(self, level: int, *values: int) -> "Axes":
        """With guides at these values, on the easy levels."""
        return self._replace(guides=values) if level <= 2 else self


@dataclass(frozen=True)
class Series:
    axes: Axes
    values: tuple[int, ...]

    def readings(self, indices: Iterable[int]) -> str:
        """`40 at W12 and 25 at W13`."""
        return listing(f"{self.values[index]} at {self.axes.labels[index]}" for index in indices)


S = TypeVar("S", bound=Series)


def draw_axes(draws: Draws, level: int, counts: Sequence[Sequence[int]] = _MANY_MARKS) -> Axes:
    """A label for each mark, and a grid that gets finer with the level."""
    pool = draws.knob("label_pool", PERIODS)
    labels = period_labels(draws.setup, pool, draws.knob("mark_count", counts[level - 1]))
    step = draws.setup.pick(GRID_STEPS)
    return Axes(pool, labels, Scale(step, step * _GRIDLINES[level - 1]))


def any_heights(rng: Stream, axes: Axes) -> list[int]:
    """A gridline for each mark."""
    lines = axes.scale.lines
    return [rng.integer(1, lines) for _ in axes.labels]


def counted_heights(draws: Draws, axes: Axes, level: int, hits: Sequence[int], misses: Sequence[int]) -> list[int]:
    """Aim at a count, and give that many marks a height from `hits` and the others one from `misses`."""
    count = len(axes.labels)
    wanted = draws.aim(range(min(count, _MANY_MARKS[level - 1][0]) + 1))
    return [draws.answer.pick(hits if turn < wanted else misses) for turn in draws.answer.shuffled(range(count))]


def marks(indices: Iterable[int]) -> list[str]:
    """The names under which these marks are placed."""
    return [f"mark_{index}" for index in indices]


class SeriesTask(Task[S]):
    scene = SINGLE_SERIES
    knobs = {"mark_count": range(6, MAX_PERIODS + 1), "label_pool": PERIODS}

    def meaning(self, state: S) -> object:
        return [value for name, value in vars(state).items() if name != "axes"]

    def draw(self, state: S, look: Look) -> Canvas:
        (pool, labels, scale, guides), variant, rng = state.axes, look["scene_variant"], look.layout
        topic, horizontal = period_topic(rng, pool), variant == "horizontal_bar"
        least = (560, 70 + 25 * len(labels)) if horizontal else (100 + 36 * len(labels), 400)
        canvas, room = figure(look, f"{topic.title} by {pool}", *least)
        plot = category_plot(canvas, room, labels, scale, (pool.capitalize(), topic.unit), horizontal)
        theme, colour = canvas.theme, rng.pick(canvas.theme.series[:6])
        points = [plot.at(index, value) for index, value in enumerate(state.values)]
        if variant == "area":
            wash = mix(theme.panel, colour, 0.16)
            colour = legible(colour, wash, theme.panel, ratio=MARK_CONTRAST)
            canvas.polygon([plot.at(0, 0), *points, plot.at(len(points) - 1, 0)], wash)
        rule(canvas, plot, slots=variant in ("line", "area", "dot"))
        for value in guides:
            guide(canvas, plot, value)
        _draw_marks(canvas, look, plot, state.values, points, colour)
        canvas.place("plot", plot.box)
        return canvas


def _draw_marks(
    canvas: Canvas, look: Look, plot: Plot, values: Sequence[int], points: Sequence[Point], colour: Colour
) -> None:
    variant, rng = look["scene_variant"], look.layout
    joined, bars = variant in ("line", "area"), variant.endswith("bar")
    thickness, corner = min(72, plot.pitch * rng.uniform(0.55, 0.8)), rng.pick((0, 3))
    shape, radius = rng.pick(("circle", "circle", "square", "diamond")), 7 if joined else rng.pick((8, 9))
    printed = rng.chance(0.3) and not joined and canvas.measure(str(plot.scale.maximum), 14) + 6 < plot.pitch
    for index, (value, (x, y)) in enumerate(zip(values, points, strict=True)):
        if bars:
            canvas.rect(plot.bar(index, 0, value, thickness), colour, radius=corner, needed=True)
        else:
            marker(canvas, shape, (x, y), radius, colour)
        if variant == "lollipop":
            canvas.rect(plot.bar(index, 0, value, 4), colour)
        canvas.place(f"mark_{index}", (x, y))
        if printed:
            width = canvas.measure(str(value), 14) + 4
            at = (x + 4 + width / 2, y) if plot.horizontal else (x, y - (11 if bars else 21))
            canvas.rect(Box.at(at, width, 14), canvas.theme.panel)
            canvas.text(str(value), at, 14)
    if joined:
        canvas.polyline(points, colour, 3)
