"""A game's board: square cells on whole pixels, inside a rim that holds their coordinates."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from .colours import Colour
from .geometry import Box
from .look import Look

_RIM, _MARGIN = 36, 14
_CANVASES = ((672, 672), (896, 672), (672, 896), (896, 896), (1120, 896), (896, 1120))
_LEAST_SIDE = 54


class GameBoard:
    """A canvas with a board laid out on it. `grid` is the cells, `frame` adds the rim, and `whole` the room asked for.

    `above` and `below` are pixels to keep free next to the frame, and `largest` limits the side of a cell.
    """

    def __init__(
        self, look: Look, columns: int, rows: int, *, above: int = 0, below: int = 0, largest: int = 92
    ) -> None:
        spare_x, spare_y = 2 * _RIM, 2 * _RIM + above + below
        fits = []
        for width, height in _CANVASES:
            side = min((width - 2 * _MARGIN - spare_x) // columns, (height - 2 * _MARGIN - spare_y) // rows, largest)
            cover = (side * columns + spare_x) * (side * rows + spare_y) / (width * height)
            if side >= _LEAST_SIDE:
                fits.append((cover, width, height, side))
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
        """Write the coordinates on all four sides of the rim, from the left and from the top."""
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
