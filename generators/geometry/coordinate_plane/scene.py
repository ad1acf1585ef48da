"""A coordinate plane. Its numbers stand outside the grid, where nothing that is plotted can hide them."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from trace_tasks_core import LETTERS, Scene, Stream, listing
from trace_tasks_core.draw import Box, Colour, Look, Point, legible, mix, on

COORDINATE_PLANE = Scene(
    "geometry",
    "coordinate_plane",
    {
        "surface": ("plain", "card", "shaded_quadrants"),
        "grid_color": ("gray", "tinted"),
        "numbers": ("left_and_below", "right_and_below", "all_around"),
    },
    higher_axes={"surface": ("plain", "card", "shaded_quadrants", "framed", "graph_paper")},
    textbook=True,
)

Cell = tuple[int, int]

_DOT_SIZE = 16
_SIZES = ((672, 672), (896, 896), (896, 672), (1120, 896), (1120, 672))
_LARGE_SIDES = (672, 896, 1120, 1344, 1568)
_MARGINS = (66, 62)
_LEGEND_HEIGHT = 44
_LEAST_FILL = 0.53
_TICK = 7


class Window(NamedTuple):
    """The grid lines that are shown, counted from the axes, what a square is worth, and which lines are numbered."""

    left: int
    bottom: int
    right: int
    top: int
    x_unit: int = 1
    y_unit: int = 1
    numbered_every: int = 1

    def holds(self, point: Point, margin: float = 1) -> bool:
        """Whether a point lies at least `margin` squares inside the edge."""
        across = self.left + margin <= point[0] <= self.right - margin
        return across and self.bottom + margin <= point[1] <= self.top - margin

    def cell(self, rng: Stream, margin: int = 1) -> Cell:
        """A random grid point inside."""
        x = rng.integer(self.left + margin, self.right - margin)
        return x, rng.integer(self.bottom + margin, self.top - margin)

    def values(self, cell: Cell) -> Cell:
        """The coordinates of a grid point."""
        return cell[0] * self.x_unit, cell[1] * self.y_unit

    def numbered(self, first: int, last: int) -> list[int]:
        """Those of these grid lines that have a number. An axis too short for two has them all."""
        lines = [line for line in range(first, last + 1) if line % self.numbered_every == 0]
        return lines if len(lines) > 1 else list(range(first, last + 1))

    @property
    def notes(self) -> list[str]:
        """What the prompt says of the grid."""
        axes = (self.left, self.right), (self.bottom, self.top)
        return ["few_numbers"] if any(len(self.numbered(first, last)) <= last - first for first, last in axes) else []

    def scales_told(self) -> str:
        """The first step of the working, where the scales matter."""
        return f"By the numbers on the axes, a square is {self.x_unit} wide and {self.y_unit} high."


def window_of(rng: Stream, across: int, up: int) -> Window:
    """A window that reaches about this far each way, with the origin a little off its middle."""
    x, y = rng.integer(-1, 1), rng.integer(-1, 1)
    return Window(x - across, y - up, x + across, y + up)


def signed(value: object) -> str:
    """A number or a pair of coordinates, with real minus signs."""
    return str(value).replace("-", "−")


def as_answer(cell: Cell) -> tuple[str, ...]:
    """A pair of coordinates as an ordered list."""
    return tuple(map(str, cell))


def points_in_words(points: Sequence[Cell]) -> str:
    """A sentence that says where each lettered point is."""
    places = [f"{letter} is at {signed(point)}" for letter, point in zip(LETTERS, points, strict=False)]
    return f"Point {listing(places)}."


def _sizes(columns: int, rows: int, legend: bool, least_cell: int) -> list[tuple[int, int]]:
    """The usual canvases that the grid fills well, or else the smallest that holds it."""

    def cell(width: int, height: int) -> float:
        return min((width - 2 * _MARGINS[0]) / columns, (height - 2 * _MARGINS[1] - _LEGEND_HEIGHT * legend) / rows)

    roomy = [size for size in _SIZES if cell(*size) >= least_cell]
    filled = [(w, h) for w, h in roomy if cell(w, h) * cell(w, h) * columns * rows > _LEAST_FILL * w * h]
    large = sorted(product(_LARGE_SIDES, _LARGE_SIDES), key=lambda size: size[0] * size[1])
    return filled or [next((size for size in large if cell(*size) >= least_cell), large[-1])]


class Plane:
    """A canvas with the grid, the axes and their numbers drawn, and a strip for a legend above them if one is asked.

    A `crowded` plane has light axes, which cannot be taken for something plotted.
    """

    def __init__(
        self, look: Look, window: Window, legend: bool = False, *, least_cell: int = 40, crowded: bool = False
    ) -> None:
        rng, theme = look.layout, look.theme
        columns, rows = window.right - window.left, window.top - window.bottom
        size = rng.pick(_sizes(columns, rows, legend, least_cell))
        self.look, self.window = look, window
        self.canvas = look.canvas(*size, theme.panel if look["surface"] == "plain" else None)
        room = self.canvas.box.inset(*_MARGINS).cut_top(_LEGEND_HEIGHT * legend)[1]
        self.cell = int(min(room.width / columns, room.height / rows) * rng.uniform(0.94, 1))
        self.box = look.somewhere(room, columns * self.cell, rows * self.cell)
        self.legend = Box(self.box.x0, self.box.y0 - 88, self.box.x1, self.box.y0 - 56)
        if look["surface"] == "card":
            self.canvas.card(self.box.union(self.legend.moved(0, 36) if legend else self.box).inset(-56, -54))
        shade = mix(theme.panel, theme.accent, 0.08)
        inks = [theme.ink] * 5 if theme.textbook else theme.series[:5]
        self.colours = [legible(colour, theme.panel, shade) for colour in rng.shuffled(inks)]
        self._grid(shade, under_axes=not crowded)
        if crowded:
            self._axes(theme.muted, 2)
        else:
            self._axes(theme.ink, 3)
        self._numbers()

    def pixel(self, point: Point) -> Point:
        """Where a point is, given in squares from the origin."""
        x, y = point[0] - self.window.left, point[1] - self.window.bottom
        return self.box.x0 + x * self.cell, self.box.y1 - y * self.cell

    def place(self, name: str, point: Point, squares_across: float = 1) -> None:
        """Place a point, whose rivals lie one square up or down and `squares_across` to either side."""
        self.canvas.place(name, self.pixel(point), size=_DOT_SIZE, spacing=(squares_across * self.cell, self.cell))

    def tag(self, text: str, point: Point, colour: Colour) -> None:
        """A disc with a letter in it."""
        self.canvas.disc(self.pixel(point), 15, colour, needed=True)
        self.canvas.text(text, self.pixel(point), 19, on(colour), bold=True)

    def named_dot(self, name: str, cell: Cell, beside: Point, colour: Colour) -> None:
        """A dot, parted from the grid by a thin rim, with its letter in the middle of a square that it touches."""
        self.canvas.disc(self.pixel(cell), 7.5, self.look.theme.panel)
        self.canvas.disc(self.pixel(cell), 6, colour, needed=True)
        self.canvas.text(name, self.pixel(beside), 20, colour, bold=True)

    def _grid(self, shade: Colour, under_axes: bool) -> None:
        canvas, theme, box, (x0, y0) = self.canvas, self.look.theme, self.box, self.pixel((0, 0))
        canvas.rect(box, shade if self.look["surface"] == "graph_paper" else theme.panel)
        if self.look["surface"] == "shaded_quadrants":
            canvas.rect(Box(x0, box.y0, box.x1, y0), shade)
            canvas.rect(Box(box.x0, y0, x0, box.y1), shade)
        hue = mix(theme.panel, theme.accent if self.look["grid_color"] == "tinted" else theme.ink, 0.35)
        ruling = legible(hue, theme.panel, shade, ratio=3)
        # The outer lines stand for the whole ruling, since a plotted line may lie right on top of an inner one.
        for x in range(int(box.x0), int(box.x1) + 1, self.cell):
            if under_axes or x != x0:
                canvas.line((x, box.y0), (x, box.y1), ruling, 1, needed=x == box.x0)
        for y in range(int(box.y0), int(box.y1) + 1, self.cell):
            if under_axes or y != y0:
                canvas.line((box.x0, y), (box.x1, y), ruling, 1, needed=y == box.y0)
        if self.look["surface"] == "framed":
            canvas.rect(Box(box.x0 - 2, box.y0 - 2, box.x1 + 3, box.y1 + 3), None, theme.ink)

    def _axes(self, colour: Colour, width: int) -> None:
        canvas, box, (x0, y0) = self.canvas, self.box, self.pixel((0, 0))
        for start, end, name, dx, dy in (
            ((box.x0, y0), (box.x1, y0), "x", 1, 0),
            ((x0, box.y1), (x0, box.y0), "y", 0, -1),
        ):
            canvas.line(start, end, colour, width, needed=True)
            canvas.arrow(end, (end[0] + 22 * dx, end[1] + 22 * dy), colour, width)
            canvas.text(name, (end[0] + 36 * dx, end[1] + 39 * dy), 21, bold=True)

    def _numbers(self) -> None:
        canvas, window, box, sides = self.canvas, self.window, self.box, self.look["numbers"]
        size = 16 if self.cell < 48 else 18
        for column in window.numbered(window.left, window.right):
            text, x = signed(column * window.x_unit), self.pixel((column, 0))[0]
            self._tick((x, box.y1), 0, 1)
            canvas.text(text, (x, box.y1 + 22), size)
            if sides == "all_around" and column:
                self._tick((x, box.y0), 0, -1)
                canvas.text(text, (x, box.y0 - 22), size)
        for row in window.numbered(window.bottom, window.top):
            text, y = signed(row * window.y_unit), self.pixel((0, row))[1]
            if sides != "right_and_below":
                self._tick((box.x0, y), -1, 0)
                canvas.text(text, (box.x0 - 12, y), size, anchor="rm")
            if sides != "left_and_below" and row:
                self._tick((box.x1, y), 1, 0)
                canvas.text(text, (box.x1 + 12, y), size, anchor="lm")

    def _tick(self, at: Point, dx: int, dy: int) -> None:
        """Ties a number to its line, where not every line has one."""
        if self.window.numbered_every > 1:
            self.canvas.line(at, (at[0] + _TICK * dx, at[1] + _TICK * dy), self.look.theme.ink, 2)
