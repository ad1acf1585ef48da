"""One series of values over consecutive periods, drawn as any of six kinds of chart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, ClassVar, NamedTuple, TypeVar

from trace_tasks_core import Draws, Levels, Measure, Scene, Stream, Task, Thing, Things, counted, listing, require
from trace_tasks_core.draw import Canvas, Look, legible, mix
from trace_tasks_core.draw.colours import MARK_CONTRAST
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES, figure
from trace_tasks_core.draw.plot import GRID_STEPS, Plot, category_plot, guide, rule
from trace_tasks_core.draw.radial import RADIAL_ROOM, RadialPlot, fits_a_ring, radial_plot, rule_rings
from trace_tasks_core.draw.rulers import Ruler, awkward_ruler
from trace_tasks_core.topics import (
    MAX_PERIODS,
    PERIODS,
    Topic,
    long_period_labels,
    period_labels,
    period_quantity,
    period_topic,
)

from .drawing import MARK_STYLES, draw_marks, draw_ring_marks, fill_area, mark_id

VARIANTS = ("line", "area", "bar", "horizontal_bar", "dot", "lollipop")
SINGLE_SERIES = Scene(
    "charts",
    "single_series",
    {"scene_variant": VARIANTS, "mark_style": MARK_STYLES[:1], **FIGURE_AXES},
    higher_axes={"mark_style": MARK_STYLES, **HIGHER_FIGURE_AXES},
    textbook=True,
)

MARKS = Levels(
    fewest_marks=(6, 9, 12, 15, 18, 24, 40, 64, 120, 92),
    most_marks=(8, 11, 14, 17, MAX_PERIODS, 28, 44, 70, 126, 96),
    awkward_axes=(False,) * 5 + (True,) * 5,
    parts_of_step=(1, 1, 1, 1, 1, 1, 2, 5, 5, 5),
    number_every=(1, 1, 1, 1, 1, 2, 2, 4, 6, 4),
    label_every=(1, 1, 1, 1, 1, 1, 2, 5, 13, 13),
    radial=(False,) * 9 + (True,),
)
SIZES = MARKS | Levels(gridlines=(10, 12, 16, 20, 24, 24, 20, 24, 36, 16))
SMALL_SIZES = SIZES | Levels(
    fewest_marks=(6, 7, 8, 10, 12, 14, 21, 25, 31, 47),
    most_marks=(6, 7, 9, 11, 13, 14, 21, 25, 31, 47),
)
"""For tasks that add the values up.

From level 6 they keep 10, 16, 20, 25 or 40 marks. Of 13 or 17, only a round mean is exact, so an estimate would do.
"""

GUIDES = Levels(guide_lines=(True, True) + (False,) * 8)

FEW_MARKS = tuple(
    tuple(range(int(fewest), int(most) + 1))
    for fewest, most in zip(SMALL_SIZES["fewest_marks"], SMALL_SIZES["most_marks"], strict=True)
)
"""The mark counts of `SMALL_SIZES`, by level."""

_AWKWARD_ONLY = {"parts_of_step": 1, "number_every": 1, "label_every": 1, "radial": False, "close_share": 0}
"""The level parameters that need awkward axes, each with its value on plain ones."""

_MOST_LABELS = 60
_SHORTEST_AXIS, _LONGEST_ROW, _LONGEST_COLUMN = 420, 1180, 1090
_LEVEL_LABELS, _TURNED_LABELS, _SIDE_LABELS = 104, 164, 188
"""What the labels and the titles add to the length of the value axis. Labels that are far apart are never turned."""


class Axes(NamedTuple):
    """`guides` are the values at which a dashed line helps the reader. Awkward axes are sized for their `topic`."""

    label_pool: str
    labels: tuple[str, ...]
    scale: Ruler
    guides: tuple[int, ...] = ()
    label_every: int = 1
    topic: Topic | None = None
    radial: bool = False

    @property
    def awkward(self) -> bool:
        return self.topic is not None

    @property
    def unlabelled(self) -> list[int]:
        """The marks whose labels are not printed."""
        return [mark for mark in range(len(self.labels)) if mark % self.label_every]

    def values(self, heights: Iterable[int], mirrored: bool = False) -> tuple[int, ...]:
        """The values on these gridlines, which count from the bottom, or from the top if `mirrored`."""
        return tuple(self.scale.step * (self.scale.lines + 1 - height if mirrored else height) for height in heights)

    def guided(self, level: int, *values: int, pins: Mapping[str, Any] | None = None) -> "Axes":
        """With guides at these values, if the level or its pins ask for `guide_lines`."""
        if not GUIDES.at(level, pins or {}).guide_lines:
            return self
        require(not self.radial)
        return self._replace(guides=values)


@lru_cache(maxsize=8)
def _labelled_marks(labels: tuple[str, ...]) -> tuple[Thing[int], ...]:
    """Kept, because the search for shortcuts solves one question many times over."""
    return tuple(Thing(mark_id(index), label, index) for index, label in enumerate(labels))


@dataclass(frozen=True)
class Series:
    axes: Axes
    values: tuple[int, ...]

    def mark(self, index: int) -> Thing[int]:
        """A mark, named by its label, with its position as its value."""
        return Thing(mark_id(index), self.axes.labels[index], index)

    def things(self) -> Things[int]:
        """The marks, in reading order."""
        return Things("mark", _labelled_marks(self.axes.labels))

    @property
    def value(self) -> Measure[int]:
        """What the axis says of a mark."""
        return Measure("the value", self.values.__getitem__, preposition="at")

    def readings(self, indices: Iterable[int]) -> str:
        """`40 at W12 and 25 at W13`, for a step."""
        return listing(self.value.reading(self.mark(index)) for index in indices)

    def looked_up(self, index: int) -> list[str]:
        """The working that finds a mark by its label, and reads it against the gridlines."""
        mark, value, scale = self.mark(index), self.values[index], self.axes.scale
        steps, past = [], value % scale.step
        if uncounted := index % self.axes.label_every:
            printed = self.mark(index - uncounted)
            steps.append(f"{mark} is {counted(uncounted, 'mark')} after the printed label {printed}.")
        where = f"{past // scale.unit}/{scale.parts} of a step above the gridline at" if past else "on the gridline at"
        so = f", and a step is {scale.step}, so its value is {value}" if past else ""
        return [*steps, f"The mark at {mark} lies {where} {value - past}{so}."]


S = TypeVar("S", bound=Series)


def draw_axes(draws: Draws, level: int, counts: Sequence[Sequence[int]] | None = None) -> Axes:
    """A label for each mark, and a grid. `counts`, if given, has each level's numbers of marks."""
    return sized_axes(draws, SIZES.at(level, vars(draws.level)), counts[level - 1] if counts else ())


def sized_axes(draws: Draws, size: SimpleNamespace, counts: Sequence[int] = (), signed: bool = True) -> Axes:
    """Axes for one level of `SIZES`. A pinned `mark_count` overrules the level, but no other pin.

    Awkward axes may go below zero if `signed`.
    """
    pool = draws.knob("label_pool", PERIODS)
    count = draws.knob("mark_count", counts or range(size.fewest_marks, size.most_marks + 1))
    require(count >= size.fewest_marks or not draws.pinned("fewest_marks"))
    require(count <= size.most_marks or not draws.pinned("most_marks"))
    require(count <= _MOST_LABELS * size.label_every)
    rng, is_long = draws.setup, size.awkward_axes or count > MAX_PERIODS
    labels = (long_period_labels if is_long else period_labels)(rng, pool, count)
    if not size.awkward_axes:
        require(all(getattr(draws.level, name, plain) == plain for name, plain in _AWKWARD_ONLY.items()))
        step = rng.pick(GRID_STEPS)
        return Axes(pool, labels, Ruler(step, step * size.gridlines))
    quantity = period_quantity(rng, pool, signed=signed)
    scale = awkward_ruler(rng, quantity, size.gridlines, size.parts_of_step, size.number_every)
    label_every = min(size.label_every, (count - 1) // 2)  # at least three are printed
    require(not size.radial or fits_a_ring(scale, count, label_every))
    return Axes(pool, labels, scale, (), label_every, Topic(quantity.title, quantity.unit), size.radial)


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
    return [mark_id(index) for index in indices]


class SeriesTask(Task[S]):
    scene = SINGLE_SERIES
    knobs = {"mark_count": range(6, MAX_PERIODS + 1), "label_pool": PERIODS}
    levels = SIZES
    edition = 2
    reads_values: ClassVar[bool] = True
    """Whether the answer rests on values, and not only on their ranks."""
    reads_order: ClassVar[bool] = False
    """Whether the prompt must say which end of a straight chart comes first."""

    def meaning(self, state: S) -> object:
        return [value for name, value in vars(state).items() if name != "axes"]

    def prompt_notes(self, state: S) -> list[str]:
        precision = "on_gridlines" if state.axes.scale.parts == 1 else "multiples"
        order = ["radial"] if state.axes.radial else ["straight"] * self.reads_order
        return order + ["unlabelled"] * bool(state.axes.unlabelled) + [precision] * self.reads_values

    def slots(self, state: S) -> dict[str, object]:
        return {"unit": state.axes.scale.unit} if "multiples" in self.prompt_notes(state) else {}

    def in_words(self, state: S) -> str:
        axes, scale = state.axes, state.axes.scale
        lines = [
            f"A chart of one series, with a mark for each {axes.label_pool}.",
            f"The value axis runs from {scale.minimum} to {scale.maximum}, with a gridline every {scale.step}.",
            *(f"A dashed line crosses the chart at {value}." for value in axes.guides),
            "The marks, in reading order:",
        ]
        readable = scale.unit if self.reads_values else scale.step
        for label, value in zip(axes.labels, state.values, strict=True):
            lines.append(f"{label}: about {value}." if value % readable else f"{label}: {value}.")
        return "\n".join(lines)

    def draw(self, state: S, look: Look) -> Canvas:
        axes, variant, rng = state.axes, look["scene_variant"], look.layout
        topic, horizontal = axes.topic or period_topic(rng, axes.label_pool), variant == "horizontal_bar"
        canvas, room = figure(look, f"{topic.title} by {axes.label_pool}", *_room(axes, horizontal), large=True)
        titles, theme = (axes.label_pool.capitalize(), topic.unit), canvas.theme
        plot: Plot | RadialPlot
        if axes.radial:
            plot = radial_plot(canvas, room, axes.labels, axes.scale, titles, axes.label_every)
        else:
            plot = category_plot(canvas, room, axes.labels, axes.scale, titles, horizontal, axes.label_every)
        colour, ground = rng.pick(theme.series[:6]), theme.panel
        if variant == "area":
            ground = mix(theme.panel, colour, 0.16)
            colour = legible(colour, ground, theme.panel, ratio=MARK_CONTRAST)
            fill_area(canvas, plot, state.values, ground)
        if isinstance(plot, RadialPlot):
            rule_rings(canvas, plot, ground)
            draw_ring_marks(canvas, look, plot, state.values, colour)
        else:
            is_firm = axes.awkward or look["frame"] in HIGHER_FIGURE_AXES["frame"]
            rule(canvas, plot, slots=variant in ("line", "area", "dot"), ground=ground if is_firm else None)
            for value in axes.guides:
                guide(canvas, plot, value)
            draw_marks(canvas, look, plot, state.values, colour, printable=not axes.awkward)
        canvas.place("plot", plot.box)
        return canvas


def _room(axes: Axes, horizontal: bool) -> tuple[int, int]:
    """The least width and height for the plot with its labels."""
    if axes.radial:
        return RADIAL_ROOM
    count = len(axes.labels)
    labels = _SIDE_LABELS if horizontal else _LEVEL_LABELS if axes.label_every >= 4 else _TURNED_LABELS
    values = max(_SHORTEST_AXIS, axes.scale.least_length) + labels if axes.awkward else 0
    if horizontal:
        return max(560, values), 70 + min(25 * count, _LONGEST_COLUMN)
    return 100 + min(36 * count, _LONGEST_ROW), max(400, values)
