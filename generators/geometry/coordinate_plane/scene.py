"""A coordinate plane. Its numbers stand outside the grid, where nothing that is plotted can hide them."""

from typing import NamedTuple

from trace_tasks_core import Scene, Stream
from trace_tasks_core.draw import Box, Colour, Look, Point, legible, mix, on

COORDINATE_PLANE = Scene(
    "geometry",
    "coordinate_plane",
    {
        "surface": ("plain", "card", "shaded_quadrants"),
        "grid_color": ("gray", "tinted"),
        "numbers": ("left_and_below", "right_and_below", "all_around"),
    },
)

Cell = tuple[int, int]

_DOT_SIZE = 16
_SIZES = ((672, 672), (896, 896), (896, 672), (1120, 896), (1120, 672))


class Window(NamedTuple):
    """The grid lines that are shown, counted from the axes, and what one square is worth along each."""

    left: int
    bottom: int
    right: int
    top: int
    x_unit: int = 1
    y_unit: int = 1

    def holds(self, point: Point, margin: float = 1) -> bool:
        """Whether a point lies at least `margin` squares inside the edge."""
        across = self.left + margin <= point[0] <= self.right - margin
        return across and self.bottom + margin <= point[1] <= self.top - margin

    def cell(self, rng: Stream, margin: int = 1) -> Cell:
        """A random grid point inside."""
        return rng.integer(self.left + margin, self.right - margin), rng.integer(
            self.bottom + margin, self.top - margin
        )

    def values(self, cell: Cell) -> Cell:
        """The coordinates of a grid point."""
        return cell[0] * self.x_unit, cell[1] * self.y_unit


def window_of(rng: Stream, across: int, up: int) -> Window:
    """A window that reaches about this far each way, with the origin a little off its middle."""
    x, y = rng.integer(-1, 1), rng.integer(-1, 1)
    return Window(x - across, y - up, x + across, y + up)


def signed(value: object) -> str:
    """A number or a pair of coordinates, with real minus signs."""
    return str(value).replace("-", "−")


class Plane:
    """A canvas with the grid, the axes and their numbers drawn, and a strip for a legend above them if one is asked."""

    def __init__(self, look: Look, window: Window, legend: bool = False) -> None:
        rng, theme = look.layout, look.theme
        columns, rows = window.right - window.left, window.top - window.bottom
        cells = {(w, h): min((w - 132) / columns, (h - 124 - 44 * legend) / rows) for w, h in _SIZES}
        sizes = [(w, h) for (w, h), cell in cells.items() if cell >= 40 and cell * cell * columns * rows > 0.53 * w * h]
        self.look, self.window = look, window
        self.canvas = look.canvas(*rng.pick(sizes), theme.panel if look["surface"] == "plain" else None)
        room = self.canvas.box.inset(66, 62).cut_top(44 * legend)[1]
        self.cell = int(min(room.width / columns, room.height / rows) * rng.uniform(0.94, 1))
        self.box = look.somewhere(room, columns * self.cell, rows * self.cell)
        self.legend = Box(self.box.x0, self.box.y0 - 88, self.box.x1, self.box.y0 - 56)
        if look["surface"] == "card":
            self.canvas.card(self.box.union(self.legend.moved(0, 36) if legend else self.box).inset(-56, -54))
        shade = mix(theme.panel, theme.accent, 0.08)
        self.colours = [legible(colour, theme.panel, shade) for colour in rng.shuffled(theme.series[:5])]
        self._grid(shade)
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

    def _grid(self, shade: Colour) -> None:
        canvas, theme, box, (x0, y0) = self.canvas, self.look.theme, self.box, self.pixel((0, 0))
        canvas.rect(box, theme.panel)
        if self.look["surface"] == "shaded_quadrants":
            canvas.rect(Box(x0, box.y0, box.x1, y0), shade)
            canvas.rect(Box(box.x0, y0, x0, box.y1), shade)
        hue = mix(theme.panel, theme.accent if self.look["grid_color"] == "tinted" else theme.ink, 0.35)
        ruling = legible(hue, theme.panel, shade, ratio=3)
        # The outer lines stand for the whole ruling, since a plotted line may lie right on top of an inner one.
        for x in range(int(box.x0), int(box.x1) + 1, self.cell):
            canvas.line((x, box.y0), (x, box.y1), ruling, 1, needed=x == box.x0)
        for y in range(int(box.y0), int(box.y1) + 1, self.cell):
            canvas.line((box.x0, y), (box.x1, y), ruling, 1, needed=y == box.y0)
        for start, end, name, dx, dy in (
            ((box.x0, y0), (box.x1, y0), "x", 1, 0),
            ((x0, box.y1), (x0, box.y0), "y", 0, -1),
        ):
            canvas.line(start, end, theme.ink, 3, needed=True)
            canvas.arrow(end, (end[0] + 22 * dx, end[1] + 22 * dy), theme.ink, 3)
            canvas.text(name, (end[0] + 36 * dx, end[1] + 39 * dy), 21, bold=True)

    def _numbers(self) -> None:
        canvas, window, box, sides = self.canvas, self.window, self.box, self.look["numbers"]
        size = 16 if self.cell < 48 else 18
        for column in range(window.left, window.right + 1):
            text, x = signed(column * window.x_unit), self.pixel((column, 0))[0]
            canvas.text(text, (x, box.y1 + 22), size)
            if sides == "all_around" and column:
                canvas.text(text, (x, box.y0 - 22), size)
        for row in range(window.bottom, window.top + 1):
            text, y = signed(row * window.y_unit), self.pixel((0, row))[1]
            if sides != "right_and_below":
                canvas.text(text, (box.x0 - 12, y), size, anchor="rm")
            if sides != "left_and_below" and row:
                canvas.text(text, (box.x1 + 12, y), size, anchor="lm")
