"""A game's board: square cells on whole pixels, inside a rim that holds their coordinates."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from .canvas import Canvas
from .colours import Colour
from .geometry import Box, Point, Segment, cos, sin
from .look import Look

_RIM, _MARGIN = 36, 14
_CANVASES = ((672, 672), (896, 672), (672, 896), (896, 896), (1120, 896), (896, 1120))
_LEAST_SIDE = 54
_LARGE_CANVASES = (*_CANVASES, (1120, 1120), (1344, 1120), (1120, 1344))
_SMALL_SIDES = (36, 44)
"""The least and the largest side of a cell, on a board that has too many for the usual size."""


class Lattice(NamedTuple):
    """Square cells at any angle. Its boxes and points count in cells, from the corner at `origin`.

    `step` leads to the next column. It is in whole pixels, so that all cells share their stamps.
    """

    origin: Point
    step: tuple[int, int]
    side: int

    @classmethod
    def around(cls, center: Point, columns: int, rows: int, side: int, degrees: float = 0) -> "Lattice":
        """The cells of a board that is turned clockwise about its middle."""
        step = 2 * round(side * cos(degrees) / 2), 2 * round(side * sin(degrees) / 2)
        return cls(cls(center, step, side).point(-columns / 2, -rows / 2), step, side)

    @property
    def tilted(self) -> bool:
        """Whether its lines run aslant."""
        return all(self.step)

    @staticmethod
    def cell(column: int, row: int) -> Box:
        return Box(column, row, column + 1, row + 1)

    def point(self, across: float, down: float) -> Point:
        """Where a point lies on the canvas."""
        (x, y), (dx, dy) = self.origin, self.step
        return x + across * dx - down * dy, y + across * dy + down * dx

    def corners(self, box: Box) -> list[Point]:
        """Where a box's corners lie on the canvas."""
        return [self.point(*box.point(across, down)) for across, down in ((0, 0), (1, 0), (1, 1), (0, 1))]

    def fill(self, canvas: Canvas, box: Box, colour: Colour, *, radius: float = 0) -> None:
        """Paint a box. Its corners are rounded only if it is upright."""
        if self.tilted:
            canvas.polygon(self.corners(box), colour)
        else:
            canvas.rect(Box.around(self.corners(box)), colour, radius=radius)

    def outline(
        self, canvas: Canvas, box: Box, colour: Colour, width: int, *, radius: float = 0, needed: bool = False
    ) -> None:
        """Draw a border of so many pixels just inside a box."""
        if self.tilted:
            canvas.polygon(self.corners(box.inset(width / 2 / self.side)), None, colour, width, needed=needed)
        else:
            canvas.rect(Box.around(self.corners(box)), None, colour, width, radius=radius, needed=needed)

    def texture(
        self, canvas: Canvas, cell: tuple[int, int], segments: Sequence[Segment], colour: Colour, width: float
    ) -> None:
        """Draw lines on a cell. They are given within a unit square."""
        unmoved = self._replace(origin=(0, 0))
        pattern = [(unmoved.point(*start), unmoved.point(*end)) for start, end in segments]
        canvas.lines(pattern, colour, width, round_ends=False, origin=self.point(*cell))


class GameBoard:
    """A canvas with a board laid out on it. `grid` is the cells, `frame` adds the rim, and `whole` the room asked for.

    `above` and `below` are pixels to keep free next to the frame, and `largest` limits the side of a cell.
    """

    def __init__(
        self, look: Look, columns: int, rows: int, *, above: int = 0, below: int = 0, largest: int = 92
    ) -> None:
        spare_x, spare_y = 2 * _RIM, 2 * _RIM + above + below

        def fitting(canvases: Sequence[tuple[int, int]], least: int, most: int) -> list[tuple[float, int, int, int]]:
            fits = []
            for width, height in canvases:
                side = min((width - 2 * _MARGIN - spare_x) // columns, (height - 2 * _MARGIN - spare_y) // rows, most)
                cover = (side * columns + spare_x) * (side * rows + spare_y) / (width * height)
                if side >= least:
                    fits.append((cover, width, height, side))
            return fits

        fits = fitting(_CANVASES, _LEAST_SIDE, largest) or fitting(_LARGE_CANVASES, *_SMALL_SIDES)
        _, width, height, side = look.layout.pick([fit for fit in fits if fit[0] >= 0.86 * max(fits)[0]])
        self.canvas = look.canvas(width, height)
        self.side = int(side * look.layout.pick((0.9, 0.95, 1))) // 4 * 4
        room = self.canvas.box.inset(_MARGIN)
        self.whole = look.somewhere(room, self.side * columns + spare_x, self.side * rows + spare_y)
        self.frame = self.whole._replace(y0=self.whole.y0 + above, y1=self.whole.y1 - below)
        self.grid = self.frame.inset(_RIM)
        self._tiles: dict[Hashable, Any] = {}

    def cell(self, column: int, row: int) -> Box:
        """A cell, counted from the top left."""
        x, y = self.grid.x0 + column * self.side, self.grid.y0 + row * self.side
        return Box(x, y, x + self.side, y + self.side)

    def label(self, columns: Sequence[str], rows: Sequence[str], colour: Colour) -> None:
        """Write the coordinates on all four sides of the rim, from the left and from the top. Some may be empty."""
        middle = self.grid.inset(-_RIM / 2)
        for column, name in enumerate(columns):
            for y in (middle.y0, middle.y1):
                self.canvas.text(name, (self.cell(column, 0).center[0], y), 20, colour, bold=True)
        for row, name in enumerate(rows):
            for x in (middle.x0, middle.x1):
                self.canvas.text(name, (x, self.cell(0, row).center[1]), 20, colour, bold=True)

    def tile(self, cell: Box, paint: Callable[..., None], *content: Hashable) -> None:
        """`paint(cell, *content)` the first time, and a copy of those pixels for each later cell with that content."""
        pixels = self.canvas.pixels[int(cell.y0) : int(cell.y1), int(cell.x0) : int(cell.x1)]
        if content in self._tiles:
            pixels[:] = self._tiles[content]
        else:
            paint(cell, *content)
            self._tiles[content] = pixels.copy()
