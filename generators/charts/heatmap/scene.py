"""Named rows over periods, with each cell in one of a few colours. The colours differ in lightness as well as hue."""

from collections.abc import Iterable
from dataclasses import dataclass

from trace_tasks_core import Draws, Scene, Stream, Task, counted, mention
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES

from .axes import Axes as Axes
from .axes import Cell as Cell
from .axes import Grid
from .axes import draw_axes as draw_axes
from .drawing import DIVERGING_RAMPS, draw_heatmap, label_step
from .drawing import RAMPS as RAMPS
from .drawing import cell_id as cell_id

_VARIANTS = ("flush", "tiles", "discs")
HEATMAP = Scene(
    "charts",
    "heatmap",
    {"scene_variant": _VARIANTS, "ramp": tuple(RAMPS), **FIGURE_AXES},
    higher_axes={
        "scene_variant": (*_VARIANTS, "rounded", "bubbles"),
        "ramp": (*RAMPS, *DIVERGING_RAMPS),
        **HIGHER_FIGURE_AXES,
    },
)


@dataclass(frozen=True)
class Heatmap:
    """`grid[row][column]` is a band. The prompt names the start of band `cutoff`, and the labels in `named`."""

    axes: Axes
    grid: Grid
    cutoff: int = 0
    named: tuple[str, ...] = ()

    @classmethod
    def of(cls, axes: Axes, grid: Iterable[Iterable[int]], cutoff: int = 0, named: Iterable[str] = ()) -> "Heatmap":
        return cls(axes, tuple(map(tuple, grid)), cutoff, tuple(named))

    @property
    def threshold(self) -> int:
        return self.cutoff * self.axes.band_width

    def spoken(self, cell: Cell) -> str:
        return f"{self.axes.rows[cell[0]]} at {self.axes.columns[cell[1]]}"

    def mentioned(self, cell: Cell) -> str:
        """`Oak at W12`, for a step."""
        return mention(self.spoken(cell), cell_id(cell))

    def range_of(self, cell: Cell) -> str:
        """`20–39`, for a step."""
        return self.axes.band_label(self.grid[cell[0]][cell[1]])

    def swatch(self, band: int) -> str:
        """A range on the scale, for a step."""
        return mention(self.axes.band_label(band), f"band_{band}")

    def columns_found(self) -> list[str]:
        """The working that finds each named column whose label is not printed."""
        labels, steps = self.axes.columns, []
        for column in (labels.index(name) for name in self.named if name in labels):
            if past := column % label_step(self.axes):
                steps.append(f"{labels[column]} is {counted(past, 'column')} after the label {labels[column - past]}.")
        return steps


def either_side(rng: Stream, bands: int, cutoff: int) -> tuple[int, int]:
    """A band below the cutoff, and one at or above it."""
    return rng.below(cutoff), rng.integer(cutoff, bands - 1)


def high_counts(draws: Draws) -> range:
    """The counts that a dense map aims at. Very few cells would be found at a glance."""
    return range(1 + draws.level.greatest_count // 8, draws.level.greatest_count + 1)


class HeatmapTask(Task[Heatmap]):
    scene = HEATMAP
    edition = 2

    def meaning(self, state: Heatmap) -> object:
        labels = state.axes.rows + state.axes.columns
        return state.grid, state.cutoff, tuple(map(labels.index, state.named))

    def prompt_notes(self, state: Heatmap) -> list[str]:
        return ["unlabelled"] if state.columns_found() else []

    def in_words(self, state: Heatmap) -> str:
        axes = state.axes
        ranges = [axes.band_label(band) for band in range(axes.bands)]
        lines = [
            f"A heatmap with a row for each {axes.group} and a column for each {axes.period}.",
            f"The scale's colors stand for: {', '.join(ranges)}.",
            f"The columns, from the left: {', '.join(axes.columns)}.",
            "The rows, from the top, with the range of each cell:",
        ]
        for name, row in zip(axes.rows, state.grid, strict=True):
            lines.append(f"{name}: {', '.join(ranges[band] for band in row)}.")
        return "\n".join(lines)

    def draw(self, state: Heatmap, look: Look) -> Canvas:
        return draw_heatmap(look, state.axes, state.grid)
