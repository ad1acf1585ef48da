"""One series of values over consecutive periods, drawn as any of six kinds of chart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from trace_tasks_core import Draws, Levels, Measure, Scene, Stream, Task, Thing, Things, listing, require
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, mix
from trace_tasks_core.draw.colours import MARK_CONTRAST
from trace_tasks_core.draw.figure import FIGURE_AXES, figure
from trace_tasks_core.draw.plot import GRID_STEPS, Plot, Scale, category_plot, guide, marker, rule
from trace_tasks_core.topics import MAX_PERIODS, PERIODS, period_labels, period_topic

VARIANTS = ("line", "area", "bar", "horizontal_bar", "dot", "lollipop")
SINGLE_SERIES = Scene("charts", "single_series", {"scene_variant": VARIANTS, **FIGURE_AXES})

MARKS = Levels(fewest_marks=(6, 9, 12, 15, 18), most_marks=(8, 11, 14, 17, MAX_PERIODS))
SIZES = MARKS | Levels(gridlines=(10, 12, 16, 20, 24))
SMALL_SIZES = SIZES | Levels(fewest_marks=(6, 7, 8, 10, 12), most_marks=(6, 7, 9, 11, 13))
"""For tasks that add the values up."""

GUIDES = Levels(guide_lines=(True, True, False, False, False))

FEW_MARKS = tuple(
    tuple(range(int(fewest), int(most) + 1))
    for fewest, most in zip(SMALL_SIZES["fewest_marks"], SMALL_SIZES["most_marks"], strict=True)
)
"""The mark counts of `SMALL_SIZES`, by level."""


class Axes(NamedTuple):
    """`guides` are the values at which a dashed line helps the reader."""

    label_pool: str
    labels: tuple[str, ...]
    scale: Scale
    guides: tuple[int, ...] = ()

    def values(self, heights: Iterable[int], mirrored: bool = False) -> tuple[int, ...]:
        """The values on these gridlines, which count from the bottom, or from the top if `mirrored`."""
        return tuple(self.scale.step * (self.scale.lines + 1 - height if mirrored else height) for height in heights)

    def guided(self, level: int, *values: int, pins: Mapping[str, Any] | None = None) -> "Axes":
        """With guides at these values, if the level or its pins ask for `guide_lines`."""
        return self._replace(guides=values) if GUIDES.at(level, pins or {}).guide_lines else self


@dataclass(frozen=True)
class Series:
    axes: Axes
    values: tuple[int, ...]

    def mark(self, index: int) -> Thing[int]:
        """A mark, named by its label, with its position as its value."""
        return Thing(_mark_id(index), self.axes.labels[index], index)

    def things(self) -> Things[int]:
        """The marks, in reading order."""
        return Things("mark", map(self.mark, range(len(self.values))))

    @property
    def value(self) -> Measure[int]:
        """What the axis says of a mark."""
        return Measure("the value", self.values.__getitem__, preposition="at")

    def readings(self, indices: Iterable[int]) -> str:
        """`40 at W12 and 25 at W13`, for a step."""
        return listing(self.value.reading(self.mark(index)) for index in indices)


S = TypeVar("S", bound=Series)


def draw_axes(draws: Draws, level: int, counts: Sequence[Sequence[int]] | None = None) -> Axes:
    """A label for each mark, and a grid. `counts`, if given, has each level's numbers of marks."""
    return sized_axes(draws, SIZES.at(level, vars(draws.level)), counts[level - 1] if counts else ())


def sized_axes(draws: Draws, size: SimpleNamespace, counts: Sequence[int] = ()) -> Axes:
    """Axes for one level of `SIZES`. A pinned `mark_count` overrules the level, but no other pin."""
    pool = draws.knob("label_pool", PERIODS)
    count = draws.knob("mark_count", counts or range(size.fewest_marks, size.most_marks + 1))
    require(count >= size.fewest_marks or not draws.pinned("fewest_marks"))
    require(count <= size.most_marks or not draws.pinned("most_marks"))
    labels = period_labels(draws.setup, pool, count)
    step = draws.setup.pick(GRID_STEPS)
    return Axes(pool, labels, Scale(step, step * size.gridlines))


def any_heights(rng: Stream, axes: Axes) -> list[int]:
    """A gridline for each mark."""
    lines = axes.scale.lines
    return [rng.integer(1, lines) for _ in axes.labels]


def counted_heights(draws: Draws, axes: Axes, level: int, hits: Sequence[int], misses: Sequence[int]) -> list[int]:
    """Aim at a count, and give that many marks a height from `hits` and the others one from `misses`."""
    count, fewest = len(axes.labels), MARKS.at(level, vars(draws.level)).fewest_marks
    # No aim exceeds the level's smallest chart, so the number of marks is no hint.
    wanted = draws.aim(range(min(count, fewest) + 1))
    return [draws.answer.pick(hits if turn < wanted else misses) for turn in draws.answer.shuffled(range(count))]


def marks(indices: Iterable[int]) -> list[str]:
    """The names under which these marks are placed."""
    return [_mark_id(index) for index in indices]


def _mark_id(index: int) -> str:
    return f"mark_{index}"


class SeriesTask(Task[S]):
    scene = SINGLE_SERIES
    knobs = {"mark_count": range(6, MAX_PERIODS + 1), "label_pool": PERIODS}
    levels = SIZES

    def meaning(self, state: S) -> object:
        return [value for name, value in vars(state).items() if name != "axes"]

    def in_words(self, state: S) -> str:
        pool, labels, scale, guides = state.axes
        lines = [
            f"A chart of one series, with a mark for each {pool}.",
            f"The value axis runs from 0 to {scale.maximum}, with a gridline every {scale.step}.",
            *(f"A dashed line crosses the chart at {value}." for value in guides),
            "The marks, in reading order:",
        ]
        for label, value in zip(labels, state.values, strict=True):
            between_gridlines = value % scale.step
            lines.append(f"{label}: about {value}." if between_gridlines else f"{label}: {value}.")
        return "\n".join(lines)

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
    bar_end = (radius, thickness) if plot.horizontal else (thickness, radius)
    extent, spacing = bar_end if bars else 2 * radius, plot.spacing
    for index, (value, (x, y)) in enumerate(zip(values, points, strict=True)):
        if bars:
            canvas.rect(plot.bar(index, 0, value, thickness), colour, radius=corner, needed=True)
        else:
            marker(canvas, shape, (x, y), radius, colour)
        if variant == "lollipop":
            canvas.rect(plot.bar(index, 0, value, 4), colour)
        canvas.place(_mark_id(index), (x, y), size=extent, spacing=spacing)
        if printed:
            width = canvas.measure(str(value), 14) + 4
            at = (x + 4 + width / 2, y) if plot.horizontal else (x, y - (11 if bars else 21))
            canvas.rect(Box.at(at, width, 14), canvas.theme.panel)
            canvas.text(str(value), at, 14)
    if joined:
        canvas.polyline(points, colour, 3)
