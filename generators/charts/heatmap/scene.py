"""Named rows over periods, with each cell in one of a few colours. The colours differ in lightness as well as hue."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Scene, Stream, Task
from trace_tasks_core.draw import Box, Canvas, Colour, Look, legible, rgb
from trace_tasks_core.draw.colours import MARK_CONTRAST
from trace_tasks_core.draw.figure import FIGURE_AXES, figure
from trace_tasks_core.topics import GROUPS, period_labels, period_topic

# From the lightest to the darkest.
RAMPS = {
    "ember": "#fff6bf #fdbe4a #ee6a2c #b01c3c #4a0d3c",
    "ocean": "#f6fbc8 #8fd8ae #2ba3c4 #2755ad #141a52",
    "forest": "#fdf0a0 #8ed04e #1f9e89 #345f8d #3b0a52",
    "orchid": "#fdf0dc #f9ab8f #de5a94 #83289c #231151",
}
HEATMAP = Scene(
    "charts", "heatmap", {"scene_variant": ("flush", "tiles", "discs"), "ramp": tuple(RAMPS), **FIGURE_AXES}
)

_SHADES = {3: (0, 2, 4), 4: (0, 1, 2, 4), 5: (0, 1, 2, 3, 4)}
_NAMES, _PERIODS, _KEY = 94, 50, 66

Cell = tuple[int, int]


class Axes(NamedTuple):
    """The scale has `bands` colours, each for `band_width` whole numbers, from zero up."""

    group: str
    period: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    bands: int
    band_width: int

    def band_label(self, band: int) -> str:
        return f"{band * self.band_width}–{(band + 1) * self.band_width - 1}"

    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(len(self.rows)) for column in range(len(self.columns))]


@dataclass(frozen=True)
class Heatmap:
    """`grid[row][column]` is a band. The prompt names the start of band `cutoff`, and the labels in `named`."""

    axes: Axes
    grid: tuple[tuple[int, ...], ...]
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


def draw_axes(draws: Draws, rows: int, columns: int, bands: int) -> Axes:
    """The labels and the scale."""
    rng = draws.setup
    group, period = rng.pick(tuple(GROUPS)), rng.pick(("year", "quarter", "month", "week", "day", "hour"))
    names, width = tuple(rng.sample(GROUPS[group], rows)), rng.pick((5, 10, 20, 25, 50, 100))
    return Axes(group, period, names, period_labels(rng, period, columns), bands, width)


def either_side(rng: Stream, bands: int, cutoff: int) -> tuple[int, int]:
    """A band below the cutoff, and one at or above it."""
    return rng.below(cutoff), rng.integer(cutoff, bands - 1)


def cell_id(cell: Cell) -> str:
    """The name under which a cell is placed."""
    return "cell_{}_{}".format(*cell)


class HeatmapTask(Task[Heatmap]):
    scene = HEATMAP

    def meaning(self, state: Heatmap) -> object:
        labels = state.axes.rows + state.axes.columns
        return state.grid, state.cutoff, tuple(map(labels.index, state.named))

    def draw(self, state: Heatmap, look: Look) -> Canvas:
        axes, rng, theme, variant = state.axes, look.layout, look.theme, look["scene_variant"]
        topic, across, down = period_topic(rng, axes.period), len(axes.columns), len(axes.rows)
        size = max(560, _NAMES + 54 * across), max(420, _PERIODS + _KEY + 44 * down)
        canvas, room = figure(look, f"{topic.title} by {axes.group} and {axes.period}", *size)
        # High values stand out from the page: dark on a light one, and light on a dark one.
        ramp = [rgb(RAMPS[look["ramp"]].split()[shade]) for shade in _SHADES[axes.bands]][:: -1 if theme.dark else 1]
        rims = [legible(fill, theme.panel, ratio=MARK_CONTRAST) for fill in ramp]
        wide, high = (room.width - _NAMES - 8) // across // 2 * 2, (room.height - _PERIODS - _KEY) // down // 2 * 2
        wide, high = min(wide, high // 2 * 4), min(high, wide // 4 * 6)
        block = look.somewhere(room, _NAMES + wide * across, _PERIODS + _KEY + high * down)
        if rng.chance():
            key, block = block.cut_top(_KEY - 10, 10)
        else:
            block, key = block.cut_top(block.height - _KEY + 4, 4)
        _key(canvas, look, key._replace(x0=key.x0 + _NAMES), axes, list(zip(ramp, rims, strict=True)))
        above = rng.chance()
        left, top = block.x0 + _NAMES, block.y0 + _PERIODS * above
        for row, name in enumerate(axes.rows):
            canvas.text(name, (left - 12, top + high * (row + 0.5)), 17, anchor="rm")
        for column, label in enumerate(axes.columns):
            lines = label.split() if wide < 100 else [label]
            y = top - 20 * len(lines) + 4 if above else top + high * down + 18
            for line, part in enumerate(lines):
                canvas.text(part, (left + wide * (column + 0.5), y + 20 * line), 14 if wide < 64 else 16)
        for row, column in axes.cells():
            box, band = (
                Box(left, top, left + wide, top + high).moved(wide * column, high * row),
                state.grid[row][column],
            )
            box = box.inset(4 if variant == "tiles" else 1)
            if variant == "discs":
                canvas.rect(box, theme.tint(theme.line))
                canvas.disc(box.center, min(wide, high) // 2 - 4, ramp[band], theme.muted, 1.5, needed=True)
            else:
                canvas.rect(box, ramp[band], rims[band], 1, needed=True)
            canvas.place(cell_id((row, column)), box)
        return canvas


def _key(canvas: Canvas, look: Look, box: Box, axes: Axes, colours: list[tuple[Colour, Colour]]) -> None:
    width = min(box.width, 110 * axes.bands)
    for band, entry in enumerate(look.somewhere(box, width, 50).grid(axes.bands, 1, 2)):
        swatch = entry.cut_top(26)[0]
        canvas.rect(swatch, *colours[band], 1, needed=True)
        canvas.text(axes.band_label(band), (swatch.center[0], swatch.y1 + 15), 16)
        canvas.place(f"band_{band}", swatch)
        if not band:
            canvas.text("Scale", (swatch.x0 - 10, swatch.center[1]), 16, look.theme.muted, anchor="rm")
